package dev.steward.policy.outcome;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.policy.json.Json;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** @param replay true when the call found an earlier operation instead of starting one */
public record Outcome(
        Status status,
        String text,
        @Nullable UUID operation,
        @Nullable List<Receipt> receipts,
        @Nullable JsonNode result,
        @Nullable JsonNode entries,
        @Nullable Question question,
        @Nullable Problem error,
        @Nullable Boolean replay) {

    public Outcome {
        if (status == Status.RECORDED && (receipts == null || receipts.isEmpty())) {
            throw new IllegalArgumentException("No receipt, no \"done\"");
        }
    }

    public static Outcome answered(String text, Object result) {
        return new Outcome(Status.ANSWERED, text, null, null, Json.tree(result), null, null, null, null);
    }

    public static Outcome preview(String text, Object entries) {
        return new Outcome(Status.PREVIEW, text, null, null, null, Json.tree(entries), null, null, null);
    }

    public static Outcome asking(Question question) {
        return new Outcome(Status.QUESTION, question.text(), null, null, null, null, question, null, null);
    }

    public static Outcome refused(Problem error) {
        return new Outcome(Status.REFUSED, error.message(), null, null, null, null, null, error, null);
    }

    /** For a failure so early or so deep that not even the operation is known. */
    public static Outcome unsure(Problem error) {
        return new Outcome(Status.PENDING, error.message(), null, null, null, null, null, error, null);
    }

    public static Outcome of(UUID operation, Status status, String text) {
        return new Outcome(status, text, operation, null, null, null, null, null, null);
    }

    public Outcome withReceipts(Status status, List<Receipt> receipts) {
        return new Outcome(status, text, operation, receipts, result, entries, question, error, replay);
    }

    public Outcome withQuestion(@Nullable Question question) {
        return new Outcome(status, text, operation, receipts, result, entries, question, error, replay);
    }

    public Outcome withError(@Nullable Problem error) {
        return new Outcome(status, text, operation, receipts, result, entries, question, error, replay);
    }

    public Outcome asReplay() {
        return new Outcome(status, text, operation, receipts, result, entries, question, error, true);
    }
}
