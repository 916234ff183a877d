package dev.steward.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.testkit.feishu.Modes.RejectedToken;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Remembers each table's {@code client_token}s and decides what a repeated one does. */
final class ClientTokens {
    private static final Pattern UUID_V4 =
            Pattern.compile("(?i)[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}");

    /** A refused write created no ids. */
    private record Use(Instant at, JsonNode body, List<String> ids) {}

    private final Tenant tenant;
    private final Map<String, Use> uses = new HashMap<>();

    ClientTokens(Tenant tenant) {
        this.tenant = tenant;
    }

    /** Runs {@code create} unless the token suppresses it, and returns the ids that the reply should name. */
    List<String> deduplicate(Call call, Predicate<String> exists, Supplier<List<String>> create) {
        String token = call.query("client_token");
        if (token.isEmpty()) {
            return create.get();
        }
        ApiError.BAD_CLIENT_TOKEN.unless(UUID_V4.matcher(token).matches(), "expected a version 4 UUID");
        String key = call.table().id() + token;
        JsonNode body = call.body();
        Use earlier = uses.get(key);
        if (earlier != null && suppresses(earlier, body, exists)) {
            return earlier.ids;
        }
        try {
            List<String> ids = create.get();
            uses.put(key, new Use(tenant.now(), body, ids));
            return ids;
        } catch (Refusal refusal) {
            if (tenant.modes().rejectedToken == RejectedToken.SPENT) {
                uses.put(key, new Use(tenant.now(), body, List.of()));
            }
            throw refusal;
        }
    }

    private boolean suppresses(Use earlier, JsonNode body, Predicate<String> exists) {
        Modes modes = tenant.modes();
        if (!modes.tokenMemory.remembers(Duration.between(earlier.at, tenant.now()))) {
            return false;
        }
        if (earlier.ids.isEmpty()) {
            throw new Refusal(ApiError.TOKEN_CONFLICT.reply());
        }
        if (!earlier.body.equals(body)) {
            return switch (modes.changedReplay) {
                case TOKEN_CONFLICT -> throw new Refusal(ApiError.TOKEN_CONFLICT.reply());
                case ECHOED_NOT_STORED -> true;
            };
        }
        if (earlier.ids.stream().noneMatch(exists)) {
            return switch (modes.replayAfterDeletion) {
                case REPEATED_SUBMISSION -> throw new Refusal(ApiError.REPEATED_SUBMISSION.reply());
                case DEAD_ID -> true;
                case RECREATED -> false;
            };
        }
        return switch (modes.replay) {
            case ORIGINAL_RECORD -> true;
            case REPEATED_SUBMISSION -> throw new Refusal(ApiError.REPEATED_SUBMISSION.reply());
            case TOKEN_CONFLICT -> throw new Refusal(ApiError.TOKEN_CONFLICT.reply());
            case SECOND_ROW -> false;
        };
    }
}
