package dev.steward.finance.ledger;

import static dev.steward.finance.entry.Wording.FINANCE;

import dev.steward.finance.budget.Standings;
import dev.steward.finance.budget.Totals;
import dev.steward.finance.category.Categories;
import dev.steward.finance.category.NameSearch;
import dev.steward.finance.entry.Change;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Posting;
import dev.steward.finance.entry.Wording;
import dev.steward.finance.loan.Debt;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.language.Lexer;
import dev.steward.kit.settings.Preferences;
import dev.steward.policy.caller.Context;
import dev.steward.policy.database.Sql;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Question;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.policy.tool.Attempt;
import dev.steward.policy.tool.Delivery;
import dev.steward.policy.tool.Doubt;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Present;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Verdict;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Where entries live. A subclass adds how to write them and read them back. */
public abstract class Ledger implements Store<Posting> {
    /** Even a question that depends on the entries tells of them, so it needs one of these scopes. */
    public static final Set<String> MAY_SEE_ENTRIES = Set.of("finance.read", "finance.write");

    private static final String INTRODUCED = "finance.introduced";

    /**
     * How far a query can trust the entries.
     *
     * @param asOf when they were last known to be right; empty if they never were
     */
    public record Freshness(Optional<Instant> asOf, boolean stale, List<Text> warnings) {}

    protected final Platform platform;
    protected final Wording wording;
    private final Entries entries;
    private volatile boolean introduced;

    protected Ledger(String id, Platform platform) {
        this.platform = platform;
        this.wording = new Wording(platform::today);
        this.entries = new Entries(platform.database(), id);
    }

    public abstract Categories categories();

    /** The category that a caller means. The owner may have added it to an outside ledger a moment ago. */
    public String category(String stated, Kind kind, Context context) {
        if (!context.preview() && categories().find(stated, kind).isEmpty()) {
            lookForCategories();
        }
        return categories().require(stated, kind);
    }

    protected void lookForCategories() {}

    /** Brings {@link #entries()} up to date for these days and kinds. It reports trouble and does not throw. */
    public abstract Freshness refresh(LocalDate from, LocalDate to, Set<Kind> kinds);

    /** Makes sure that {@link #entries()} has any twin of these. It costs at most one call to an outside ledger a day and table. */
    public void lookForTwins(List<Entry> added) {}

    /** The entry as the ledger has it this moment, before it is changed. */
    public Optional<Entry> reread(Entry entry) {
        return Optional.of(entry);
    }

    /** Whether a row would go, and with it whatever its owner keeps there that Steward does not know of. */
    public boolean removesRow(Change change) {
        return change.after() == null;
    }

    /** Writes one batch of a bulk write. After a crash it is called again for the same one. */
    public abstract Delivery deliver(Posting posting, Attempt attempt);

    /** How many of these changes to write and verify at a time. */
    public abstract int batchSize(List<Change> changes);

    /** What making these changes uses up, if anything. */
    public List<Text> cost(List<Change> changes) {
        return List.of();
    }

    public Entries entries() {
        return entries;
    }

    public Standings standings() {
        return new Standings(
                platform.preferences(),
                new Totals(
                        platform.database(), entries.ledger(), platform.region().currency()),
                wording);
    }

    public List<Debt> debts() {
        return debts(NameSearch.of(""));
    }

    public Optional<Debt> debtWith(String person) {
        return debts(NameSearch.of(person)).stream()
                .filter(debt -> debt.isWith(person))
                .findAny();
    }

    private List<Debt> debts(NameSearch named) {
        return Debt.among(
                entries.where(
                        "kind = 'transfer' and " + named.sql() + " order by date, seq",
                        named.parameters().toArray()),
                platform.region().currency());
    }

    /** What the owner did in the ledger itself, on this day or to it. A row that Steward never wrote has no {@code before}. */
    public List<Change> changedByHand(LocalDate day) {
        return List.of();
    }

    public Wording wording() {
        return wording;
    }

    /** New entries that were accepted and are not verified yet. */
    public List<Entry> waiting() {
        return Posting.addedBy(platform.operations().underWay(this));
    }

    /** Only a purchase, or a correction of its amount, counts towards the policy's limits. */
    public Plan.Write<Posting> write(Posting posting) {
        BigDecimal spending = BigDecimal.ZERO;
        for (Change change : posting.purpose() == Posting.Purpose.BOOKKEEPING ? posting.changes() : List.<Change>of()) {
            Entry after = change.after();
            if (after != null
                    && after.kind() == Kind.EXPENSE
                    && (change.before() == null || change.before().spending().compareTo(after.spending()) != 0)) {
                spending = spending.add(after.amount());
            }
        }
        return new Plan.Write<>(this, posting).spending(spending);
    }

    @Override
    public String name() {
        return "finance." + entries.ledger();
    }

    @Override
    public Class<Posting> actionType() {
        return Posting.class;
    }

    @Override
    public Text describe(Posting posting) {
        return wording.intent(posting);
    }

    @Override
    public List<Entry> preview(Posting posting) {
        return posting.changes().stream().map(Change::entry).toList();
    }

    @Override
    public Optional<Doubt> check(Posting posting, Present present) {
        return new PostingCheck(
                        entries.in(present.sql()),
                        present.underWay(this),
                        present.awaitingOwner(this),
                        wording,
                        platform.clock().instant())
                .run(posting);
    }

    @Override
    public void stopDoubting(Posting posting, Sql sql) {
        posting.added().forEach(entry -> Preferences.put(sql, repeatKey(entry.name()), true));
    }

    /** The preference that lets entries of this name repeat without a question. */
    public static String repeatKey(String name) {
        return "finance.repeat:" + Lexer.key(name);
    }

    @Override
    public Plan.Write<?> undo(Posting posting, Context context) {
        if (posting.purpose() == Posting.Purpose.MOVE) {
            throw FINANCE.refusal("not_undoable.move");
        }
        List<Change> reversed =
                new ArrayList<>(posting.changes().stream().map(Change::reversed).toList());
        Collections.reverse(reversed);
        return write(Posting.of(reversed, Posting.Purpose.UNDO, context.caller()));
    }

    /** @param found the posting's changes, with the records that were read back as their {@code after} */
    protected Verdict verified(
            Posting posting, List<Change> found, List<Receipt> receipts, List<Text> notes, Attempt attempt) {
        List<Text> lines = new ArrayList<>(
                List.of(posting.purpose() == Posting.Purpose.UNDO ? wording.undone(found) : wording.done(found)));
        if (posting.mayRead()) {
            lines.addAll(new Consequences(this).of(found));
        }
        lines.addAll(notes);
        if (isFirstReceipt()) {
            lines.add(FINANCE.text(
                    "first_receipt",
                    platform.region().currency(),
                    platform.region().zone()));
        }
        return new Verdict.Verified(
                Text.lines(lines),
                receipts,
                askCategory(posting, attempt.language()).orElse(null));
    }

    private boolean isFirstReceipt() {
        if (introduced) {
            return false;
        }
        introduced = true;
        boolean first = platform.preferences().get(INTRODUCED, Boolean.class).isEmpty();
        Preferences.put(platform.database(), INTRODUCED, true);
        return first;
    }

    /** An unknown category never holds a write back. It is asked on the receipt, and the answer is a correction. */
    private Optional<Question> askCategory(Posting posting, Locale language) {
        List<Ask.Choice> choices = categories().spending().stream()
                .map(id -> new Ask.Choice(id, Wording.category(id)))
                .toList();
        return posting.added().stream()
                .filter(entry -> entry.kind() == Kind.EXPENSE && entry.category() == null)
                .filter(entry -> posting.purpose() == Posting.Purpose.BOOKKEEPING && !choices.isEmpty())
                .findFirst()
                .map(entry -> new Ask("category", FINANCE.text("ask.category", entry.name()), choices)
                        .in(language)
                        .completing(new ToolCall(
                                "finance.correct_entry",
                                Json.object().put("id", entry.id().toString()))));
    }
}
