package dev.steward.finance.query;

import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Scope;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Rare;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

public record Query(
        @Nullable LocalDate from,
        @Nullable @Doc("Inclusive.") LocalDate to,
        @Nullable String category,
        @Nullable Scope scope,
        @Nullable String trip,
        @Nullable String account,

        @Rare @Nullable @Doc("Only transfers to this account.")
        String toAccount,

        @Nullable @Doc("Default: net spending.") Kind kind,

        @Nullable String name,

        @Rare @Nullable @Doc("Leaves out these names or categories, or one trip, scope or account.")
        String except,

        @Nullable BigDecimal minAmount,
        @Nullable BigDecimal maxAmount,
        @Nullable @Doc("Omit it to list entries.") Grouping groupBy,

        @Nullable @Doc("A second period.") LocalDate compareFrom,

        @Nullable LocalDate compareTo,

        @Rare @Nullable @Doc("Entries or groups by amount, on one page.")
        Boolean largest,

        @Rare @Nullable @Doc("Adds the mean of an entry, or of a day or month if grouped by one.")
        Boolean average,

        @Nullable @Doc("At most 200.") Integer limit,
        @Nullable String cursor) {

    /** Whether it takes in all spending, so that it can be set against the income. */
    boolean coversAllSpending() {
        return kind == null
                && category == null
                && name == null
                && except == null
                && minAmount == null
                && maxAmount == null;
    }

    boolean byAmount() {
        return Boolean.TRUE.equals(largest);
    }

    public enum Grouping {
        CATEGORY,
        MONTH,
        MONTH_CATEGORY,
        DAY,
        TRIP,
        SCOPE,
        ACCOUNT,
        NAME,
        KIND,
        DEBTOR
    }
}
