package dev.steward.connectors.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.connectors.feishu.FeishuException.Reason;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One custom app's access to Feishu or Lark. */
public final class Feishu {
    private static final Duration TOKEN_MARGIN = Duration.ofMinutes(5);

    public record App(URI url, String id, String secret) {
        @Override
        public String toString() {
            return id + " at " + url;
        }
    }

    private record Token(String value, Instant renewAt) {}

    private final App app;
    private final Clock clock;
    private final Wire wire;
    private final Object writing = new Object();
    private volatile @Nullable Token token;

    public Feishu(App app, Clock clock) {
        this.app = app;
        this.clock = clock;
        this.wire = new Wire(app);
    }

    /** @return empty if a wiki link leads to something other than a base */
    public Optional<Bitable> open(Link link) {
        if (!link.isWiki()) {
            return Optional.of(base(link.token()));
        }
        JsonNode node = read("wiki:node:read", "/wiki/v2/spaces/get_node?token=" + link.token(), null)
                .path("node");
        return node.path("obj_type").asText().equals("bitable")
                ? Optional.of(base(node.path("obj_token").asText()))
                : Optional.empty();
    }

    public Bitable base(String token) {
        return new Bitable(this, token);
    }

    Instant now() {
        return clock.instant();
    }

    /** Reading twice does no harm, so a hiccup gets one more try. */
    JsonNode read(String scope, String path, @Nullable Object body) {
        String method = body == null ? "GET" : "POST";
        long start = System.nanoTime();
        try {
            return call(scope, method, path, body);
        } catch (FeishuException e) {
            boolean quick = Duration.ofNanos(System.nanoTime() - start).toSeconds() < 2;
            if (quick && (e.reason() == Reason.UNKNOWN || e.reason() == Reason.BUSY)) {
                return call(scope, method, path, body);
            }
            throw e;
        }
    }

    /** Feishu advises one write at a time. One that has queued for long is not sent, since its lease may be over. */
    JsonNode write(String scope, String method, String path, @Nullable Object body) {
        long start = System.nanoTime();
        synchronized (writing) {
            if (Duration.ofNanos(System.nanoTime() - start).toSeconds() >= 10) {
                throw new FeishuException(Reason.BUSY, "earlier writes are slow");
            }
            return call(scope, method, path, body);
        }
    }

    private JsonNode call(String scope, String method, String path, @Nullable Object body) {
        JsonNode reply = wire.send(method, "/open-apis" + path, token(), body);
        if (reasonOf(reply) == Reason.BAD_CREDENTIALS) {
            // It was turned away at the door, so sending it again repeats nothing.
            token = null;
            reply = wire.send(method, "/open-apis" + path, token(), body);
        }
        if (reply.get("code").intValue() != 0) {
            // A token that was issued a moment ago and is refused says nothing about the app's secret.
            Reason reason = reasonOf(reply) == Reason.BAD_CREDENTIALS ? Reason.BUSY : reasonOf(reply);
            throw new FeishuException(reason, reason == Reason.SCOPE_MISSING ? scope : describe(reply));
        }
        return reply.path("data");
    }

    private String token() {
        Token held = token;
        if (held != null && now().isBefore(held.renewAt())) {
            return held.value();
        }
        JsonNode reply;
        try {
            reply = wire.send(
                    "POST",
                    "/open-apis/auth/v3/tenant_access_token/internal",
                    null,
                    Map.of("app_id", app.id(), "app_secret", app.secret()));
        } catch (FeishuException e) {
            throw new FeishuException(Reason.UNREACHABLE, e.detail());
        }
        String value = reply.path("tenant_access_token").asText();
        if (value.isEmpty()) {
            Reason reason = reasonOf(reply);
            throw new FeishuException(
                    reason == Reason.UNKNOWN || reason == Reason.REPEATED ? Reason.UNREACHABLE : reason,
                    "code " + reply.get("code"));
        }
        token = new Token(
                value, now().plusSeconds(reply.path("expire").asLong()).minus(TOKEN_MARGIN));
        return value;
    }

    private static Reason reasonOf(JsonNode reply) {
        return Reason.of(reply.get("code").intValue());
    }

    private static String describe(JsonNode reply) {
        return "code %s, %.120s"
                .formatted(reply.get("code"), reply.path("msg").asText().replaceAll("\\p{Cc}", " "));
    }
}
