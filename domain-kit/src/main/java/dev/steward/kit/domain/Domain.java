package dev.steward.kit.domain;

import dev.steward.kit.schedule.Job;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Tool;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/** One area of the owner's life. The runtime finds it on the class path, and knows it only through this. */
public interface Domain {
    Domain NONE = new Domain() {};

    /** Listed in {@code META-INF/services}. */
    interface Provider {
        /** Loads whatever is slow to load and needs no database. It runs while the database starts. */
        default void warmUp() {}

        /** Its reader makes something of most messages, so the others are asked first. */
        default boolean readsLast() {
            return false;
        }

        /** Migrates the domain's tables and assembles it. One that is not configured is {@link #NONE}. */
        Domain open(Platform platform, Assistant assistant);
    }

    /** A file that has arrived, and waits for the owner to open it. */
    record File(UUID id, String name, String from, Instant at, String preview) {}

    /** @param pressing it is reason enough to send a briefing */
    record Headline(Text text, boolean pressing) {}

    default List<Tool<?>> tools() {
        return List.of();
    }

    default List<Store<?>> stores() {
        return List.of();
    }

    default PhraseReader reader() {
        return new PhraseReader() {};
    }

    /** A few facts for {@code steward status}. */
    default Map<String, Object> status() {
        return Map.of();
    }

    /** What the owner should know or do, as of now. It is read often, so it calls no outside system. */
    default List<Text> notices() {
        return List.of();
    }

    default List<File> files(Locale language) {
        return List.of();
    }

    /** Its lines of the morning briefing, if the caller may read them. */
    default List<Headline> headlines(Context context) {
        return List.of();
    }

    /** What it does at set times, as of now. */
    default List<Job> jobs() {
        return List.of();
    }

    /** Starts whatever it listens to. Running what this returns stops that. */
    default Runnable listen() {
        return () -> {};
    }

    /** Lets go of what it has kept about its own work. It is called each night. */
    default void forget(Instant before) {}

    /** Does whatever upkeep is due. It is called every minute, on every node. */
    default void upkeep() {}
}
