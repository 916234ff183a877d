package dev.steward.life.agenda;

import static dev.steward.life.agenda.Calendars.AGENDA;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.steward.kit.language.Ranking;
import dev.steward.kit.schedule.Cadence;
import dev.steward.kit.schedule.Timing;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Rare;
import dev.steward.policy.tool.Tier;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans changes to what is in the calendars. In a series, a change is to one occurrence, and a removal asks. */
record Editor(Calendars calendars, CalendarStore store) {
    private static final int DAYS_BACK = 30;
    private static final int DAYS_AHEAD = 400;
    private static final int MOST_OPTIONS = 6;
    private static final int EARLIEST_HOUR = 7;

    record Change(
            @Doc("From agenda_list, or words of its title.") String id,

            @Nullable @Doc("The day that it is on now. Default: its next.")
            LocalDate on,

            @Nullable String title,
            @Nullable @Doc("Its new day.") LocalDate date,
            @Nullable @Doc("Its new time, like \"15:00\".") String at,
            @Nullable Integer minutes,
            @Nullable String location,
            @Nullable @Doc("Ticks a task off.") Boolean done,

            @Rare @Nullable @Doc("`at` may mean either half of the day: the one nearer its old time.")
            Boolean twelveHour) {}

    record Remove(
            @Doc("From agenda_list, or words of its title.") String id,

            @Nullable @Doc("The day that it is on. Default: its next.")
            LocalDate on,

            @Nullable @Doc("Of a series: all of it, and not one occurrence.")
            Boolean all,

            @Rare Item.@Nullable Kind kind) {}

    Plan change(Change call, Context context) {
        NewEntry.check(call.title(), call.location(), call.date(), call.minutes(), context);
        boolean done = Boolean.TRUE.equals(call.done());
        if (context.preview()) {
            return new Plan.Answer(AGENDA.text(done ? "complete.intent" : "change.intent", call.id()), Map.of());
        }
        Calendars.Found found = find(call.id(), call.on(), done ? Item.Kind.TASK : null, context);
        Occurrences.Occurrence occurrence = found.occurrence();
        ZoneId zone = calendars.zoneOf(context);
        var times = new Times(found.calendar(), zone);
        if (done && call.on() == null) {
            askIfJustTickedOff(found, times, context);
        }
        boolean detaches = !occurrence.isTask()
                && occurrence.repeats()
                && occurrence.entry().get("RECURRENCE-ID").isEmpty();
        Part entry = detaches ? detached(occurrence) : occurrence.entry();
        entry = call.title() == null ? entry : entry.with(Part.Property.text("SUMMARY", call.title()));
        entry = call.location() == null
                ? entry
                : entry.without("X-APPLE-STRUCTURED-LOCATION").with(Part.Property.text("LOCATION", call.location()));
        entry = call.date() == null && call.at() == null && call.minutes() == null
                ? entry
                : moved(entry, occurrence, call, zone, context);
        Part shown = entry;
        entry = done ? completed(entry, times, context) : entry;
        entry = alarmed(entry, occurrence, new Times(found.calendar(), zone));
        if (entry.equals(detaches ? detached(occurrence) : occurrence.entry())) {
            throw AGENDA.refusal("invalid_argument.nothing");
        }
        Part after = (detaches ? found.calendar() : found.calendar().without(occurrence.entry()))
                .adding(stamped(entry, context));
        after = Times.defining(
                after,
                entry.get("DTSTART").or(() -> shown.get("DUE")).orElse(new Part.Property("DUE", "")),
                context.sentAt().toInstant());
        Item item = Item.of(found.resource().url(), new Occurrences(new Times(after, zone)).only(shown), zone);
        return store.plan(edit(found, after.ics(), item, done ? "complete" : "change", context));
    }

    Plan remove(Remove call, Context context) {
        if (context.preview()) {
            return new Plan.Answer(AGENDA.text("remove.intent", call.id()), Map.of());
        }
        Calendars.Found found = find(call.id(), call.on(), call.kind(), context);
        Occurrences.Occurrence occurrence = found.occurrence();
        Optional<Part> series = found.calendar().entries().stream()
                .filter(entry -> occurrence.repeats()
                        && !occurrence.isTask()
                        && entry.get("RECURRENCE-ID").isEmpty())
                .findAny();
        if (series.isPresent() && call.all() == null && call.on() == null) {
            throw new Ask(
                    "all",
                    AGENDA.text("series", found.item().text(null)),
                    Stream.of("false", "true")
                            .map(all -> new Ask.Choice(all, AGENDA.text("series." + all)))
                            .toList());
        }
        String after = series.filter(master -> !Boolean.TRUE.equals(call.all()))
                .map(master -> {
                    Part.Property gone = occurrence
                            .entry()
                            .get("RECURRENCE-ID")
                            .orElseGet(() -> requireNonNull(occurrence.start()).as(""));
                    return found.calendar()
                            .without(occurrence.entry())
                            .without(master)
                            .adding(stamped(master.adding(gone.named("EXDATE")), context))
                            .ics();
                })
                .orElse(null);
        boolean ownWord = context.caller().isOwner() && !context.provenance().isModel();
        return store.plan(edit(
                        found,
                        after,
                        found.item(),
                        after == null && occurrence.repeats() ? "remove_all" : "remove",
                        context))
                .needing(ownWord ? Tier.WRITE : Tier.APPROVAL);
    }

    /** A task that repeats is never gone, so a second "done" would tick off a day that is still to come. */
    private static void askIfJustTickedOff(Calendars.Found found, Times times, Context context) {
        Part task = found.occurrence().entry();
        Function<Times.Moment, LocalDate> dayOf = moment ->
                moment.zoned().withZoneSameInstant(context.sentAt().getOffset()).toLocalDate();
        boolean changedToday = task.get("SEQUENCE")
                        .filter(count -> !count.value().equals("0"))
                        .isPresent()
                && task.get("LAST-MODIFIED").map(times::moment).map(dayOf).equals(Optional.of(context.today()));
        Optional<LocalDate> due =
                Optional.ofNullable(found.occurrence().start()).map(dayOf).filter(context.today()::isBefore);
        if (found.occurrence().repeats() && changedToday && due.isPresent()) {
            throw new Ask(
                    "on",
                    AGENDA.text("complete.again", found.item().text(null)),
                    List.of(new Ask.Choice(due.get().toString(), Cadence.dated(due.get()))));
        }
    }

    private static CalendarStore.Edit edit(
            Calendars.Found found, @Nullable String after, Item item, String verb, Context context) {
        Function<String, String> worded =
                tense -> AGENDA.text(verb + tense, item.text(null)).in(context.language());
        return new CalendarStore.Edit(
                found.resource().url(),
                found.resource().ics(),
                after,
                item,
                worded.apply(".intent"),
                worded.apply(".done"));
    }

    private static Part detached(Occurrences.Occurrence occurrence) {
        Times.Moment start = requireNonNull(occurrence.start());
        ZonedDateTime end = requireNonNull(occurrence.end());
        return occurrence
                .entry()
                .without("RRULE", "RDATE", "EXDATE", "DURATION")
                .with(start.as("DTSTART"))
                .with(start.at(end.toLocalDateTime()).as("DTEND"))
                .adding(start.as("RECURRENCE-ID"));
    }

    /** What is not given stays: the day, the time of day and the length. */
    private static Part moved(Part entry, Occurrences.Occurrence was, Change call, ZoneId zone, Context context) {
        Optional<Times.Moment> start = Optional.ofNullable(was.start());
        Optional<ZonedDateTime> old = start.map(moment -> moment.zoned().withZoneSameInstant(zone));
        boolean wasAllDay = start.map(Times.Moment::allDay).orElse(true);
        LocalDate day = requireNonNullElse(
                call.date(), old.map(ZonedDateTime::toLocalDate).orElse(context.today()));
        LocalTime time = call.at() != null
                ? meant(call, old.filter(any -> !wasAllDay))
                : wasAllDay ? null : old.orElseThrow().toLocalTime();
        Integer minutes = call.minutes() != null || was.end() == null || wasAllDay != (time == null)
                ? call.minutes()
                : Integer.valueOf((int) (wasAllDay
                                ? Duration.between(
                                        old.orElseThrow().toLocalDateTime(),
                                        was.end().toLocalDateTime())
                                : Duration.between(old.orElseThrow(), was.end()))
                        .toMinutes());
        return NewEntry.scheduled(
                entry, day, time == null ? null : day.atTime(time).atZone(zone), minutes);
    }

    private static LocalTime meant(Change call, Optional<ZonedDateTime> old) {
        LocalTime said = Timing.time(requireNonNull(call.at()));
        return old.filter(any -> Boolean.TRUE.equals(call.twelveHour()))
                .flatMap(near -> Stream.of(said, said.plusHours(12))
                        .filter(time -> time.getHour() >= EARLIEST_HOUR)
                        .min(comparing(time ->
                                Duration.between(time, near.toLocalTime()).abs())))
                .orElse(said);
    }

    /** Apple sets alarms for an instant, and not for a while before, so they must move with their entry. */
    private static Part alarmed(Part entry, Occurrences.Occurrence was, Times times) {
        Times.Moment now = new Occurrences(times).only(entry).start();
        Duration shift = was.start() == null || now == null
                ? Duration.ZERO
                : Duration.between(was.start().zoned(), now.zoned());
        UnaryOperator<Part> moved = alarm -> alarm.get("TRIGGER")
                .filter(trigger -> !shift.isZero() && trigger.value().endsWith("Z"))
                .map(times::moment)
                .map(at -> alarm.without("ACKNOWLEDGED")
                        .with(at.at(at.local().plus(shift)).as("TRIGGER")))
                .orElse(alarm);
        return new Part(
                entry.name(),
                entry.properties(),
                entry.parts().stream().map(moved).toList());
    }

    /** A task that repeats moves on to its next day after today, as it does in Apple's and most other apps. */
    private static Part completed(Part task, Times times, Context context) {
        var occurrences = new Occurrences(times);
        Times.Moment due = occurrences.only(task).start();
        Instant now = context.sentAt().toInstant();
        if (due != null) {
            Instant after = Collections.max(List.of(now, due.zoned().toInstant()));
            List<Times.Moment> later = occurrences
                    .starts(task, due, due.zoned().toInstant(), after.plus(Duration.ofDays(4 * 366)))
                    .filter(next -> next.zoned().isAfter(due.zoned()))
                    .toList();
            for (int passed = 1; passed <= later.size(); passed++) {
                Times.Moment next = later.get(passed - 1);
                if (next.zoned().toInstant().isAfter(after)) {
                    Part moved = task.with(next.as("DUE")).with(next.as("DTSTART"));
                    return task.get("RRULE").isEmpty()
                            ? moved
                            : moved.with(shortened(task.get("RRULE").orElseThrow(), passed));
                }
            }
        }
        return task.with(new Part.Property("STATUS", "COMPLETED")).with(Times.utc("COMPLETED", now));
    }

    private static Part.Property shortened(Part.Property rule, int passed) {
        return new Part.Property(
                rule.name(),
                Pattern.compile("(?<=COUNT=)\\d+")
                        .matcher(rule.value())
                        .replaceFirst(count -> String.valueOf(Long.parseLong(count.group()) - passed)));
    }

    private static Part stamped(Part entry, Context context) {
        long sequence = entry.text("SEQUENCE")
                .filter(text -> text.matches("\\d{1,9}"))
                .map(Long::parseLong)
                .orElse(0L);
        Instant now = context.sentAt().toInstant();
        return entry.with(new Part.Property("SEQUENCE", sequence + 1))
                .with(Times.utc("DTSTAMP", now))
                .with(Times.utc("LAST-MODIFIED", now));
    }

    /** Its next occurrence, or failing that its last. */
    private Calendars.Found find(String reference, @Nullable LocalDate on, Item.@Nullable Kind kind, Context context) {
        if (!context.caller().holdsAny(Set.of(Agenda.READ))) {
            throw AGENDA.refusal("insufficient_scope", Agenda.READ);
        }
        NewEntry.check(null, null, on, null, context);
        LocalDate today = context.today();
        List<Calendars.Found> all = calendars
                .between(
                        requireNonNullElse(on, today.minusDays(DAYS_BACK)),
                        requireNonNullElse(on, today.plusDays(DAYS_AHEAD)),
                        calendars.zoneOf(context))
                .found()
                .stream()
                .filter(found -> (kind == null || found.item().kind() == kind)
                        && (found.item().id().equals(reference)
                                || Ranking.covers(found.item().title(), reference)))
                .toList();
        List<Calendars.Found> ahead = all.stream()
                .filter(found -> found.occurrence().isTask()
                        || !found.item().lastDay().orElse(today).isBefore(today))
                .toList();
        Collection<Calendars.Found> each = (ahead.isEmpty() ? all : ahead)
                .stream()
                        .collect(toMap(
                                found -> found.item().id(),
                                found -> found,
                                (first, later) -> ahead.isEmpty() ? later : first,
                                LinkedHashMap::new))
                        .values();
        if (each.size() > 1) {
            throw new Ask(
                    "id",
                    AGENDA.text("which"),
                    each.stream()
                            .limit(MOST_OPTIONS)
                            .map(found -> new Ask.Choice(
                                    found.item().id(), found.item().text(null)))
                            .toList());
        }
        return each.stream().findAny().orElseThrow(() -> AGENDA.refusal("unknown_entry"));
    }
}
