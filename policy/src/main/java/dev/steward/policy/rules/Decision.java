package dev.steward.policy.rules;

import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;

public sealed interface Decision {
    record Allow() implements Decision {}

    /** @param signatures how many times the owner must confirm */
    record AskOwner(String rule, Text reason, int signatures) implements Decision {}

    /** The refusal's code names the rule. */
    record Deny(Refusal refusal) implements Decision {}
}
