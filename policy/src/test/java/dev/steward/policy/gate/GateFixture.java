package dev.steward.policy.gate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.caller.Origin;
import dev.steward.policy.database.Database;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.policy.rules.Policy;
import dev.steward.testkit.TestClock;
import dev.steward.testkit.TestKeys;
import dev.steward.testkit.TestPostgres;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A gate over a real database, with a {@link Jar} behind it. */
abstract class GateFixture {
    static final Caller OWNER = Caller.device("1", "phone");
    static final Caller HOST = new Caller("token:1", "host", Origin.TOKEN, Set.of("jar.write"));
    static final Caller OTHER_HOST = new Caller("token:2", "other", Origin.TOKEN, Set.of("jar.write"));
    static final Caller READER = new Caller("token:3", "reader", Origin.TOKEN, Set.of("jar.read"));

    final TestClock clock = new TestClock("2027-01-02T12:00:00+08:00");
    final Set<Caller> revoked = new HashSet<>();
    final KeyPair deviceKey = TestKeys.newPair();
    final TestPostgres.Urls urls = TestPostgres.newDatabase();
    final Database database = new Database(urls.application(), urls.admin());
    final Jar jar = new Jar(database);

    @TempDir
    Path home;

    Books books;
    Gate gate;

    @BeforeEach
    void open() {
        asAdmin("create table coin (id uuid primary key, label text); grant all on coin to public");
        restart();
    }

    @AfterEach
    void close() {
        database.close();
    }

    void restart() {
        books = Books.open(database, home, clock);
        var rules = new Gate.Rules(
                home.resolve("policy.yaml"),
                () -> Policy.defaults(new BigDecimal(2000)),
                () -> ZoneId.of("Asia/Shanghai"),
                (sql, caller) -> !revoked.contains(caller));
        gate = new Gate(books, rules, jar.tools(), List.of(jar.near, jar.far));
    }

    void asAdmin(String statement) {
        TestPostgres.execute(urls.admin(), statement);
    }

    Context context(Caller caller, boolean canAsk) {
        return new Context(caller, clock.instant().atOffset(ZoneOffset.UTC), Locale.ENGLISH, canAsk, false);
    }

    /** Arguments are JSON with single quotes. */
    Outcome call(Caller caller, String tool, String arguments) {
        return gate.call(toolCall(tool, arguments), context(caller, false));
    }

    static ToolCall toolCall(String tool, String arguments) {
        return new ToolCall(tool, Json.read("{" + arguments.replace('\'', '"') + "}", ObjectNode.class));
    }

    Outcome put(Caller caller, String label, int amount) {
        return call(caller, "jar.put", "'label':'%s','amount':%d".formatted(label, amount));
    }

    Outcome get(Caller caller, Outcome earlier) {
        return call(caller, "operations.get", "'operation':'" + earlier.operation() + "'");
    }

    Outcome undo(Caller caller, Outcome earlier) {
        return call(caller, "operations.undo", "'operation':'" + earlier.operation() + "'");
    }

    byte[] signature(Outcome waiting) {
        Approval approval = gate.approvals().waiting().stream()
                .filter(candidate -> candidate.operation().equals(waiting.operation()))
                .findAny()
                .orElseThrow();
        return TestKeys.sign(deviceKey, approval.digest());
    }

    Outcome approve(Outcome waiting, byte[] signature) {
        return gate.approvals().approve(context(OWNER, false), waiting.operation(), deviceKey.getPublic(), signature);
    }

    Outcome approve(Outcome waiting) {
        return approve(waiting, signature(waiting));
    }

    void writePolicy(String yaml) throws IOException {
        Files.writeString(home.resolve("policy.yaml"), yaml);
    }

    static void assertRefused(Outcome outcome, String code) {
        assertThat(outcome.status()).as(outcome.text()).isEqualTo(Status.REFUSED);
        assertThat(outcome.error().code()).isEqualTo(code);
    }
}
