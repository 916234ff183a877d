package dev.steward.kit.domain;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.outcome.ToolCall;
import java.util.List;

/** What a phrase reader makes of a message. */
public sealed interface Reading {
    /** The field of a question that fills no argument: "yes" lets the call go ahead, and "no" drops it. */
    String CONFIRM = "confirm";

    /** @param open what must be answered, in this order, before the call may be made */
    record Call(ToolCall call, List<Ask> open) implements Reading {
        public Call(String tool, ObjectNode arguments) {
            this(new ToolCall(tool, arguments), List.of());
        }
    }

    /** It is about this domain, and must not lead to a write: a plan, a negation, a price that was only mentioned. */
    record NoWrite(Text why) implements Reading {}

    record NotMine() implements Reading {}
}
