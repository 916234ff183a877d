package dev.steward.finance.bookkeeping;

import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Scope;
import dev.steward.policy.tool.Doc;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

public record LogExpense(
        @Doc("What it was for, in the user's words.") String name,
        @Doc("Positive decimal, like \"45.50\".") BigDecimal amount,

        @Nullable @Doc("ISO code. Default: the trip's or the ledger's.")
        String currency,

        @Nullable @Doc("Payment day. Default today.") LocalDate date,
        @Nullable @Doc("Only if the user named one.") String category,
        @Nullable Scope scope,

        @Nullable @Doc("Card repayments and loans are transfers.")
        Kind kind,

        @Nullable String trip,
        @Nullable String account,
        @Nullable String toAccount,
        @Nullable String note,

        @Nullable @Doc("For a refund or reimbursement: the purchase's id, or \"none\".")
        String offsets,

        @Nullable @Doc("A foreign amount as charged in the ledger's currency.")
        BigDecimal settledAmount,

        @Nullable @Doc("Only when asked for.") BigDecimal rate) {}
