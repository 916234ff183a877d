package dev.steward.policy.tool;

/** How much consent a call needs, from least to most. */
public enum Tier {
    READ,
    /** Runs, and can be undone. */
    WRITE,
    /** Waits for the owner's signature. */
    APPROVAL,
    /** Waits for two of them. */
    DESTRUCTIVE;

    public Tier atLeast(Tier other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
