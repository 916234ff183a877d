package dev.steward.policy.tool;

import dev.steward.policy.outcome.Refusal;

/** What became of sending an action. A timeout proves nothing, so not knowing is a result of its own. */
public sealed interface Delivery {
    /** Nothing is left to send; reading back will tell what the store holds. */
    record Done() implements Delivery {}

    /** Nothing was written, and sending again will work once {@code obstacle} is gone. */
    record Blocked(Refusal obstacle) implements Delivery {}

    /** Nothing was written, and sending again would not help. */
    record Rejected(Refusal reason) implements Delivery {}

    /** Some or all of it may have been written, or may yet be. */
    record Unknown(Refusal obstacle) implements Delivery {}
}
