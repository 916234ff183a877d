package dev.steward.policy.outcome;

public enum Status {
    /** Written, read back and found equal. */
    RECORDED,
    /** Nothing was written, and nothing was meant to be. */
    ANSWERED,
    QUESTION,
    NEEDS_APPROVAL,
    /** Accepted, and not yet known to be written. */
    PENDING,
    /** Something other than the whole action was, or may have been, written. */
    NEEDS_REVIEW,
    /** Nothing was written. */
    REFUSED,
    PREVIEW
}
