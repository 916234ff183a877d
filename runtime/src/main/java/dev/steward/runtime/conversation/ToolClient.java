package dev.steward.runtime.conversation;

import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.ToolCall;

/** How the agent reaches tools: with the rights of whoever spoke, and none of its own. */
@FunctionalInterface
public interface ToolClient {
    Outcome call(ToolCall call, Context context);
}
