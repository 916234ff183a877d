package dev.steward.policy.outcome;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.policy.json.Json;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * @param replay true when the call found an earlier operation instead of starting one
 * @param prose what a model said, which stands for nothing
 */
public record Outcome(
        Status status,
        String text,
        @Nullable UUID operation,
        @Nullable List<Receipt> receipts,
        @Nullable JsonNode result,
        @Nullable JsonNode entries,
        @Nullable Question question,
        @Nullable Problem error,
        @Nullable Boolean replay,
        @Nullable String prose,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<Mark> marks) {

    public enum Mark {
        /** It holds text that was not typed through Steward. */
        UNTRUSTED,
        /** It must not reach a remote model or an outside host. */
        LOCAL_ONLY
    }

    public Outcome {
        if (status == Status.RECORDED && (receipts == null || receipts.isEmpty())) {
            throw new IllegalArgumentException("No receipt, no \"done\"");
        }
    }

    private static Outcome of(Status status, String text, @Nullable Object result, @Nullable Object entries) {
        return new Outcome(
                status,
                text,
                null,
                null,
                result == null ? null : Json.tree(result),
                entries == null ? null : Json.tree(entries),
                null,
                null,
                null,
                null,
                List.of());
    }

    public static Outcome answered(String text, Object result) {
        return of(Status.ANSWERED, text, result, null);
    }

    public static Outcome preview(String text, Object entries) {
        return of(Status.PREVIEW, text, null, entries);
    }

    public static Outcome asking(Question question) {
        return of(Status.QUESTION, question.text(), null, null).withQuestion(question);
    }

    public static Outcome refused(Problem error) {
        return of(Status.REFUSED, error.message(), null, null).withError(error);
    }

    /** For a failure so early or so deep that not even the operation is known. */
    public static Outcome unsure(Problem error) {
        return of(Status.PENDING, error.message(), null, null).withError(error);
    }

    public static Outcome of(UUID operation, Status status, String text) {
        return new Outcome(status, text, operation, null, null, null, null, null, null, null, List.of());
    }

    public Outcome withReceipts(Status status, List<Receipt> receipts) {
        return new Outcome(status, text, operation, receipts, result, entries, question, error, replay, prose, marks);
    }

    public Outcome withQuestion(@Nullable Question question) {
        return new Outcome(status, text, operation, receipts, result, entries, question, error, replay, prose, marks);
    }

    public Outcome withError(@Nullable Problem error) {
        return new Outcome(status, text, operation, receipts, result, entries, question, error, replay, prose, marks);
    }

    public Outcome withProse(@Nullable String prose) {
        return new Outcome(status, text, operation, receipts, result, entries, question, error, replay, prose, marks);
    }

    /** This outcome, which goes on to tell of {@code other} and to hold its receipts. */
    public Outcome and(Outcome other) {
        List<Receipt> both = Stream.of(receipts, other.receipts)
                .filter(Objects::nonNull)
                .flatMap(List::stream)
                .toList();
        return new Outcome(
                status,
                text + "\n" + other.text,
                operation,
                both,
                result,
                entries,
                question,
                error,
                replay,
                prose,
                marks);
    }

    public Outcome asReplay() {
        return new Outcome(status, text, operation, receipts, result, entries, question, error, true, prose, marks);
    }

    public Outcome marked(Mark mark, boolean applies) {
        List<Mark> all = Stream.concat(marks.stream(), Stream.of(mark).filter(added -> applies))
                .distinct()
                .toList();
        return new Outcome(status, text, operation, receipts, result, entries, question, error, replay, prose, all);
    }

    /** A question, a refusal or a wait may quote any record, so only an answer or a receipt can be free of the mark. */
    public boolean isUntrusted() {
        return marks.contains(Mark.UNTRUSTED) || (status != Status.ANSWERED && status != Status.RECORDED);
    }
}
