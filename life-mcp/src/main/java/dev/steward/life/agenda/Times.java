package dev.steward.life.agenda;

import static java.util.Objects.requireNonNullElse;

import com.ibm.icu.util.TimeZone;
import com.ibm.icu.util.VTimeZone;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Reads and writes the times of one file.
 *
 * @param home where a day, and a time with no zone, is
 */
record Times(Part calendar, ZoneId home) {
    private static final DateTimeFormatter LOCAL = DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss", Locale.ROOT);

    /** A reading of some clock, which keeps that clock through repetitions and moves. */
    record Moment(
            LocalDateTime local, boolean allDay, Function<LocalDateTime, ZonedDateTime> clock, Part.Property source) {
        ZonedDateTime zoned() {
            return clock.apply(local);
        }

        Moment at(LocalDateTime other) {
            return new Moment(other, allDay, clock, source);
        }

        Part.Property as(String name) {
            String value = allDay
                    ? local.toLocalDate().format(DateTimeFormatter.BASIC_ISO_DATE)
                    : local.format(LOCAL) + (source.value().endsWith("Z") ? "Z" : "");
            return new Part.Property(name, source.parameters(), value);
        }
    }

    Optional<Moment> first(Part entry, String name) {
        return all(entry, name).findFirst();
    }

    Stream<Moment> all(Part entry, String name) {
        return entry.all(name)
                .flatMap(property -> Stream.of(property.value().split(","))
                        .map(value -> moment(
                                new Part.Property(name, property.parameters(), value.split("/", 2)[0].strip()))));
    }

    Moment moment(Part.Property property) {
        String value = property.value();
        if (!value.contains("T")) {
            return new Moment(
                    LocalDate.parse(value, DateTimeFormatter.BASIC_ISO_DATE).atStartOfDay(),
                    true,
                    time -> time.atZone(home),
                    property);
        }
        Function<LocalDateTime, ZonedDateTime> clock = value.endsWith("Z")
                ? time -> time.atZone(ZoneOffset.UTC)
                : property.zone().map(this::clock).orElse(time -> time.atZone(home));
        return new Moment(LocalDateTime.parse(value.replace("Z", ""), LOCAL), false, clock, property);
    }

    /** The system's rules are newer than a file's copy of them, so that is used only for a zone of the file's own naming. */
    private Function<LocalDateTime, ZonedDateTime> clock(String id) {
        String known =
                requireNonNullElse(TimeZone.getIDForWindowsID(id, null), id.replaceFirst("^/.*?/(?=[A-Z][a-z]+/)", ""));
        if (ZoneId.getAvailableZoneIds().contains(known)) {
            ZoneId zone = ZoneId.of(known);
            return time -> time.atZone(zone);
        }
        VTimeZone own = calendar.parts().stream()
                .filter(part ->
                        part.name().equals("VTIMEZONE") && part.text("TZID").equals(Optional.of(id)))
                .findAny()
                .map(part -> VTimeZone.create(new StringReader(part.ics())))
                .orElseThrow(() -> new IllegalArgumentException("Unknown zone"));
        return time -> {
            int[] offsets = new int[2];
            own.getOffset(time.toInstant(ZoneOffset.UTC).toEpochMilli(), true, offsets);
            return time.atZone(ZoneOffset.ofTotalSeconds((offsets[0] + offsets[1]) / 1000));
        };
    }

    static Part.Property day(String name, LocalDate day) {
        return new Part.Property(name, Map.of("VALUE", "DATE"), day.format(DateTimeFormatter.BASIC_ISO_DATE));
    }

    /** In a named zone, so that what repeats keeps its hour over a clock change. */
    static Part.Property time(String name, ZonedDateTime time) {
        return time.getZone().normalized() instanceof ZoneOffset
                ? utc(name, time.toInstant())
                : new Part.Property(name, Map.of("TZID", time.getZone().getId()), time.format(LOCAL));
    }

    static Part.Property utc(String name, Instant instant) {
        return new Part.Property(name, instant.atOffset(ZoneOffset.UTC).format(LOCAL) + "Z");
    }

    /** The calendar, with a definition of the zone that {@code time} names. */
    static Part defining(Part calendar, Part.Property time, Instant from) {
        String id = time.zone().orElse(null);
        if (id == null
                || calendar.parts().stream().anyMatch(part -> part.text("TZID").equals(Optional.of(id)))) {
            return calendar;
        }
        var text = new StringWriter();
        try {
            VTimeZone.create(id).write(text, from.minus(Duration.ofDays(366)).toEpochMilli());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return calendar.adding(Part.parse("BEGIN:VCALENDAR\r\nVERSION:2.0\r\n" + text + "END:VCALENDAR\r\n")
                .parts()
                .get(0));
    }
}
