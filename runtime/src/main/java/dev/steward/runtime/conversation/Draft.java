package dev.steward.runtime.conversation;

import dev.steward.policy.caller.Context;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.outcome.Ask;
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
 * @param provenance no answer clears a mark, or makes a model's call the owner's
 */
record Draft(
        UUID id,
        String text,
        Locale language,
        String key,
        @Nullable ToolCall call,
        @Nullable UUID operation,
        List<Question> open,
        boolean followUp,
        Provenance provenance) {

    static Draft of(UUID id, String text, Context context) {
        return new Draft(
                id, text, context.language(), "message " + id, null, null, List.of(), false, context.provenance());
    }

    Question question() {
        return open.get(0).keptAs(id);
    }

    Draft asking(List<Question> open, ToolCall call) {
        return new Draft(id, text, language, key, call, null, open, followUp, provenance);
    }

    Draft calling(ToolCall call, List<Ask> open) {
        return asking(open.stream().map(ask -> ask.in(language)).toList(), call);
    }

    Draft from(Provenance provenance) {
        return new Draft(id, text, language, key, call, operation, open, followUp, provenance);
    }

    /** What is left to ask after {@code outcome}, if anything. */
    Optional<Draft> after(Outcome outcome) {
        Question question = outcome.question();
        if (question == null || question.field().equals(Arguments.KEY)) {
            return Optional.empty();
        }
        List<Question> next = List.of(question);
        return Optional.of(
                question.call() != null
                        ? new Draft(
                                id,
                                text,
                                language,
                                key + "+",
                                question.call(),
                                null,
                                next,
                                true,
                                provenance.by(Provenance.Author.CODE, true))
                        : new Draft(id, text, language, key, call, outcome.operation(), next, followUp, provenance));
    }
}
