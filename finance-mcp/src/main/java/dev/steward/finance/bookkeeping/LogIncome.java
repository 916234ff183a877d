package dev.steward.finance.bookkeeping;

import static java.util.Objects.requireNonNullElse;

import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Scope;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Rare;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

public record LogIncome(
        String name,
        BigDecimal amount,
        @Nullable String currency,
        @Nullable LocalDate date,
        @Nullable String category,
        @Rare @Nullable Scope scope,
        @Rare @Nullable @Doc("Only when asked for.") Kind kind,
        @Nullable String account,
        @Nullable String note,
        @Rare @Nullable BigDecimal settledAmount,
        @Rare @Nullable BigDecimal rate) {

    LogExpense asEntry() {
        return new LogExpense(
                name,
                amount,
                currency,
                date,
                category,
                scope,
                requireNonNullElse(kind, Kind.INCOME),
                null,
                account,
                null,
                note,
                null,
                settledAmount,
                rate);
    }
}
