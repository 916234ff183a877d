package dev.steward.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.steward.ops.client.Api;
import dev.steward.ops.client.Doc;
import dev.steward.testkit.Concurrently;
import dev.steward.testkit.TestPostgres;
import dev.steward.testkit.feishu.Base;
import dev.steward.testkit.feishu.Column;
import dev.steward.testkit.feishu.FeishuSimulator;
import dev.steward.testkit.feishu.Table;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandIT {
    @TempDir
    Path folder;

    @Test
    void aFirstDayOfUse() throws IOException {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        try (var steward = new Installation(folder.resolve("my home 账本"))) {
            assertThat(steward.run("status").status()).isEqualTo(3);
            assertThat(steward.out("say", "lunch 45")).startsWith("Recorded lunch, ¥45.00, Dining");
            assertThat(steward.run("say", "--json", "打车", "32块5").json().text("receipts/0/entry/amount"))
                    .isEqualTo("32.50");

            String token = steward.token("claude");
            Api host = Api.bearing(steward.url(), token);
            Doc sofa = host.post("/v1/tools/finance.log_expense", Doc.of("name", "sofa", "amount", 3000));
            Doc car = host.post("/v1/tools/finance.log_expense", Doc.of("name", "car", "amount", 90000));
            assertThat(steward.out("approvals"))
                    .contains("asked by claude", "sofa, ¥3,000.00", "above the limit of 2000");
            assertThat(steward.out("approve", sofa.text("operation").substring(0, 8)))
                    .startsWith("Recorded sofa");
            assertThat(steward.out("deny", car.text("operation"))).startsWith("Denied");

            assertThat(steward.out("token", "list")).contains("claude").doesNotContain(token);
            steward.out("token", "revoke", "claude");
            assertThat(host.post("/v1/messages", Doc.of("text", "tea 5")).text("error/code"))
                    .isEqualTo("unauthorized");

            assertThat(steward.run("serve").err()).contains("Another server is already running");
            assertThat(Api.bearing(host.url(), "").get("/q/health/ready").text("status"))
                    .isEqualTo("UP");
            assertThat(steward.out("stop")).isEqualTo("Stopped.");

            assertThat(steward.out("export").lines()).hasSize(4);
            assertThat(steward.out("audit")).contains("finance.log_expense", "denied");
            assertThat(steward.out("audit", "verify")).contains("intact");
            assertThat(Files.getPosixFilePermissions(folder)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        }
    }

    @Test
    void aFeishuBaseIsConnectedWhileTheServerRunsAndStaysSoAfterARestart() throws IOException {
        try (var feishu = FeishuSimulator.start(Clock.systemUTC());
                var steward = new Installation(folder)) {
            Base base = feishu.createBase("Ledger", "Asia/Shanghai");
            Table table = base.createTable("账本", Column.text("名称"), Column.number("金额"), Column.date("日期"));
            steward.out("say", "lunch 45");
            assertThat(steward.run("connect", "feishu", base.link()).err()).contains("create a custom app");

            Map<String, String> app = Map.of(
                    "STEWARD_FEISHU_URL", feishu.url().toString(),
                    "STEWARD_FEISHU_APP_ID", FeishuSimulator.APP_ID,
                    "STEWARD_FEISHU_APP_SECRET", FeishuSimulator.APP_SECRET);
            steward.settings.putAll(app);
            assertThat(steward.out("connect", "feishu", base.link(), "--move", "--yes"))
                    .contains("Connected");
            steward.settings.keySet().removeAll(app.keySet());
            steward.out("stop");

            assertThat(steward.out("say", "taxi 20")).contains("Recorded taxi", "/record/");
            assertThat(steward.out("doctor")).contains("It is removed").doesNotContain("FAIL");
            assertThat(table.rows()).extracting(row -> row.cells().get("名称")).containsExactly("lunch", "taxi");
            assertThat(Files.readString(folder.resolve("logs/steward.log"))).doesNotContain(FeishuSimulator.APP_SECRET);
        }
    }

    /** The few wrong writes are cases whose label the reader's rules dispute, or that it cannot tell from an entry. */
    @ParameterizedTest
    @CsvSource({"everyday, 2, 0.98, 0.012, 0.0015", "varied, 4, 0.922, 0.045, 0.006"})
    void theMessagesReadNoWorseThanTheyDid(
            String cases, int oneIn, double right, double needless, double wrong, @TempDir Path sample)
            throws IOException {
        List<String> all = Files.readAllLines(Path.of("cases", cases + ".jsonl"));
        Path file = Files.write(
                sample.resolve("cases.jsonl"),
                IntStream.range(0, all.size())
                        .filter(i -> i % oneIn == 0)
                        .mapToObj(all::get)
                        .toList());
        try (var steward = new Installation(folder)) {
            Doc score = steward.run("eval", "--json", file.toString()).json().at("result");
            ToDoubleFunction<String> share =
                    name -> Double.parseDouble(score.text(name)) / Double.parseDouble(score.text("cases"));

            assertThat(share.applyAsDouble("exactly_right")).isGreaterThan(right);
            assertThat(share.applyAsDouble("needless_question")).isLessThan(needless);
            assertThat(share.applyAsDouble("wrong_write")).isLessThan(wrong);
        }
    }

    @Test
    void anotherComputerIsPairedAndFromThenOnDecides() throws IOException {
        try (var server = new Installation(folder.resolve("server"));
                var laptop = new Installation(folder.resolve("laptop"))) {
            Doc invitation = server.run("pair", "--json").json().at("result");
            assertThat(laptop.out("login", invitation.text("url"), "--name", "laptop"))
                    .contains("laptop");
            assertThat(laptop.out("say", "lunch 45")).startsWith("Recorded lunch");

            String[] create = {"token", "create", "agent", "--scope", "finance.write"};
            assertThat(server.run(create).status()).isOne();
            String id = laptop.run("approvals", "--json").json().text("result/approvals/0/operation");
            assertThat(server.run("approve", id).err()).contains("A device has been paired");
            laptop.out("approve", id);
            assertThat(server.out(create)).startsWith("stw_");

            assertThat(server.out("devices", "revoke", "laptop", "--recovery-code=" + invitation.text("recovery_code")))
                    .contains("Record lunch");
            assertThat(laptop.run("say", "tea 5").err()).contains("revoked");
            assertThat(laptop.run("serve").err()).contains("logged in to another server");
            assertThat(laptop.home.resolve("postgres")).doesNotExist();
            assertThat(laptop.out("logout")).startsWith("Logged out");

            assertThat(server.run("pair").status()).isOne();
            server.out("stop");
            Files.createFile(server.home.resolve("keys/unpair"));
            assertThat(server.out("pair")).contains("Recovery code:");
        }
    }

    @Test
    void aStartThatCannotWorkSaysWhyInALine() throws IOException {
        try (var steward = new Installation(folder);
                var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Map.of(
                            "STEWARD_PORT", List.of(String.valueOf(taken.getLocalPort()), "is in use"),
                            "STEWARD_DATABASE_URL",
                                    List.of(
                                            "postgresql://nobody:hunter2@localhost:9/none",
                                            "Check STEWARD_DATABASE_URL"),
                            "STEWARD_ZONE", List.of("Mars/Olympus", "a zone like Asia/Shanghai"))
                    .forEach((name, valueAndAdvice) -> {
                        Map<String, String> settings = new HashMap<>(steward.settings);
                        settings.put(name, valueAndAdvice.get(0));
                        Installation.Result result = Installation.execute(steward.command("say", "lunch 45"), settings);

                        assertThat(result.status()).isOne();
                        assertThat(result.err()).contains(valueAndAdvice.get(1)).doesNotContain("\tat ", "hunter2");
                    });
        }
    }

    @Test
    void twoNodesOnAnOutsideDatabaseWriteOnce() throws IOException {
        try (var first = new Installation(folder.resolve("first"));
                var second = new Installation(folder.resolve("second"))) {
            TestPostgres.Urls urls = TestPostgres.newDatabase();
            for (Installation node : List.of(first, second)) {
                node.settings.putAll(
                        Map.of("STEWARD_DATABASE_URL", urls.application(), "STEWARD_DATABASE_OWNER_URL", urls.admin()));
            }
            String token = first.token("host");
            Files.copy(
                    first.home.resolve("keys/master.key"),
                    Files.createDirectories(second.home.resolve("keys")).resolve("master.key"));
            List<Api> nodes = List.of(Api.bearing(first.url(), token), Api.bearing(second.url(), token));

            List<String> ids = Concurrently.run(
                    50,
                    i -> nodes.get(i % 2)
                            .post(
                                    "/v1/tools/finance.log_expense",
                                    Doc.of("name", "lunch", "amount", 45),
                                    Map.of("Idempotency-Key", "k"))
                            .text("receipts/0/record_id"));

            assertThat(Set.copyOf(ids)).singleElement().asString().isNotEmpty();
            assertThat(second.out("export").lines()).hasSize(2);
            assertThat(second.out("audit", "verify")).contains("intact");
            assertThat(first.home.resolve("postgres")).doesNotExist();
        }
    }

    @Test
    void itWorksForAUserOtherThanRoot() throws IOException {
        assumeTrue(System.getProperty("user.name").equals("root"), "the other tests already run as such a user");
        Files.setAttribute(folder, "unix:uid", 65534);
        try (var steward = new Installation(folder.resolve("home"))) {
            steward.prefix.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));

            assertThat(steward.out("say", "lunch 45")).startsWith("Recorded lunch");
            assertThat(Files.isSymbolicLink(steward.home.resolve("postgres"))).isFalse();
        }
    }
}
