package dev.steward.kit.language;

import java.time.LocalDate;
import java.util.Optional;

/** Finds the days, periods and times of day in a sentence. Weeks start on Monday. */
public final class Dates {
    private final Sentence sentence;
    private final RelativeDates relative;
    private final CalendarDates calendar;
    private final TimesOfDay times;

    /** @param greedy whether to take numbers that could also be something else: the 2000 of "Jan 1 2000", "at 7" */
    public Dates(Sentence sentence, LocalDate today, boolean greedy) {
        this.sentence = sentence;
        this.relative = new RelativeDates(sentence, today);
        this.calendar = new CalendarDates(sentence, today, greedy, relative);
        this.times = new TimesOfDay(sentence, today, greedy);
    }

    /** The longest expression that starts at {@code index}. */
    public Optional<When> read(int index) {
        Token token = sentence.at(index);
        if (token.tags().isEmpty() && !token.isDigits()) {
            return Optional.empty();
        }
        return longer(longer(calendar.read(index), relative.read(index)), times.read(index))
                .map(this::narrowed);
    }

    private static Optional<When> longer(Optional<When> first, Optional<When> second) {
        return first.isEmpty()
                        || (second.isPresent()
                                && second.get().end() > first.get().end())
                ? second
                : first;
    }

    /** 12月上旬 is the month's first ten days, and its 下旬 what follows the twentieth. */
    private When narrowed(When when) {
        Token next = sentence.at(when.end());
        boolean month = when.isPeriod()
                && when.from().getDayOfMonth() == 1
                && when.to().equals(when.from().plusMonths(1).minusDays(1));
        if (!month || !next.is("ten_days")) {
            return when;
        }
        LocalDate from = when.from().withDayOfMonth(next.number("ten_days"));
        return new When(
                when.start(),
                when.end() + 1,
                when.kind(),
                from,
                from.getDayOfMonth() > 20 ? when.to() : from.plusDays(9));
    }
}
