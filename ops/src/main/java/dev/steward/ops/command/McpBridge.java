package dev.steward.ops.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import dev.steward.ops.client.Api;
import dev.steward.ops.client.Doc;
import dev.steward.ops.client.Failure;
import dev.steward.ops.client.Login;
import dev.steward.ops.client.Secrets;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Passes each line to {@code /mcp} and each reply back. It calls with a token of its own, never as the owner. */
@Command(description = "Serve MCP on standard input and output, for a host that only starts local commands.")
public final class McpBridge extends Subcommand {
    private static final String SESSION = "Mcp-Session-Id";
    private static final String VERSION = "MCP-Protocol-Version";
    private static final int PARSE_ERROR = -32700;
    private static final int INTERNAL_ERROR = -32603;

    @Option(names = "--name", description = "Its token's name. Default: mcp.")
    String name = "mcp";

    @Option(
            names = "--scope",
            split = ",",
            paramLabel = "SCOPE",
            description = "Its token's scopes. Default finance.read,finance.write.")
    List<String> scopes = List.of("finance.read", "finance.write");

    private final PrintStream out = new PrintStream(System.out, true, UTF_8);
    private final Map<String, String> negotiated = new ConcurrentHashMap<>();
    private @Nullable String token;

    @Override
    public Integer call() throws IOException, InterruptedException {
        // A call that asks a question stays open while the answer is passed on.
        ExecutorService calls = Executors.newCachedThreadPool();
        var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line; (line = input.readLine()) != null; ) {
            try {
                Doc message = Doc.parse(line);
                if (message.is("method", "tools/call")) {
                    calls.execute(() -> pass(message));
                } else if (!line.isBlank()) {
                    pass(message);
                }
            } catch (JsonParseException e) {
                fail(Doc.parse("null"), PARSE_ERROR, "Send one JSON-RPC message on each line.");
            }
        }
        calls.shutdown();
        return calls.awaitTermination(1, TimeUnit.MINUTES) ? 0 : 1;
    }

    private void pass(Doc message) {
        try {
            HttpURLConnection http = host().open("POST", "/mcp");
            headers(message).forEach(http::setRequestProperty);
            http.setDoOutput(true);
            byte[] body = message.toString().getBytes(UTF_8);
            // Unless it is streamed, Java sends a POST again when a connection breaks.
            http.setFixedLengthStreamingMode(body.length);
            http.getOutputStream().write(body);
            if (http.getResponseCode() == HttpURLConnection.HTTP_UNAUTHORIZED) {
                throw new Failure("The token \"%s\" was revoked. To get a new one, delete %s."
                        .formatted(name, server.home().resolve("keys").resolve(file())));
            }
            Optional.ofNullable(http.getHeaderField(SESSION)).ifPresent(session -> negotiated.put(SESSION, session));
            try (InputStream reply = requireNonNullElse(
                    http.getResponseCode() < 400 ? http.getInputStream() : http.getErrorStream(),
                    InputStream.nullInputStream())) {
                new BufferedReader(new InputStreamReader(reply, UTF_8))
                        .lines()
                        .map(line -> line.replaceFirst("^data: ", ""))
                        .filter(line -> line.startsWith("{"))
                        .forEach(line -> relay(Doc.parse(line)));
            }
        } catch (IOException | UncheckedIOException | Failure e) {
            if (message.has("id") && message.has("method")) {
                fail(
                        message.at("id"),
                        INTERNAL_ERROR,
                        e instanceof Failure
                                ? e.getMessage()
                                : "No answer from Steward. If this was a write, look before you repeat it.");
            }
        }
    }

    private void relay(Doc reply) {
        if (!reply.has("jsonrpc")) {
            throw new Failure(reply.text("text"));
        }
        if (reply.has("result/protocolVersion")) {
            negotiated.put(VERSION, reply.text("result/protocolVersion"));
        }
        out.println(reply);
    }

    private Map<String, String> headers(Doc message) {
        Map<String, String> headers = new HashMap<>(negotiated);
        headers.put("Content-Type", "application/json");
        if (message.at("params/_meta").json() instanceof JsonObject meta
                && meta.has("io.modelcontextprotocol/protocolVersion")) {
            headers.put(VERSION, new Doc(meta.get("io.modelcontextprotocol/protocolVersion")).text());
            headers.put("Mcp-Method", message.text("method"));
            headers.put("Mcp-Name", message.text(message.has("params/uri") ? "params/uri" : "params/name"));
        }
        headers.values().removeIf(value -> !value.matches("[ -~]+"));
        return headers;
    }

    /** The server may have been restarted on another port, or stopped, since the last call. */
    private synchronized Api host() {
        Api owner = login.map(Login::connect).orElseGet(server::connect);
        if (token == null) {
            token = Secrets.read(server.home(), file())
                    .orElseGet(() -> create(owner))
                    .text("token");
        }
        return Api.bearing(owner.url(), token);
    }

    private Doc create(Api owner) {
        Doc outcome = owner.post("/v1/tokens", Doc.of("name", name, "scopes", scopes));
        if (!outcome.has("result/token")) {
            throw new Failure(outcome.text("text"));
        }
        Secrets.write(server.home(), file(), outcome.at("result"));
        return outcome.at("result");
    }

    /** Other scopes are another token, so a narrower bridge never finds a wider one's. */
    private String file() {
        return "mcp-" + UUID.nameUUIDFromBytes((name + new TreeSet<>(scopes)).getBytes(UTF_8)) + ".json";
    }

    private void fail(Doc id, int code, @Nullable String text) {
        out.println(Doc.of("jsonrpc", "2.0", "id", id, "error", Doc.of("code", code, "message", text)));
    }
}
