package dev.steward.policy.audit;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One link of the chain. It holds ids and keyed digests, never the owner's text.
 *
 * @param mac covers every other field and the previous entry's {@code mac}
 */
public record AuditEntry(long seq, Instant at, Event event, String mac) {
    /**
     * @param result an operation's new state, or how a call that started none ended
     * @param rule the rule or error code behind the result
     * @param digest the keyed digest of the call's arguments
     */
    public record Event(
            String caller,
            String tool,
            String result,
            @Nullable String rule,
            @Nullable UUID operation,
            @Nullable String digest) {}
}
