package dev.steward.kit.schedule;

import static java.util.Objects.requireNonNullElse;

import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Messages;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arguments by which any tool takes a {@link Cadence}. */
public interface Timing {
    LocalTime USUAL_TIME = LocalTime.of(9, 0);
    int MOST_INTERVAL = 366;

    Cadence.@Nullable Every every();

    @Nullable
    Integer interval();

    @Nullable
    String weekdays();

    @Nullable
    Integer day();

    @Nullable
    LocalDate from();

    @Nullable
    LocalDate until();

    @Nullable
    String at();

    static LocalTime time(String text) {
        try {
            return LocalTime.parse(text, DateTimeFormatter.ofPattern("H:mm"));
        } catch (DateTimeParseException e) {
            throw new Messages("messages.kit").refusal("invalid_argument.time");
        }
    }

    /** By default it is monthly, and what else is left out is as on the first day. What happens once does so where the speaker is, and the rest at home. */
    default Cadence cadence(Context context, ZoneId home) {
        var kit = new Messages("messages.kit");
        Cadence.Every every = requireNonNullElse(every(), Cadence.Every.MONTH);
        Instant now = context.sentAt().toInstant();
        ZoneOffset there = context.sentAt().getOffset();
        ZoneId zone =
                every == Cadence.Every.ONCE && !there.equals(home.getRules().getOffset(now)) ? there : home;
        LocalDate first = requireNonNullElse(from(), context.today());
        int interval = requireNonNullElse(interval(), 1);
        int day = requireNonNullElse(day(), first.getDayOfMonth());
        if (interval < 1
                || interval > MOST_INTERVAL
                || day < 1
                || day > 31
                || Math.abs(first.getYear() - context.today().getYear()) > 50) {
            throw kit.refusal("invalid_argument.cadence", MOST_INTERVAL);
        }
        LocalTime time = at() == null ? USUAL_TIME : time(at());
        List<DayOfWeek> weekdays = Stream.of(
                        requireNonNullElse(weekdays(), first.getDayOfWeek().name())
                                .split("[ ,]+"))
                .map(name -> Stream.of(DayOfWeek.values())
                        .filter(weekday ->
                                name.length() >= 3 && weekday.name().startsWith(name.toUpperCase(Locale.ROOT)))
                        .findAny()
                        .orElseThrow(() -> kit.refusal("invalid_argument.weekdays")))
                .distinct()
                .sorted()
                .toList();
        if (weekdays.isEmpty()) {
            throw kit.refusal("invalid_argument.weekdays");
        }
        // An interval counts from the first run, unless the caller has said from when.
        return new Cadence(every, from() == null ? 1 : interval, weekdays, day, first, until(), time, zone)
                .after(now)
                .findFirst()
                .map(due -> new Cadence(every, interval, weekdays, day, due.toLocalDate(), until(), time, zone))
                .orElseThrow(() -> kit.refusal("invalid_date.past"));
    }
}
