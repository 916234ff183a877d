package dev.steward.kit.schedule;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.steward.kit.language.Lexer;
import dev.steward.policy.caller.Context;
import dev.steward.policy.database.Database;
import dev.steward.policy.database.Sql;
import dev.steward.policy.keys.KeyRing;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Attempt;
import dev.steward.policy.tool.Doubt;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Present;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Tier;
import dev.steward.policy.tool.Verdict;
import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The owner's standing orders. Each rests sealed, and no way to add or change one avoids a signature. */
public record Schedules(Database database, KeyRing keys, Clock clock, Supplier<ZoneId> home)
        implements Store.Local<Schedules.Edit> {
    private static final Messages KIT = new Messages("messages.kit");
    private static final int MOST = 200;

    public record Edit(@Nullable Schedule before, @Nullable Schedule after) {
        Schedule schedule() {
            return requireNonNull(after == null ? before : after);
        }
    }

    /** As it is shown. */
    public record Listed(
            UUID id,
            Schedule.Kind kind,
            String name,
            String text,
            boolean localOnly,
            @Nullable OffsetDateTime next) {}

    public List<Schedule> all() {
        return where(database, "true");
    }

    public Optional<Schedule> find(UUID id) {
        return where(database, "id = ?", id).stream().findAny();
    }

    /** Those that will run again, soonest first. */
    public List<Listed> coming(Context context) {
        return all().stream()
                .filter(schedule -> context.staysLocal() || !schedule.localOnly())
                .map(schedule -> listed(schedule, context.language()))
                .filter(listed -> listed.next() != null)
                .sorted(comparing(Listed::next, OffsetDateTime.timeLineOrder()))
                .toList();
    }

    public Plan.Write<Edit> plan(@Nullable Schedule before, @Nullable Schedule after) {
        return new Plan.Write<>(this, new Edit(before, after)).needing(after == null ? Tier.WRITE : Tier.APPROVAL);
    }

    /** For one that has had its last run. */
    public void retire(UUID id) {
        database.update("delete from kit.schedule where id = ?", id);
    }

    @Override
    public String name() {
        return "schedules";
    }

    @Override
    public Class<Edit> actionType() {
        return Edit.class;
    }

    @Override
    public Text describe(Edit edit) {
        return worded("intent", edit);
    }

    @Override
    public boolean isLocalOnly(Edit edit) {
        return Stream.of(edit.before(), edit.after()).anyMatch(schedule -> schedule != null && schedule.localOnly());
    }

    @Override
    public Optional<Doubt> check(Edit edit, Present present) {
        Schedule schedule = edit.schedule();
        List<Schedule> all = where(present.sql(), "true");
        // Two orders for one entry can wait for a signature at once.
        List<Schedule> same = all.stream()
                .filter(other -> other.id().equals(schedule.id())
                        || (other.kind() == Schedule.Kind.ENTRY
                                && schedule.kind() == other.kind()
                                && Lexer.key(other.name()).equals(Lexer.key(schedule.name()))))
                .toList();
        if (!same.equals(Stream.ofNullable(edit.before()).toList())) {
            throw KIT.refusal("schedule_changed");
        }
        if (edit.before() == null && all.size() >= MOST) {
            throw KIT.refusal("too_many_schedules", MOST);
        }
        return Optional.empty();
    }

    @Override
    public void apply(Edit edit, Sql transaction) {
        UUID id = edit.schedule().id();
        transaction.update("delete from kit.schedule where id = ?", id);
        if (edit.after() != null) {
            transaction.update("insert into kit.schedule values (?, ?)", id, keys.seal("schedule " + id, edit.after()));
        }
    }

    @Override
    public Verdict verify(Edit edit, Attempt attempt) {
        Optional<Schedule> stored = find(edit.schedule().id());
        if (!stored.equals(Optional.ofNullable(edit.after()))) {
            return new Verdict.Diverged(KIT.text("schedule_changed"), List.of());
        }
        Function<Optional<Schedule>, @Nullable Listed> shown = schedule ->
                schedule.map(found -> listed(found, attempt.language())).orElse(null);
        Receipt receipt = attempt.receipt(
                name(),
                edit.schedule().id().toString(),
                shown.apply(Optional.ofNullable(edit.before())),
                shown.apply(stored),
                null);
        return new Verdict.Verified(worded("done", edit), List.of(receipt), null);
    }

    /** What is put back does not make up for the time that it was away. */
    @Override
    public Plan.Write<?> undo(Edit edit, Context context) {
        Schedule old = edit.before();
        return plan(
                edit.after(),
                old == null
                        ? null
                        : new Schedule(
                                old.id(),
                                old.kind(),
                                old.name(),
                                old.what(),
                                old.call(),
                                old.scope(),
                                old.cadence(),
                                old.localOnly(),
                                old.language(),
                                clock.instant()));
    }

    private Text worded(String tense, Edit edit) {
        if (edit.after() == null) {
            return KIT.text("schedule." + tense + ".remove", text(edit.schedule()));
        }
        Text next = next(edit.after(), edit.after().since())
                .filter(due -> edit.schedule().cadence().every() != Cadence.Every.ONCE)
                .map(due -> KIT.text("schedule.next", Cadence.dated(due.toLocalDate())))
                .orElse(Text.verbatim(""));
        Text replaced = edit.before() == null ? Text.verbatim("") : KIT.text("schedule.replaces", text(edit.before()));
        return KIT.text("schedule." + tense + ".add", text(edit.after()), next, replaced);
    }

    public Text text(Schedule schedule) {
        return KIT.text("schedule", schedule.what(), schedule.cadence().text(home.get()));
    }

    /** One line for each, with its id and its next run. */
    public static List<Text> lines(List<Listed> coming) {
        return coming.stream()
                .map(listed -> KIT.text(
                        "schedule.line",
                        listed.id().toString().substring(0, 8),
                        listed.text(),
                        Cadence.dated(requireNonNull(listed.next()).toLocalDate())))
                .toList();
    }

    private Listed listed(Schedule schedule, Locale language) {
        return new Listed(
                schedule.id(),
                schedule.kind(),
                schedule.name(),
                text(schedule).in(language),
                schedule.localOnly(),
                next(schedule, clock.instant())
                        .map(ZonedDateTime::toOffsetDateTime)
                        .orElse(null));
    }

    private static Optional<ZonedDateTime> next(Schedule schedule, Instant now) {
        return schedule.cadence().after(now).findFirst();
    }

    private List<Schedule> where(Sql sql, String condition, Object... parameters) {
        return sql.list(
                "select id, sealed from kit.schedule where " + condition,
                row -> keys.unseal("schedule " + row.getString(1), row.getBytes(2), Schedule.class),
                parameters);
    }
}
