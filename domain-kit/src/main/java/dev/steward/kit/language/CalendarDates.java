package dev.steward.kit.language;

import dev.steward.kit.language.When.Kind;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Days and periods of the calendar: 12月30号, Dec 30, the 4th of July 1995, 2027-01-02, 4/22, the 22nd, March. */
record CalendarDates(Sentence sentence, LocalDate today, boolean greedy, RelativeDates relative) {
    private static final int OPEN = 0;
    private static final int EARLIEST_YEAR = 1990;

    /** A day and month that could be swapped are taken only when one order, and only one, is this recent. */
    private static final int RECENT_DAYS = 62;

    private static final int IMMINENT_DAYS = 50;

    private record Part(int value, int end) {}

    Optional<When> read(int start) {
        if (sentence.at(start).is("holiday")) {
            int monthDay = sentence.at(start).number("holiday");
            return Optional.of(date(start, start + 1, OPEN, monthDay / 100, monthDay % 100));
        }
        return numeric(start)
                .or(() -> quarter(start))
                .or(() -> largestFirst(start))
                .or(() -> dayFirst(start));
    }

    /** Q4 2026, 去年第四季度; with no year, the latest that has begun. */
    private Optional<When> quarter(int start) {
        Optional<Part> leading = relative.period(start)
                .filter(period -> sentence.at(period.end() - 1).is("unit", "year"))
                .map(period -> new Part(period.from().getYear(), period.end()))
                .or(() -> markedYear(start));
        int at = leading.map(Part::end).orElse(start);
        if (!sentence.at(at).is("quarter")) {
            return Optional.empty();
        }
        Optional<Part> year = leading.or(() -> trailingYear(at + 1, false));
        int end = Math.max(at + 1, year.map(Part::end).orElse(at));
        LocalDate first = date(
                        start,
                        end,
                        year.map(Part::value).orElse(OPEN),
                        sentence.at(at).number("quarter") * 3 - 2,
                        1)
                .from();
        return Optional.of(new When(
                start,
                end,
                Kind.NAMED_PERIOD,
                first,
                first.plusMonths(sentence.at(at).is("half_year") ? 6 : 3).minusDays(1)));
    }

    /** 2026年12月30号, 上个月23号, 29日, December 30 2026, 2019-Aug-1; with no day, the month or the year. */
    private Optional<When> largestFirst(int start) {
        Optional<When> shifted = relative.period(start);
        String unit = shifted.map(period -> sentence.at(period.end() - 1).value("unit"))
                .orElse("");
        Optional<Part> year = unit.equals("year") || unit.equals("month")
                ? shifted.map(period -> new Part(period.from().getYear(), period.end()))
                : markedYear(start);
        int at = year.map(part -> skip(part.end(), "-/.")).orElse(start);
        Optional<Part> month = unit.equals("month")
                ? shifted.map(period -> new Part(period.from().getMonthValue(), period.end()))
                : month(at);
        at = month.map(Part::end).orElse(at);
        Optional<Part> day =
                markedDay(at + (month.isPresent() && sentence.at(at).is("of") ? 1 : 0));
        if (day.isEmpty() && month.isPresent() && !unit.equals("month")) {
            day = dayAfterMonth(at);
        }
        if (month.isPresent() && year.isEmpty()) {
            year = trailingYear(day.orElse(month.get()).end(), day.isPresent());
        }
        int end = Stream.of(year, month, day)
                .flatMap(Optional::stream)
                .mapToInt(Part::end)
                .max()
                .orElse(start);
        int yearValue = year.map(Part::value).orElse(OPEN);
        if (day.isPresent() && (month.isPresent() || year.isEmpty())) {
            return Optional.of(date(
                    start,
                    end,
                    yearValue,
                    month.map(Part::value).orElse(OPEN),
                    day.get().value()));
        }
        if (month.isPresent() && !unit.equals("month")) {
            return Optional.of(wholeMonth(
                    start,
                    end,
                    date(start, end, yearValue, month.get().value(), 1).from()));
        }
        return year.filter(part -> shifted.isEmpty()).map(part -> wholeYear(start, part));
    }

    /** 30 December, the 4th of July 1995, the 22nd, the third Wednesday of last month. */
    private Optional<When> dayFirst(int start) {
        boolean introduced =
                sentence.at(start).is("the") || sentence.at(start - 1).is("on");
        Optional<Numeral> found =
                Numbers.read(sentence, start + (sentence.at(start).is("the") ? 1 : 0), 1, 31);
        if (found.isEmpty()) {
            return bareYear(start);
        }
        Numeral day = found.get();
        if (sentence.at(start - 1).is("opens_range")
                && (sentence.at(day.end()).is("and") || sentence.at(day.end()).is("closes_range"))) {
            // "From 20 to 31 December."
            Optional<When> last = dayFirst(day.end() + 1)
                    .filter(when -> when.isDay() && when.from().getDayOfMonth() > day.whole());
            if (last.isPresent()) {
                return Optional.of(
                        When.day(start, day.end(), Kind.DATE, last.get().from().withDayOfMonth(day.whole())));
            }
        }
        int at = day.end();
        Token next = sentence.at(at);
        at += next.is("unit", "day") || next.is("weekday") ? 1 : 0;
        int monthAt = skip(at + (sentence.at(at).is("of") ? 1 : 0), "-/");
        Optional<When> inMonth = relative.period(monthAt)
                .filter(period -> day.ordinal() && sentence.at(period.end() - 1).is("unit", "month"));
        if (inMonth.isPresent()) {
            LocalDate first = inMonth.get().from();
            int dayOfMonth = next.is("weekday")
                    ? first.with(TemporalAdjusters.dayOfWeekInMonth(day.whole(), DayOfWeek.of(next.number("weekday"))))
                            .getDayOfMonth()
                    : day.whole();
            return Optional.of(date(start, inMonth.get().end(), first.getYear(), first.getMonthValue(), dayOfMonth));
        }
        if (sentence.at(monthAt).is("month") && !next.is("weekday") && (greedy || introduced || day.ordinal())) {
            if (!introduced
                    && !day.ordinal()
                    && start > 0
                    && dayAfterMonth(monthAt + 1).isPresent()) {
                // In "lunch 25 Dec 30", the month goes with the number after it.
                return Optional.empty();
            }
            Optional<Part> year = trailingYear(monthAt + 1, true);
            int end = year.map(Part::end).orElse(monthAt + 1);
            return Optional.of(date(
                    start,
                    end,
                    year.map(Part::value).orElse(OPEN),
                    sentence.at(monthAt).number("month"),
                    day.whole()));
        }
        if (sentence.at(start - 1).is("possessive")
                || (next.isSymbol(":")
                        && sentence.at(day.end() + 1).isDigits()
                        && sentence.at(day.end() + 1).glued()
                        && !day.ordinal())
                || (day.ordinal()
                        && !introduced
                        && next.is("during")
                        && !sentence.at(day.end() + 1).is("month"))
                || next.isAny("counted", "measure", "currency", "meridiem")) {
            return Optional.empty();
        }
        if (day.ordinal() && next.is("category") && !sentence.at(start - 1).is("on")) {
            return introduced || !day.spelled()
                    ? Optional.of(When.day(start, day.end(), Kind.UNCLEAR, today))
                    : Optional.empty();
        }
        if (day.ordinal()
                && day.spelled()
                && next.isWord()
                && next.tags().isEmpty()
                && !sentence.at(start - 1).is("on")) {
            // "The first proper holiday."
            return Optional.empty();
        }
        boolean isDay = day.ordinal()
                ? introduced || !day.spelled()
                : greedy
                        && introduced
                        && !day.spelled()
                        && !isPlural(next)
                        && !(sentence.at(start).is("the")
                                && !sentence.at(start - 1).is("on")
                                && next.isWord()
                                && (next.is("category") || next.tags().isEmpty()));
        return isDay ? Optional.of(date(start, day.end(), OPEN, OPEN, day.whole())) : Optional.empty();
    }

    private static boolean isPlural(Token word) {
        return word.isWord() && word.key().endsWith("s");
    }

    /** 2027-01-02, 2027.1.2, 20270102, 02/22/2016, 13.5.2015, 4/22. */
    private Optional<When> numeric(int start) {
        if (!sentence.at(start).isDigits()
                || sentence.at(start - 1).is("in_series")
                || (sentence.at(start).glued()
                        && sentence.at(start - 1).isSymbol("-/:")
                        && sentence.at(start - 2).isDigits())) {
            return Optional.empty();
        }
        int end = start + 1;
        while (end < start + 5
                && sentence.at(end).isSymbol("-/")
                && sentence.at(end).glued()
                && sentence.at(end + 1).isDigits()) {
            end += 2;
        }
        String text = sentence.typed(start, end);
        if (end == start + 1 && greedy && text.matches("(19|20)\\d\\d")) {
            end = Math.min(start + 3, sentence.size());
            text = sentence.typed(start, end).matches("\\d{4} \\d\\d \\d\\d") ? sentence.typed(start, end) : "";
        } else if (greedy && text.matches("(19|20)\\d\\d[01]\\d[0-3]\\d")) {
            text = text.substring(0, 4) + " " + text.substring(4, 6) + " " + text.substring(6);
        }
        if (!text.matches("\\d{1,4}([-/. ]\\d{1,2}[-/. ]\\d{1,4}|[-/]\\d{1,2})")
                || (end < start + 5 && sentence.at(end).isAny("measure", "currency", "scale"))) {
            return Optional.empty();
        }
        int[] parts =
                Arrays.stream(text.split("\\D")).mapToInt(Integer::parseInt).toArray();
        if (parts[0] >= EARLIEST_YEAR) {
            if (parts.length == 3) {
                return Optional.of(date(start, end, parts[0], nonZero(parts[1]), nonZero(parts[2])));
            }
            return greedy && parts[0] <= today.getYear() && text.matches("\\d{4}[-/](0[1-9]|1[012])")
                    ? Optional.of(wholeMonth(start, end, LocalDate.of(parts[0], parts[1], 1)))
                    : Optional.empty();
        }
        Optional<Part> year = parts.length == 3
                ? Optional.of(new Part(parts[2] < 100 ? 2000 + parts[2] : parts[2], end))
                : trailingYear(end, true);
        Optional<When> date = eitherOrder(
                start, year.map(Part::end).orElse(end), year.map(Part::value).orElse(OPEN), parts);
        // Two numbers and a dash are as often a range or a score.
        return date.filter(when -> parts.length == 3 || sentence.at(start + 1).isSymbol("/") || isRecent(when));
    }

    private Optional<When> eitherOrder(int start, int end, int year, int[] parts) {
        if (Math.min(parts[0], parts[1]) > 12 || Math.max(parts[0], parts[1]) > 31 || parts[0] * parts[1] == 0) {
            return Optional.empty();
        }
        List<When> readings = Stream.of(
                        date(start, end, year, parts[0], parts[1]), date(start, end, year, parts[1], parts[0]))
                .filter(When::isDay)
                .distinct()
                .toList();
        List<When> likely =
                readings.size() > 1 ? readings.stream().filter(this::isRecent).toList() : readings;
        Kind otherwise = readings.isEmpty() ? Kind.IMPOSSIBLE : Kind.UNCLEAR;
        return Optional.of(likely.size() == 1 ? likely.get(0) : When.day(start, end, otherwise, today));
    }

    private static int nonZero(int part) {
        return part == OPEN ? -1 : part;
    }

    private boolean isRecent(When when) {
        return when.isDay() && !when.from().isAfter(today) && when.from().isAfter(today.minusDays(RECENT_DAYS));
    }

    private Optional<Part> markedYear(int start) {
        var spelledOut = new StringBuilder();
        while (spelledOut.length() < 4
                && sentence.at(start + spelledOut.length()).isIdeographs()
                && sentence.at(start + spelledOut.length()).is("digit")) {
            spelledOut.append(sentence.at(start + spelledOut.length()).value("digit"));
        }
        Optional<Part> year = spelledOut.length() == 4
                ? Optional.of(new Part(Integer.parseInt(spelledOut.toString()), start + 4))
                : Numbers.read(sentence, start, 10, 2099).map(numeral -> new Part(numeral.whole(), numeral.end()));
        return year.flatMap(part -> {
                    if (sentence.at(part.end()).is("mark", "year")) {
                        boolean shortYear =
                                part.value() < 100 && month(part.end() + 1).isPresent();
                        return Optional.of(new Part(part.value() + (shortYear ? 2000 : 0), part.end() + 1));
                    }
                    return Optional.of(part)
                            .filter(dashed -> sentence.at(part.end()).isSymbol("-/")
                                    && sentence.at(part.end() + 1).is("month"));
                })
                .filter(part -> part.value() >= EARLIEST_YEAR);
    }

    /** After a month alone, a number like 2000 is a year only if it is a recent one: "rent for March 2000" is rent. */
    private Optional<Part> trailingYear(int after, boolean afterDay) {
        int at = skip(after, ",-/") + (sentence.at(after).is("of") ? 1 : 0);
        return Numbers.read(sentence, at, afterDay ? EARLIEST_YEAR : today.getYear() - 10, today.getYear() + 1)
                .filter(year -> greedy && !sentence.at(year.end()).is("currency"))
                .map(year -> new Part(year.whole(), year.end()));
    }

    private Optional<When> bareYear(int start) {
        return Numbers.read(sentence, start, today.getYear() - 10, today.getYear() + 1)
                .filter(year -> greedy
                        && sentence.at(start).key().length() == 4
                        && !sentence.at(year.end()).is("currency"))
                .filter(year -> sentence.at(start - 1).is("during")
                        || sentence.has("query")
                        || sentence.has("tally")
                        || (sentence.at(start - 1).is("for")
                                && sentence.at(start - 2).is("total")))
                .map(year -> wholeYear(start, new Part(year.whole(), year.end())));
    }

    private static When wholeMonth(int start, int end, LocalDate first) {
        return new When(
                start, end, Kind.NAMED_PERIOD, first, first.plusMonths(1).minusDays(1));
    }

    private static When wholeYear(int start, Part year) {
        LocalDate first = LocalDate.of(year.value(), 1, 1);
        return new When(
                start, year.end(), Kind.NAMED_PERIOD, first, first.plusYears(1).minusDays(1));
    }

    private Optional<Part> month(int start) {
        if (sentence.at(start).is("month")) {
            return Optional.of(new Part(sentence.at(start).number("month"), start + 1));
        }
        return marked(start, "month", 12);
    }

    private Optional<Part> markedDay(int start) {
        return marked(start, "day", 31);
    }

    private Optional<Part> marked(int start, String mark, int most) {
        return Numbers.read(sentence, start, 1, most)
                .filter(numeral -> sentence.at(numeral.end()).is("mark", mark))
                .map(numeral -> new Part(numeral.whole(), numeral.end() + 1));
    }

    private Optional<Part> dayAfterMonth(int after) {
        int at = skip(after, "-/.") + (sentence.at(after).is("the") ? 1 : 0);
        if (sentence.at(after - 1).isIdeographs() && !(greedy && sentence.at(at).glued())) {
            return Optional.empty();
        }
        return Numbers.read(sentence, at, 1, 31)
                .filter(day -> !sentence.at(day.end()).is("currency")
                        && !sentence.at(day.end()).is("measure"))
                .map(day -> new Part(day.whole(), day.end()));
    }

    private int skip(int index, String symbols) {
        return sentence.at(index).isSymbol(symbols) ? index + 1 : index;
    }

    /** With the year or the month left open, the latest such day that is not after today. */
    private When date(int start, int end, int year, int month, int day) {
        YearMonth candidate = year == OPEN ? YearMonth.from(today) : YearMonth.of(year, 12);
        for (int tries = 0; tries < (year == OPEN ? 100 : 12); tries++, candidate = candidate.minusMonths(1)) {
            boolean fits = (month == OPEN || candidate.getMonthValue() == month) && candidate.isValidDay(day);
            if (fits && (year != OPEN || !candidate.atDay(day).isAfter(today))) {
                LocalDate date = candidate.atDay(day);
                boolean imminent = year == OPEN
                        && (month == OPEN
                                ? date.plusMonths(1).isBefore(today.plusDays(IMMINENT_DAYS / 5))
                                : date.plusYears(1).isBefore(today.plusDays(IMMINENT_DAYS)));
                return When.day(start, end, imminent ? Kind.IMMINENT : Kind.DATE, date);
            }
        }
        return When.day(start, end, Kind.IMPOSSIBLE, today);
    }
}
