package dev.steward.runtime.mcp;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.gate.Gate;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Question;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.policy.tool.Tool;
import dev.steward.runtime.http.Exchange;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.vertx.core.http.HttpServerResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The 2025 revisions. The SDK's stateless server does the handshake and the lists. Calls are made here, because it
 * cannot ask a question, and its session-based twin would tie a host to one node.
 */
final class ClassicServer implements McpStatelessServerTransport {
    static final List<String> VERSIONS = List.of("2025-03-26", "2025-06-18", "2025-11-25");

    private static final String SESSION = "Mcp-Session-Id";

    /** A session id holds no state but this: that its host can show a form. */
    private static final String ASKING_SESSION = "forms-";

    /** Under the 60 seconds that hosts wait for a call. */
    private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(50);

    private final Gate gate;
    private final Map<String, CompletableFuture<JsonNode>> awaited = new ConcurrentHashMap<>();
    private @Nullable McpStatelessServerHandler handler;

    ClassicServer(Gate gate) {
        this.gate = gate;
        McpServer.sync(this)
                .serverInfo(Wire.NAME, Wire.VERSION)
                .instructions(Wire.INSTRUCTIONS)
                .capabilities(McpSchema.ServerCapabilities.builder()
                        .tools(false)
                        .resources(false, false)
                        .prompts(false)
                        .logging()
                        .build())
                .jsonMapper(Wire.MAPPER)
                .jsonSchemaValidator(Unchecked.SCHEMAS)
                .immediateExecution(true)
                .tools(gate.tools().stream().map(ClassicServer::listing).toList())
                .addToolFilter((transport, listed) -> gate.toolsFor(Wire.context(transport)).stream()
                        .anyMatch(tool -> tool.wireName().equals(listed.name())))
                .build();
    }

    private static SyncToolSpecification listing(Tool<?> tool) {
        return new SyncToolSpecification(
                Wire.MAPPER.convertValue(Wire.definition(tool), McpSchema.Tool.class), (transport, call) -> {
                    throw new IllegalStateException("Calls do not go through the SDK's handler");
                });
    }

    void handle(Exchange exchange, ObjectNode message, Context context) {
        JsonNode id = message.get("id");
        JsonNode params = message.path("params");
        switch (message.path("method").asText()) {
            case "tools/call" -> call(exchange, id, params, context);
            // Steward sends no log messages, so every level is already met.
            case "logging/setLevel" -> exchange.reply(200, JsonRpcs.result(id, Json.object()));
            default -> {
                JsonNode elicitation = params.at("/capabilities/elicitation");
                if (elicitation.isObject() && (elicitation.isEmpty() || elicitation.has("form"))) {
                    exchange.response().putHeader(SESSION, ASKING_SESSION + UUID.randomUUID());
                }
                exchange.reply(200, delegate(message, context));
            }
        }
    }

    private JsonNode delegate(ObjectNode message, Context context) {
        var request = Wire.MAPPER.convertValue(message, McpSchema.JSONRPCRequest.class);
        McpSchema.JSONRPCResponse response = Mono.defer(
                        () -> requireNonNull(handler).handleRequest(Wire.carrying(context), request))
                .onErrorResume(e -> Mono.empty())
                .block();
        // The SDK words its errors from exceptions, which are not for callers.
        if (response == null || response.error() != null) {
            boolean unknown = response != null && response.error().code() == JsonRpcs.METHOD_NOT_FOUND;
            return unknown
                    ? JsonRpcs.error(message.get("id"), JsonRpcs.METHOD_NOT_FOUND, "Method not found")
                    : JsonRpcs.error(message.get("id"), JsonRpcs.INVALID_PARAMS, "Invalid params");
        }
        return Wire.MAPPER.convertValue(response, JsonNode.class);
    }

    private void call(Exchange exchange, JsonNode id, JsonNode params, Context context) {
        JsonNode arguments = params.path("arguments");
        if (!params.path("name").isTextual()
                || !(arguments.isObject() || arguments.isMissingNode() || arguments.isNull())) {
            exchange.reply(
                    200,
                    JsonRpcs.error(
                            id, JsonRpcs.INVALID_PARAMS, "Give the tool's `name`, and `arguments` as an object."));
            return;
        }
        boolean elicits = exchange.header(SESSION)
                .filter(session -> session.startsWith(ASKING_SESSION))
                .isPresent();
        var call = new ToolCall(
                params.get("name").asText(), arguments instanceof ObjectNode object ? object : Json.object());
        Outcome outcome = gate.call(call, elicits ? context.asking() : context);
        Optional<Question> doubt = Wire.doubt(outcome);
        if (doubt.isPresent()) {
            ask(exchange, id, doubt.get(), requireNonNull(outcome.operation()), context);
        } else {
            exchange.reply(
                    200,
                    Wire.isUnknownTool(outcome)
                            ? JsonRpcs.error(id, JsonRpcs.INVALID_PARAMS, outcome.text())
                            : JsonRpcs.result(id, Wire.result(outcome)));
        }
    }

    /** The reply becomes a stream: the question, and once that is answered or given up on, the result. */
    @SuppressWarnings("FutureReturnValueIgnored") // The stream is ended whatever happens.
    private void ask(Exchange exchange, JsonNode id, Question doubt, UUID operation, Context context) {
        String questionId = UUID.randomUUID().toString();
        var answer = new CompletableFuture<JsonNode>();
        awaited.put(context.caller().id() + questionId, answer);
        HttpServerResponse stream = exchange.response()
                .setChunked(true)
                .putHeader("Content-Type", "text/event-stream")
                .putHeader("Cache-Control", "no-cache");
        stream.write(event(JsonRpcs.request(questionId, "elicitation/create", Wire.elicitation(doubt))));
        answer.completeOnTimeout(Json.object(), ANSWER_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                .thenApplyAsync(
                        elicited -> JsonRpcs.result(id, Wire.result(Wire.settle(gate, context, operation, elicited))))
                .exceptionally(e -> JsonRpcs.error(
                        id, JsonRpcs.INTERNAL_ERROR, "Follow operation " + operation + " with operations_get."))
                .thenAccept(last -> {
                    awaited.remove(context.caller().id() + questionId);
                    stream.end(event(last));
                });
    }

    /** A host's reply to a question of ours. */
    void receive(ObjectNode response, Caller caller) {
        Optional.ofNullable(awaited.get(caller.id() + response.path("id").asText()))
                .ifPresent(answer -> answer.complete(response.path("result")));
    }

    private static String event(JsonNode message) {
        return "event: message\ndata: " + message + "\n\n";
    }

    @Override
    public void setMcpHandler(McpStatelessServerHandler handler) {
        this.handler = handler;
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.empty();
    }

    @Override
    public List<String> protocolVersions() {
        return VERSIONS;
    }
}
