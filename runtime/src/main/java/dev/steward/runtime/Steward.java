package dev.steward.runtime;

import static java.util.Comparator.comparing;

import dev.steward.connectors.web.PublicWeb;
import dev.steward.kit.domain.Assistant;
import dev.steward.kit.domain.Domain;
import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.settings.Region;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.database.Database;
import dev.steward.policy.database.DatabaseException;
import dev.steward.policy.gate.Books;
import dev.steward.policy.gate.Gate;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.policy.rules.Policy;
import dev.steward.policy.rules.RateLimit;
import dev.steward.policy.tool.Store;
import dev.steward.runtime.api.ApprovalApi;
import dev.steward.runtime.api.ConversationApi;
import dev.steward.runtime.api.DeviceApi;
import dev.steward.runtime.api.FileApi;
import dev.steward.runtime.api.ImportApi;
import dev.steward.runtime.api.OversightApi;
import dev.steward.runtime.api.TokenApi;
import dev.steward.runtime.care.Backups;
import dev.steward.runtime.care.Care;
import dev.steward.runtime.care.CareApi;
import dev.steward.runtime.care.Metrics;
import dev.steward.runtime.conversation.Agent;
import dev.steward.runtime.conversation.Drafts;
import dev.steward.runtime.conversation.Message;
import dev.steward.runtime.conversation.Turns;
import dev.steward.runtime.home.Home;
import dev.steward.runtime.http.Address;
import dev.steward.runtime.http.HttpFront;
import dev.steward.runtime.http.Route;
import dev.steward.runtime.identity.AccessTokens;
import dev.steward.runtime.identity.Authenticator;
import dev.steward.runtime.identity.Consents;
import dev.steward.runtime.identity.Devices;
import dev.steward.runtime.identity.LocalGuard;
import dev.steward.runtime.identity.Pairing;
import dev.steward.runtime.identity.Passkeys;
import dev.steward.runtime.identity.Proofs;
import dev.steward.runtime.identity.Tokens;
import dev.steward.runtime.mcp.McpEndpoint;
import dev.steward.runtime.memory.Memories;
import dev.steward.runtime.memory.Remembering;
import dev.steward.runtime.model.Advisor;
import dev.steward.runtime.model.Skills;
import dev.steward.runtime.oauth.Clients;
import dev.steward.runtime.oauth.OAuthApi;
import dev.steward.runtime.phone.PhoneApi;
import dev.steward.runtime.phone.Pushes;
import dev.steward.runtime.phone.WebApp;
import dev.steward.runtime.schedule.Jobs;
import dev.steward.runtime.schedule.Scheduling;
import dev.steward.runtime.schedule.StandingOrders;
import io.vertx.ext.web.Router;
import java.net.InetAddress;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;

/** The whole application, less the HTTP server that carries it. */
public final class Steward implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Steward.class.getName());

    private final Books books;
    private final Gate gate;
    private final List<Domain> domains;
    private final Agent agent;
    private final Advisor advisor;
    private final Pushes pushes;
    private final Jobs jobs;
    private final Care care;
    private final Metrics metrics;
    private final Authenticator authenticator;
    private final HttpFront front;
    private final List<Runnable> listeners = new ArrayList<>();
    private final List<Route> routes = new ArrayList<>();
    private final ScheduledExecutorService background = Executors.newScheduledThreadPool(4);

    /** What it reaches outside itself, other than through settings. */
    public record World(Clock clock, Function<URI, Optional<byte[]>> clientDocuments, List<Domain.Provider> domains) {
        static World real(List<Domain.Provider> domains) {
            return new World(Clock.systemUTC(), new PublicWeb(InetAddress::getAllByName)::fetch, domains);
        }
    }

    public Steward(Home home, Settings settings, Address address, Database database, World world) {
        database.migrations()
                .beforeUpgrade(() -> Backups.beforeUpgrade(
                        database, home.folder(), settings, world.clock().instant()));
        books = Books.open(database, home.keys(), world.clock());
        Platform platform = Platform.open(books, settings, home.folder());
        database.migrations().migrate("runtime");
        var memories = new Memories(platform);
        List<Domain> installed = world.domains().stream()
                .sorted(comparing(Domain.Provider::readsLast))
                .map(provider -> provider.open(platform, new Assisting()))
                .toList();
        var orders = new StandingOrders(
                platform, this::gate, installed.stream().map(Domain::reader).toList());
        care = new Care(books, platform, () -> gate().approvals().isPaused(), this::forget);
        // These two read first: "remember that my rent is 3000" is no payment, and nor is a reminder to pay it.
        domains = Stream.of(
                        List.of(new Remembering(memories), new Scheduling(platform, orders)), installed, List.of(care))
                .<Domain>flatMap(List::stream)
                .toList();
        jobs = new Jobs(
                platform,
                () -> domains.stream().flatMap(domain -> domain.jobs().stream()).toList(),
                care::holdsJobs);
        metrics = new Metrics(books, jobs, care.backups());

        var devices = new Devices(books, home.keys());
        var tokens = new Tokens(books);
        var accessTokens = new AccessTokens(books);
        var guard =
                new LocalGuard(books, devices, new Pairing(books, devices), new Consents(books), new Passkeys(books));
        home.whenAskedToUnpair(guard.pairing()::startOver);
        authenticator = new Authenticator(devices, tokens, new Proofs(books), accessTokens);
        front = new HttpFront(address, authenticator, new RateLimit(world.clock()));
        var rules = new Gate.Rules(
                home.policy(),
                () -> Policy.defaults(Region.largeSum(platform.region().currency())),
                () -> platform.region().zone(),
                authenticator);
        List<Store<?>> stores = new ArrayList<>(List.of(platform.preferences()));
        domains.forEach(domain -> stores.addAll(domain.stores()));
        gate = new Gate(
                books,
                rules,
                domains.stream().flatMap(domain -> domain.tools().stream()).toList(),
                stores);

        var mcp = new McpEndpoint(gate, platform);
        List<PhraseReader> readers = domains.stream().map(Domain::reader).toList();
        var background = new Advisor.Background(new Turns(books), memories, new Skills(home.skills()));
        advisor = new Advisor(platform, gate, mcp.inProcessClient(), readers, background);
        agent = new Agent(books, gate.approvals(), mcp.inProcessClient(), readers, advisor);
        routes.addAll(mcp.routes());
        routes.addAll(new ConversationApi(agent, advisor, gate, platform).routes());
        var approvals = new ApprovalApi(gate.approvals(), guard, platform);
        routes.addAll(approvals.routes());
        pushes = new Pushes(books, platform, address, gate.approvals());
        routes.addAll(new PhoneApi(guard.passkeys(), pushes).routes());
        routes.addAll(new WebApp().routes());
        routes.addAll(new ImportApi(gate, platform).routes());
        routes.addAll(new FileApi(gate, platform).routes());
        routes.addAll(new TokenApi(tokens, gate, guard).routes());
        routes.addAll(new DeviceApi(books, address, authenticator, accessTokens, guard).routes());
        routes.addAll(new OAuthApi(
                        books,
                        gate.scopes(),
                        new Clients(
                                books.keys(),
                                settings.flag("ignore_client_documents") ? null : world.clientDocuments()),
                        accessTokens)
                .routes());
        routes.addAll(new CareApi(books, platform, guard, care.backups(), jobs, advisor).routes());
        routes.add(metrics.route());
        routes.addAll(new OversightApi(gate, approvals, books, advisor, domains, jobs, platform).routes());
    }

    private final class Assisting implements Assistant {
        @Override
        public boolean hasTool(String name) {
            return gate.tools().stream().anyMatch(tool -> tool.name().equals(name));
        }

        @Override
        public boolean hasLocalModel() {
            return advisor.localModel().exists();
        }

        @Override
        public String askLocalModel(String instructions, String text) {
            return advisor.localModel().ask(instructions, text);
        }

        @Override
        public void offer(String key, Text about, Text question, ToolCall call, Locale language) {
            new Drafts(books).offer(key, about.in(language), Reading.confirmation(question), call, language);
        }

        @Override
        public List<Domain.Headline> headlines(Context context) {
            return domains.stream()
                    .flatMap(domain -> domain.headlines(context).stream())
                    .toList();
        }
    }

    public static List<Domain.Provider> installedDomains() {
        return ServiceLoader.load(Domain.Provider.class).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    public Gate gate() {
        return gate;
    }

    public Pushes pushes() {
        return pushes;
    }

    Books books() {
        return books;
    }

    Care care() {
        return care;
    }

    private void forget(Instant before) {
        domains.forEach(domain -> domain.forget(before));
    }

    public Jobs jobs() {
        return jobs;
    }

    /** What is due every minute. */
    public void upkeep() {
        domains.forEach(Domain::upkeep);
        agent.resume(authenticator);
        advisor.upkeep();
    }

    public void mount(Router router) {
        front.mount(router, routes.stream().map(metrics::timed).toList());
    }

    public List<Route> routes() {
        return routes;
    }

    public String localSession() {
        return authenticator.localSession();
    }

    /** Each on a thread of its own, so that a slow ledger does not hold the audit's anchor back. */
    void startBackgroundWork(Home home) {
        domains.forEach(domain -> listeners.add(domain.listen()));
        background.execute(this::rehearse);
        every(1, gate::recover);
        every(1, books.audit()::saveAnchor);
        every(2, pushes::announce);
        every(5, jobs::look);
        every(5, books.keys()::refresh);
        every(60, this::upkeep);
        every(300, jobs::tellOfSilence);

        every(600, new Proofs(books)::forgetOld);
        every(600, home::rotatePostgresLog);
    }

    /** A preview has no effect, and loads most of what the owner's first message will need. */
    private void rehearse() {
        var context = new Context(
                Caller.device("rehearsal", "rehearsal"),
                OffsetDateTime.now(books.clock()),
                Locale.ENGLISH,
                false,
                true);
        agent.preview(new Message("lunch 1", false, null, null), context);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task never throws, and ends with the executor.
    private void every(int seconds, Runnable task) {
        var failing = new AtomicBoolean();
        Runnable guarded = () -> {
            try {
                task.run();
                failing.set(false);
            } catch (RuntimeException e) {
                if (!failing.getAndSet(true)) {
                    LOG.log(System.Logger.Level.WARNING, "Background work is failing, and goes on trying", e);
                }
            }
        };
        background.scheduleWithFixedDelay(guarded, seconds, seconds, TimeUnit.SECONDS);
    }

    boolean isHealthy() {
        try {
            return books.database()
                    .first("select true", row -> row.getBoolean(1))
                    .orElse(false);
        } catch (DatabaseException e) {
            return false;
        }
    }

    @Override
    public void close() {
        listeners.forEach(Runnable::run);
        background.shutdownNow();
        jobs.close();
        books.audit().saveAnchor();
        books.database().close();
    }
}
