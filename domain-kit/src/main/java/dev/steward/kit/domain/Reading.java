package dev.steward.kit.domain;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.outcome.ToolCall;
import java.util.List;
import java.util.stream.Stream;

/** What a phrase reader makes of a message. */
public sealed interface Reading {
    /** The field of a question that fills no argument: "yes" lets the call go ahead, and "no" drops it. */
    String CONFIRM = "confirm";

    static Ask confirmation(Text question) {
        List<Ask.Choice> choices = Stream.of("yes", "no")
                .map(answer -> new Ask.Choice(answer, new Messages("messages.kit").text("option." + answer)))
                .toList();
        return new Ask(CONFIRM, question, choices);
    }

    /**
     * @param open what must be answered, in this order, before the call may be made
     * @param localOnly the message itself must stay from remote models, whatever comes of the call
     */
    record Call(ToolCall call, List<Ask> open, boolean localOnly) implements Reading {
        public Call(ToolCall call, List<Ask> open) {
            this(call, open, false);
        }

        public Call(String tool, ObjectNode arguments) {
            this(new ToolCall(tool, arguments), List.of());
        }

        public Call keptLocal(boolean kept) {
            return new Call(call, open, kept);
        }

        public Call onceConfirmed(Text question) {
            return new Call(call, List.of(confirmation(question)), localOnly);
        }
    }

    /** It is about this domain, and must not lead to a write: a plan, a negation, a price that was only mentioned. */
    record NoWrite(Text why) implements Reading {}

    record NotMine() implements Reading {}
}
