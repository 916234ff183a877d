package dev.steward.policy.caller;

/** What kind of caller it is. */
public enum Origin {
    /** The owner, on a registered device. */
    OWNER,
    /** A host or a Shortcut that holds a bearer token. */
    TOKEN,
    /** A schedule that the owner has signed. */
    JOB
}
