package dev.steward.ops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.steward.connectors.postgres.EmbeddedPostgres;
import dev.steward.connectors.postgres.Site;
import dev.steward.contract.DeviceKey;
import dev.steward.ops.client.Api;
import dev.steward.ops.client.Doc;
import dev.steward.ops.client.Failure;
import dev.steward.testkit.Concurrently;
import dev.steward.testkit.TestPostgres;
import dev.steward.testkit.feishu.Base;
import dev.steward.testkit.feishu.Column;
import dev.steward.testkit.feishu.FeishuSimulator;
import dev.steward.testkit.feishu.Table;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Life on a server: behind a proxy, on two nodes, and out of disk. */
class OperationIT {
    @TempDir
    Path folder;

    private static Doc write(Api host, String name) {
        return host.post(
                "/v1/tools/finance.log_expense", Doc.of("name", name, "amount", 1), Map.of("Idempotency-Key", name));
    }

    private static void run(String... command) {
        Installation.Result result = Installation.execute(List.of(command), Map.of());
        assertThat(result.status()).as(result.toString()).isZero();
    }

    private static void await(BooleanSupplier done) {
        for (long end = System.nanoTime() + Duration.ofMinutes(5).toNanos();
                !done.getAsBoolean();
                LockSupport.parkNanos(Duration.ofMillis(300).toNanos())) {
            assertThat(System.nanoTime()).isLessThan(end);
        }
    }

    @Test
    void plantedSecretsAndTalkAreInNoLogMetricErrorOrDump() throws IOException {
        TestPostgres.Urls urls = TestPostgres.newDatabase();
        try (var feishu = FeishuSimulator.start(Clock.systemUTC());
                var steward = new Installation(folder)) {
            Base base = feishu.createBase("Ledger", "Asia/Shanghai");
            base.createTable("账本", Column.text("名称"), Column.number("金额"), Column.date("日期"));
            steward.use(feishu);
            steward.settings.putAll(Map.of(
                    "STEWARD_DATABASE_URL",
                    urls.application(),
                    "STEWARD_DATABASE_OWNER_URL",
                    urls.admin(),
                    "STEWARD_MODEL_URL",
                    feishu.url() + "/none",
                    "STEWARD_MODEL_NAME",
                    "m",
                    "STEWARD_MODEL_KEY",
                    "planted-model-key"));
            steward.out("connect", "feishu", base.link(), "--yes");
            String token = steward.out("token", "create", "all", "--scope", "finance.write,metrics.read");
            Api host = Api.bearing(steward.url(), token);
            Stream.of(
                            "remember that planted-memory",
                            "remind me tomorrow to planted-reminder",
                            "was denkst du über planted-talk")
                    .forEach(text -> steward.run("say", "--yes", "--private", text));
            StringBuilder errors = new StringBuilder(
                    steward.run("say", "was denkst du über planted-talk").err());
            errors.append(host.post("/v1/messages", "application/json", "{\"text\": planted-json}".getBytes(UTF_8)));
            errors.append(host.sending("Statement-Password", "planted-password")
                    .post("/v1/imports", "application/zip", "PK\3\4planted-file".getBytes(UTF_8)));
            errors.append(Api.bearing(host.url(), "stw_planted-token").get("/v1/status"));
            feishu.down(true);
            errors.append(write(host, "tea"));
            TestPostgres.execute(urls.admin(), "alter table runtime.message add check (false) not valid");
            errors.append(steward.run("say", "planted-during-a-fault").err())
                    .append(steward.run("doctor").out());

            String metrics = new String(host.download("/metrics").readAllBytes(), UTF_8);
            String log = Files.readString(folder.resolve("logs/steward.log"));
            assertThat(log).contains("POST /v1/messages failed");
            String dump = TestPostgres.dump(urls.admin());
            assertThat(dump).contains("finance.log_expense");
            for (String secret : List.of(
                    "planted",
                    token,
                    FeishuSimulator.APP_SECRET,
                    urls.application().replaceAll(".*password=", ""),
                    Files.readString(folder.resolve("keys/master.key")))) {
                assertThat(List.of(errors.toString(), metrics, log, dump))
                        .allSatisfy(text -> assertThat(text)
                                .doesNotContain(secret, HexFormat.of().formatHex(secret.getBytes(UTF_8))));
            }
        }
    }

    @Test
    void outboundCallsGoThroughTheProxy() throws IOException {
        List<String> asked = new CopyOnWriteArrayList<>();
        var proxy =
                com.sun.net.httpserver.HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        proxy.createContext("/", request -> {
            asked.add(request.getRequestURI().getHost());
            request.sendResponseHeaders(502, -1);
            request.close();
        });
        proxy.start();
        try (var steward = new Installation(folder)) {
            steward.settings.putAll(Map.of(
                    "https_proxy",
                    "127.0.0.1:" + proxy.getAddress().getPort(),
                    "no_proxy",
                    "",
                    "STEWARD_RATES_URL",
                    "http://rates.invalid",
                    "STEWARD_MODEL_URL",
                    "http://model.invalid",
                    "STEWARD_MODEL_NAME",
                    "m",
                    "STEWARD_FEISHU_URL",
                    "http://feishu.invalid",
                    "STEWARD_FEISHU_APP_ID",
                    "a",
                    "STEWARD_FEISHU_APP_SECRET",
                    "b"));
            steward.run("say", "ramen 1200 yen");
            steward.run("say", "was denkst du darüber");
            steward.run("connect", "feishu", "https://example.feishu.cn/base/abcdefghijklmnopqrstuvwxyz0");
            assertThat(asked).contains("rates.invalid", "model.invalid", "feishu.invalid");
        } finally {
            proxy.stop(0);
        }
    }

    @Test
    @Tag("node")
    void behindCaddyADeviceIsPairedAndWrites() throws Exception {
        String site;
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            site = "localhost:" + socket.getLocalPort();
        }
        try (var server = new Installation(folder.resolve("server"));
                var laptop = new Installation(folder.resolve("laptop"))) {
            server.settings.putAll(Map.of("STEWARD_PUBLIC_URL", "https://" + site, "STEWARD_PROXY", "127.0.0.1"));
            URI upstream = server.url();
            assertThat(server.run("pair").err()).contains("does not answer");
            Path caddyfile =
                    Files.writeString(folder.resolve("Caddyfile"), """
                    {
                    admin off
                    default_bind 127.0.0.1
                    local_certs
                    default_sni localhost
                    skip_install_trust
                    auto_https disable_redirects
                    }
                    """ + Files.readString(Path.of("deploy/Caddyfile")));
            var builder = new ProcessBuilder("caddy", "run", "--config", caddyfile.toString())
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("caddy.log").toFile());
            builder.environment()
                    .putAll(Map.of(
                            "STEWARD_SITE",
                            site,
                            "STEWARD_UPSTREAM",
                            upstream.getAuthority(),
                            "XDG_DATA_HOME",
                            folder.toString(),
                            "XDG_CONFIG_HOME",
                            folder.toString()));
            Process caddy = builder.start();
            try {
                await(() -> Files.exists(folder.resolve("caddy/certificates/local/localhost/localhost.crt")));
                assertThat(server.run("pair").err()).contains("is not accepted");
                run(
                        System.getProperty("java.home") + "/bin/keytool",
                        "-importcert",
                        "-noprompt",
                        "-storepass",
                        "changeit",
                        "-keystore",
                        folder + "/trust",
                        "-file",
                        folder + "/caddy/pki/authorities/local/root.crt");
                for (Installation each : List.of(server, laptop)) {
                    each.settings.put(
                            "JAVA_TOOL_OPTIONS",
                            "-Djavax.net.ssl.trustStore=" + folder
                                    + "/trust -Djavax.net.ssl.trustStorePassword=changeit");
                }
                assertThat(server.out("doctor")).contains("The certificate of https://" + site + " ends at");

                laptop.out("login", server.run("pair", "--json").json().text("result/url"));
                assertThat(laptop.out("say", "lunch 45")).startsWith("Recorded lunch");
            } finally {
                caddy.destroy();
                caddy.waitFor();
            }
        }
    }

    @Test
    @Tag("long")
    void twoNodesOnFeishuOutliveKillsAndARestartOfTheirDatabase() throws Exception {
        Site site = Site.at(folder.resolve("postgres"));
        try (var postgres = EmbeddedPostgres.start(site, folder.resolve("postgres.log"));
                var feishu = FeishuSimulator.start(Clock.systemUTC());
                var first = new Installation(folder.resolve("first"));
                var second = new Installation(folder.resolve("second"))) {
            Base base = feishu.createBase("Ledger", "Asia/Shanghai");
            Table table = base.createTable("账本", Column.text("名称"), Column.number("金额"), Column.date("日期"));
            feishu.latency(Duration.ofMillis(20));
            List<Installation> nodes = List.of(first, second);
            for (Installation node : nodes) {
                node.use(feishu);
                node.settings.putAll(Map.of(
                        "STEWARD_DATABASE_URL",
                        postgres.applicationUrl("steward"),
                        "STEWARD_DATABASE_OWNER_URL",
                        postgres.adminUrl("steward"),
                        "STEWARD_PUBLIC_URL",
                        "https://localhost:9"));
                Files.writeString(
                        Files.createDirectories(node.home).resolve("policy.yaml"), "calls_per_minute: 100000\n");
            }
            first.out("connect", "feishu", base.link(), "--yes");
            Files.copy(
                    first.home.resolve("keys/master.key"),
                    Files.createDirectories(second.home.resolve("keys")).resolve("master.key"));
            String token = first.token("load");
            String soon = LocalTime.now(ZoneId.of("Asia/Shanghai"))
                    .plusMinutes(1)
                    .format(DateTimeFormatter.ofPattern("HH:mm"));
            first.out("say", "--yes", "metro 6 every day at " + soon);
            DeviceKey key = DeviceKey.generate();
            String code = first.run("pair", "--json").json().text("result/code");
            Api.Credentials proof = (method, url) -> Map.of(
                    "DPoP",
                    key.proof(method, URI.create("https://localhost:9" + url.getPath()), null, Instant.now()),
                    "X-Forwarded-For",
                    "127.0.0.1");
            new Api(first.url(), proof).post("/v1/devices", Doc.of("code", code, "name", "phone"));

            List<Api> hosts = new CopyOnWriteArrayList<>(
                    nodes.stream().map(node -> Api.bearing(node.url(), token)).toList());
            Set<String> sent = ConcurrentHashMap.newKeySet();
            var chaos = CompletableFuture.runAsync(() -> {
                for (int round = 0; round < 5; round++) {
                    int goal = table.rows().size() + 40;
                    await(() -> table.rows().size() >= goal);
                    if (round == 2) {
                        run("sh", "-c", "kill -QUIT $(head -n 1 \"$0\")", site.folder() + "/data/postmaster.pid");
                    } else {
                        ProcessHandle server = nodes.get(round % 2).server();
                        server.destroyForcibly();
                        await(() -> server.info().command().isEmpty());
                        hosts.set(round % 2, Api.bearing(nodes.get(round % 2).url(), token));
                    }
                }
            });
            Concurrently.run(4, client -> {
                for (int i = 0; !chaos.isDone(); i++) {
                    sent.add(client + " " + i);
                    for (int node : List.of(i % 2, (i + 1) % 2)) {
                        try {
                            write(hosts.get(node), client + " " + i);
                        } catch (Failure down) {
                            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
                        }
                    }
                    LockSupport.parkNanos(Duration.ofMillis(150).toNanos());
                }
                return client;
            });
            chaos.get();

            sent.forEach(name -> await(() -> write(hosts.get(0), name).is("status", "recorded")));
            sent.add("metro");
            await(() -> table.rows().size() >= sent.size());
            assertThat(table.rows()).extracting(row -> row.cells().get("名称")).containsExactlyInAnyOrderElementsOf(sent);
            Map<String, String> once = proof.of("POST", URI.create("/v1/sessions"));
            assertThat(Concurrently.run(
                            10,
                            i -> new Api(hosts.get(i % 2).url(), (method, url) -> once)
                                    .post("/v1/sessions", Doc.of())
                                    .text("status")))
                    .containsOnlyOnce("answered");
            assertThat(second.out("audit", "verify")).contains("intact");
        }
    }

    @Test
    @Tag("long")
    void aFullDiskGivesErrorsAndNoFalseReceiptAndItRecoversWithRoom() throws IOException {
        Path disk = Files.createDirectory(folder.resolve("disk"));
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        assumeTrue(
                Installation.execute(
                                        List.of(
                                                "mount",
                                                "-t",
                                                "tmpfs",
                                                "-o",
                                                "size=300m,mode=755",
                                                "tmpfs",
                                                disk.toString()),
                                        Map.of())
                                .status()
                        == 0,
                "it needs the right to mount");
        try (var steward = new Installation(disk)) {
            Files.writeString(disk.resolve("policy.yaml"), "calls_per_minute: 100000\n");
            Api host = Api.bearing(steward.url(), steward.token("load"));
            Installation.execute(List.of("dd", "if=/dev/zero", "of=" + disk + "/ballast", "bs=4k"), Map.of());
            Map<String, String> outcomes = new LinkedHashMap<>();
            for (int i = 0, failures = 0; failures < 5; i++) {
                outcomes.put("item " + i, write(host, "item " + i).text("status"));
                failures += outcomes.get("item " + i).equals("recorded") ? 0 : 1;
            }

            Files.delete(disk.resolve("ballast"));
            await(() -> write(host, "afterwards").is("status", "recorded"));
            List<String> names = steward.out("export")
                    .lines()
                    .map(row -> row.split(",", -1)[2])
                    .toList();
            outcomes.forEach((name, status) -> assertThat(status)
                    .as(name)
                    .isIn(names.contains(name) ? List.of("recorded", "pending") : List.of("refused", "pending")));
            assertThat(steward.out("audit", "verify")).contains("intact");
        } finally {
            await(() -> Installation.execute(List.of("umount", disk.toString()), Map.of())
                            .status()
                    == 0);
        }
    }
}
