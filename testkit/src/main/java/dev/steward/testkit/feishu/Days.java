package dev.steward.testkit.feishu;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

/** The whole days that a date filter names, from {@code first} up to but excluding {@code next}. */
record Days(LocalDate first, LocalDate next) {
    static Days parse(List<String> values, LocalDate today, ZoneId zone) {
        if (values.size() == 2
                && values.get(0).equals("ExactDate")
                && values.get(1).matches("-?\\d{1,15}")) {
            return from(LocalDate.ofInstant(Instant.ofEpochMilli(Long.parseLong(values.get(1))), zone), 1);
        }
        LocalDate monday = today.with(DayOfWeek.MONDAY);
        LocalDate firstOfMonth = today.withDayOfMonth(1);
        return switch (String.join(",", values)) {
            case "Today" -> from(today, 1);
            case "Tomorrow" -> from(today.plusDays(1), 1);
            case "Yesterday" -> from(today.minusDays(1), 1);
            case "CurrentWeek" -> from(monday, 7);
            case "LastWeek" -> from(monday.minusWeeks(1), 7);
            case "CurrentMonth" -> new Days(firstOfMonth, firstOfMonth.plusMonths(1));
            case "LastMonth" -> new Days(firstOfMonth.minusMonths(1), firstOfMonth);
            case "TheLastWeek" -> from(today.minusDays(6), 7);
            case "TheNextWeek" -> from(today, 7);
            case "TheLastMonth" -> from(today.minusDays(29), 30);
            case "TheNextMonth" -> from(today, 30);
            default -> throw ApiError.BAD_FILTER.because(values + " is not a date");
        };
    }

    static long midnightMillis(LocalDate date, ZoneId zone) {
        return date.atStartOfDay(zone).toInstant().toEpochMilli();
    }

    boolean isOneDay() {
        return first.plusDays(1).equals(next);
    }

    private static Days from(LocalDate first, int count) {
        return new Days(first, first.plusDays(count));
    }
}
