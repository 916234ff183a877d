package dev.steward.life.agenda;

import static dev.steward.life.agenda.Calendars.AGENDA;
import static java.util.stream.Collectors.toSet;

import dev.steward.connectors.caldav.CalDav;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Attempt;
import dev.steward.policy.tool.Delivery;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Tier;
import dev.steward.policy.tool.Verdict;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Replaces one file on the server. Its address comes from the operation, so a write happens once, and an ETag guards each. */
record CalendarStore(Calendars calendars) implements Store.Remote<CalendarStore.Edit> {
    /** What servers stamp or fill in by themselves. */
    private static final Pattern INCIDENTAL = Pattern.compile(
            "(DTSTAMP|CREATED|LAST-MODIFIED|SEQUENCE|UID|ORGANIZER|ACKNOWLEDGED|X-[^ ]*) .*|TRANSP .*|CLASS  PUBLIC|STATUS  (CONFIRMED|NEEDS-ACTION)|[^ ]+  ");

    /**
     * @param before the file that must still be there; null is none
     * @param item the occurrence that the change is about
     */
    record Edit(URI url, @Nullable String before, @Nullable String after, Item item, String intent, String done) {}

    /** A server tells invitees of any change. */
    Plan.Write<Edit> plan(Edit edit) {
        boolean invites = Stream.of(edit.before(), edit.after())
                .filter(Objects::nonNull)
                .flatMap(ics -> Part.parse(ics).entries().stream())
                .anyMatch(entry -> entry.get("ATTENDEE").isPresent());
        return new Plan.Write<>(this, edit).needing(invites ? Tier.APPROVAL : Tier.WRITE);
    }

    @Override
    public String name() {
        return "calendar";
    }

    @Override
    public Class<Edit> actionType() {
        return Edit.class;
    }

    @Override
    public Text describe(Edit edit) {
        return Text.verbatim(edit.intent());
    }

    @Override
    public Delivery apply(Edit edit, Attempt attempt) {
        CalDav.Resource present;
        try {
            present = calendars.server.get(edit.url()).orElse(null);
        } catch (IOException e) {
            return new Delivery.Blocked(Calendars.trouble(e));
        }
        if (holds(present, edit.after())) {
            return new Delivery.Done();
        }
        if (!holds(present, edit.before())) {
            return new Delivery.Rejected(AGENDA.refusal("entry_changed"));
        }
        try {
            calendars.server.replace(edit.url(), present, edit.after());
            return new Delivery.Done();
        } catch (CalDav.Declined e) {
            return switch (e.status()) {
                case 412 -> new Delivery.Rejected(AGENDA.refusal("entry_changed"));
                case 401, 423, 429, 507 -> new Delivery.Blocked(Calendars.trouble(e));
                default ->
                    e.status() < 500
                            ? new Delivery.Rejected(Calendars.trouble(e))
                            : new Delivery.Unknown(Calendars.trouble(e));
            };
        } catch (IOException e) {
            return new Delivery.Unknown(Calendars.trouble(e));
        }
    }

    @Override
    public Verdict verify(Edit edit, Attempt attempt) {
        CalDav.Resource present;
        try {
            present = calendars.server.get(edit.url()).orElse(null);
        } catch (IOException e) {
            return new Verdict.Unseen(Calendars.trouble(e), List.of());
        }
        if (!holds(present, edit.after())) {
            return holds(present, edit.before())
                    ? new Verdict.Unseen(AGENDA.refusal("calendar_unavailable"), List.of())
                    : new Verdict.Diverged(AGENDA.text("differs", edit.item().text(null)), List.of());
        }
        Object before = edit.before() == null
                ? null
                : edit.after() == null ? edit.item() : Map.of("id", edit.item().id());
        Receipt receipt =
                attempt.receipt("caldav", edit.item().id(), before, edit.after() == null ? null : edit.item(), null);
        return new Verdict.Verified(Text.verbatim(edit.done()), List.of(receipt), null);
    }

    @Override
    public Plan.Write<?> undo(Edit edit, Context context) {
        Function<String, String> worded = key -> AGENDA.text(key, edit.done()).in(context.language());
        return plan(new Edit(
                edit.url(),
                edit.after(),
                edit.before(),
                edit.item(),
                worded.apply("undo.intent"),
                worded.apply("undo.done")));
    }

    /** A server rewrites what it stores, so two files are compared by what they say. */
    private static boolean holds(CalDav.@Nullable Resource present, @Nullable String ics) {
        try {
            return (present == null || ics == null)
                    ? (present == null && ics == null)
                    : gist(Part.parse(present.ics()).entries())
                            .equals(gist(Part.parse(ics).entries()));
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static Set<Object> gist(List<Part> parts) {
        return parts.stream()
                .map(part -> List.of(
                        part.name(),
                        part.properties().stream()
                                .flatMap(CalendarStore::statements)
                                .filter(INCIDENTAL.asMatchPredicate().negate())
                                .collect(toSet()),
                        gist(part.parts())))
                .collect(toSet());
    }

    private static Stream<String> statements(Part.Property property) {
        Stream<String> values = property.name().matches("RRULE|EXDATE|RDATE|CATEGORIES")
                ? Stream.of(property.value().split("[;,]"))
                : Stream.of(property.text());
        return values.map(value -> property.name() + " " + property.zone().orElse("") + " " + value.strip());
    }
}
