package dev.steward.finance.ledger;

import static dev.steward.finance.entry.Wording.FINANCE;

import dev.steward.finance.category.Categories;
import dev.steward.finance.entry.Change;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Posting;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.database.Sql;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.tool.Attempt;
import dev.steward.policy.tool.Delivery;
import dev.steward.policy.tool.Doubt;
import dev.steward.policy.tool.Present;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Verdict;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The ledger that is a table in Steward's own database. */
public final class LocalLedger extends Ledger implements Store.Local<Posting> {
    public static final String ID = "local";

    private final Categories categories;
    private final Predicate<Sql> replaced;

    /** @param replaced whether an outside ledger has taken this one's place */
    public LocalLedger(Platform platform, Predicate<Sql> replaced) {
        super(ID, platform);
        this.categories = Categories.from(platform.settings());
        this.replaced = replaced;
    }

    /** A write can wait for approval longer than its ledger lasts, and would then count in no total. */
    @Override
    public Optional<Doubt> check(Posting posting, Present present) {
        if (replaced.test(present.sql())) {
            throw FINANCE.refusal("entry_changed.ledger");
        }
        return super.check(posting, present);
    }

    @Override
    public Categories categories() {
        return categories;
    }

    @Override
    public Freshness refresh(LocalDate from, LocalDate to, Set<Kind> kinds) {
        return new Freshness(Optional.of(platform.clock().instant()), false, List.of());
    }

    @Override
    public void apply(Posting posting, Sql transaction) {
        Entries entries = entries().in(transaction);
        entries.put(
                posting.changes().stream()
                        .flatMap(change -> Stream.ofNullable(change.after()))
                        .toList(),
                new Entries.Authorship(posting.author(), platform.clock().instant()));
        entries.remove(posting.changes().stream()
                .filter(change -> change.after() == null)
                .map(change -> change.entry().id())
                .toList());
        entries.learnCategories(posting);
    }

    @Override
    public Delivery deliver(Posting posting, Attempt attempt) {
        return platform.database().transaction(sql -> {
            apply(posting, sql);
            return new Delivery.Done();
        });
    }

    @Override
    public int batchSize(List<Change> changes) {
        return 2_000;
    }

    @Override
    public Verdict verify(Posting posting, Attempt attempt) {
        Map<UUID, Entry> all = entries()
                .findAll(posting.changes().stream()
                        .map(change -> change.entry().id())
                        .toList());
        List<Change> found = new ArrayList<>();
        List<Receipt> receipts = new ArrayList<>();
        for (Change change : posting.changes()) {
            UUID id = change.entry().id();
            Entry stored = all.get(id);
            found.add(new Change(change.before(), stored));
            if (posting.purpose() != Posting.Purpose.BULK && (change.before() != null || stored != null)) {
                receipts.add(attempt.receipt(ID, id.toString(), change.before(), stored, null));
            }
        }
        return found.equals(posting.changes())
                ? verified(posting, found, receipts, List.of(), attempt)
                : new Verdict.Diverged(FINANCE.text("diverged", describe(posting)), receipts);
    }
}
