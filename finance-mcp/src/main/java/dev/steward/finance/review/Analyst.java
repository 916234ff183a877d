package dev.steward.finance.review;

import static java.util.Comparator.comparing;

import dev.steward.finance.budget.Standings;
import dev.steward.finance.budget.Totals;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.ledger.Entries;
import dev.steward.policy.database.Sql;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out a week or a month. */
record Analyst(Entries entries, Standings standings, Period period, LocalDate from, LocalDate to) {
    private static final int MOST_LISTED = 5;
    private static final int TREND = 6;

    /** An expense is unusual at this many times its category's median, if that rests on enough entries. */
    private static final int UNUSUAL = 3;

    private static final int ENOUGH = 5;
    private static final int HABIT_DAYS = 90;

    /** A yearly subscription is not new each year. */
    private static final int SUBSCRIPTION_MONTHS = 13;

    private static final String EXPENSES = "kind = 'expense' and currency = ? and date between ? and ?";

    Review.Analysis analyse(BigDecimal spending, BigDecimal income, LocalDate today) {
        return new Review.Analysis(
                income.signum() == 0
                        ? null
                        : income.subtract(spending)
                                .movePointRight(2)
                                .divide(income, 0, RoundingMode.HALF_UP)
                                .intValue(),
                categories(),
                IntStream.rangeClosed(1 - TREND, 0)
                        .mapToObj(shift -> new Review.Point(
                                period.start(from, shift),
                                totals().sum(totals().byCategory(period.start(from, shift), period.end(from, shift))
                                        .values())))
                        .toList(),
                expenses("order by amount desc, date, seq limit " + MOST_LISTED),
                unusual(),
                subscriptions(),
                standings.budgets(YearMonth.from(Collections.min(List.of(to, today)))),
                standings.goals(Collections.min(List.of(to, today))));
    }

    /** Against about three months before it, as far as the ledger has them whole. */
    private List<Review.Category> categories() {
        LocalDate first = totals().firstDay().orElse(from);
        int earlier = (int) IntStream.rangeClosed(1, period == Period.WEEK ? 12 : 3)
                .filter(back -> !period.start(from, -back).isBefore(first))
                .count();
        Map<String, BigDecimal> now = totals().byCategory(from, to);
        Map<String, BigDecimal> before = totals().byCategory(period.start(from, -earlier), from.minusDays(1));
        return Stream.concat(now.keySet().stream(), before.keySet().stream())
                .distinct()
                .map(key -> new Review.Category(
                        key,
                        now.getOrDefault(key, totals().zero()),
                        earlier == 0
                                ? null
                                : before.getOrDefault(key, BigDecimal.ZERO)
                                        .divide(
                                                BigDecimal.valueOf(earlier),
                                                totals().zero().scale(),
                                                RoundingMode.HALF_UP)))
                .sorted(comparing(Review.Category::total).reversed().thenComparing(Review.Category::key))
                .toList();
    }

    /** Unless the same thing has cost about as much before, as the rent has. */
    private List<Review.Compared> unusual() {
        List<Map.Entry<String, BigDecimal>> medians = entries.sql()
                .list(
                        Sql.WIDE
                                + "select category, percentile_disc(0.5) within group (order by amount) from finance.entry where ledger = ? and "
                                + EXPENSES + " and category is not null group by 1 having count(*) >= ?",
                        row -> Map.entry(row.getString(1), row.getBigDecimal(2)),
                        entries.ledger(),
                        totals().currency().toString(),
                        from.minusDays(HABIT_DAYS),
                        from.minusDays(1),
                        ENOUGH);
        return medians.stream()
                .flatMap(median -> expenses(
                                """
                        and category = ? and amount >= ? and not exists (
                            select from finance.entry e where e.ledger = entry.ledger and e.name_key = entry.name_key
                                and e.date between ? and ? and e.kind = 'expense' and 2 * e.amount > entry.amount)
                        order by amount desc limit 5""",
                                median.getKey(),
                                median.getValue().multiply(BigDecimal.valueOf(UNUSUAL)),
                                from.minusDays(HABIT_DAYS),
                                from.minusDays(1))
                        .stream()
                        .map(entry -> new Review.Compared(entry, median.getValue())))
                .sorted(comparing((Review.Compared unusual) -> unusual.entry().amount())
                        .reversed())
                .limit(MOST_LISTED)
                .toList();
    }

    /** Nothing is new to a ledger that has only just begun, and a foreign price has not risen because the rate has. */
    private List<Review.Compared> subscriptions() {
        boolean established = totals().firstDay()
                .filter(first -> !first.isAfter(from.minusMonths(1)))
                .isPresent();
        Map<String, Entry> last = new HashMap<>();
        List<Review.Compared> found = new ArrayList<>();
        for (Entry entry : entries.where(
                EXPENSES + " and category = 'subscriptions' order by date, seq",
                totals().currency().toString(),
                from.minusMonths(SUBSCRIPTION_MONTHS),
                to)) {
            Entry before = last.put(entry.nameKey(), entry);
            if (!entry.date().isBefore(from) && (before == null ? established : isDearer(entry, before))) {
                found.add(new Review.Compared(entry, before == null ? null : before.amount()));
            }
        }
        return found.stream().limit(2 * MOST_LISTED).toList();
    }

    private static boolean isDearer(Entry entry, Entry before) {
        Entry.Original now = entry.original();
        Entry.Original then = before.original();
        return (now != null && then != null && now.currency().equals(then.currency())
                        ? now.amount().compareTo(then.amount())
                        : entry.amount().compareTo(before.amount()))
                > 0;
    }

    private List<Entry> expenses(String rest, Object... more) {
        return entries.where(
                EXPENSES + " " + rest,
                Stream.concat(Stream.of(totals().currency().toString(), from, to), Stream.of(more))
                        .toArray());
    }

    private Totals totals() {
        return standings.totals();
    }
}
