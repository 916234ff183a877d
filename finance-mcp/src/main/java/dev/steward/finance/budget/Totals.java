package dev.steward.finance.budget;

import static java.util.stream.Collectors.toMap;

import dev.steward.finance.entry.Money;
import dev.steward.policy.database.Sql;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collection;
import java.util.Currency;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sums over a ledger's days, in its currency. Spending is expenses less what came back. */
public record Totals(Sql sql, String ledger, Currency currency) {
    public static final String UNCATEGORISED = "uncategorised";

    public BigDecimal zero() {
        return Money.round(BigDecimal.ZERO, currency);
    }

    public BigDecimal sum(Collection<BigDecimal> amounts) {
        return amounts.stream().reduce(zero(), BigDecimal::add);
    }

    public Map<String, BigDecimal> byCategory(LocalDate from, LocalDate to) {
        return spending("coalesce(category, '" + UNCATEGORISED + "')", null, from, to);
    }

    /** Under keys like 2027-01. */
    Map<String, BigDecimal> byMonth(@Nullable String category, YearMonth from, YearMonth to) {
        return spending("to_char(date, 'YYYY-MM')", category, from.atDay(1), to.atEndOfMonth());
    }

    public BigDecimal income(LocalDate from, LocalDate to) {
        return sum(sql.list(
                "select amount from finance.day_total where ledger = ? and currency = ? and date between ? and ? and kind = 'income'",
                row -> row.getBigDecimal(1),
                ledger,
                currency.toString(),
                from,
                to));
    }

    /** How many entries are in another currency, and so in no sum. */
    public long foreignEntries(LocalDate from, LocalDate to) {
        return sql.first(
                        "select coalesce(sum(entries), 0) from finance.day_total where ledger = ? and currency <> ? and date between ? and ?",
                        row -> row.getLong(1),
                        ledger,
                        currency.toString(),
                        from,
                        to)
                .orElseThrow();
    }

    public Optional<LocalDate> firstDay() {
        return sql.first(
                "select date from finance.day_total where ledger = ? and entries > 0 order by date limit 1",
                row -> row.getObject(1, LocalDate.class),
                ledger);
    }

    /** What has been moved into an account, less what has been moved out. */
    BigDecimal movedTo(String account, LocalDate to) {
        return sum(sql.list("""
                select case when lower(to_account) = lower(?) then amount else -amount end from finance.entry
                where ledger = ? and currency = ? and kind = 'transfer' and date <= ? and lower(?) in (lower(account), lower(to_account))""", row -> row.getBigDecimal(1), account, ledger, currency.toString(), to, account));
    }

    private Map<String, BigDecimal> spending(String key, @Nullable String category, LocalDate from, LocalDate to) {
        return sql
                .list(
                        """
                select %s, sum(case kind when 'expense' then amount else -amount end) from finance.day_total
                where ledger = ? and currency = ? and date between ? and ? and entries > 0
                    and kind in ('expense', 'refund', 'reimbursement') and (?::text is null or category = ?)
                group by 1""".formatted(key),
                        row -> Map.entry(row.getString(1), row.getBigDecimal(2)),
                        ledger,
                        currency.toString(),
                        from,
                        to,
                        category,
                        category)
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
