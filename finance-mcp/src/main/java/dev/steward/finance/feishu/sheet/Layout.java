package dev.steward.finance.feishu.sheet;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * What a table is for.
 *
 * @param year null for a table of any year
 * @param receives whether new entries go to it; if not, it is only counted
 */
public record Layout(String name, @Nullable Integer year, Holds holds, Signs signs, boolean receives) {
    public Layout(String name, @Nullable Integer year, Holds holds, Signs signs) {
        this(name, year, holds, signs, true);
    }

    public enum Holds {
        /** And whatever else its columns can tell apart. */
        SPENDING,
        INCOME,
        /** Money put into the family fund, or taken out. */
        FUND
    }

    public enum Signs {
        /** Only a refund that no column calls one is negative. */
        PLAIN,
        NEGATIVE_REFUNDS,
        /** Money out is negative. */
        SIGNED
    }

    public boolean covers(LocalDate from, LocalDate to) {
        return year == null || (year >= from.getYear() && year <= to.getYear());
    }
}
