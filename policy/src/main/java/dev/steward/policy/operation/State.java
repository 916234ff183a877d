package dev.steward.policy.operation;

import java.util.EnumSet;
import java.util.Set;

/** The states of an operation, and the only transitions between them. */
public enum State {
    AWAITING_OWNER,
    /** Not sent: something like a spent quota is in the way. */
    BLOCKED,
    APPLYING,
    /** May have been written. */
    UNCONFIRMED,
    VERIFIED,
    /** The store holds something other than the action, or the owner stopped waiting to find out. */
    DIVERGED,
    /** Certainly not written. */
    FAILED,
    CANCELLED;

    /** No path leads from {@code UNCONFIRMED} to a state that says "not written", and only a waiting one cancels. */
    Set<State> next() {
        return switch (this) {
            case AWAITING_OWNER -> EnumSet.of(AWAITING_OWNER, APPLYING, FAILED, CANCELLED);
            case BLOCKED -> EnumSet.of(APPLYING, CANCELLED);
            case APPLYING -> EnumSet.of(BLOCKED, UNCONFIRMED, VERIFIED, DIVERGED, FAILED);
            case UNCONFIRMED -> EnumSet.of(UNCONFIRMED, VERIFIED, DIVERGED);
            case VERIFIED, DIVERGED, FAILED, CANCELLED -> EnumSet.noneOf(State.class);
        };
    }

    public boolean isFinal() {
        return next().isEmpty();
    }

    /** Accepted, and not finished. */
    public boolean isUnderWay() {
        return !isFinal() && this != AWAITING_OWNER;
    }
}
