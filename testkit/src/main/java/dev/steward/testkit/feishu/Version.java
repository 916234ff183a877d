package dev.steward.testkit.feishu;

import dev.steward.testkit.feishu.Modes.Visibility;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A row after one change, linked to what it was before. Its number counts the table's rows from one. */
record Version(
        String recordId,
        int number,
        long createdMillis,
        Map<Field, Object> cells,
        boolean deleted,
        Stamp stamp,
        @Nullable Version previous) {
    /** When a change was made, and how slowly changes were spreading then. */
    record Stamp(long revision, long epochMillis, Visibility visibility) {
        long wholeSecondMillis() {
            return epochMillis - Math.floorMod(epochMillis, 1000);
        }
    }

    long modifiedMillis() {
        return stamp.wholeSecondMillis();
    }

    Version edited(Edit edit, Stamp at) {
        return new Version(recordId, number, createdMillis, edit.applyTo(cells), false, at, this);
    }

    Version tombstone(Stamp at) {
        return new Version(recordId, number, createdMillis, Map.of(), true, at, this);
    }

    /** The newest version that a reader has heard of, or null if to that reader the row does not exist. */
    @Nullable
    Version seenBy(Predicate<Stamp> hasHeardOf) {
        Version version = this;
        while (version != null && !hasHeardOf.test(version.stamp)) {
            version = version.previous;
        }
        return version == null || version.deleted ? null : version;
    }
}
