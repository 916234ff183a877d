package dev.steward.finance.query;

import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Wording;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * @param income over the same days and filters, unless a kind was asked for
 * @param stale the ledger could not be read, and the figures are those of {@code asOf}
 * @param waiting entries that are on their way to the ledger, and not in {@code total}
 */
public record Report(
        BigDecimal total,
        Currency currency,
        long count,
        @Nullable Instant asOf,
        @Nullable Boolean stale,
        @Nullable LocalDate from,
        @Nullable LocalDate to,
        @Nullable BigDecimal income,
        @Nullable BigDecimal average,
        @Nullable List<Group> groups,
        @Nullable List<Entry> entries,
        @Nullable String nextCursor,
        @Nullable Tally waiting,
        @Nullable Comparison compared,
        @Nullable BigDecimal familyFund,
        @Nullable List<String> warnings) {

    /** Figures, days and the default categories are all that nobody could have planted words in. */
    boolean quotesTheLedger() {
        return warnings != null
                || (entries != null && !entries.isEmpty())
                || (groups != null && !groups.stream().map(Group::key).allMatch(Report::isOwnWord));
    }

    private static boolean isOwnWord(String key) {
        return key.matches("[\\d-]{7,10}")
                || key.equals(Selection.UNCATEGORISED)
                || Stream.of("category.", "scope.", "option.").anyMatch(kind -> Wording.FINANCE.has(kind + key));
    }

    public record Tally(BigDecimal total, long count) {}

    /** @param key the group's value; entries that have none are under {@code uncategorised} or {@code none} */
    public record Group(String key, @Nullable String month, BigDecimal total, long count) {}

    /** @param difference the first period's total less this one's */
    public record Comparison(LocalDate from, LocalDate to, BigDecimal total, long count, BigDecimal difference) {}
}
