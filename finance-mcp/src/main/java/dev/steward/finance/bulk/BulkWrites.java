package dev.steward.finance.bulk;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.finance.entry.Change;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Posting;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.settings.Preferences;
import dev.steward.policy.caller.Context;
import dev.steward.policy.database.Sql;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Attempt;
import dev.steward.policy.tool.Delivery;
import dev.steward.policy.tool.Doubt;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Present;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Tier;
import dev.steward.policy.tool.Verdict;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The store of an import and of its undo. To the gate it is one operation; to the ledger, a posting for each batch. */
public record BulkWrites(Platform platform, Supplier<Ledger> ledgers) implements Store.Remote<BulkWrites.Bulk> {
    /** What imported entries are written by, so that none is ever the owner's "last one". */
    private static final String AUTHOR = "import";

    /**
     * @param digest of its steps, so that signing this signs them
     * @param basis how the ledger stood, over {@code from} to {@code to}, when its rows were matched
     * @param preferences to store with it
     */
    public record Bulk(
            UUID id,
            String ledger,
            String digest,
            LocalDate from,
            LocalDate to,
            String basis,
            Map<String, String> preferences,
            String intent,
            String done) {}

    /** @param left the entries that had changed when the batch began, and are left as they are */
    record Journal(int batch, Set<UUID> left, @Nullable JsonNode ledger) {}

    /** What the receipt holds. Each batch was read back when it was written. */
    record Written(UUID id, int rows, int left) {}

    /** How the ledger stands. Take it before reading what the steps are worked out from. */
    public record Basis(LocalDate from, LocalDate to, String state) {}

    public Basis basis(LocalDate from, LocalDate to) {
        return new Basis(from, to, state(platform.database(), from, to));
    }

    /** The steps are staged at once. That is scratch work, and is swept away if no approval comes. */
    public Plan.Write<Bulk> plan(
            List<Step> steps, Basis basis, Map<String, String> preferences, String intent, String done) {
        Ledger ledger = ledgers.get();
        UUID id = UUID.randomUUID();
        String digest = batches().stage(id, steps, ledger.batchSize(changes(steps)));
        var bulk =
                new Bulk(id, ledger.name(), digest, basis.from(), basis.to(), basis.state(), preferences, intent, done);
        return new Plan.Write<>(this, bulk).needing(Tier.APPROVAL);
    }

    @Override
    public String name() {
        return "finance.bulk";
    }

    @Override
    public Class<Bulk> actionType() {
        return Bulk.class;
    }

    @Override
    public Text describe(Bulk bulk) {
        return Text.verbatim(bulk.intent());
    }

    /** An entry or an import that came after the matching could be the twin of any row. */
    @Override
    public Optional<Doubt> check(Bulk bulk, Present present) {
        if (!present.underWay(this).isEmpty()) {
            throw FINANCE.refusal("entry_busy.import");
        }
        if (!bulk.ledger().equals(ledgers.get().name())
                || !bulk.basis().equals(state(present.sql(), bulk.from(), bulk.to()))) {
            throw FINANCE.refusal("entry_changed.import");
        }
        return Optional.empty();
    }

    private String state(Sql sql, LocalDate from, LocalDate to) {
        return sql.first("""
                        select concat_ws(' ', (select count(*) from finance.batch where done), coalesce(sum(entries), 0), trim_scale(coalesce(sum(amount), 0)))
                        from finance.day_total where ledger = ? and date between ? and ?""", row -> row.getString(1), ledgers.get().entries().ledger(), from, to)
                .orElseThrow();
    }

    @Override
    public Delivery apply(Bulk bulk, Attempt attempt) {
        batches().begin(bulk.id());
        for (int number : batches().numbers(bulk.id(), false)) {
            Delivery delivery = bulk.ledger().equals(ledgers.get().name())
                    ? write(bulk, number, attempt)
                    : new Delivery.Blocked(FINANCE.refusal("entry_changed.ledger"));
            // What earlier batches wrote stands, whatever stopped this one.
            if (delivery instanceof Delivery.Blocked blocked && number > 0) {
                return new Delivery.Unknown(blocked.obstacle());
            }
            if (delivery instanceof Delivery.Rejected rejected && number > 0) {
                return new Delivery.Unknown(rejected.reason());
            }
            if (!(delivery instanceof Delivery.Done)) {
                return delivery;
            }
        }
        bulk.preferences().forEach((key, value) -> Preferences.put(platform.database(), key, value));
        return new Delivery.Done();
    }

    private Delivery write(Bulk bulk, int number, Attempt attempt) {
        Ledger ledger = ledgers.get();
        List<Step> all = batches().steps(bulk.id(), number);
        Journal journal = attempt.journal(Journal.class)
                .filter(noted -> noted.batch() == number)
                .orElseGet(() -> new Journal(number, overtaken(ledger, changes(all)), null));
        attempt.note(journal);
        List<Change> changes = changes(all).stream()
                .filter(change -> !journal.left().contains(change.entry().id()))
                .toList();
        int diverged = 0;
        if (!changes.isEmpty()) {
            var posting = new Posting(changes, Posting.Purpose.BULK, AUTHOR, false, false, null);
            var part = new Part(attempt, platform.keys().derivedId("batch", attempt.operation(), number));
            Delivery delivery = ledger.deliver(posting, part);
            if (!(delivery instanceof Delivery.Done)) {
                return delivery;
            }
            Verdict verdict = ledger.verify(posting, part);
            if (verdict instanceof Verdict.Unseen unseen) {
                return new Delivery.Unknown(new Refusal(unseen.obstacle().code(), FINANCE.text("bulk.unseen")));
            }
            diverged = verdict instanceof Verdict.Diverged ? changes.size() : 0;
        }
        List<Step> made = all.stream()
                .map(step -> step.change() != null
                                && journal.left().contains(step.change().entry().id())
                        ? new Step(null, step.link(), step.unlinks())
                        : step)
                .toList();
        batches().finish(bulk.id(), number, made, journal.left().size(), diverged);
        return new Delivery.Done();
    }

    /** An import never overwrites an edit. */
    private static Set<UUID> overtaken(Ledger ledger, List<Change> changes) {
        Map<UUID, Entry> present = ledger.entries()
                .findAll(changes.stream().map(change -> change.entry().id()).toList());
        return changes.stream()
                .filter(change -> !Objects.equals(
                        change.before(), present.get(change.entry().id())))
                .map(change -> change.entry().id())
                .collect(toSet());
    }

    @Override
    public Verdict verify(Bulk bulk, Attempt attempt) {
        Batches.Tally tally = batches().tally(platform.database(), bulk.id());
        List<Receipt> receipts = List.of(attempt.receipt(
                ledgers.get().entries().ledger(),
                bulk.id().toString(),
                null,
                new Written(bulk.id(), tally.done(), tally.left()),
                null));
        if (tally.diverged() > 0) {
            return new Verdict.Diverged(FINANCE.text("bulk.diverged", tally.diverged()), receipts);
        }
        Text done = Text.verbatim(bulk.done());
        return new Verdict.Verified(
                tally.left() == 0 ? done : Text.lines(List.of(done, FINANCE.text("bulk.left", tally.left()))),
                receipts,
                null);
    }

    /** An entry that it added goes even if it has been sorted since. One that it changed goes back only if untouched. */
    @Override
    public Plan.Write<?> undo(Bulk bulk, Context context) {
        Ledger ledger = ledgers.get();
        ledger.refresh(bulk.from(), bulk.to(), EnumSet.allOf(Kind.class));
        Basis basis = basis(bulk.from(), bulk.to());
        List<Step> reversed = new ArrayList<>();
        for (int number : batches().numbers(bulk.id(), true)) {
            List<Step> steps = batches().steps(bulk.id(), number);
            Map<UUID, Entry> present = ledger.entries()
                    .findAll(changes(steps).stream()
                            .map(change -> change.entry().id())
                            .toList());
            steps.forEach(
                    step -> reversed.add(new Step(reverse(step.change(), present), step.link(), !step.unlinks())));
        }
        Set<UUID> going = changes(reversed).stream()
                .filter(change -> change.after() == null)
                .map(change -> change.entry().id())
                .collect(toSet());
        ledger.entries().where("offsets = any (?)", (Object) going.toArray(UUID[]::new)).stream()
                .filter(refund -> !going.contains(refund.id()))
                .forEach(refund -> reversed.add(
                        new Step(new Change(refund, refund.with(draft -> draft.offsets = null)), null, false)));
        Collections.reverse(reversed);
        List<Change> changes = changes(reversed);
        Function<String, Text> summary = key -> FINANCE.text(
                key,
                going.size(),
                changes.size() - going.size(),
                bulk.done().lines().findFirst().orElse(""));
        List<Text> intent = Stream.concat(Stream.of(summary.apply("bulk.undo")), ledger.cost(changes).stream())
                .toList();
        return plan(
                reversed,
                basis,
                Map.of(),
                Text.lines(intent).in(context.language()),
                summary.apply("bulk.undone").in(context.language()));
    }

    private static @Nullable Change reverse(@Nullable Change change, Map<UUID, Entry> present) {
        Entry now = change == null ? null : present.get(change.entry().id());
        if (change == null || change.before() == null) {
            return now == null ? null : new Change(now, null);
        }
        return Objects.equals(now, change.after()) ? change.reversed() : null;
    }

    public List<Text> progress() {
        return platform.operations().underWay(this).stream()
                .map(bulk -> batches().tally(platform.database(), bulk.id()))
                .map(tally -> FINANCE.text("bulk.progress", tally.done(), tally.steps()))
                .toList();
    }

    public void upkeep() {
        batches().forgetUnapproved();
    }

    private Batches batches() {
        return new Batches(platform);
    }

    public static List<Change> changes(List<Step> steps) {
        return steps.stream().flatMap(step -> Stream.ofNullable(step.change())).toList();
    }

    /** One batch as the ledger sees it: an operation of its own, whose journal is a part of the whole one's. */
    private record Part(Attempt whole, UUID operation) implements Attempt {
        @Override
        public Locale language() {
            return whole.language();
        }

        @Override
        public Instant now() {
            return whole.now();
        }

        @Override
        public <J extends Record> Optional<J> journal(Class<J> type) {
            return whole.journal(Journal.class)
                    .map(Journal::ledger)
                    .filter(noted -> !noted.isNull())
                    .map(noted -> Json.convert(noted, type));
        }

        @Override
        public void note(Record noted) {
            Journal journal = whole.journal(Journal.class).orElseThrow();
            whole.note(new Journal(journal.batch(), journal.left(), Json.tree(noted)));
        }
    }
}
