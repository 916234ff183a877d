package dev.steward.testkit.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A provider on loopback that plays a script. Once the script is through, it repeats the last move. */
public final class ModelSimulator implements AutoCloseable {
    public static final String KEY = "sk-simulated-key";
    public static final int TOKENS_A_REPLY = Dialect.TOKENS_A_REPLY;

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Dialect dialect;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Deque<Move> script = new ArrayDeque<>(List.of(Move.says("Hello.")));
    private final List<String> requests = new CopyOnWriteArrayList<>();

    private @Nullable Function<String, Move> improviser;

    public ModelSimulator(Dialect dialect) {
        this.dialect = dialect;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext(dialect.base + dialect.chat, exchange -> serve(exchange, true));
        server.createContext(dialect.base + "/audio/transcriptions", exchange -> serve(exchange, false));
        server.start();
    }

    public String url() {
        return "http://localhost:" + server.getAddress().getPort() + dialect.base;
    }

    /** Replaces the script, and forgets the requests so far. */
    public synchronized void play(Move... moves) {
        script.clear();
        script.addAll(List.of(moves));
        requests.clear();
    }

    /** Their bodies. */
    public List<String> requests() {
        return List.copyOf(requests);
    }

    /** In place of a script: what to reply to a request, given the content of its last message. */
    public synchronized void improvise(Function<String, Move> reply) {
        improviser = reply;
    }

    private synchronized Move next(JsonNode request) {
        if (improviser != null) {
            return improviser.apply(request.path("messages")
                    .path(request.path("messages").size() - 1)
                    .path("content")
                    .asText());
        }
        return script.size() > 1 ? script.removeFirst() : script.getFirst();
    }

    private void serve(HttpExchange exchange, boolean chat) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        requests.add(body);
        Function<String, String> header = exchange.getRequestHeaders()::getFirst;
        String key = dialect == Dialect.ANTHROPIC ? header.apply("x-api-key") : header.apply("Authorization");
        if (dialect != Dialect.OLLAMA && !String.valueOf(key).endsWith(KEY)) {
            send(exchange, 401, "{\"error\":{\"code\":\"1000\",\"message\":\"Incorrect API key: " + key + "\"}}");
            return;
        }
        JsonNode request = JSON.readTree(chat ? body : "{}");
        Optional<String> objection = chat
                ? dialect.objection(request, header)
                : Optional.of("the file needs an extension")
                        .filter(rule -> !body.matches("(?s).*filename=\"[^\"]+\\.(m4a|mp4|mp3|wav|webm|ogg|flac)\".*"));
        if (objection.isPresent()) {
            send(exchange, 400, "{\"error\":{\"message\":\"" + objection.get() + "\"}}");
            return;
        }
        Move move = next(request);
        LockSupport.parkNanos(move.delay().toNanos());
        String scripted = chat ? dialect.reply(move) : JSON.writeValueAsString(Map.of("text", move.text()));
        send(exchange, move.status(), move.rawBody().isEmpty() ? scripted : move.rawBody());
    }

    private static void send(HttpExchange exchange, int status, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
