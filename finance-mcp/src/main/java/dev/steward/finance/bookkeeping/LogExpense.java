package dev.steward.finance.bookkeeping;

import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Scope;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Rare;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

public record LogExpense(
        @Doc("In the user's words.") String name,
        @Doc("Positive decimal.") BigDecimal amount,

        @Nullable @Doc("ISO code, if stated.") String currency,

        @Nullable @Doc("Payment day. Default today.") LocalDate date,
        @Nullable @Doc("Only if stated.") String category,
        @Nullable Scope scope,

        @Nullable @Doc("Card repayments and loans are transfers.")
        Kind kind,

        @Nullable String trip,
        @Nullable String account,
        @Nullable String toAccount,
        @Nullable String note,

        @Nullable @Doc("A refund's purchase id, or \"none\".")
        String offsets,

        @Nullable @Doc("As charged in the ledger's currency.")
        BigDecimal settledAmount,

        @Rare @Nullable @Doc("Only when asked for.") BigDecimal rate) {}
