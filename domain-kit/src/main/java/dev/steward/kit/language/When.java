package dev.steward.kit.language;

import java.time.LocalDate;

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

    public boolean isDay() {
        return kind == Kind.RELATIVE_DAY || kind == Kind.WEEKDAY || kind == Kind.DATE || kind == Kind.IMMINENT;
    }

    public boolean isPeriod() {
        return kind == Kind.RELATIVE_PERIOD || kind == Kind.NAMED_PERIOD;
    }
}
