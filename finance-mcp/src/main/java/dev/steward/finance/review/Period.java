package dev.steward.finance.review;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

public enum Period {
    DAY(ChronoUnit.DAYS),
    WEEK(ChronoUnit.WEEKS),
    MONTH(ChronoUnit.MONTHS);

    private final ChronoUnit unit;

    Period(ChronoUnit unit) {
        this.unit = unit;
    }

    /** The first day of the one that is {@code shift} from the one of {@code day}. Weeks start on Monday. */
    LocalDate start(LocalDate day, int shift) {
        LocalDate start = switch (this) {
            case DAY -> day;
            case WEEK -> day.with(DayOfWeek.MONDAY);
            case MONTH -> day.withDayOfMonth(1);
        };
        return start.plus(shift, unit);
    }

    LocalDate end(LocalDate day, int shift) {
        return start(day, shift + 1).minusDays(1);
    }
}
