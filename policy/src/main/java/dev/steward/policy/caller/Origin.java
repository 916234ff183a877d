package dev.steward.policy.caller;

/** Where a call's arguments came from. */
public enum Origin {
    /** The owner's own words or taps on a registered device, read by code. */
    OWNER,
    /** A host or a Shortcut that holds a bearer token. */
    TOKEN
}
