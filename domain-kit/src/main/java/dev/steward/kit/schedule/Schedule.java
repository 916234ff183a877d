package dev.steward.kit.schedule;

import dev.steward.policy.outcome.ToolCall;
import java.time.Instant;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A standing order, exactly as the owner signed it.
 *
 * @param name what a later order for the same thing replaces it by; for a reminder or a question, its words
 * @param what its task, in plain words
 * @param call for an entry, the whole call but its {@code date}; for a question, the tool that must answer it
 * @param localOnly it was said in private, and is shown to no host or remote model
 * @param scope the only right that it runs with
 */
public record Schedule(
        UUID id,
        Kind kind,
        String name,
        String what,
        @Nullable ToolCall call,
        @Nullable String scope,
        Cadence cadence,
        boolean localOnly,
        Locale language,
        Instant since) {
    public enum Kind {
        REMINDER,
        QUESTION,
        ENTRY
    }
}
