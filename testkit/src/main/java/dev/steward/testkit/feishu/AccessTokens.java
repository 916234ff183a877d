package dev.steward.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Issues tenant access tokens and checks them. */
final class AccessTokens {
    private static final Duration LIFETIME = Duration.ofHours(2);
    private static final Duration RENEWAL_WINDOW = Duration.ofMinutes(30);
    private static final String BEARER = "Bearer ";

    private final Tenant tenant;
    private final Map<String, Instant> expiries = new HashMap<>();
    private String newest = "";

    AccessTokens(Tenant tenant) {
        this.tenant = tenant;
    }

    Reply issue(JsonNode credentials) {
        String id = credentials.path("app_id").asText("");
        String secret = credentials.path("app_secret").asText("");
        ApiError.BAD_PARAMETER.unless(!id.isEmpty() && !secret.isEmpty(), "app_id and app_secret are required");
        ApiError.APP_UNUSABLE.unless(id.equals(FeishuSimulator.APP_ID), "no such app");
        ApiError.WRONG_SECRET.unless(secret.equals(FeishuSimulator.APP_SECRET), "app_secret does not match");
        if (remaining(newest).compareTo(RENEWAL_WINDOW) < 0) {
            newest = tenant.newId("t-", 40);
            expiries.put(newest, tenant.now().plus(LIFETIME));
        }
        long seconds = remaining(newest).toSeconds();
        return Reply.json(200, Map.of("code", 0, "msg", "ok", "tenant_access_token", newest, "expire", seconds));
    }

    void check(@Nullable String authorization) {
        if (authorization == null) {
            throw ApiError.ACCESS_TOKEN_MISSING.because("no Authorization header");
        }
        ApiError.ACCESS_TOKEN_MALFORMED.unless(authorization.startsWith(BEARER + "t-"), "expected Bearer t-...");
        if (remaining(authorization.substring(BEARER.length())).compareTo(Duration.ZERO) <= 0) {
            throw new Refusal(tenant.modes().expiredTokenStatus.reply());
        }
    }

    void expireAll() {
        expiries.clear();
    }

    private Duration remaining(String token) {
        Instant now = tenant.now();
        return Duration.between(now, expiries.getOrDefault(token, now));
    }
}
