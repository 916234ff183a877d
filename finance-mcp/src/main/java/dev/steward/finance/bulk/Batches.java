package dev.steward.finance.bulk;

import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;

import dev.steward.kit.domain.Platform;
import dev.steward.policy.database.Sql;
import dev.steward.policy.json.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** A bulk write's steps, stored apart from its operation, which would otherwise be megabytes that every write reads. */
record Batches(Platform platform) {
    /** Longer than an approval can wait. */
    private static final Duration UNAPPROVED = Duration.ofDays(4);

    record Batch(List<Step> steps) {}

    /** @param left the changes that were not made, or not found as they were made */
    record Tally(int steps, int done, int left, int diverged) {}

    /** Returns a digest of all that was stored. */
    String stage(UUID bulk, List<Step> steps, int size) {
        List<String> digests = new ArrayList<>();
        for (int from = 0; from < steps.size(); from += size) {
            var batch = new Batch(steps.subList(from, Math.min(steps.size(), from + size)));
            byte[] sealed = platform.keys().seal(place(bulk, digests.size()), batch);
            platform.database()
                    .update(
                            "insert into finance.batch (bulk, number, steps, made_at, sealed) values (?, ?, ?, ?, ?)",
                            bulk,
                            digests.size(),
                            batch.steps().size(),
                            platform.clock().instant(),
                            sealed);
            // The end of AES-GCM's output authenticates the whole.
            digests.add(HexFormat.of().formatHex(sealed, sealed.length - 16, sealed.length));
        }
        return platform.keys().digest("bulk", digests);
    }

    List<Integer> numbers(UUID bulk, boolean done) {
        return platform.database()
                .list(
                        "select number from finance.batch where bulk = ? and done = ? order by number",
                        row -> row.getInt(1),
                        bulk,
                        done);
    }

    List<Step> steps(UUID bulk, int number) {
        return platform.database()
                .first(
                        "select sealed from finance.batch where bulk = ? and number = ?",
                        row -> platform.keys().unseal(place(bulk, number), row.getBytes(1), Batch.class),
                        bulk,
                        number)
                .orElseThrow()
                .steps();
    }

    void begin(UUID bulk) {
        platform.database().update("update finance.batch set approved = true where bulk = ? and not approved", bulk);
    }

    /** Its entries have been read back, so its rows now count as imported. */
    void finish(UUID bulk, int number, List<Step> made, int left, int diverged) {
        Map<Boolean, List<Link>> links = made.stream()
                .filter(step -> step.link() != null)
                .collect(partitioningBy(Step::unlinks, mapping(Step::link, toList())));
        List<UUID> removed = made.stream()
                .flatMap(step -> Stream.ofNullable(step.change()))
                .filter(change -> change.after() == null)
                .map(change -> change.entry().id())
                .toList();
        platform.database().transaction(sql -> {
            // Another account's row may have been matched to an entry that goes, and must then be free to come again.
            sql.update(
                    "delete from finance.link where row = any (?::uuid[]) or entry = any (?::uuid[])",
                    links.getOrDefault(true, List.of()).stream().map(Link::row).toList(),
                    removed);
            sql.update(
                    "insert into finance.link select * from jsonb_populate_recordset(null::finance.link, ?::jsonb) on conflict do nothing",
                    Json.write(links.getOrDefault(false, List.of())));
            return sql.update(
                    "update finance.batch set done = true, left_out = ?, diverged = ? where bulk = ? and number = ?",
                    left,
                    diverged,
                    bulk,
                    number);
        });
    }

    Tally tally(Sql sql, UUID bulk) {
        return sql.first(
                        "select sum(steps), sum(steps) filter (where done), sum(left_out), sum(diverged) from finance.batch where bulk = ?",
                        row -> new Tally(row.getInt(1), row.getInt(2), row.getInt(3), row.getInt(4)),
                        bulk)
                .orElseThrow();
    }

    void forgetUnapproved() {
        platform.database()
                .update(
                        "delete from finance.batch where not approved and made_at < ?",
                        platform.clock().instant().minus(UNAPPROVED));
    }

    private static String place(UUID bulk, int number) {
        return "batch " + bulk + " " + number;
    }
}
