package dev.steward.kit.language;

import dev.steward.kit.language.When.Kind;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Period;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.Optional;

/** Days and periods counted from today: 前天, 上周五, 3 days ago, Tuesday of last week, the past 30 days. */
record RelativeDates(Sentence sentence, LocalDate today) {
    Optional<When> read(int start) {
        Token token = sentence.at(start);
        if (token.is("day")) {
            return Optional.of(When.day(start, start + 1, Kind.RELATIVE_DAY, today.plusDays(token.number("day"))));
        }
        if (token.is("unit") && !token.isIdeographs() && sentence.at(start + 1).is("ago")) {
            return Optional.of(When.day(start, start + 2, Kind.UNCLEAR, today));
        }
        if (token.is("someday")) {
            return Optional.of(When.day(start, start + 1, Kind.UNCLEAR, today));
        }
        // 国庆期间 and "over Easter" are some day, where 国庆礼盒 and "Easter eggs" are things.
        Token next = sentence.at(start + 1);
        if ((token.is("festival") && next.is("season_after")) || (token.is("season") && next.is("festival"))) {
            return Optional.of(When.day(start, start + 2, Kind.UNCLEAR, today));
        }
        return weekday(start).or(() -> ago(start)).or(() -> recent(start)).or(() -> period(start));
    }

    /** "Last month", 去年, "this weekend". */
    Optional<When> period(int start) {
        Token first = sentence.at(start);
        int end = start + (first.is("unit") ? 1 : 2);
        Token unit = sentence.at(end - 1);
        if (!first.is("shift") || !unit.is("unit")) {
            return Optional.empty();
        }
        long shift = first.number("shift");
        LocalDate monday = today.with(DayOfWeek.MONDAY).plusWeeks(shift);
        return Optional.ofNullable(
                switch (unit.value("unit")) {
                    case "week" -> period(start, end, monday, Period.ofWeeks(1));
                    case "weekend" -> period(start, end, monday.plusDays(5), Period.ofDays(2));
                    case "month" -> period(start, end, today.withDayOfMonth(1).plusMonths(shift), Period.ofMonths(1));
                    case "quarter" ->
                        period(
                                start,
                                end,
                                today.with(IsoFields.DAY_OF_QUARTER, 1).plusMonths(3 * shift),
                                Period.ofMonths(3));
                    case "year" -> period(start, end, today.withDayOfYear(1).plusYears(shift), Period.ofYears(1));
                    default -> null;
                });
    }

    private static When period(int start, int end, LocalDate from, Period length) {
        return new When(
                start, end, Kind.RELATIVE_PERIOD, from, from.plus(length).minusDays(1));
    }

    private Optional<When> weekday(int start) {
        Token first = sentence.at(start);
        if (first.is("weekday")) {
            DayOfWeek day = DayOfWeek.of(first.number("weekday"));
            return week(start + (sentence.at(start + 1).is("of") ? 2 : 1))
                    .map(week -> When.day(
                            start, week.end(), Kind.RELATIVE_DAY, week.from().with(day)))
                    .or(() -> Optional.of(When.day(
                            start, start + 1, Kind.WEEKDAY, today.with(TemporalAdjusters.previousOrSame(day)))));
        }
        int at = week(start).map(When::end).orElse(start + 1);
        at += sentence.at(at).is("on") || sentence.at(at).is("of") ? 1 : 0;
        if (!first.is("shift") || !sentence.at(at).is("weekday") || first.is("unit")) {
            return Optional.empty();
        }
        LocalDate day = today.plusWeeks(first.number("shift"))
                .with(DayOfWeek.of(sentence.at(at).number("weekday")));
        return Optional.of(When.day(start, at + 1, Kind.RELATIVE_DAY, day));
    }

    private Optional<When> week(int start) {
        return period(start).filter(period -> sentence.at(period.end() - 1).is("unit", "week"));
    }

    /** Nobody who says "two months ago" means one day, unless they count the days too. */
    private Optional<When> ago(int start) {
        LocalDate day = today;
        boolean exact = false;
        int index = start;
        for (Optional<Count> count = count(index); index < start + 12 && count.isPresent(); count = count(index)) {
            index = count.get().end();
            day = day.minus(count.get().length());
            exact |= count.get().length().toTotalMonths() == 0
                    && !count.get().length().isZero()
                    && count.get().exact();
        }
        Optional<Numeral> days = Numbers.read(sentence, start, 2, 99)
                .filter(count -> sentence.at(count.end()).is("eve"));
        if (days.isPresent()) {
            return Optional.of(When.day(
                    start,
                    days.get().end() + 1,
                    Kind.RELATIVE_DAY,
                    today.minusDays(days.get().whole() + 1L)));
        }
        if (index > start
                && sentence.at(index).is("before")
                && sentence.at(index + 1).is("day")) {
            return Optional.of(When.day(
                    start,
                    index + 2,
                    Kind.RELATIVE_DAY,
                    day.plusDays(sentence.at(index + 1).number("day"))));
        }
        if (index > start && sentence.at(index).is("hence")) {
            return Optional.of(When.day(start, index + 1, Kind.RELATIVE_DAY, today.plus(day.until(today))));
        }
        if (index == start || !sentence.at(index).is("ago")) {
            return Optional.empty();
        }
        Kind kind = day.equals(today) ? Kind.TIME_OF_DAY : exact ? Kind.RELATIVE_DAY : Kind.UNCLEAR;
        return Optional.of(When.day(start, index + (sentence.at(index + 1).is("day", "0") ? 2 : 1), kind, day));
    }

    private Optional<When> recent(int start) {
        return Optional.of(sentence.at(start))
                .filter(token -> token.is("recent"))
                .flatMap(token -> count(start + 1))
                .filter(count -> !count.length().isZero())
                .map(count -> new When(
                        start,
                        count.end(),
                        Kind.RELATIVE_PERIOD,
                        today.minus(count.length()).plusDays(1),
                        today));
    }

    private record Count(Period length, boolean exact, int end) {}

    private Optional<Count> count(int start) {
        Optional<Numeral> numeral = Numbers.read(sentence, start, 1, 999);
        boolean several = sentence.at(start).is("several");
        if (numeral.isEmpty() && !several && !sentence.at(start).is("one")) {
            return Optional.empty();
        }
        int count = numeral.map(Numeral::whole).orElse(1);
        int at = numeral.map(Numeral::end).orElse(start + 1);
        at += sentence.at(at).is("counter") ? 1 : 0;
        Period length = switch (sentence.at(at).is("shift")
                ? ""
                : sentence.at(at).is("night") && sentence.at(at + 1).is("ago")
                        ? "day"
                        : sentence.at(at).value("unit")) {
            case "day" -> Period.ofDays(count);
            case "week" -> Period.ofWeeks(count);
            case "month" -> Period.ofMonths(count);
            case "year" -> Period.ofYears(count);
            case "hour" -> Period.ZERO;
            default -> null;
        };
        return length == null ? Optional.empty() : Optional.of(new Count(length, !several, at + 1));
    }
}
