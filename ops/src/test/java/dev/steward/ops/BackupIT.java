package dev.steward.ops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.ops.client.Api;
import dev.steward.ops.client.Doc;
import dev.steward.testkit.Concurrently;
import dev.steward.testkit.feishu.Base;
import dev.steward.testkit.feishu.Column;
import dev.steward.testkit.feishu.FeishuSimulator;
import dev.steward.testkit.feishu.Table;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackupIT {
    @TempDir
    Path folder;

    private String file(String name) {
        return folder.resolve(name).toString();
    }

    private static Doc write(Api host, String name) {
        return host.post(
                "/v1/tools/finance.log_expense", Doc.of("name", name, "amount", 1), Map.of("Idempotency-Key", name));
    }

    private static String freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return String.valueOf(socket.getLocalPort());
        }
    }

    @Test
    void aBackupUnderLoadRestoresToTheSameBooksAndItsDevicesStillWork() throws Exception {
        String port = freePort();
        try (var laptop = new Installation(folder.resolve("laptop"));
                var restored = new Installation(folder.resolve("restored"))) {
            String token;
            Map<String, Doc> receipts = new ConcurrentHashMap<>();
            Set<String> before;
            List<Doc> audit;
            String memory;
            try (var steward = new Installation(folder.resolve("old"))) {
                steward.settings.putAll(Map.of("STEWARD_PORT", port, "STEWARD_ASK_SCOPE", "false"));
                assertThat(steward.run("backup").err()).contains("steward keys recovery");
                Files.writeString(steward.home.resolve("policy.yaml"), "calls_per_minute: 100000\n");
                steward.out("keys", "recovery", "--out", file("key"));
                steward.out("say", "remember that I like \"tea\", 乌龙🍵");
                memory = steward.out("memory", "export");
                token = steward.token("host");
                Api host = Api.bearing(steward.url(), token);
                host.post("/v1/tools/finance.log_expense", Doc.of("name", "car", "amount", 90000));
                laptop.out("login", steward.run("pair", "--json").json().text("result/url"), "--name", "laptop");
                IntStream.range(0, 20).forEach(i -> receipts.put("early " + i, write(host, "early " + i)));
                before = Set.copyOf(receipts.keySet());

                var backup = CompletableFuture.supplyAsync(() -> steward.out("backup", "--out", file("backup")));
                Concurrently.run(3, client -> {
                    for (int i = 0; !backup.isDone(); i++) {
                        receipts.put(client + " " + i, write(host, client + " " + i));
                    }
                    return client;
                });
                backup.get();
                audit = steward.run("audit", "--json", "--limit", "10000")
                        .json()
                        .list("result/entries");
                laptop.out("keys", "rotate");
                assertThat(steward.run("restore", file("backup"), "--key", file("key"))
                                .err())
                        .contains("never goes over data");
            }

            restored.settings.put("STEWARD_PORT", port);
            assertThat(restored.out("restore", file("backup"), "--key", file("key"), "--drill"))
                    .contains("The drill passed");
            assertThat(restored.home).doesNotExist();
            assertThat(restored.out("restore", file("backup"), "--key", file("key")))
                    .contains("device  laptop", "token   host", "approval: 1");

            Api host = Api.bearing(restored.url(), token);
            List<String> names = restored.out("export")
                    .lines()
                    .skip(1)
                    .map(row -> row.split(",", -1)[2])
                    .toList();
            assertThat(names).containsAll(before).isSubsetOf(receipts.keySet()).doesNotHaveDuplicates();
            for (String name : before) {
                assertThat(write(host, name).at("receipts").toString())
                        .isEqualTo(receipts.get(name).at("receipts").toString());
            }
            List<String> kept =
                    restored.run("audit", "--json", "--limit", "10000").json().list("result/entries").stream()
                            .map(Doc::toString)
                            .toList();
            List<String> original = audit.stream().map(Doc::toString).toList();
            assertThat(kept.stream()
                            .takeWhile(original::contains)
                            .filter(entry -> entry.contains("applying") && entry.contains("log_expense")))
                    .hasSameSizeAs(names);
            assertThat(restored.out("audit", "verify")).contains("intact");
            assertThat(restored.out("memory", "export")).isEqualTo(memory);
            assertThat(restored.home.resolve("config.yaml")).content().contains("ask_scope");

            assertThat(laptop.run("say", "tea 5").err()).contains("paused");
            assertThat(laptop.run("status", "--json").json().list("result/inbox/approvals"))
                    .isEmpty();
            laptop.out("resume");
            assertThat(laptop.out("say", "tea 5")).startsWith("Recorded tea");
        }
    }

    @Test
    void aRetryAfterARestoreTakesUpItsRowAndARevokedTokenCanBeLeftBehind() throws IOException {
        try (var feishu = FeishuSimulator.start(Clock.systemUTC());
                var restored = new Installation(folder.resolve("restored"))) {
            Base base = feishu.createBase("Ledger", "Asia/Shanghai");
            Table table = base.createTable("账本", Column.text("名称"), Column.number("金额"), Column.date("日期"));
            String kept;
            String leaked;
            Doc first;
            try (var steward = new Installation(folder.resolve("old"))) {
                steward.use(feishu);
                steward.out("connect", "feishu", base.link(), "--yes");
                kept = steward.token("kept");
                leaked = steward.token("leaked");
                steward.out("keys", "recovery", "--out", file("key"));
                steward.out("backup", "--out", file("backup"));
                first = write(Api.bearing(steward.url(), kept), "after the backup");
                steward.out("token", "revoke", "leaked");
            }

            assertThat(restored.out("restore", file("backup"), "--key", file("key"), "--revoke", "leaked"))
                    .contains("Revoked leaked");
            restored.out("resume");
            Doc again = write(Api.bearing(restored.url(), kept), "after the backup");

            assertThat(again.text("receipts/0/record_id"))
                    .as(again.toString())
                    .isEqualTo(first.text("receipts/0/record_id"))
                    .isNotEmpty();
            assertThat(table.rows()).hasSize(1);
            assertThat(write(Api.bearing(restored.url(), leaked), "x").text("error/code"))
                    .isEqualTo("unauthorized");
        }
    }

    /** Each released format has a backup in {@code src/test/formats}, made by {@code make} there, which must never change. */
    @ParameterizedTest
    @ValueSource(strings = "1")
    void whatAReleaseStoredOpensWhole(String format) throws IOException {
        try (var steward = new Installation(folder)) {
            steward.out("restore", "src/test/formats/" + format + ".zip.age", "--key", "src/test/formats/test.key");
            assertThat(steward.out("export") + "\n")
                    .isEqualToNormalizingNewlines(Files.readString(Path.of("src/test/formats/" + format + ".csv")));
            assertThat(steward.out("memory")).contains("tea");
            assertThat(steward.out("say", "budgets")).contains("Dining budget", "Goal bike", "record rent");
            assertThat(steward.out("inbox")).contains("dinner");
            assertThat(steward.out("say", "show my journal January 2027")).contains("a good day");
            assertThat(steward.out("say", "weight January 2027")).contains("72 kg");
        }
    }

    @Test
    void aDamagedBackupOrAWrongKeyIsRefusedAndLeavesNothing() throws Exception {
        byte[] backup = Files.readAllBytes(Path.of("src/test/formats/1.zip.age"));
        byte[] flipped = backup.clone();
        flipped[backup.length / 2] ^= 1;
        Files.writeString(
                folder.resolve("other"),
                new com.exceptionfactory.jagged.x25519.X25519KeyPairGenerator()
                        .generateKeyPair()
                        .getPrivate()
                        .toString());
        try (var steward = new Installation(folder.resolve("home"))) {
            for (byte[] damaged : List.of(
                    flipped,
                    Arrays.copyOf(backup, backup.length - 1),
                    Arrays.copyOf(backup, 100),
                    new byte[0],
                    "a,b\n".getBytes(UTF_8))) {
                Files.write(folder.resolve("damaged"), damaged);
                assertThat(steward.run("restore", file("damaged"), "--key", "src/test/formats/test.key")
                                .err())
                        .contains("Nothing was restored", "is damaged");
            }
            Installation.Result wrong = steward.run("restore", "src/test/formats/1.zip.age", "--key", file("other"));
            assertThat(wrong.status()).isOne();
            assertThat(wrong.err()).contains("is not the key of this backup");
            assertThat(steward.home).doesNotExist();
        }
    }

    @Test
    @Tag("node")
    void theStockAgeOpensIt() throws IOException {
        Installation.Result age = Installation.execute(
                List.of(
                        "age",
                        "-d",
                        "-i",
                        "src/test/formats/test.key",
                        "-o",
                        file("zip"),
                        "src/test/formats/1.zip.age"),
                Map.of());
        assertThat(age.status()).as(age.err()).isZero();
        try (var zip = new java.util.zip.ZipFile(file("zip"))) {
            assertThat(new String(
                            zip.getInputStream(zip.getEntry("tables/finance.entry.csv"))
                                    .readAllBytes(),
                            UTF_8))
                    .contains("lunch");
        }
    }
}
