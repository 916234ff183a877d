package dev.steward.finance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.kit.domain.Domain;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.caller.Origin;
import dev.steward.policy.database.Database;
import dev.steward.policy.gate.Approval;
import dev.steward.policy.gate.Books;
import dev.steward.policy.gate.Gate;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.policy.rules.Policy;
import dev.steward.testkit.RatesSimulator;
import dev.steward.testkit.TestClock;
import dev.steward.testkit.TestKeys;
import dev.steward.testkit.TestPostgres;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.security.KeyPair;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The finance domain behind a real gate and database, on Wednesday 6 January 2027 in Shanghai. */
public final class Household implements AutoCloseable {
    public static final Caller OWNER = Caller.device("1", "phone");
    public static final Caller HOST =
            new Caller("token:1", "host", Origin.TOKEN, Set.of("finance.read", "finance.write"));
    public static final Caller SHORTCUT = new Caller("token:2", "shortcut", Origin.TOKEN, Set.of("finance.log"));

    private static final Supplier<TestPostgres.Urls> MIGRATED = TestPostgres.copiesOf(urls -> {
        try (var database = new Database(urls.application(), urls.admin())) {
            Stream.of("policy", "kit", "finance").forEach(database.migrations()::migrate);
        }
    });

    public final TestClock clock = new TestClock("2027-01-06T12:30:00+08:00");
    public final RatesSimulator rates = new RatesSimulator();
    public final Map<String, String> settings =
            new HashMap<>(Map.of("currency", "CNY", "zone", "Asia/Shanghai", "rates_url", rates.url()));
    public final Database database;
    public final Path home;
    public Platform platform;
    public Domain finance;
    public Gate gate;
    private final TestPostgres.Urls urls = MIGRATED.get();
    private final KeyPair key = TestKeys.newPair();

    public Household(Path home) {
        this.home = home;
        home.resolve("spool").toFile().mkdirs();

        database = new Database(urls.application(), urls.admin());
        restart();
    }

    public void restart() {
        Books books = Books.open(database, home, clock);
        platform = Platform.open(books, new Settings(settings), home);
        finance = new Finance.Provider(clock::advance).open(platform, null);
        var rules = new Gate.Rules(
                home.resolve("policy.yaml"),
                () -> new Policy(Integer.MAX_VALUE, new BigDecimal(2000), new BigDecimal(10_000), Map.of()),
                () -> platform.region().zone(),
                (sql, caller) -> true);
        gate = new Gate(
                books,
                rules,
                finance.tools(),
                Stream.concat(finance.stores().stream(), Stream.of(platform.preferences()))
                        .toList());
    }

    public void asAdmin(String statement) {
        TestPostgres.execute(urls.admin(), statement);
    }

    public Context context(Caller caller, boolean preview) {
        return new Context(
                caller, clock.instant().atOffset(ZoneOffset.ofHours(8)), Locale.ENGLISH, caller.isOwner(), preview);
    }

    /** Arguments are the members of a JSON object, with single quotes. A tool with no dot is a finance tool. */
    public Outcome call(Caller caller, String tool, String arguments, Object... values) {
        ObjectNode json = Json.read("{" + arguments.replace('\'', '"').formatted(values) + "}", ObjectNode.class);
        return gate.call(new ToolCall(tool.contains(".") ? tool : "finance." + tool, json), context(caller, false));
    }

    public Outcome call(String tool, String arguments, Object... values) {
        return call(OWNER, tool, arguments, values);
    }

    /** Records an entry, and returns it as it was read back. */
    public JsonNode log(String name, String amount, String more) {
        return entryOf(
                call("log_expense", "'name':'%s','amount':'%s'" + (more.isEmpty() ? "" : "," + more), name, amount));
    }

    public JsonNode log(String name, String amount) {
        return log(name, amount, "");
    }

    public JsonNode query(String arguments) {
        Outcome outcome = call("query_expenses", arguments);
        assertThat(outcome.status()).as(outcome.text()).isEqualTo(Status.ANSWERED);
        return outcome.result();
    }

    public String total(String arguments) {
        return query(arguments).get("total").asText();
    }

    public Outcome undo(Outcome done) {
        return call("operations.undo", "'operation':'%s'", done.operation());
    }

    /** Signs as often as it takes. */
    public Outcome approve(Outcome waiting) {
        assertThat(waiting.status()).as(waiting.text()).isEqualTo(Status.NEEDS_APPROVAL);
        Approval approval = gate.approvals().waiting().stream()
                .filter(found -> found.operation().equals(waiting.operation()))
                .findAny()
                .orElseThrow();
        Outcome outcome = gate.approvals()
                .approve(
                        context(OWNER, false),
                        approval.operation(),
                        key.getPublic(),
                        TestKeys.sign(key, approval.digest()));
        return outcome.status() == Status.NEEDS_APPROVAL ? approve(outcome) : outcome;
    }

    public static JsonNode entryOf(Outcome outcome) {
        assertThat(outcome.status()).as(outcome.text()).isEqualTo(Status.RECORDED);
        return outcome.receipts().get(0).entry();
    }

    public static void assertRefused(Outcome outcome, String code) {
        assertThat(outcome.status()).as(outcome.text()).isEqualTo(Status.REFUSED);
        assertThat(outcome.error().code()).as(outcome.text()).isEqualTo(code);
    }

    @Override
    public void close() {
        database.close();
        rates.close();
        urls.drop();
    }
}
