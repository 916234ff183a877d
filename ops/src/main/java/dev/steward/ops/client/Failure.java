package dev.steward.ops.client;

/** The command cannot go on. The message says why, and what to do. */
public final class Failure extends RuntimeException {
    public Failure(String message) {
        super(message);
    }
}
