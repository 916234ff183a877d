package dev.steward.runtime.memory;

import dev.steward.kit.language.Ranking;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * @param source who put it into words
 * @param untrusted text that was not typed through Steward may have shaped it
 */
public record Memory(UUID id, Kind kind, String text, Source source, boolean localOnly, boolean untrusted, Instant at) {
    static final int MAX_LENGTH = 500;
    static final Duration EPISODE_LIFETIME = Duration.ofDays(90);
    private static final Duration HALF_LIFE = Duration.ofDays(14);

    public enum Kind {
        /** A standing instruction. It is always in a model's context, and only the owner's own words make one. */
        CORRECTION,
        FACT,
        /** A summary of a stretch of conversation. It fades. */
        EPISODE
    }

    public enum Source {
        OWNER,
        MODEL
    }

    public Memory {
        if (kind == Kind.CORRECTION && (source != Source.OWNER || untrusted)) {
            throw new IllegalArgumentException("Only the owner's own words make a rule");
        }
    }

    /** Best first. */
    public static List<Memory> about(String query, List<Memory> memories, Instant now) {
        return Ranking.best(query, memories, Memory::text, memory -> memory.strength(now));
    }

    private double strength(Instant now) {
        return kind == Kind.EPISODE
                ? Math.pow(0.5, (double) Duration.between(at, now).toHours() / HALF_LIFE.toHours())
                : 1;
    }
}
