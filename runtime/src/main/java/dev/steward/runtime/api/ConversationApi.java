package dev.steward.runtime.api;

import static dev.steward.runtime.http.Exchange.RUNTIME;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.caller.Context;
import dev.steward.policy.gate.Gate;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.policy.tool.Arguments;
import dev.steward.runtime.conversation.Agent;
import dev.steward.runtime.http.Exchange;
import dev.steward.runtime.http.Route;
import java.io.File;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Messages, and direct calls to a tool for a client that already knows which one it wants. */
public record ConversationApi(Agent agent, Gate gate, Platform platform) {
    record MessageBody(
            @Nullable JsonNode text,
            @Nullable String sentAt,
            boolean preview,
            @Nullable UUID replyTo) {}

    public List<Route> routes() {
        return List.of(
                Route.post("/v1/messages", Route.Access.CALLER, this::message),
                Route.post("/v1/tools/:name", Route.Access.CALLER, this::tool),
                Route.get("/v1/files/:id", Route.Access.OWNER, this::file));
    }

    private void message(Exchange exchange) {
        MessageBody body = exchange.body(MessageBody.class);
        if (body.text() == null
                || !body.text().isTextual()
                || body.text().asText().isBlank()) {
            throw RUNTIME.refusal("invalid_request.text");
        }
        String text = body.text().asText();
        Optional<OffsetDateTime> sentAt = Optional.ofNullable(body.sentAt()).map(ConversationApi::time);
        Context now = exchange.context(platform);
        var context = new Context(now.caller(), sentAt.orElse(now.sentAt()), now.language(), true, body.preview());
        var message = new Agent.Message(text, sentAt.isPresent(), body.replyTo());
        exchange.reply(
                body.preview()
                        ? agent.preview(message, context)
                        : agent.handle(
                                key(exchange).orElseThrow(() -> RUNTIME.refusal("key_required")), message, context));
    }

    private void tool(Exchange exchange) {
        ObjectNode arguments = exchange.body(ObjectNode.class);
        key(exchange).ifPresent(key -> arguments.put(Arguments.KEY, key));
        Context now = exchange.context(platform);
        boolean preview = exchange.query("preview").filter("true"::equals).isPresent();
        var context = new Context(now.caller(), now.sentAt(), now.language(), false, preview);
        exchange.reply(gate.call(new ToolCall(exchange.path("name"), arguments), context));
    }

    private void file(Exchange exchange) {
        File file = platform.spool().resolve(exchange.id().toString()).toFile();
        if (!file.exists()) {
            throw RUNTIME.refusal("not_found");
        }
        exchange.response()
                .putHeader("Content-Type", "application/octet-stream")
                .sendFile(file.getPath())
                .onComplete(sent -> file.delete());
    }

    /** The IETF draft quotes the header's value, and most clients do not. */
    private static Optional<String> key(Exchange exchange) {
        Optional<String> key = exchange.header("Idempotency-Key")
                .map(value -> value.strip().replaceFirst("^\"(.*)\"$", "$1"))
                .filter(value -> !value.isEmpty());
        if (key.filter(value -> value.length() > Arguments.MAX_KEY_LENGTH).isPresent()) {
            throw new Refusal("invalid_request", Messages.GATE.text("invalid_argument.key", Arguments.MAX_KEY_LENGTH));
        }
        return key;
    }

    private static OffsetDateTime time(String text) {
        try {
            OffsetDateTime time = OffsetDateTime.parse(text);
            if (time.getYear() >= 2000 && time.getYear() < 3000) {
                return time;
            }
        } catch (DateTimeParseException e) {
            throw RUNTIME.refusal("invalid_request.sent_at");
        }
        throw RUNTIME.refusal("invalid_request.sent_at");
    }
}
