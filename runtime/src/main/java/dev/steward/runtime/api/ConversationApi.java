package dev.steward.runtime.api;

import static dev.steward.runtime.http.Exchange.RUNTIME;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.connectors.model.Media;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.caller.Context;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.gate.Gate;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.policy.tool.Arguments;
import dev.steward.runtime.conversation.Agent;
import dev.steward.runtime.conversation.Message;
import dev.steward.runtime.http.Exchange;
import dev.steward.runtime.http.Route;
import dev.steward.runtime.model.Advisor;
import java.io.File;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Messages in words, pictures and sound, and direct calls to a tool for a client that already knows which one it wants. */
public record ConversationApi(Agent agent, Advisor advisor, Gate gate, Platform platform) {
    private static final int MAX_MEDIA_BYTES = 10 * 1024 * 1024;
    private static final int MAX_SENT_PAGE = 200;
    private static final Set<String> PICTURES = Set.of("image/jpeg", "image/png", "image/webp");
    private static final Pattern PRIVATE = Pattern.compile("(?iU)^\\s*(private|私密)\\s*[:：]\\s*(?=\\S)");

    record MessageBody(
            @Nullable JsonNode text,
            @Nullable String sentAt,
            boolean preview,
            @Nullable UUID replyTo,
            @JsonProperty("private") boolean secret,
            boolean stream) {}

    public List<Route> routes() {
        return List.of(
                Route.post("/v1/messages", Route.Access.CALLER, this::message),
                Route.post("/v1/pictures", Route.Access.CALLER, this::picture).taking(MAX_MEDIA_BYTES),
                Route.post("/v1/transcriptions", Route.Access.CALLER, this::transcribe)
                        .taking(MAX_MEDIA_BYTES),
                Route.get(
                        "/v1/model-requests",
                        Route.Access.OWNER,
                        exchange -> exchange.answer(
                                Text.verbatim(""),
                                Map.of("requests", advisor.requests().latest(exchange.limit(20, MAX_SENT_PAGE))))),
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
        Matcher prefix = PRIVATE.matcher(body.text().asText());
        Context context = context(exchange, Optional.ofNullable(body.sentAt()), prefix.find() || body.secret());
        var message = new Message(prefix.replaceFirst(""), body.sentAt() != null, body.replyTo(), null);
        exchange.reply(
                body.preview()
                        ? agent.preview(message, context.previewing())
                        : agent.handle(
                                requiredKey(exchange),
                                message,
                                context,
                                body.stream() ? exchange::tell : progress -> {}));
    }

    private void picture(Exchange exchange) {
        Optional<String> sentAt = exchange.query("sent_at");
        var message = new Message("", sentAt.isPresent(), null, media(exchange, PICTURES::contains, "picture"));
        exchange.reply(agent.handle(
                requiredKey(exchange),
                message,
                context(exchange, sentAt, exchange.flag("private")),
                exchange.flag("stream") ? exchange::tell : progress -> {}));
    }

    private void transcribe(Exchange exchange) {
        Media recording = media(
                exchange, type -> type.matches("audio/(mp4|m4a|x-m4a|mpeg|mp3|wav|x-wav|webm|ogg|flac)"), "recording");
        String words = advisor.transcribe(recording, context(exchange, Optional.empty(), exchange.flag("private")));
        exchange.answer(Text.verbatim(words), Map.of());
    }

    private static Media media(Exchange exchange, Predicate<String> known, String noun) {
        String type = exchange.header("Content-Type")
                .orElse("")
                .replaceFirst(";.*", "")
                .strip()
                .toLowerCase(Locale.ROOT);
        byte[] bytes = exchange.bytes();
        if (!known.test(type) || bytes.length == 0) {
            throw RUNTIME.refusal("invalid_request." + noun);
        }
        return new Media(type, bytes);
    }

    private Context context(Exchange exchange, Optional<String> sentAt, boolean secret) {
        Context now = exchange.context(platform);
        Provenance provenance =
                Provenance.DIRECT.atLeast(secret ? Provenance.Privacy.PRIVATE : Provenance.Privacy.SHARED);
        return new Context(
                        now.caller(),
                        sentAt.map(ConversationApi::time).orElse(now.sentAt()),
                        now.language(),
                        true,
                        false)
                .from(provenance);
    }

    private void tool(Exchange exchange) {
        ObjectNode arguments = exchange.body(ObjectNode.class);
        key(exchange).ifPresent(key -> arguments.put(Arguments.KEY, key));
        Context now = exchange.context(platform);
        exchange.reply(gate.call(
                new ToolCall(exchange.path("name"), arguments), exchange.flag("preview") ? now.previewing() : now));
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

    private static String requiredKey(Exchange exchange) {
        return key(exchange).orElseThrow(() -> RUNTIME.refusal("key_required"));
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
