package dev.steward.runtime.conversation;

import dev.steward.policy.gate.Approvals;
import dev.steward.policy.outcome.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * What a message was read as. It is stored before it is acted on, so a retry does the same thing even though "undo"
 * or "yes" would by then mean something else.
 *
 * @param draft the call to make, the question to ask, or the draft that was answered
 * @param answers whether {@code draft} was already waiting
 * @param choice the reply to a doubt
 * @param reply all there is to say, if nothing is to be done
 */
record Step(
        Draft draft,
        boolean answers,
        Approvals.@Nullable Answer choice,
        @Nullable Outcome reply) {
    static Step saying(Draft draft, boolean answers, Outcome reply) {
        return new Step(draft, answers, null, reply);
    }
}
