package dev.steward.finance;

import dev.steward.connectors.mail.Mailbox;
import dev.steward.finance.bookkeeping.Bookkeeper;
import dev.steward.finance.bookkeeping.Corrector;
import dev.steward.finance.bookkeeping.Housekeeping;
import dev.steward.finance.bookkeeping.LogEntries;
import dev.steward.finance.bookkeeping.LogExpense;
import dev.steward.finance.bookkeeping.LogIncome;
import dev.steward.finance.bookkeeping.Sorter;
import dev.steward.finance.bulk.BulkWrites;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.currency.Converter;
import dev.steward.finance.currency.Rates;
import dev.steward.finance.currency.Trips;
import dev.steward.finance.export.Exporter;
import dev.steward.finance.feishu.FeishuLedger;
import dev.steward.finance.feishu.connect.Connect;
import dev.steward.finance.feishu.connect.Connector;
import dev.steward.finance.feishu.connect.Doctor;
import dev.steward.finance.feishu.connect.Setup;
import dev.steward.finance.feishu.sheet.Connections;
import dev.steward.finance.ledger.Entries;
import dev.steward.finance.ledger.Ledger;
import dev.steward.finance.ledger.LocalLedger;
import dev.steward.finance.phrase.FinanceReader;
import dev.steward.finance.planning.Planner;
import dev.steward.finance.planning.Recurring;
import dev.steward.finance.query.Query;
import dev.steward.finance.query.Reporter;
import dev.steward.finance.query.Suggestions;
import dev.steward.finance.review.Reviewer;
import dev.steward.finance.review.Rounds;
import dev.steward.finance.statement.Arrivals;
import dev.steward.finance.statement.Importer;
import dev.steward.finance.statement.read.Statement;
import dev.steward.kit.domain.Assistant;
import dev.steward.kit.domain.Domain;
import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.schedule.Job;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Tier;
import dev.steward.policy.tool.Tool;
import java.io.File;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The finance domain: its tools, declared once, and the parts behind them. */
public final class Finance implements Domain {
    private static final String READ = "finance.read";
    private static final String WRITE = "finance.write";

    /** Creates entries and sees no others: the scope for a Shortcut. */
    private static final String LOG = "finance.log";

    /** @param sleeper waits for a lagging ledger */
    public record Provider(Consumer<Duration> sleeper) implements Domain.Provider {
        public Provider() {
            this(pause -> LockSupport.parkNanos(pause.toNanos()));
        }

        @Override
        public void warmUp() {

            Vocabulary.read("");
        }

        @Override
        public boolean readsLast() {
            return true;
        }

        @Override
        public Domain open(Platform platform, Assistant assistant) {
            platform.database().migrations().migrate("finance");
            return new Finance(platform, sleeper);
        }
    }

    private final Platform platform;
    private final LocalLedger local;
    private final FeishuLedger feishu;
    private final Setup setup;
    private final Doctor doctor;
    private final Trips trips;
    private final BulkWrites bulk;
    private final Arrivals arrivals;
    private final Importer importer;
    private final Optional<Mailbox> mailbox;
    private final Reviewer reviewer;
    private final Rounds rounds;

    private Finance(Platform platform, Consumer<Duration> sleeper) {
        this.platform = platform;
        this.local = new LocalLedger(platform, sql -> Connections.stored(sql).isPresent());
        this.feishu = new FeishuLedger(platform, sleeper);
        this.setup = new Setup(platform, feishu, local);
        this.doctor = new Doctor(platform, feishu);
        this.trips = new Trips(platform);
        this.bulk = new BulkWrites(platform, this::ledger);
        this.arrivals = new Arrivals(platform);
        this.importer = new Importer(platform, this::ledger, bulk, arrivals);
        this.mailbox = arrivals.mailbox(importer::preview);
        this.reviewer = new Reviewer(platform, this::ledger);
        this.rounds = new Rounds(platform, reviewer);
    }

    private Ledger ledger() {
        return feishu.connections().book().isPresent() ? feishu : local;
    }

    @Override
    public List<Tool<?>> tools() {
        var converter = new Converter(new Rates(platform));
        var bookkeeper = new Bookkeeper(platform, this::ledger, trips, converter);
        var corrector = new Corrector(platform, this::ledger, trips, converter);
        var housekeeping = new Housekeeping(platform, this::ledger);
        var planner = new Planner(platform, this::ledger);
        var connector = new Connector(platform, feishu, local, setup);
        return List.of(
                Tool.named("finance.log_expense", LogExpense.class)
                        .described("Records spending, a refund, a reimbursement or a transfer.")
                        .scopes(WRITE, LOG)
                        .adds(bookkeeper::logExpense),
                Tool.named("finance.log_income", LogIncome.class)
                        .described("Records money earned. A refund is not income.")
                        .scopes(WRITE, LOG)
                        .adds(bookkeeper::logIncome),
                Tool.named("finance.log_entries", LogEntries.class)
                        .described("Records several entries, or a split payment.")
                        .scopes(WRITE, LOG)
                        .adds(bookkeeper::logEntries),
                Tool.named("finance.query_expenses", Query.class)
                        .described("Totals, groups or lists entries. Scope family adds the fund's balance.")
                        .scopes(READ)
                        .reads(new Reporter(platform, this::ledger)::answer),
                Tool.named("finance.correct_entry", Corrector.CorrectEntry.class)
                        .described("Changes the given fields of an entry.")
                        .scopes(WRITE)
                        .writes(Tier.WRITE, corrector::correct),
                Tool.named("finance.remove_entry", Corrector.RemoveEntry.class)
                        .described("Removes an entry.")
                        .scopes(WRITE)
                        .writes(Tier.WRITE, corrector::remove),
                Tool.named("finance.update_family_fund", Bookkeeper.UpdateFund.class)
                        .described("Tops up or reconciles the family fund.")
                        .scopes(WRITE)
                        .adds(bookkeeper::updateFund),
                Tool.named("finance.set_trip", Trips.SetTrip.class)
                        .described("Starts, changes or ends a trip, which tags spending.")
                        .scopes(WRITE)
                        .writes(Tier.WRITE, trips::plan),
                Tool.named("finance.review", Reviewer.Request.class)
                        .described("Reviews a day, or a week or month against earlier ones.")
                        .scopes(READ)
                        .reads(reviewer::answer),
                Tool.named("finance.accept_review", Reviewer.Accept.class)
                        .described("Accepts a day's entries as they stand.")
                        .writes(Tier.WRITE, reviewer::accept),
                Tool.named("finance.query_plans", Planner.QueryPlans.class)
                        .described("Budgets, savings goals and recurring entries.")
                        .scopes(READ)
                        .reads(planner::query),
                Tool.named("finance.set_budget", Planner.SetBudget.class)
                        .described("Sets a monthly budget.")
                        .scopes(WRITE)
                        .writes(Tier.WRITE, planner::setBudget),
                Tool.named("finance.set_goal", Planner.SetGoal.class)
                        .described("Sets a savings goal, fed by transfers to that account.")
                        .scopes(WRITE)
                        .writes(Tier.WRITE, planner::setGoal),
                Tool.named("finance.set_recurring", Recurring.SetRecurring.class)
                        .described("Repeats an entry, once the owner approves.")
                        .scopes(WRITE)
                        .writes(Tier.WRITE, new Recurring(platform, this::ledger, bookkeeper)::plan),
                Tool.named("finance.export", Exporter.Export.class)
                        .described("Writes the ledger to a file.")
                        .reads(new Exporter(platform, this::ledger)::export),
                Tool.named("finance.import_statement", Importer.Import.class)
                        .described("Imports the file that was sent to `POST /v1/imports`, or came by mail.")
                        .scopes(WRITE)
                        .writes(Tier.APPROVAL, importer::plan)
                        .with(Tool.Trait.UNLISTED),
                Tool.named("finance.dismiss_statement", Arrivals.Dismiss.class)
                        .described("Takes a file that came by mail out of the inbox.")
                        .writes(Tier.WRITE, arrivals::dismiss),
                Tool.named("finance.sort_entries", Sorter.Sort.class)
                        .described("Gives up to 2,000 uncategorised entries of one name a category.")
                        .writes(Tier.WRITE, new Sorter(this::ledger)::plan),
                Tool.named("finance.suggestions", Connector.NoArguments.class)
                        .described("The ledger's categories, and the entries that the owner makes most often.")
                        .reads((none, context) -> Suggestions.of(ledger(), context)),
                Tool.named("finance.set_region", Housekeeping.SetRegion.class)
                        .described("Sets the ledger's currency and the owner's time zone.")
                        .writes(Tier.WRITE, housekeeping::setRegion),
                Tool.named("finance.ask_about_repeats", Housekeeping.AskAboutRepeats.class)
                        .described("Takes back \"always allow repeats of this\".")
                        .writes(Tier.WRITE, housekeeping::askAboutRepeats),
                Tool.named("finance.connect_feishu", Connect.class)
                        .described("Proposes how a Feishu base reads as the ledger, and connects it once approved.")
                        .writes(Tier.APPROVAL, connector::connect),
                Tool.named("finance.move_entries", Connector.NoArguments.class)
                        .described("Moves up to 2,000 of the local ledger's entries to the connected base.")
                        .writes(Tier.APPROVAL, connector::move),
                Tool.named("finance.disconnect", Connector.NoArguments.class)
                        .described("Goes back to the local ledger.")
                        .writes(Tier.APPROVAL, connector::disconnect),
                Tool.named("finance.check_ledger", Connector.NoArguments.class)
                        .described("Writes, replays, reads, changes and removes a row in the connected base.")
                        .writes(Tier.WRITE, doctor::plan));
    }

    @Override
    public List<Store<?>> stores() {
        return List.of(local, feishu, setup, doctor, bulk);
    }

    @Override
    public PhraseReader reader() {
        return new FinanceReader(platform, this::ledger, trips);
    }

    @Override
    public Map<String, Object> status() {
        Entries entries = ledger().entries();
        Map<String, Object> facts = new HashMap<>(Map.of("ledger", entries.ledger(), "entries", entries.count()));
        bulk.progress().forEach(progress -> facts.put("import", progress.in(Locale.ENGLISH)));
        return facts;
    }

    @Override
    public List<Text> notices() {
        Optional<Text> failing =
                mailbox.filter(Mailbox::isFailing).map(broken -> Statement.STATEMENT.text("mailbox_failing"));
        return Stream.of(bulk.progress().stream(), failing.stream(), feishu.notices().stream())
                .flatMap(some -> some)
                .toList();
    }

    @Override
    public List<File> files(Locale language) {
        return arrivals.waiting(language);
    }

    @Override
    public List<Headline> headlines(Context context) {
        return context.caller().holdsAny(Set.of(READ))
                ? ledger().standings().headline(context.today()).stream()
                        .map(fact -> new Headline(fact, false))
                        .toList()
                : List.of();
    }

    @Override
    public List<Job> jobs() {
        return rounds.jobs();
    }

    @Override
    public Runnable listen() {
        mailbox.ifPresent(Mailbox::start);
        return () -> mailbox.ifPresent(Mailbox::close);
    }

    /** A link stays for as long as the ledger, since it is what keeps a row from being imported again. */
    @Override
    public void forget(Instant before) {
        reviewer.forget(before);
        arrivals.forget(before);
        platform.database()
                .update(
                        "delete from finance.batch where done and made_at < ?; delete from finance.rate where day < ?::date",
                        before,
                        before);
    }

    @Override
    public void upkeep() {
        bulk.upkeep();
        arrivals.upkeep();
        feishu.scanWhatIsDue();
        ledger().standings().announce(YearMonth.from(platform.today()), platform.deliveries());
    }
}
