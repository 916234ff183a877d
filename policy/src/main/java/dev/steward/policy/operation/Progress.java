package dev.steward.policy.operation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.policy.outcome.Problem;
import dev.steward.policy.outcome.Question;
import dev.steward.policy.outcome.Receipt;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of an operation that changes.
 *
 * @param journal what a remote store noted before it sent anything
 * @param report what to tell a caller about the present state
 */
public record Progress(
        @Nullable Hold hold,
        int attempts,
        @Nullable JsonNode journal,
        @Nullable Report report) {
    public static final Progress NONE = new Progress(null, 0, null, null);

    /**
     * Why an operation waits for the owner.
     *
     * @param doubt the store's doubt, if it had one; a yes covers this doubt and no later one
     * @param signatures how many are still needed; with none, a plain answer from a person will do
     */
    public record Hold(
            String rule,
            String reason,
            @Nullable String doubt,
            int signatures,
            @Nullable Instant expiresAt) {
        public String explanation() {
            return doubt == null || doubt.equals(reason) ? reason : reason + " " + doubt;
        }

        public Hold signedOnce() {
            return new Hold(rule, reason, doubt, signatures - 1, expiresAt);
        }
    }

    public record Report(
            String text,
            List<Receipt> receipts,
            @Nullable Question followUp,
            @Nullable Problem problem) {
        public static Report of(Problem problem, List<Receipt> receipts) {
            return new Report(problem.message(), receipts, null, problem);
        }
    }

    public static Progress held(Hold hold) {
        return new Progress(hold, 0, null, null);
    }

    public Progress attempted() {
        return new Progress(null, attempts + 1, journal, report);
    }

    public Progress noting(JsonNode journal) {
        return new Progress(hold, attempts, journal, report);
    }

    public Progress reporting(Report report) {
        return new Progress(null, attempts, journal, report);
    }

    public List<Receipt> receipts() {
        return report == null ? List.of() : report.receipts();
    }
}
