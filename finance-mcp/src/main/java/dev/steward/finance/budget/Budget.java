package dev.steward.finance.budget;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What may be spent in a month. It keeps its history, so that a change leaves earlier months as they were.
 *
 * @param category none for all spending
 * @param steps oldest first; each holds until the next
 * @param exceptions each holds for its month alone
 */
public record Budget(@Nullable String category, Currency currency, List<Step> steps, List<Step> exceptions) {
    static final String PREFIX = "finance.budget:";

    /** @param rollover what is left of a month is added to the next. Overspending is not taken from it. */
    public record Step(YearMonth from, BigDecimal limit, boolean rollover) {}

    /** @param limit the {@code monthly} amount, with what was {@code carried} over */
    public record Standing(
            @Nullable String category,
            YearMonth month,
            BigDecimal limit,
            BigDecimal monthly,
            BigDecimal carried,
            boolean rollover,
            BigDecimal spent,
            BigDecimal left) {
        private static final BigDecimal NEARLY = new BigDecimal("0.8");

        /** The share that it has passed, in percent: 0, 80 or 100. */
        public int threshold() {
            return left.signum() <= 0 ? 100 : spent.compareTo(limit.multiply(NEARLY)) >= 0 ? 80 : 0;
        }
    }

    public static String key(@Nullable String category) {
        return PREFIX + requireNonNullElse(category, "");
    }

    /** A limit of zero means no budget. */
    public Step in(YearMonth month) {
        return exceptions.stream()
                .filter(step -> step.from().equals(month))
                .findAny()
                .orElseGet(() -> usualIn(month));
    }

    public Step usualIn(YearMonth month) {
        return steps.stream()
                .filter(step -> !step.from().isAfter(month))
                .reduce((earlier, later) -> later)
                .orElse(new Step(month, BigDecimal.ZERO, false));
    }

    public Budget from(Step step) {
        return new Budget(
                category,
                currency,
                Stream.concat(steps.stream().filter(earlier -> earlier.from().isBefore(step.from())), Stream.of(step))
                        .toList(),
                exceptions);
    }

    /** With no {@code step}, the month goes back to the usual. */
    public Budget except(YearMonth month, @Nullable Step step) {
        return new Budget(
                category,
                currency,
                steps,
                Stream.concat(exceptions.stream().filter(other -> !other.from().equals(month)), Stream.ofNullable(step))
                        .toList());
    }

    Optional<Standing> standing(YearMonth month, Totals totals) {
        if (in(month).limit().signum() == 0 || !currency.equals(totals.currency())) {
            return Optional.empty();
        }
        YearMonth first = month;
        while (in(first.minusMonths(1)).rollover()
                && in(first.minusMonths(1)).limit().signum() > 0) {
            first = first.minusMonths(1);
        }
        Map<String, BigDecimal> spending = totals.byMonth(category, first, month);
        BigDecimal carried = totals.zero();
        for (YearMonth each = first; each.isBefore(month); each = each.plusMonths(1)) {
            carried = carried.add(in(each).limit())
                    .subtract(spending.getOrDefault(each.toString(), BigDecimal.ZERO))
                    .max(totals.zero());
        }
        BigDecimal limit = in(month).limit().add(carried);
        BigDecimal spent = spending.getOrDefault(month.toString(), totals.zero());
        return Optional.of(new Standing(
                category,
                month,
                limit,
                in(month).limit(),
                carried,
                in(month).rollover(),
                spent,
                limit.subtract(spent)));
    }
}
