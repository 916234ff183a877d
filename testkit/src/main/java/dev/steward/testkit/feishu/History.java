package dev.steward.testkit.feishu;

import dev.steward.testkit.feishu.Version.Stamp;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Every version of every row of a table, so that a lagging reader can be shown the past. */
final class History {
    private final Tenant tenant;
    private final Map<String, Version> latest = new LinkedHashMap<>();
    private long revision;
    private int rowCount;
    private int rowLimit = Integer.MAX_VALUE;

    History(Tenant tenant) {
        this.tenant = tenant;
    }

    long revision() {
        return revision;
    }

    void limitRows(int rows) {
        rowLimit = rows;
    }

    void requireRoomFor(int rows) {
        ApiError.TABLE_FULL.unless(rows <= rowLimit - rowCount, "the limit is " + rowLimit + " rows");
    }

    String insert(Edit edit) {
        String id = tenant.newId("rec", 11);
        Stamp stamp = nextStamp();
        latest.put(
                id,
                new Version(
                        id, latest.size() + 1, stamp.wholeSecondMillis(), edit.applyTo(Map.of()), false, stamp, null));
        rowCount++;
        return id;
    }

    void update(String id, Edit edit) {
        latest.put(id, require(id).edited(edit, nextStamp()));
    }

    void delete(String id) {
        latest.put(id, require(id).tombstone(nextStamp()));
        rowCount--;
    }

    boolean exists(String id) {
        return find(id, stamp -> true).isPresent();
    }

    Version require(String id) {
        return find(id, stamp -> true).orElseThrow(() -> ApiError.RECORD_NOT_FOUND.because(id));
    }

    Optional<Version> find(String id, Predicate<Stamp> hasHeardOf) {
        return Optional.ofNullable(latest.get(id)).map(version -> version.seenBy(hasHeardOf));
    }

    Stream<Version> rows(Predicate<Stamp> hasHeardOf) {
        return latest.values().stream()
                .map(version -> version.seenBy(hasHeardOf))
                .filter(Objects::nonNull);
    }

    private Stamp nextStamp() {
        return new Stamp(++revision, tenant.now().toEpochMilli(), tenant.modes().visibility);
    }
}
