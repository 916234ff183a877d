package dev.steward.life.agenda;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.steward.connectors.caldav.CalDav;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.tool.Arguments;
import java.io.IOException;
import java.net.URI;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The owner's calendars, read as they are now. */
final class Calendars {
    static final Messages AGENDA = new Messages("messages.agenda");

    private static final Duration LIST_LIFETIME = Duration.ofMinutes(10);

    record Found(CalDav.Resource resource, Part calendar, Occurrences.Occurrence occurrence, Item item) {}

    /** @param unreadable how many entries could not be made sense of */
    record Listing(List<Found> found, int unreadable) {}

    final CalDav server;
    private final Platform platform;
    private List<CalDav.Calendar> known = List.of();
    private Instant listed = Instant.EPOCH;

    Calendars(Platform platform, CalDav server) {
        this.platform = platform;
        this.server = server;
    }

    ZoneId home() {
        return platform.region().zone();
    }

    /** The owner's zone, unless the caller is somewhere else. */
    ZoneId zoneOf(Context context) {
        ZoneOffset there = context.sentAt().getOffset();
        return there.equals(home().getRules().getOffset(context.sentAt().toInstant())) ? home() : there;
    }

    /** The calendar that new entries of this component go to. */
    URI destination(String component) {
        Optional<String> chosen =
                platform.settings().get(component.equals("VTODO") ? "caldav_tasks" : "caldav_calendar");
        return all().stream()
                .filter(calendar -> calendar.holds(component)
                        && chosen.filter(name -> !name.equalsIgnoreCase(calendar.name()))
                                .isEmpty())
                .findFirst()
                .orElseThrow(() -> AGENDA.refusal(
                        "no_calendar",
                        all().stream()
                                .map(calendar -> Arguments.plain(calendar.name()))
                                .collect(joining(", "))))
                .url();
    }

    /** The events on these days, and the open tasks that are due by their end or have no date. In order of time. */
    Listing between(LocalDate first, LocalDate last, ZoneId zone) {
        Instant from = first.atStartOfDay(zone).toInstant();
        Instant to = last.plusDays(1).atStartOfDay(zone).toInstant();
        List<Found> found = new ArrayList<>();
        int unreadable = 0;
        for (CalDav.Resource resource : resources(from, to)) {
            try {
                Part calendar = Part.parse(resource.ics());
                new Occurrences(new Times(calendar, zone))
                        .between(from, to)
                        .forEach(each ->
                                found.add(new Found(resource, calendar, each, Item.of(resource.url(), each, zone))));
            } catch (IllegalArgumentException | DateTimeException e) {
                unreadable++;
            }
        }
        found.sort(
                comparing((Found each) -> Optional.ofNullable(each.occurrence().start())
                                .map(start -> start.zoned().toInstant())
                                .orElse(Instant.MAX))
                        .thenComparing(each -> each.item().title()));
        return new Listing(found, unreadable);
    }

    /** A server places a whole day in a zone of its own choice, so it is asked for a day more on each side. */
    private List<CalDav.Resource> resources(Instant from, Instant to) {
        List<CalDav.Resource> resources = new ArrayList<>();
        try {
            for (CalDav.Calendar calendar : all()) {
                resources.addAll(server.events(calendar, from.minus(Duration.ofDays(1)), to.plus(Duration.ofDays(1))));
                resources.addAll(server.openTasks(calendar));
            }
        } catch (IOException e) {
            forget();
            throw trouble(e);
        }
        return resources;
    }

    private synchronized void forget() {
        listed = Instant.EPOCH;
    }

    /** While the server is away, the last list stands, so that a new entry can wait for it. */
    private synchronized List<CalDav.Calendar> all() {
        Instant now = platform.clock().instant();
        if (known.isEmpty() || listed.plus(LIST_LIFETIME).isBefore(now)) {
            try {
                known = server.calendars();
                listed = now;
            } catch (IOException e) {
                if (known.isEmpty()) {
                    throw trouble(e);
                }
            }
        }
        return known;
    }

    static Refusal trouble(IOException e) {
        return e instanceof CalDav.Declined declined
                ? declined.status() == 401
                        ? AGENDA.refusal("calendar_unavailable.password")
                        : AGENDA.refusal("calendar_unavailable.declined", declined.status())
                : AGENDA.refusal("calendar_unavailable");
    }
}
