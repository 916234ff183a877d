package dev.steward.policy.tool;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Receipt;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One go at carrying out an operation. */
public interface Attempt {
    UUID operation();

    Locale language();

    Instant now();

    /** What earlier attempts noted. */
    <J extends Record> Optional<J> journal(Class<J> type);

    /** Replaces the journal durably, and renews the lease. Throws if another attempt has taken over. */
    void note(Record journal);

    default Receipt receipt(
            String ledger, String recordId, @Nullable Object before, @Nullable Object after, @Nullable String url) {
        if (before == null || after == null) {
            var change = after == null ? Receipt.Change.REMOVED : Receipt.Change.CREATED;
            JsonNode entry = Json.tree(requireNonNull(after == null ? before : after));
            return new Receipt(operation(), ledger, recordId, now(), change, entry, null, url);
        }
        return new Receipt(
                operation(), ledger, recordId, now(), Receipt.Change.UPDATED, Json.tree(after), Json.tree(before), url);
    }
}
