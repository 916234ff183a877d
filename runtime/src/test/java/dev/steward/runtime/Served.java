package dev.steward.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.contract.DeviceKey;
import dev.steward.kit.domain.Domain;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.database.Database;
import dev.steward.policy.json.Json;
import dev.steward.runtime.home.Home;
import dev.steward.runtime.http.Address;
import dev.steward.testkit.RatesSimulator;
import dev.steward.testkit.TestClock;
import dev.steward.testkit.TestPostgres;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.eclipse.jgit.util.FS;

/** The whole application on a real port and database, with a clock that the test moves. */
public final class Served implements AutoCloseable {
    static {
        // JGit probes a file system once. In a vault, its probe would outlive the test and the folder's removal.
        FS.FileStoreAttributes.get(Path.of(System.getProperty("java.io.tmpdir")));
    }

    private static final Supplier<TestPostgres.Urls> MIGRATED = TestPostgres.copiesOf(urls -> {
        try (var database = new Database(urls.application(), urls.admin())) {
            List.of("policy", "kit", "runtime", "finance").forEach(database.migrations()::migrate);
        }
    });
    private static final Vertx VERTX = Vertx.vertx();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public final TestClock clock = new TestClock("2027-01-06T12:30:00+08:00");
    public final RatesSimulator rates = new RatesSimulator();
    public final Map<String, String> documents = new HashMap<>();
    private final TestPostgres.Urls urls = MIGRATED.get();
    public final Home home;

    public final Steward steward;
    public final URI url;
    private final io.vertx.core.http.HttpServer server;
    private final Supplier<Steward> nodes;

    public record Reply(int status, JsonNode json, java.net.http.HttpHeaders headers) {
        public String at(String pointer) {
            return json.at(pointer).asText();
        }
    }

    public Served(Path folder, String... settings) {
        this(folder, Steward.installedDomains(), settings);
    }

    public Served(Path folder, List<Domain.Provider> domains, String... settings) {
        Map<String, String> values = new HashMap<>(
                Map.of("port", "0", "currency", "CNY", "zone", "Asia/Shanghai", "rates_url", rates.url()));
        for (int i = 0; i < settings.length; i += 2) {
            values.put(settings[i], settings[i + 1]);
        }

        Address address = Address.claim(new Settings(values));

        home = Home.open(folder.resolve("home"));
        var world = new Steward.World(
                clock,
                document ->
                        Optional.ofNullable(documents.get(document.toString())).map(json -> json.getBytes(UTF_8)),
                domains);
        nodes = () ->
                new Steward(home, new Settings(values), address, new Database(urls.application(), urls.admin()), world);
        steward = nodes.get();
        Router router = Router.router(VERTX);
        steward.mount(router);
        server = VERTX.createHttpServer()
                .requestHandler(router)
                .listen(address.port(), "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join();
        url = address.local();
    }

    public void asAdmin(String statement) {
        TestPostgres.execute(urls.admin(), statement);
    }

    /** On the same database and clock, with no port. */
    public Steward anotherNode() {
        return nodes.get();
    }

    public List<String> column(String query) {
        return steward.books().database().list(query, row -> row.getString(1));
    }

    public void pass(Duration time) {
        clock.advance(time);
        runJobs();
    }

    public void runJobs() {
        runJobs(List.of(steward));
    }

    /** Returns once nothing is due or running. */
    public void runJobs(List<Steward> nodes) {
        long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
        do {
            nodes.forEach(node -> node.jobs().look());
            LockSupport.parkNanos(Duration.ofMillis(3).toNanos());
            assertThat(System.nanoTime()).as("the jobs have ended").isLessThan(deadline);
        } while (!column("select task_instance from runtime.job where picked or execution_time <= '" + clock.instant()
                        + "'")
                .isEmpty());
    }

    /** Newest first. */
    public List<JsonNode> delivered() {
        return get(owner(), "/v1/timeline?limit=500")
                .json()
                .at("/result/items")
                .valueStream()
                .filter(item -> item.has("delivered"))
                .toList();
    }

    public String owner() {
        return steward.localSession();
    }

    public String token(String name, String... scopes) {
        return post(owner(), "/v1/tokens", Map.of("name", name, "scopes", scopes))
                .at("/result/token");
    }

    /** The owner's message. */
    public Reply say(String text) {
        return say(owner(), Map.of("text", text));
    }

    /** The owner's messages, a second apart, and the text of the last reply. */
    public String talk(String... messages) {
        String reply = "";
        for (String message : messages) {
            clock.advance(Duration.ofSeconds(1));
            reply = say(message).at("/text");
        }
        return reply;
    }

    public Reply say(String token, Map<String, ?> message) {
        return post(
                token,
                "/v1/messages",
                message,
                "Idempotency-Key",
                UUID.randomUUID().toString());
    }

    /** As the local command. */
    public Reply approve(JsonNode approval, String... headers) throws IOException {
        DeviceKey key = Json.read(Files.readString(home.keys().resolve("device.json")), DeviceKey.class);
        String path = "/v1/approvals/" + approval.get("operation").asText() + "/approve";
        return post(
                owner(),
                path,
                Map.of("signature", key.sign(approval.get("digest").asText())),
                headers);
    }

    public Reply get(String token, String path) {
        return send(token, "GET", path, "");
    }

    public Reply post(String token, String path, Object body, String... headers) {
        return send(token, "POST", path, Json.write(body), headers);
    }

    public Reply send(String token, String method, String path, String body, String... headers) {
        var request = HttpRequest.newBuilder(URI.create(url + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        for (int i = 0; i < headers.length; i += 2) {
            request.header(headers[i], headers[i + 1]);
        }
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        boolean json = response.headers().firstValue("Content-Type").orElse("").contains("json");
        if (json) {
            Contract.check(method, path, Json.read(response.body(), JsonNode.class));
        }
        return new Reply(
                response.statusCode(),
                json ? Json.read(response.body(), JsonNode.class) : Json.tree(response.body()),
                response.headers());
    }

    /** Every entry of spending, newest first, as "name amount". */
    public List<String> entries() {
        return post(owner(), "/v1/tools/finance.query_expenses", Map.of())
                .json()
                .at("/result/entries")
                .valueStream()
                .map(entry ->
                        entry.get("name").asText() + " " + entry.get("amount").asText())
                .toList();
    }

    @Override
    public void close() {
        server.close().toCompletionStage().toCompletableFuture().join();
        steward.close();
        rates.close();
        urls.drop();
    }
}
