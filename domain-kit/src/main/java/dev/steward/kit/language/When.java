package dev.steward.kit.language;

import java.time.LocalDate;
import java.time.temporal.TemporalAdjusters;
import java.util.List;

/**
 * A stretch of time that a sentence names.
 *
 * @param end the index of the token after it
 */
public record When(int start, int end, Kind kind, LocalDate from, LocalDate to) {
    public enum Kind {
        /** Yesterday, three days ago, last Friday. */
        RELATIVE_DAY,
        /** A weekday alone: the latest one. */
        WEEKDAY,
        /** A day of the calendar; without a year, the latest one. */
        DATE,
        /** A day with no year, or no month, that is about to come round again: it may as well be that one. */
        IMMINENT,
        /** Last month, this week, the past 30 days. */
        RELATIVE_PERIOD,
        /** December, 2026. */
        NAMED_PERIOD,
        /** It names a day, but not which: "the other day", 01/02/2026. */
        UNCLEAR,
        /** 30 February. */
        IMPOSSIBLE,
        TIME_OF_DAY
    }

    static When day(int start, int end, Kind kind, LocalDate day) {
        return new When(start, end, kind, day, day);
    }

    /** Dates are read as past ones. This is the same words, where they are about what lies ahead. */
    public When notBefore(LocalDate earliest, Sentence sentence) {
        if (kind == Kind.WEEKDAY) {
            return day(start, end, kind, earliest.with(TemporalAdjusters.nextOrSame(from.getDayOfWeek())));
        }
        List<Token> words = sentence.tokens().subList(start, end);
        boolean namesYear = words.stream().anyMatch(token -> token.key().matches("\\d{4}") || token.is("shift"));
        if (kind == Kind.RELATIVE_DAY || kind == Kind.RELATIVE_PERIOD || namesYear || !to.isBefore(earliest)) {
            return this;
        }
        int months = words.stream()
                        .anyMatch(token ->
                                token.isAny("month", "holiday") || token.is("mark", "month") || token.isSymbol("/-"))
                ? 12
                : 1;
        return new When(start, end, kind, from.plusMonths(months), to.plusMonths(months));
    }

    public boolean isDay() {
        return kind == Kind.RELATIVE_DAY || kind == Kind.WEEKDAY || kind == Kind.DATE || kind == Kind.IMMINENT;
    }

    public boolean isPeriod() {
        return kind == Kind.RELATIVE_PERIOD || kind == Kind.NAMED_PERIOD;
    }
}
