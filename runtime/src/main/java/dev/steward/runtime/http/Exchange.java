package dev.steward.runtime.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Problem;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Status;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Arguments;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One request, read whole, and the ways to answer it. */
public final class Exchange {
    public static final Messages RUNTIME = new Messages("messages.runtime");

    /** Refusals that are about the request itself. Any other is a proper answer, and Shortcuts stop at a 4xx. */
    private static final Map<String, Integer> STATUSES = Map.ofEntries(
            Map.entry("malformed_json", 400),
            Map.entry("invalid_request", 400),
            Map.entry("key_required", 400),
            Map.entry("unauthorized", 401),
            Map.entry("invalid_token", 401),
            Map.entry("invalid_dpop_proof", 401),
            Map.entry("bad_code", 403),
            Map.entry("device_required", 403),
            Map.entry("passkey_required", 403),
            Map.entry("forbidden_host", 403),
            Map.entry("insufficient_scope", 403),
            Map.entry("bad_signature", 403),
            Map.entry("not_found", 404),
            Map.entry("method_not_allowed", 405),
            Map.entry("too_large", 413),
            Map.entry("key_reused", 422),
            Map.entry("rate_limited", 429),
            Map.entry("internal", 500),
            Map.entry("unavailable", 503));

    private final RoutingContext http;
    private final URI site;
    private final Buffer body;
    private final Runnable failures;
    private @Nullable Caller caller;
    private @Nullable Path file;

    Exchange(RoutingContext http, URI site, Buffer body, Runnable failures) {
        this.failures = failures;
        this.site = site;
        this.http = http;
        this.body = body;
    }

    void authenticated(Caller caller) {
        this.caller = caller;
    }

    void spooled(Path file) {
        this.file = file;
    }

    /** The body of a route that spools it. */
    public Path file() {
        return requireNonNull(file);
    }

    public Caller caller() {
        return requireNonNull(caller);
    }

    /** A call made now, in the owner's zone, by someone who cannot be asked anything. */
    public Context context(Platform platform) {
        OffsetDateTime now = OffsetDateTime.ofInstant(
                platform.clock().instant(), platform.region().zone());
        return new Context(caller(), now, language(), false, false);
    }

    public Locale language() {
        return header("Accept-Language").filter(tags -> tags.startsWith("zh")).isPresent()
                ? Locale.CHINESE
                : Locale.ENGLISH;
    }

    /** The address that the caller knows this server by. */
    public URI site() {
        return site;
    }

    /** Without its query. */
    public String url() {
        return site + http.request().path();
    }

    public String method() {
        return http.request().method().name();
    }

    public String rawQuery() {
        return requireNonNullElse(http.request().query(), "");
    }

    public String text() {
        return body.toString(UTF_8);
    }

    public byte[] bytes() {
        return body.getBytes();
    }

    public boolean flag(String name) {
        return query(name).filter("true"::equals).isPresent();
    }

    /** How long a page the query asks for. */
    public int limit(int usual, int most) {
        String limit = query("limit").orElse(String.valueOf(usual));
        if (!limit.matches("\\d{1,5}") || Integer.parseInt(limit) > most) {
            throw RUNTIME.refusal("invalid_request", "limit");
        }
        return Integer.parseInt(limit);
    }

    /** Turns the reply into server-sent events, of which the outcome will be the last. */
    public void tell(String progress) {
        if (!http.response().headWritten()) {
            http.response()
                    .setChunked(true)
                    .putHeader("Content-Type", "text/event-stream")
                    .putHeader("Cache-Control", "no-store");
        }
        http.response().write(event("progress", Map.of("text", progress)));
    }

    private static String event(String name, Object data) {
        return "event: " + name + "\ndata: " + Json.write(data) + "\n\n";
    }

    /** @throws Refusal if the caller's address has failed to sign in too often */
    public void countFailure() {
        failures.run();
    }

    public void redirect(String location) {
        http.response().putHeader("Location", location).putHeader("Cache-Control", "no-store");
        reply(303);
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(http.request().getHeader(name));
    }

    public List<String> headers(String name) {
        return http.request().headers().getAll(name);
    }

    public String path(String name) {
        return Arguments.plain(http.pathParam(name));
    }

    public UUID id() {
        try {
            return UUID.fromString(path("id"));
        } catch (IllegalArgumentException e) {
            throw RUNTIME.refusal("not_found");
        }
    }

    public Optional<String> query(String name) {
        try {
            return Optional.ofNullable(http.request().getParam(name));
        } catch (IllegalArgumentException malformed) {
            throw RUNTIME.refusal("invalid_request", name);
        }
    }

    public <T> T body(Class<T> type) {
        JsonNode json;
        try {
            json = Json.MAPPER.readTree(body.getBytes());
        } catch (IOException e) {
            throw RUNTIME.refusal("malformed_json", Json.MAX_DEPTH);
        }
        if (!json.isObject()) {
            throw RUNTIME.refusal("malformed_json", Json.MAX_DEPTH);
        }
        try {
            return type.isInstance(json) ? type.cast(json) : Json.MAPPER.treeToValue(json, type);
        } catch (JsonProcessingException e) {
            String field = e instanceof JsonMappingException mapping
                            && !mapping.getPath().isEmpty()
                    ? mapping.getPath().get(0).getFieldName()
                    : "";
            throw RUNTIME.refusal("invalid_request", Arguments.plain(String.valueOf(field)));
        }
    }

    public HttpServerResponse response() {
        return http.response();
    }

    public void reply(Outcome outcome) {
        Problem error = outcome.error();
        reply(
                error == null || outcome.status() != Status.REFUSED ? 200 : STATUSES.getOrDefault(error.code(), 200),
                outcome);
    }

    public void answer(Text text, Object result) {
        reply(Outcome.answered(text.in(language()), result));
    }

    public void refuse(Refusal refusal) {
        reply(Outcome.refused(refusal.in(language())));
    }

    public void reply(int status, Object json) {
        if (http.response().headWritten()) {
            http.response().end(event("outcome", json));
        } else {
            reply(status, "application/json", Json.write(json));
        }
    }

    public void reply(int status, String contentType, String content) {
        http.response()
                .setStatusCode(status)
                .putHeader("Content-Type", contentType)
                .putHeader("Cache-Control", "no-store")
                .putHeader("X-Content-Type-Options", "nosniff")
                .end(content);
    }

    public void reply(int status) {
        http.response().setStatusCode(status).end();
    }
}
