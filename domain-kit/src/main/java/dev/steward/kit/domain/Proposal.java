package dev.steward.kit.domain;

import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.ToolCall;
import java.util.List;

/**
 * The writes that a model proposes for one message. At most one call comes of them.
 *
 * @param calls one or more, by the tools' dotted names
 * @param words the message
 * @param earlier what else the owner has said that the model was shown
 * @param pictured it was read from a picture, where code can find nothing
 */
public record Proposal(List<ToolCall> calls, String words, List<String> earlier, boolean pictured) {

    /**
     * @param open a question for each amount or day that the words do not bear out
     * @param certain it needs no confirmation, once those are answered
     * @param covers how many of the proposed calls it stands for
     */
    public record Grounded(ToolCall call, List<Ask> open, boolean certain, long covers) {}
}
