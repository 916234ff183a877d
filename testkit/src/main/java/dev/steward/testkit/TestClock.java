package dev.steward.testkit;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicReference;

/** A clock that moves only when told to. */
public final class TestClock extends Clock {
    private final AtomicReference<Instant> now;
    private volatile Runnable watcher = () -> {};

    public TestClock(String start) {
        now = new AtomicReference<>(OffsetDateTime.parse(start).toInstant());
    }

    /** Code reads the clock between any two of its effects, which makes this a place to stop it from. */
    public void onRead(Runnable watcher) {
        this.watcher = watcher;
    }

    public void advance(Duration duration) {
        now.updateAndGet(instant -> instant.plus(duration));
    }

    @Override
    public Instant instant() {
        watcher.run();
        return requireNonNull(now.get());
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException("Ask for the instant, and give it a zone");
    }
}
