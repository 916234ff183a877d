package dev.steward.runtime;

import dev.steward.kit.domain.Domain;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.settings.Region;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.database.Database;
import dev.steward.policy.database.DatabaseException;
import dev.steward.policy.gate.Books;
import dev.steward.policy.gate.Gate;
import dev.steward.policy.rules.Policy;
import dev.steward.policy.tool.Store;
import dev.steward.runtime.api.ApprovalApi;
import dev.steward.runtime.api.ConversationApi;
import dev.steward.runtime.api.OversightApi;
import dev.steward.runtime.api.TokenApi;
import dev.steward.runtime.conversation.Agent;
import dev.steward.runtime.conversation.Drafts;
import dev.steward.runtime.home.Home;
import dev.steward.runtime.http.Route;
import dev.steward.runtime.identity.Authenticator;
import dev.steward.runtime.identity.Devices;
import dev.steward.runtime.identity.Tokens;
import dev.steward.runtime.mcp.McpEndpoint;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** The whole application, less the HTTP server that carries it. */
public final class Steward implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Steward.class.getName());

    private final Books books;
    private final Gate gate;
    private final List<Domain> domains;
    private final Agent agent;
    private final Authenticator authenticator;
    private final List<Route> routes = new ArrayList<>();
    private final ScheduledExecutorService background = Executors.newScheduledThreadPool(3);

    public Steward(Home home, Settings settings, Database database, Clock clock, List<Domain.Provider> providers) {
        books = Books.open(database, home.keys(), clock);
        Platform platform = Platform.open(books, settings, home.spool());
        database.migrate("runtime");
        domains = providers.stream().map(provider -> provider.open(platform)).toList();

        var devices = new Devices(books, home.keys());
        var tokens = new Tokens(books);
        authenticator = new Authenticator(devices, tokens);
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
        var drafts = new Drafts(books);
        agent = new Agent(
                books,
                gate.approvals(),
                mcp.inProcessClient(),
                drafts,
                domains.stream().map(Domain::reader).toList());
        routes.addAll(mcp.routes());
        routes.addAll(new ConversationApi(agent, gate, platform).routes());
        routes.addAll(new ApprovalApi(gate.approvals(), devices, platform).routes());
        routes.addAll(new TokenApi(tokens, gate).routes());
        routes.addAll(new OversightApi(gate, books.audit(), drafts, domains, platform).routes());
    }

    public static List<Domain.Provider> installedDomains() {
        return ServiceLoader.load(Domain.Provider.class).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    public Gate gate() {
        return gate;
    }

    public Agent agent() {
        return agent;
    }

    public Authenticator authenticator() {
        return authenticator;
    }

    public List<Route> routes() {
        return routes;
    }

    public String localSession() {
        return authenticator.localSession();
    }

    /** Each on a thread of its own, so that a slow ledger does not hold the audit's anchor back. */
    void startBackgroundWork() {
        every(1, gate::recover);
        every(1, books.audit()::saveAnchor);
        every(60, () -> domains.forEach(Domain::upkeep));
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
        background.shutdownNow();
        books.audit().saveAnchor();
        books.database().close();
    }
}
