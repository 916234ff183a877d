package dev.steward.finance.feishu;

import static dev.steward.finance.feishu.sheet.Troubles.FEISHU;
import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;

import dev.steward.connectors.feishu.FeishuException;
import dev.steward.connectors.feishu.Records;
import dev.steward.finance.bookkeeping.Fields;
import dev.steward.finance.category.Categories;
import dev.steward.finance.entry.Change;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Posting;
import dev.steward.finance.entry.Wording;
import dev.steward.finance.feishu.mirror.Kept;
import dev.steward.finance.feishu.mirror.Mirror;
import dev.steward.finance.feishu.mirror.Scans;
import dev.steward.finance.feishu.mirror.Sync;
import dev.steward.finance.feishu.sheet.Book;
import dev.steward.finance.feishu.sheet.Connections;
import dev.steward.finance.feishu.sheet.Sheet;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.outcome.Problem;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Attempt;
import dev.steward.policy.tool.Delivery;
import dev.steward.policy.tool.Doubt;
import dev.steward.policy.tool.Present;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The base is the truth. {@link Sending} writes to it, {@link ReadBack} verifies, and {@link Sync} follows its owner's edits. */
public final class FeishuLedger extends Ledger implements Store.Remote<Posting> {
    public static final String ID = "feishu";

    private static final System.Logger LOG = System.getLogger(FeishuLedger.class.getName());

    private final Connections connections;
    private final Sync sync;
    private final Categories defaults;

    public FeishuLedger(Platform platform, Consumer<Duration> sleeper) {
        super(ID, platform);
        this.connections = new Connections(platform);
        this.defaults = Categories.from(platform.settings());
        var mirror = new Mirror(platform.database(), entries(), platform.clock());
        this.sync = new Sync(mirror, new Scans(platform.database(), platform.clock()), platform.clock(), sleeper);
    }

    public Connections connections() {
        return connections;
    }

    public Sync sync() {
        return sync;
    }

    @Override
    public Categories categories() {
        return connections.book().map(book -> book.categories(defaults)).orElse(defaults);
    }

    @Override
    protected void lookForCategories() {
        sheets().forEach(sheet -> tryTo(sheet, () -> sheet.records().columns().reload()));
    }

    @Override
    public List<Change> changedByHand(LocalDate day) {
        ZoneId zone = platform.region().zone();
        return Kept.changesSince(
                entries(),
                day,
                day.atStartOfDay(zone).toInstant(),
                day.plusDays(1).atStartOfDay(zone).toInstant());
    }

    @Override
    public Freshness refresh(LocalDate from, LocalDate to, Set<Kind> kinds) {
        List<Sheet> sheets = sheetsFor(from, to, kinds);
        List<Text> warnings = new ArrayList<>();
        sheets.stream()
                .map(sheet -> CompletableFuture.supplyAsync(
                        () -> tryTo(sheet, () -> sync.changes(sheet)).map(trouble -> stale(sheet, trouble)),
                        task -> new Thread(task, "feishu-scan").start()))
                .toList()
                .forEach(scan -> scan.join().ifPresent(warnings::add));
        boolean stale = !warnings.isEmpty();
        if (!stale) {
            // Whatever held a write up may be mended.
            platform.operations().retrySoon(this);
        }
        connections.book().ifPresent(book -> warnings.addAll(new Findings(book, entries(), platform).in(from, to)));
        LocalDate today = platform.today();
        if (!to.isBefore(today.withDayOfYear(1))
                && !from.isAfter(today)
                && sheets().stream().noneMatch(sheet -> sheet.layout().covers(today, today))) {
            warnings.add(FEISHU.refusal("feishu_year_missing", today.getYear()).text());
        }
        List<Optional<Instant>> times = sheets.stream().map(sync.scans()::asOf).toList();
        Optional<Instant> asOf = times.contains(Optional.<Instant>empty())
                ? Optional.empty()
                : times.stream()
                        .flatMap(Optional::stream)
                        .min(Comparator.naturalOrder())
                        .or(() -> Optional.of(platform.clock().instant()));
        return new Freshness(asOf, stale, warnings);
    }

    /** Those for the days. If that is one, or in January, a neighbour too, where a row is easily typed by mistake. */
    private List<Sheet> sheetsFor(LocalDate from, LocalDate to, Set<Kind> kinds) {
        Map<Boolean, List<Sheet>> covering = sheets().stream()
                .filter(sheet -> sheet.takes(Kind.EXPENSE) || kinds.stream().anyMatch(sheet::takes))
                .sorted(comparing(sheet -> sheet.layout().holds()))
                .collect(partitioningBy(sheet ->
                        sheet.layout().covers(from, to) || sync.mirror().hasDays(sheet, from, to)));
        List<Sheet> sheets = new ArrayList<>(covering.getOrDefault(true, List.of()));
        covering.getOrDefault(false, List.of()).stream()
                .sorted(comparingInt(
                        sheet -> Math.abs(requireNonNull(sheet.layout().year()) - from.getYear())))
                .limit(Math.max(
                        platform.today().getMonth() == Month.JANUARY
                                        && to.getYear() == platform.today().getYear()
                                ? 1
                                : 0,
                        2 - sheets.size()))
                .forEach(sheets::add);
        return sheets;
    }

    private Text stale(Sheet sheet, Refusal trouble) {
        String name = sheet.layout().name();
        return sync.scans()
                .asOf(sheet)
                .map(at -> at.atZone(platform.region().zone()).toLocalDateTime().truncatedTo(ChronoUnit.MINUTES))
                .map(at -> FEISHU.text("stale", name, wording.day(at.toLocalDate()), at.toLocalTime(), trouble.text()))
                .orElse(FEISHU.text("stale.never", name, trouble.text()));
    }

    /** If this fails, the entry goes ahead on what the mirror knows, and {@link Findings} shows a twin that turns up. */
    @Override
    public void lookForTwins(List<Entry> added) {
        connections
                .book()
                .ifPresent(book -> added.stream()
                        .collect(groupingBy(book::sheetFor))
                        .forEach((found, entries) ->
                                found.ifPresent(sheet -> tryTo(sheet, () -> sync.twins(sheet, entries)))));
    }

    @Override
    public Optional<Entry> reread(Entry entry) {
        sync.mirror()
                .rowOf(entry.id())
                .ifPresent(row -> connections
                        .book()
                        .flatMap(book -> book.sheet(row.tableId()))
                        .ifPresent(sheet -> tryTo(sheet, () -> sync.read(sheet, List.of(row.recordId())))));
        return entries().find(entry.id());
    }

    @Override
    public boolean removesRow(Change change) {
        Entry after = change.after();
        return after == null
                || sync.mirror()
                        .rowOf(after.id())
                        .flatMap(row -> connections.book().flatMap(book -> book.sheet(row.tableId())))
                        .filter(sheet -> !sheet.keeps(requireNonNullElse(change.before(), after), after))
                        .isPresent();
    }

    @Override
    public Optional<Doubt> check(Posting posting, Present present) {
        if (Connections.stored(present.sql()).isEmpty()) {
            throw FEISHU.refusal("feishu_disconnected");
        }
        return super.check(posting, present);
    }

    @Override
    public Delivery apply(Posting posting, Attempt attempt) {
        return connections
                .book()
                .map(book -> new Sending(book, sync, posting, attempt).run(platform::wasRestoredSince))
                .orElseGet(() -> new Delivery.Blocked(FEISHU.refusal("feishu_disconnected")));
    }

    @Override
    public Delivery deliver(Posting posting, Attempt attempt) {
        return apply(posting, attempt);
    }

    /** New rows go in one call, and any other change in calls of its own. */
    @Override
    public int batchSize(List<Change> changes) {
        return 2 * changes.stream().filter(change -> change.before() == null).count() > changes.size()
                ? Records.MAX_BATCH
                : 25;
    }

    @Override
    public List<Text> cost(List<Change> changes) {
        Map<Boolean, Long> placed = changes.stream()
                .filter(change -> connections
                        .book()
                        .filter(book -> book.hasPlaceFor(change.entry()))
                        .isPresent())
                .collect(partitioningBy(change -> change.before() == null, counting()));
        long rows = placed.getOrDefault(true, 0L);
        long calls = -Math.floorDiv(-rows, Records.MAX_BATCH)
                - Math.floorDiv(-rows, Records.MAX_IDS)
                + 3 * placed.getOrDefault(false, 0L);
        return List.of(FEISHU.text("cost", rows, calls));
    }

    @Override
    public Verdict verify(Posting posting, Attempt attempt) {
        Journal journal = Journal.of(attempt);
        Book book = connections.book().orElse(null);
        if (book == null || journal.overtaken()) {
            return new Verdict.Diverged(FEISHU.text("overtaken", describe(posting)), List.of());
        }
        var read = new ReadBack(book, sync, posting, attempt, journal);
        read.run();
        entries().remember(posting, platform.clock().instant());
        if (read.found.size() < posting.changes().size()) {
            Problem unsent = journal.obstacle();
            Refusal why = unsent != null
                    ? new Refusal(unsent.code(), Text.verbatim(unsent.message()))
                    : requireNonNullElse(read.obstacle, FEISHU.refusal("feishu_unseen"));
            List<Change> done =
                    read.found.stream().filter(posting.changes()::contains).toList();
            Text parts = done.isEmpty() ? why.text() : Text.join(" ", List.of(wording.done(done), why.text()));
            return new Verdict.Unseen(new Refusal(why.code(), parts), read.receipts);
        }
        if (read.strayed || !read.found.equals(posting.changes())) {
            return new Verdict.Diverged(Wording.FINANCE.text("diverged", describe(posting)), read.receipts);
        }
        List<Text> notes = new ArrayList<>(read.placeless.isEmpty() ? List.of() : List.of(FEISHU.text("placeless")));
        if (posting.byOwner()) {
            notes.addAll(outlook(book));
        }
        return verified(posting, read.found, read.receipts, notes, attempt);
    }

    public List<Text> notices() {
        return connections.book().stream()
                .flatMap(book -> Stream.of(
                        outlook(book), new Findings(book, entries(), platform).in(Fields.EARLIEST, Fields.LATEST)))
                .flatMap(List::stream)
                .toList();
    }

    private List<Text> outlook(Book book) {
        return new Outlook(book, sync, platform)
                .needs(List.of()).stream().map(Outlook.Need::why).toList();
    }

    /** Reads each table whole now and then, for the changes that leave no time behind and the doubles that come late. */
    public void scanWhatIsDue() {
        LocalDate today = platform.today();
        for (Sheet sheet : sheets()) {
            Duration interval = Duration.ofDays(sheet.layout().covers(today, today) ? 1 : 7);
            if (sync.scans().claim(sheet, interval)
                    && tryTo(sheet, () -> sync.everything(sheet)).isPresent()) {
                sync.scans().dueWithin(sheet, Duration.ofHours(1));
            }
        }
    }

    private List<Sheet> sheets() {
        return connections.book().map(Book::sheets).orElse(List.of());
    }

    private Optional<Refusal> tryTo(Sheet sheet, Runnable read) {
        try {
            read.run();
            return Optional.empty();
        } catch (FeishuException e) {
            LOG.log(System.Logger.Level.DEBUG, "Reading {0} failed: {1}", sheet.id(), e.reason());
            return connections.book().map(book -> book.trouble(e, sheet));
        }
    }
}
