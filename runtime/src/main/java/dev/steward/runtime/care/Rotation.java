package dev.steward.runtime.care;

import dev.steward.kit.domain.Platform;
import dev.steward.kit.settings.Preferences;
import dev.steward.policy.audit.AuditEntry;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.gate.Books;
import dev.steward.policy.keys.SealedColumns;
import java.time.Duration;
import java.time.Instant;

/** Replaces the keys while serving. A mark outlasts a crash, and stays until nothing is sealed under an earlier key. */
record Rotation(Books books, Platform platform) {
    private static final String UNFINISHED = "keys.rotating";

    /** By then every node seals under the new key. */
    private static final Duration SETTLED = Duration.ofMinutes(1);

    /** @param master whether the master key was replaced too */
    record Done(long resealed, boolean master) {}

    Done rotate(Caller by) {
        // Other nodes hold copies of the master key, which this one cannot replace.
        boolean alone = platform.settings().get("database_url").isEmpty();
        Preferences.put(books.database(), UNFINISHED, books.clock().instant());
        books.keys().rotate(alone);
        books.audit().append(new AuditEntry.Event(by.id(), "keys", "rotated", null, null, null));
        return new Done(new SealedColumns(books.database(), books.keys()).reseal(), alone);
    }

    void resume() {
        platform.preferences().get(UNFINISHED, Instant.class).ifPresent(began -> {
            books.keys().refresh();
            if (new SealedColumns(books.database(), books.keys()).reseal() == 0
                    && began.plus(SETTLED).isBefore(books.clock().instant())) {
                Preferences.put(books.database(), UNFINISHED, null);
            }
        });
    }
}
