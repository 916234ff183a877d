package dev.steward.kit.domain;

import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Tool;
import java.util.List;
import java.util.Map;

/** One area of the owner's life. The runtime finds it on the class path, and knows it only through this. */
public interface Domain {
    /** Listed in {@code META-INF/services}. */
    interface Provider {
        /** Loads whatever is slow to load and needs no database. It runs while the database starts. */
        default void warmUp() {}

        /** Migrates the domain's tables and assembles it. */
        Domain open(Platform platform);
    }

    List<Tool<?>> tools();

    List<Store<?>> stores();

    PhraseReader reader();

    /** A few facts for {@code steward status}. */
    default Map<String, Object> status() {
        return Map.of();
    }

    /** What the owner should know or do, as of now. It is read often, so it calls no outside system. */
    default List<Text> notices() {
        return List.of();
    }

    /** Does whatever upkeep is due. It is called every minute, on every node. */
    default void upkeep() {}
}
