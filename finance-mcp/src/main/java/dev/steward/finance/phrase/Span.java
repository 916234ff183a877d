package dev.steward.finance.phrase;

import dev.steward.kit.language.When;
import java.time.LocalDate;
import java.time.Period;
import java.time.temporal.ChronoUnit;

/** Days from one to another, inclusive. Whole months count as months, and anything else by its days. */
record Span(LocalDate from, LocalDate to) {
    static Span of(When when) {
        return new Span(when.from(), when.to());
    }

    /** Whether it is one week, month or year. */
    boolean isOne(String unit) {
        return length().equals(
                        switch (unit) {
                            case "week" -> Period.ofWeeks(1);
                            case "month" -> Period.ofMonths(1);
                            default -> Period.ofYears(1);
                        });
    }

    /** The one of the same length that ends just before this. */
    Span previous() {
        return new Span(from.minus(length()), from.minusDays(1));
    }

    /** Of the spans of this length that follow on from it, the one that holds {@code day}. */
    Span likeItAround(LocalDate day) {
        Period length = length();
        ChronoUnit unit = length.toTotalMonths() > 0 ? ChronoUnit.MONTHS : ChronoUnit.DAYS;
        long steps = unit.between(from, day) / unit.between(from, to.plusDays(1));
        LocalDate start = from.plus(length.multipliedBy(Math.toIntExact(steps)));
        return new Span(start, start.plus(length).minusDays(1));
    }

    private Period length() {
        LocalDate next = to.plusDays(1);
        return from.getDayOfMonth() == 1 && next.getDayOfMonth() == 1
                ? Period.between(from, next)
                : Period.ofDays(Math.toIntExact(next.toEpochDay() - from.toEpochDay()));
    }
}
