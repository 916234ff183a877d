package dev.steward.runtime.conversation;

import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Question;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.policy.tool.Arguments;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A call that waits for answers, or an operation that waits on a doubt.
 *
 * @param key the call's idempotency key, so that however often it is answered, it is written once
 * @param open the first is the one being asked
 * @param followUp the write is done, and the question only refines it
 */
record Draft(
        UUID id,
        String text,
        Locale language,
        String key,
        @Nullable ToolCall call,
        @Nullable UUID operation,
        List<Question> open,
        boolean followUp) {

    Question question() {
        return open.get(0).keptAs(id);
    }

    Draft asking(List<Question> open, ToolCall call) {
        return new Draft(id, text, language, key, call, null, open, followUp);
    }

    /** What is left to ask after {@code outcome}, if anything. */
    Optional<Draft> after(Outcome outcome) {
        Question question = outcome.question();
        if (question == null || question.field().equals(Arguments.KEY)) {
            return Optional.empty();
        }
        return Optional.of(
                question.call() != null
                        ? new Draft(id, text, language, key + "+", question.call(), null, List.of(question), true)
                        : new Draft(id, text, language, key, call, outcome.operation(), List.of(question), followUp));
    }
}
