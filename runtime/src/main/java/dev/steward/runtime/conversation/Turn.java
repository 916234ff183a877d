package dev.steward.runtime.conversation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Receipt;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One message, what it was read as, and what came of it, once that is known. */
record Turn(
        UUID id,
        String fingerprint,
        Caller caller,
        OffsetDateTime sentAt,
        String text,
        Step step,
        @Nullable Outcome outcome) {

    Turn taking(Step step) {
        return new Turn(id, fingerprint, caller, sentAt, text, step, outcome);
    }

    Turn ending(Outcome outcome) {
        return new Turn(id, fingerprint, caller, sentAt, text, step, outcome);
    }

    JsonNode result() {
        return Optional.ofNullable(outcome).map(Outcome::result).orElse(MissingNode.getInstance());
    }

    List<Receipt> receipts() {
        return Optional.ofNullable(outcome).map(Outcome::receipts).orElse(List.of());
    }

    Context context() {
        return new Context(caller, sentAt, step.draft().language(), true, false)
                .from(step.draft().provenance());
    }
}
