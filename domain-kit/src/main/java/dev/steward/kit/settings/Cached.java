package dev.steward.kit.settings;

import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A stored value that nearly every call needs and hardly any changes. Another node's change shows within a second. */
public final class Cached<T> {
    private static final long LIFETIME_NANOS = Duration.ofSeconds(1).toNanos();

    private final Supplier<T> load;
    private @Nullable T value;
    private long loadedAt;

    public Cached(Supplier<T> load) {
        this.load = load;
    }

    /** While one thread loads, the others go on with the last value, so none waits for the database under a lock. */
    public T get() {
        synchronized (this) {
            if (value != null && System.nanoTime() - loadedAt < LIFETIME_NANOS) {
                return value;
            }
            loadedAt = System.nanoTime();
        }
        return reload();
    }

    public T reload() {
        T fresh = load.get();
        synchronized (this) {
            value = fresh;
            loadedAt = System.nanoTime();
        }
        return fresh;
    }
}
