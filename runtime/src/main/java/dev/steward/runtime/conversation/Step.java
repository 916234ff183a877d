package dev.steward.runtime.conversation;

import static java.util.Objects.requireNonNull;

import dev.steward.kit.domain.Proposal;
import dev.steward.kit.domain.Reading;
import dev.steward.policy.gate.Approvals;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import org.jspecify.annotations.Nullable;

/**
 * What a message was read as. It is stored before it is acted on, so a retry does the same thing even though "undo" or
 * "yes" would by then mean something else.
 *
 * @param draft the call to make, the question to ask, or the draft that was answered
 * @param answers whether {@code draft} was already waiting
 * @param choice the reply to a doubt
 * @param reply all there is to say, if nothing is to be done
 * @param brief set while a model has yet to have its say
 */
record Step(
        Draft draft,
        boolean answers,
        Approvals.@Nullable Answer choice,
        @Nullable Outcome reply,
        Consultant.@Nullable Brief brief) {

    static Step calling(Draft draft, boolean answers) {
        return new Step(draft, answers, null, null, null);
    }

    static Step saying(Draft draft, boolean answers, Outcome reply) {
        return new Step(draft, answers, null, reply, null);
    }

    /** A message that is not understood may have been a try at an answer, so the next can still give one. A yes counts only at once. */
    Step leavingOpen(Draft asked) {
        boolean failed = reply != null && reply.status() == Status.REFUSED && brief == null && !answers;
        boolean needsAValue = asked.operation() == null
                && !asked.followUp()
                && !asked.question().field().equals(Reading.CONFIRM);
        return failed && needsAValue
                ? new Step(
                        asked.from(asked.provenance().atLeast(draft.provenance().privacy())), false, null, reply, null)
                : this;
    }

    Step handedOver(Consultant.Brief brief) {
        return new Step(draft, answers, choice, reply, brief);
    }

    Step following(Consultant.Advice advice) {
        Draft advised = draft.from(advice.provenance());
        Proposal.Grounded write = advice.write();
        return write == null
                ? saying(advised, false, requireNonNull(advice.reply()))
                : calling(advised.calling(write.call(), write.open()), false);
    }
}
