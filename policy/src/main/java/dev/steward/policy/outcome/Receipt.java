package dev.steward.policy.outcome;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A record as it was read back, after the write, from the system that owns it.
 *
 * @param entry for a removal, the record that was found to be gone
 * @param before for an update, the state that it replaced
 */
public record Receipt(
        UUID operation,
        String ledger,
        String recordId,
        Instant verifiedAt,
        Change change,
        JsonNode entry,
        @Nullable JsonNode before,
        @Nullable String url) {
    public enum Change {
        CREATED,
        UPDATED,
        REMOVED
    }
}
