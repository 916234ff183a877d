package dev.steward.finance.bookkeeping;

import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Scope;
import dev.steward.policy.tool.Doc;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

public record LogIncome(
        @Doc("Where it came from.") String name,
        @Doc("Positive decimal.") BigDecimal amount,
        @Nullable String currency,
        @Nullable LocalDate date,
        @Nullable String category,
        @Nullable Scope scope,
        @Nullable String account,
        @Nullable String note,
        @Nullable BigDecimal settledAmount,
        @Nullable BigDecimal rate) {

    LogExpense asEntry() {
        return new LogExpense(
                name,
                amount,
                currency,
                date,
                category,
                scope,
                Kind.INCOME,
                null,
                account,
                null,
                note,
                null,
                settledAmount,
                rate);
    }
}
