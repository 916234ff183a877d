package dev.steward.policy.audit;

import static java.util.Objects.requireNonNull;

import dev.steward.policy.json.Json;
import dev.steward.policy.keys.PrivateFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;

/** The chain's head, kept outside the database. A chain alone cannot show that its newest entries were cut off. */
final class Anchor {
    record Head(long seq, String mac) {
        static final Head START = new Head(0, "");

        Head orLater(Head other) {
            return other.seq > seq ? other : this;
        }
    }

    private final Path file;
    private final AtomicReference<Head> head;
    private Head saved;

    Anchor(Path file) {
        this.file = file;
        try {
            saved = Files.exists(file) ? Json.read(Files.readString(file), Head.class) : Head.START;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        head = new AtomicReference<>(saved);
    }

    Head head() {
        return requireNonNull(head.get());
    }

    void advance(Head committed) {
        head.accumulateAndGet(committed, Head::orLater);
    }

    synchronized void save() {
        Head current = head();
        if (!current.equals(saved)) {
            PrivateFile.write(file, Json.write(current));
            saved = current;
        }
    }
}
