package dev.steward.finance.entry;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** One entry before and after. With no {@code before} it is new; with no {@code after} it is removed. */
public record Change(@Nullable Entry before, @Nullable Entry after) {
    public static Change adding(Entry entry) {
        return new Change(null, entry);
    }

    /** As it will be or, if it is removed, as it was. */
    public Entry entry() {
        return requireNonNull(after == null ? before : after);
    }

    public Change reversed() {
        return new Change(after, before);
    }
}
