package dev.steward.life.agenda;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAmount;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import net.fortuna.ical4j.model.Recur;
import net.fortuna.ical4j.model.TemporalAmountAdapter;
import org.jspecify.annotations.Nullable;

/** Expands one file's entries: rules, extra and excluded days, and single occurrences that were changed. */
record Occurrences(Times times) {
    private static final int MOST = 2_000;

    /** @param start null for a task with no date */
    record Occurrence(
            Part entry,
            Times.@Nullable Moment start,
            @Nullable ZonedDateTime end) {
        boolean isTask() {
            return entry.name().equals("VTODO");
        }

        boolean repeats() {
            return Stream.of("RRULE", "RDATE", "RECURRENCE-ID")
                    .anyMatch(name -> entry.get(name).isPresent());
        }
    }

    /** The events that touch this time, and the open tasks that are due before its end or have no date. */
    List<Occurrence> between(Instant from, Instant to) {
        List<Part> entries = times.calendar().entries();
        List<Times.Moment> changed = entries.stream()
                .flatMap(entry -> times.all(entry, "RECURRENCE-ID"))
                .toList();
        return entries.stream()
                .filter(entry -> !entry.text("STATUS").orElse("").matches("CANCELLED|COMPLETED")
                        && entry.get("COMPLETED").isEmpty())
                .flatMap(entry -> entry.name().equals("VTODO")
                        ? Stream.of(only(entry))
                        : events(entry, entry.get("RECURRENCE-ID").isPresent() ? List.of() : changed, from, to))
                .filter(found -> found.start() == null
                        || found.start().zoned().toInstant().isBefore(to))
                .toList();
    }

    /** The first, as its own properties give it. */
    Occurrence only(Part entry) {
        Times.Moment start = times.first(entry, "DUE")
                .or(() -> times.first(entry, "DTSTART"))
                .orElse(null);
        return new Occurrence(
                entry,
                start,
                start == null || entry.name().equals("VTODO")
                        ? null
                        : start.zoned().plus(length(entry, start)));
    }

    private Stream<Occurrence> events(Part entry, List<Times.Moment> changed, Instant from, Instant to) {
        Times.Moment first = times.first(entry, "DTSTART").orElseThrow(IllegalArgumentException::new);
        TemporalAmount length = length(entry, first);
        Instant earliest = from.minus(
                Duration.between(first.zoned(), first.zoned().plus(length)).abs());
        List<Times.Moment> excluded =
                Stream.concat(changed.stream(), times.all(entry, "EXDATE")).toList();
        Set<Instant> seen = new HashSet<>();
        return starts(entry, first, earliest, to)
                .filter(start -> excluded.stream().noneMatch(gone -> isSame(gone, start))
                        && seen.add(start.zoned().toInstant()))
                .map(start -> new Occurrence(entry, start, start.zoned().plus(length)))
                .filter(found -> requireNonNull(found.end()).toInstant().isAfter(from)
                        || !requireNonNull(found.start()).zoned().toInstant().isBefore(from));
    }

    /** Rules run on the entry's own clock, which may be a day from UTC. */
    Stream<Times.Moment> starts(Part entry, Times.Moment first, Instant from, Instant to) {
        LocalDateTime low = LocalDateTime.ofInstant(from, ZoneOffset.UTC).minusDays(1);
        LocalDateTime high = LocalDateTime.ofInstant(to, ZoneOffset.UTC).plusDays(1);
        Stream<Times.Moment> repeated = entry.all("RRULE").flatMap(rule -> {
            Map<Boolean, List<String>> parts =
                    Stream.of(rule.value().split(";")).collect(partitioningBy(part -> part.startsWith("UNTIL=")));
            Optional<Times.Moment> until = parts.getOrDefault(true, List.of()).stream()
                    .findAny()
                    .map(part -> times.moment(new Part.Property("UNTIL", part.substring("UNTIL=".length()))));
            return new Recur<LocalDateTime>(String.join(";", parts.getOrDefault(false, List.of())))
                    .getDates(first.local(), low, high, MOST).stream()
                            .map(first::at)
                            .filter(start ->
                                    until.filter(last -> isPast(start, last)).isEmpty());
        });
        return Stream.of(Stream.of(first), repeated, times.all(entry, "RDATE")).flatMap(some -> some);
    }

    private TemporalAmount length(Part entry, Times.Moment start) {
        return times.first(entry, "DTEND")
                .map(end -> start.allDay()
                        ? start.local().toLocalDate().until(end.local().toLocalDate())
                        : (TemporalAmount) Duration.between(start.zoned(), end.zoned()))
                .or(() -> entry.text("DURATION")
                        .map(text -> TemporalAmountAdapter.parse(text).getDuration()))
                .orElse(java.time.Period.ofDays(start.allDay() ? 1 : 0));
    }

    private static boolean isPast(Times.Moment start, Times.Moment last) {
        return (last.allDay() || start.allDay())
                ? start.local().toLocalDate().isAfter(last.local().toLocalDate())
                : last.source().value().endsWith("Z")
                        ? start.zoned().isAfter(last.zoned())
                        : start.local().isAfter(last.local());
    }

    private static boolean isSame(Times.Moment one, Times.Moment other) {
        return (one.allDay() || other.allDay())
                ? one.local().toLocalDate().equals(other.local().toLocalDate())
                : one.zoned().isEqual(other.zoned());
    }
}
