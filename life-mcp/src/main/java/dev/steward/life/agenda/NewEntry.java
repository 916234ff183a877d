package dev.steward.life.agenda;

import static dev.steward.life.agenda.Calendars.AGENDA;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.steward.kit.schedule.Cadence;
import dev.steward.kit.schedule.Timing;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.tool.Doc;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arguments of {@code agenda.add}, and the file that they make. */
record NewEntry(
        String title,
        @Doc("Default event.") Item.@Nullable Kind kind,

        @Nullable @Doc("Its day, or the first of them. A task needs none.")
        LocalDate from,

        @Nullable @Doc("Like \"15:00\". Without it, the whole day. A task with a time is a reminder.")
        String at,

        @Nullable @Doc("How long an event lasts. Default 60, or one day.")
        Integer minutes,

        @Nullable String location,
        @Nullable @Doc("Minutes before.") Integer alarm,

        @Nullable @Doc("Email addresses. The server invites them, once the owner approves.")
        List<String> invitees,

        Cadence.@Nullable Every every,
        @Nullable Integer interval,
        @Nullable @Doc("Like \"mon,thu\".") String weekdays,
        @Nullable @Doc("Of the month.") Integer day,
        @Nullable LocalDate until)
        implements Timing {
    static final int MINUTES_A_DAY = 24 * 60;

    private static final int MOST_MINUTES = 366 * MINUTES_A_DAY;
    private static final int MOST_INVITEES = 50;
    private static final int LONGEST_TEXT = 500;
    private static final Pattern ADDRESS = Pattern.compile("[\\w.+'-]{1,64}@[\\w-]{1,63}(\\.[\\w-]{1,63}){1,8}");

    String component() {
        return kind == Item.Kind.TASK ? "VTODO" : "VEVENT";
    }

    Optional<Cadence> repetition(Context context, ZoneId home) {
        return every == null || every == Cadence.Every.ONCE ? Optional.empty() : Optional.of(cadence(context, home));
    }

    /** @param organiser the account's user, which invitations come from */
    Part calendar(UUID uid, Context context, Calendars calendars, String organiser) {
        List<String> invited = requireNonNullElse(invitees, List.of());
        check(title, location, from, minutes, context);
        if ((alarm != null && (alarm < 0 || alarm > MOST_MINUTES))
                || invited.size() > MOST_INVITEES
                || !invited.stream().allMatch(ADDRESS.asMatchPredicate())) {
            throw AGENDA.refusal("invalid_argument.invitees", MOST_INVITEES);
        }
        Optional<Cadence> cadence = repetition(context, calendars.home());
        LocalDate first = cadence.map(Cadence::from).orElse(from == null && at != null ? context.today() : from);
        if (first == null && kind != Item.Kind.TASK) {
            throw new Ask("from", AGENDA.text("when"));
        }
        Instant now = context.sentAt().toInstant();
        var calendar = new Part(
                "VCALENDAR",
                new Part.Property("VERSION", "2.0"),
                new Part.Property("PRODID", "-//Steward//Steward//EN"));
        var entry = new Part(
                component(),
                new Part.Property("UID", uid),
                Times.utc("DTSTAMP", now),
                Part.Property.text("SUMMARY", title));
        if (first != null) {
            ZonedDateTime start = at == null
                    ? null
                    : first.atTime(Timing.time(at))
                            .atZone(cadence.isPresent() ? calendars.home() : calendars.zoneOf(context));
            entry = scheduled(cadence.isPresent() ? entry.adding(rule(cadence.get())) : entry, first, start, minutes);
            calendar = start == null
                    ? calendar
                    : Times.defining(calendar, Times.time("DTSTART", start), start.toInstant());

            if (alarm != null || (kind == Item.Kind.TASK && start != null)) {
                var trigger = new Part.Property(
                        "TRIGGER",
                        kind == Item.Kind.TASK ? Map.of("RELATED", "END") : Map.of(),
                        notice(requireNonNullElse(alarm, 0)));
                entry = entry.adding(new Part(
                        "VALARM",
                        new Part.Property("ACTION", "DISPLAY"),
                        Part.Property.text("DESCRIPTION", title),
                        trigger));
            }
        }
        entry = location == null ? entry : entry.adding(Part.Property.text("LOCATION", location));
        for (String address : invited) {
            entry = entry.adding(new Part.Property("ATTENDEE", Map.of("RSVP", "TRUE"), "mailto:" + address));
        }
        return calendar.adding(
                !invited.isEmpty() && ADDRESS.matcher(organiser).matches()
                        ? entry.adding(new Part.Property("ORGANIZER", "mailto:" + organiser))
                        : entry);
    }

    static void check(
            @Nullable String title,
            @Nullable String location,
            @Nullable LocalDate day,
            @Nullable Integer minutes,
            Context context) {
        if (Stream.of(title, location).filter(Objects::nonNull).anyMatch(text -> text.length() > LONGEST_TEXT)
                || (minutes != null && (minutes < 1 || minutes > MOST_MINUTES))
                || (day != null && Math.abs(day.getYear() - context.today().getYear()) > 50)) {
            throw AGENDA.refusal("invalid_argument", LONGEST_TEXT);
        }
    }

    /** The entry on that day, for the whole of it unless it has a {@code start}. */
    static Part scheduled(Part entry, LocalDate day, @Nullable ZonedDateTime start, @Nullable Integer minutes) {
        Part bare = entry.without("DTSTART", "DTEND", "DURATION", "DUE");
        if (entry.name().equals("VTODO")) {
            Part.Property due = start == null ? Times.day("DUE", day) : Times.time("DUE", start);
            // A start must be of the same kind as the due day, and not after it.
            Optional<Part.Property> begins = entry.get("DTSTART")
                    .filter(own -> entry.get("RRULE").isEmpty()
                            && own.parameters().equals(due.parameters())
                            && own.value().compareTo(due.value()) <= 0
                            && !entry.get("DUE").equals(Optional.of(own.named("DUE"))));
            return entry.get("RRULE").or(() -> entry.get("DTSTART")).isPresent()
                    ? bare.adding(due).adding(begins.orElse(due.named("DTSTART")))
                    : bare.adding(due);
        }
        return start == null
                ? bare.adding(Times.day("DTSTART", day))
                        .adding(Times.day(
                                "DTEND", day.plusDays(Math.max(1, requireNonNullElse(minutes, 0) / MINUTES_A_DAY))))
                : bare.adding(Times.time("DTSTART", start))
                        .adding(Times.time("DTEND", start.plusMinutes(requireNonNullElse(minutes, 60))));
    }

    /** In the largest units, which is how servers write it back. */
    private static String notice(int minutes) {
        int days = minutes / MINUTES_A_DAY;
        String time = Duration.ofMinutes(minutes % MINUTES_A_DAY).toString().substring(1);
        return minutes == 0 ? "PT0S" : "-P" + (days > 0 ? days + "D" : "") + (minutes % MINUTES_A_DAY > 0 ? time : "");
    }

    /** A plain rule for the 31st would skip the shorter months. */
    private Part.Property rule(Cadence cadence) {
        String monthDay = cadence.day() <= 28
                ? ";BYMONTHDAY=" + cadence.day()
                : cadence.day() == 31
                        ? ";BYMONTHDAY=-1"
                        : IntStream.rangeClosed(28, cadence.day())
                                .mapToObj(String::valueOf)
                                .collect(joining(",", ";BYMONTHDAY=", ";BYSETPOS=-1"));
        String frequency = switch (cadence.every()) {
            case ONCE, DAY -> "DAILY";
            case WEEK ->
                cadence.weekdays().stream()
                        .map(weekday -> weekday.name().substring(0, 2))
                        .collect(joining(",", "WEEKLY;BYDAY=", ""));
            case MONTH -> "MONTHLY" + monthDay;
            case YEAR -> "YEARLY;BYMONTH=" + cadence.from().getMonthValue() + monthDay;
        };
        String end = until == null
                ? ""
                : ";UNTIL="
                        + (at == null
                                        ? Times.day("", until)
                                        : Times.utc(
                                                "",
                                                until.atTime(23, 59, 59)
                                                        .atZone(cadence.zone())
                                                        .toInstant()))
                                .value();
        return new Part.Property(
                "RRULE", "FREQ=" + frequency + (cadence.interval() > 1 ? ";INTERVAL=" + cadence.interval() : "") + end);
    }
}
