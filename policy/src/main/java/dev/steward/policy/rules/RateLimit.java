package dev.steward.policy.rules;

import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Counts each key's uses in the current minute, on this node. */
public final class RateLimit {
    private final Clock clock;
    private final Map<String, Integer> uses = new HashMap<>();
    private long minute;

    public RateLimit(Clock clock) {
        this.clock = clock;
    }

    public synchronized boolean admits(String key, int perMinute) {
        long now = TimeUnit.MILLISECONDS.toMinutes(clock.millis());
        if (now != minute) {
            minute = now;
            uses.clear();
        }
        return uses.merge(key, 1, Integer::sum) <= perMinute;
    }
}
