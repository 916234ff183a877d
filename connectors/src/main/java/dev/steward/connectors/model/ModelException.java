package dev.steward.connectors.model;

/** A model gave no usable reply. It carries none of the provider's words, which may quote the key or the prompt. */
public final class ModelException extends RuntimeException {
    public enum Trouble {
        UNREACHABLE,
        TOO_SLOW,
        BUSY,
        BAD_KEY,
        NO_BALANCE,
        /** The request was refused, as for a wrong name or option. */
        REJECTED,
        /** Filtered, or cut off: whatever calls it holds may be half made. */
        UNFINISHED,
        GARBLED,
        /** Our own limit. */
        TOKENS_SPENT
    }

    private final Trouble trouble;

    public ModelException(Trouble trouble) {
        super(trouble.name(), null, false, false);
        this.trouble = trouble;
    }

    public Trouble trouble() {
        return trouble;
    }
}
