package dev.steward.life.agenda;

import static dev.steward.life.agenda.Calendars.AGENDA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.steward.kit.schedule.Cadence;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Arguments;
import java.net.URI;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One occurrence, as callers see it.
 *
 * @param start a day, or a time at the reader's offset
 * @param end the last day, or the time at which it ends
 */
record Item(
        String id,
        Kind kind,
        String title,
        @Nullable String start,
        @Nullable String end,
        @Nullable String location,
        boolean repeats,
        List<String> invitees) {
    enum Kind {
        EVENT,
        TASK
    }

    static Item of(URI url, Occurrences.Occurrence occurrence, ZoneId zone) {
        Part entry = occurrence.entry();
        Times.Moment start = occurrence.start();
        boolean allDay = start != null && start.allDay();
        Function<ZonedDateTime, String> shown = time -> allDay
                ? time.toLocalDate().toString()
                : time.withZoneSameInstant(zone).format(DateTimeFormatter.ISO_OFFSET_DATE_TIME);
        return new Item(
                UUID.nameUUIDFromBytes(url.getPath().getBytes(UTF_8)).toString().substring(0, 8),
                occurrence.isTask() ? Kind.TASK : Kind.EVENT,
                entry.text("SUMMARY").orElse(""),
                start == null ? null : shown.apply(start.zoned()),
                occurrence.end() == null ? null : shown.apply(occurrence.end().minusDays(allDay ? 1 : 0)),
                entry.text("LOCATION").filter(place -> !place.isEmpty()).orElse(null),
                occurrence.repeats(),
                entry.all("ATTENDEE")
                        .map(who -> Arguments.plain(who.value()).replaceFirst("(?i)^mailto:", ""))
                        .toList());
    }

    Optional<LocalDate> lastDay() {
        return Optional.ofNullable(end).map(Item::dayOf);
    }

    /** @param today a day that need not be named */
    Text text(@Nullable LocalDate today) {
        List<Text> when = new ArrayList<>();
        if (start != null) {
            boolean longer = end != null && dayOf(end).isAfter(dayOf(start));
            Stream.of(dayOf(start))
                    .filter(day -> !day.equals(today) || longer)
                    .map(Cadence::dated)
                    .forEach(when::add);
            when.add(Text.verbatim(
                    timeOf(start) + (end == null || longer || end.equals(start) ? "" : "–" + timeOf(end))));
            if (longer && end != null) {
                when.add(AGENDA.text("until", Cadence.dated(dayOf(end)), timeOf(end)));
            }
        }
        Text time = language -> Text.join(" ", when).in(language).strip().replaceAll(" +", " ");
        return language -> Stream.of(
                        title,
                        time.in(language),
                        requireNonNullElse(location, ""),
                        invitees.isEmpty()
                                ? ""
                                : AGENDA.text("invitees", String.join(", ", invitees))
                                        .in(language))
                .filter(part -> !part.isEmpty())
                .collect(joining(AGENDA.text("comma").in(language)));
    }

    private static LocalDate dayOf(String time) {
        return LocalDate.parse(time.split("T", 2)[0]);
    }

    private static String timeOf(String time) {
        return time.contains("T")
                ? OffsetDateTime.parse(time)
                        .toLocalTime()
                        .truncatedTo(ChronoUnit.MINUTES)
                        .toString()
                : "";
    }
}
