package dev.steward.runtime.conversation;

import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.outcome.Outcome;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A finished turn, as the timeline shows it and a model may be told of it.
 *
 * @param at when it arrived
 * @param answers its text may then be an option's label, which is not the owner's words
 * @param tool the one that it called, or was about to
 */
public record Said(
        UUID id,
        Instant at,
        OffsetDateTime sentAt,
        Caller caller,
        String text,
        boolean answers,
        @Nullable String tool,
        Outcome outcome,
        Provenance provenance) {

    public boolean isUntrusted() {
        return provenance.untrusted() || outcome.isUntrusted();
    }

    public boolean isLocalOnly() {
        return provenance.privacy() != Provenance.Privacy.SHARED
                || outcome.marks().contains(Outcome.Mark.LOCAL_ONLY);
    }
}
