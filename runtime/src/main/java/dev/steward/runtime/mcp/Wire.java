package dev.steward.runtime.mcp;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.policy.caller.Context;
import dev.steward.policy.gate.Approvals;
import dev.steward.policy.gate.Gate;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Question;
import dev.steward.policy.outcome.Status;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.policy.tool.Tool;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What both eras say alike: a tool's listing, a call's result, and the question about a doubt. */
final class Wire {
    static final String NAME = "steward";
    static final String VERSION = requireNonNullElse(Wire.class.getPackage().getImplementationVersion(), "0.1.0");
    static final String INSTRUCTIONS = """
            Steward keeps its owner's ledger. Tell the user that something is done only when `status` is "recorded". \
            Pass a "question" on to the user, then call again with the answer. You cannot approve: for \
            "needs_approval", the owner decides on their own device. After "pending", do not send the entry again. \
            Repeat an `idempotency_key` only to retry the same call.""";

    static final McpJsonMapper MAPPER =
            new JacksonMcpJsonMapper(new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS));

    static final String ANSWER = "answer";

    private static final String CONTEXT = "steward.context";

    /** Keeps a number a number, so that 1e999999999 is refused and not written out. */
    private static final ObjectMapper ARGUMENTS = new ObjectMapper();

    private Wire() {}

    /** The caller travels beside the request, where nothing on the wire can reach it. */
    static McpTransportContext carrying(Context context) {
        return McpTransportContext.create(Map.of(CONTEXT, context));
    }

    static Context context(McpTransportContext transport) {
        return (Context) transport.get(CONTEXT);
    }

    static ObjectNode definition(Tool<?> tool) {
        ObjectNode definition = Json.object()
                .put("name", tool.wireName())
                .put("title", tool.name())
                .put("description", tool.description());
        definition.set("inputSchema", tool.inputSchema());
        definition.putObject("outputSchema").put("type", "object");
        ObjectNode hints = definition.putObject("annotations");
        if (!tool.isWriting()) {
            hints.put("readOnlyHint", true);
        } else if (tool.is(Tool.Trait.ONLY_ADDS)) {
            hints.put("destructiveHint", false);
        }
        hints.put("openWorldHint", false);
        return definition;
    }

    static ToolCall call(String name, @Nullable Object arguments) {
        return new ToolCall(name, arguments == null ? Json.object() : ARGUMENTS.valueToTree(arguments));
    }

    /** Some hosts show their model only the text, and others only the structure, so each holds everything. */
    static ObjectNode result(Outcome outcome) {
        JsonNode structured = Json.tree(outcome);
        ObjectNode result = Json.object();
        result.putArray("content").addObject().put("type", "text").put("text", structured.toString());
        result.set("structuredContent", structured);
        return result.put("isError", outcome.status() == Status.REFUSED);
    }

    static boolean isUnknownTool(Outcome outcome) {
        return outcome.error() != null && outcome.error().code().equals("unknown_tool");
    }

    /** The doubt that holds an operation back, if that is what {@code outcome} reports. */
    static Optional<Question> doubt(Outcome outcome) {
        return Optional.ofNullable(outcome.question())
                .filter(question -> outcome.status() == Status.QUESTION && outcome.operation() != null);
    }

    static ObjectNode elicitation(Question doubt) {
        ObjectNode request = Json.object().put("message", doubt.text());
        ObjectNode schema = request.putObject("requestedSchema").put("type", "object");
        ObjectNode answer = schema.putObject("properties")
                .putObject(ANSWER)
                .put("type", "string")
                .put("title", "Record it?");
        doubt.options().forEach(option -> answer.withArrayProperty("enum").add(option.value()));
        schema.putArray("required").add(ANSWER);
        return request;
    }

    /** Some hosts decline every form unseen, so only an accepted one counts. Otherwise the owner's device decides. */
    static Outcome settle(Gate gate, Context context, UUID operation, JsonNode elicited) {
        var unasked = new Context(context.caller(), context.sentAt(), context.language(), false, false);
        return Arrays.stream(Approvals.Answer.values())
                .filter(answer -> elicited.path("action").asText().equals("accept")
                        && Json.name(answer)
                                .equals(elicited.path("content").path(ANSWER).asText()))
                .findAny()
                .map(answer -> gate.approvals().answer(unasked, operation, answer))
                .orElseGet(() -> gate.call(
                        new ToolCall("operations.get", Json.object().put("operation", operation.toString())), unasked));
    }
}
