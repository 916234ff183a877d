package dev.steward.runtime.mcp;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.gate.Gate;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Refusal;
import dev.steward.runtime.conversation.ToolClient;
import dev.steward.runtime.http.Exchange;
import dev.steward.runtime.http.Route;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpHttp;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.client.McpClient;
import io.modelcontextprotocol.modern.server.transport.McpHeaderDecoder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import reactor.core.publisher.Flux;

/** Tells the two eras apart, since neither half of the SDK falls back to the other. */
public final class McpEndpoint {
    private final Platform platform;
    private final ModernServer modern;
    private final ClassicServer classic;

    public McpEndpoint(Gate gate, Platform platform) {
        this.platform = platform;
        this.modern = new ModernServer(gate, platform.keys());
        this.classic = new ClassicServer(gate);
    }

    public List<Route> routes() {
        Consumer<Exchange> onlyPost = exchange -> {
            exchange.response().putHeader("Allow", "POST");
            exchange.reply(405);
        };
        return List.of(
                Route.post("/mcp", Route.Access.CALLER, this::post),
                Route.get("/mcp", Route.Access.CALLER, onlyPost),
                Route.delete("/mcp", Route.Access.CALLER, onlyPost));
    }

    /** The SDK's client, talking to our server without a socket between them. */
    public ToolClient inProcessClient() {
        return (call, context) -> {
            McpSchema.CallToolResult result = McpClient.sync(
                            request -> Flux.just(modern.handle(request.message(), context)))
                    .jsonMapper(Wire.MAPPER)
                    .clientInfo(McpSchema.Implementation.builder("steward-agent", Wire.VERSION)
                            .build())
                    .build()
                    .tool(call.tool())
                    .arguments(call.arguments().propertyStream().collect(toMap(Map.Entry::getKey, argument ->
                            (Object) argument.getValue())))
                    .call();
            return Json.convert(result.structuredContent(), Outcome.class);
        };
    }

    private void post(Exchange exchange) {
        ObjectNode message;
        try {
            message = exchange.body(ObjectNode.class);
        } catch (Refusal malformed) {
            exchange.reply(
                    400,
                    JsonRpcs.error(null, JsonRpcs.PARSE_ERROR, malformed.text().in(Locale.ENGLISH)));
            return;
        }
        JsonNode id = message.path("id");
        boolean request = message.path("method").isTextual();
        boolean response = !request && (message.has("result") || message.has("error"));
        boolean identified = id.isTextual() || id.isIntegralNumber();
        if (!message.path("jsonrpc").asText().equals("2.0")
                || !(request || response)
                || !(identified || id.isMissingNode())) {
            exchange.reply(400, JsonRpcs.error(null, JsonRpcs.INVALID_REQUEST, "Send one JSON-RPC 2.0 message."));
        } else if (response || !identified) {
            classic.receive(message, exchange.caller());
            exchange.reply(202);
        } else if (isModern(exchange, message)) {
            serveModern(exchange, message);
        } else {
            classic.handle(exchange, message, exchange.context(platform));
        }
    }

    private static boolean isModern(Exchange exchange, ObjectNode message) {
        boolean classicHeader = exchange.header(McpHttp.Headers.MCP_PROTOCOL_VERSION)
                .map(ClassicServer.VERSIONS::contains)
                .orElse(true);
        return !classicHeader
                || metaVersion(message).isTextual()
                || message.get("method").asText().equals("server/discover");
    }

    private void serveModern(Exchange exchange, ObjectNode message) {
        Optional<String> mismatch = mismatchedHeader(exchange, message);
        if (mismatch.isPresent()) {
            exchange.reply(
                    400,
                    JsonRpcs.error(
                            message.get("id"),
                            JsonRpcs.HEADER_MISMATCH,
                            "The header " + mismatch.get() + " is missing, or contradicts the body."));
            return;
        }
        JSONRPCResponse response =
                modern.handle(Wire.MAPPER.convertValue(message, JSONRPCRequest.class), exchange.context(platform));
        int status = response.error() == null
                ? 200
                : switch (response.error().code()) {
                    case JsonRpcs.METHOD_NOT_FOUND -> 404;
                    case JsonRpcs.INTERNAL_ERROR -> 200;
                    default -> 400;
                };
        try {
            exchange.reply(status, "application/json", Wire.MAPPER.writeValueAsString(response));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A proxy may route or authorise by these headers, so they must say what the body does. */
    private static Optional<String> mismatchedHeader(Exchange exchange, ObjectNode message) {
        String method = message.get("method").asText();
        Map<String, JsonNode> expected = new LinkedHashMap<>();
        expected.put(McpHttp.Headers.MCP_METHOD, message.get("method"));
        expected.put(McpHttp.Headers.MCP_PROTOCOL_VERSION, metaVersion(message));
        if (Set.of("tools/call", "prompts/get", "resources/read").contains(method)) {
            expected.put(
                    McpHttp.Headers.MCP_NAME,
                    message.path("params").path(method.equals("resources/read") ? "uri" : "name"));
        }
        return expected.entrySet().stream()
                .filter(header -> header.getValue().isTextual() && !method.equals("initialize"))
                .filter(header -> !decoded(exchange.headers(header.getKey()))
                        .equals(List.of(header.getValue().asText())))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private static List<String> decoded(List<String> values) {
        try {
            return values.stream()
                    .map(value -> McpHeaderDecoder.decodeValue(value.strip()))
                    .toList();
        } catch (IllegalArgumentException malformed) {
            return List.of();
        }
    }

    private static JsonNode metaVersion(ObjectNode message) {
        return message.path("params").path("_meta").path(McpSchema.MetaKeys.PROTOCOL_VERSION);
    }
}
