package dev.steward.life.agenda;

import static dev.steward.life.agenda.Calendars.AGENDA;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.steward.connectors.caldav.CalDav;
import dev.steward.kit.domain.Assistant;
import dev.steward.kit.domain.Domain;
import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.language.Lexicon;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Tier;
import dev.steward.policy.tool.Tool;
import java.net.URI;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The agenda domain. */
public final class Agenda implements Domain {
    static final String READ = "agenda.read";
    static final String WRITE = "agenda.write";

    private static final int MOST_DAYS = 366;
    private static final int MOST_ITEMS = 300;

    public record Provider() implements Domain.Provider {
        @Override
        public Domain open(Platform platform, Assistant assistant) {
            return platform.settings()
                    .url("caldav_url")
                    .<Domain>map(url -> new Agenda(platform, url))
                    .orElse(NONE);
        }
    }

    record Days(
            @Nullable @Doc("Default today.") LocalDate from,

            @Nullable @Doc("Inclusive. Default: the same day, or for tasks a year on.")
            LocalDate to,

            Item.@Nullable Kind kind) {}

    private final Lexicon words = new Lexicon("agenda");
    private final String user;
    private final Calendars calendars;
    private final CalendarStore store;

    private Agenda(Platform platform, URI url) {
        if (url.getUserInfo() != null) {
            throw new Settings.Invalid(
                    "Take the name and password out of caldav_url, and set caldav_user and caldav_password.");
        }
        this.user = platform.settings().get("caldav_user").orElse("");
        this.calendars = new Calendars(
                platform,
                new CalDav(url, user, platform.settings().get("caldav_password").orElse("")));
        this.store = new CalendarStore(calendars);
    }

    @Override
    public List<Tool<?>> tools() {
        var editor = new Editor(calendars, store);
        return List.of(
                Tool.named("agenda.add", NewEntry.class)
                        .described("Adds an event or a task to the user's calendar.")
                        .scopes(WRITE)
                        .adds(this::add),
                Tool.named("agenda.list", Days.class)
                        .described("The events of some days, and the open tasks that are due by then.")
                        .scopes(READ)
                        .reads(this::list),
                Tool.named("agenda.change", Editor.Change.class)
                        .described("Moves or renames an entry, or ticks a task off. In a series, one occurrence.")
                        .scopes(WRITE)
                        .writes(Tier.WRITE, editor::change),
                Tool.named("agenda.remove", Editor.Remove.class)
                        .described("Removes an entry, once the owner approves.")
                        .scopes(WRITE)
                        .writes(Tier.WRITE, editor::remove));
    }

    private Plan add(NewEntry call, Context context) {
        UUID uid = context.newId(0);
        Part calendar = call.calendar(uid, context, calendars, user);
        URI url = (context.preview() ? URI.create("/") : calendars.destination(call.component())).resolve(uid + ".ics");
        ZoneId zone = calendars.zoneOf(context);
        Item item = Item.of(
                url,
                new Occurrences(new Times(calendar, zone))
                        .only(calendar.entries().get(0)),
                zone);
        Object repeats = call.repetition(context, calendars.home())
                .<Object>map(cadence -> AGENDA.text("repeats", cadence.days()))
                .orElse("");
        Function<String, String> worded =
                tense -> AGENDA.text("add." + Json.name(item.kind()) + tense, item.text(null), repeats)
                        .in(context.language());
        return store.plan(new CalendarStore.Edit(
                        url, null, calendar.ics(), item, worded.apply(".intent"), worded.apply(".done")))
                .assumingToday(call.from() == null && call.at() != null);
    }

    private Plan.Reply list(Days call, Context context) {
        LocalDate from = requireNonNullElse(call.from(), context.today());
        NewEntry.check(null, null, from, null, context);
        LocalDate to = requireNonNullElse(call.to(), call.kind() == Item.Kind.TASK ? from.plusDays(MOST_DAYS) : from);
        if (to.isBefore(from) || from.plusDays(MOST_DAYS).isBefore(to)) {
            throw AGENDA.refusal("invalid_date", MOST_DAYS);
        }
        if (context.preview()) {
            return new Plan.Answer(AGENDA.text("list.intent"), Map.of());
        }
        Calendars.Listing listing = calendars.between(from, to, calendars.zoneOf(context));
        List<Item> all = listing.found().stream()
                .map(Calendars.Found::item)
                .filter(item -> call.kind() == null || item.kind() == call.kind())
                .toList();
        List<Item> items = all.stream().limit(MOST_ITEMS).toList();
        List<Text> lines =
                lines(items, from.equals(to) ? from : null, listing.unreadable() + all.size() - items.size());
        return new Plan.Answer(lines.isEmpty() ? AGENDA.text("none") : Text.lines(lines), Map.of("agenda", items));
    }

    private static List<Text> lines(List<Item> items, @Nullable LocalDate day, int missing) {
        return Stream.concat(
                        items.stream()
                                .sorted(comparing(Item::kind))
                                .map(item -> AGENDA.text("line." + Json.name(item.kind()), item.text(day))),
                        Stream.of(AGENDA.text("missing", missing)).filter(line -> missing > 0))
                .toList();
    }

    /** A server that cannot be read is never an empty day. */
    @Override
    public List<Headline> headlines(Context context) {
        if (!context.caller().holdsAny(Set.of(READ))) {
            return List.of();
        }
        try {
            Calendars.Listing today = calendars.between(context.today(), context.today(), calendars.zoneOf(context));
            List<Item> dated = today.found().stream()
                    .map(Calendars.Found::item)
                    .filter(item -> item.start() != null)
                    .toList();
            return lines(dated, context.today(), today.unreadable()).stream()
                    .map(line -> new Headline(line, true))
                    .toList();
        } catch (Refusal refusal) {
            return List.of(new Headline(refusal.text(), true));
        }
    }

    @Override
    public List<Store<?>> stores() {
        return List.of(store);
    }

    @Override
    public PhraseReader reader() {
        return new AgendaReader(words);
    }
}
