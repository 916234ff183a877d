package dev.steward.finance.feishu.mirror;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.steward.connectors.feishu.Records;
import dev.steward.connectors.feishu.Row;
import dev.steward.finance.feishu.sheet.Marker;
import dev.steward.finance.feishu.sheet.Sheet;
import dev.steward.finance.ledger.Entries;
import dev.steward.policy.database.Database;
import dev.steward.policy.database.Sql;
import dev.steward.policy.json.Json;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of the connected tables as last seen. An older version of a row never replaces a newer one. */
public record Mirror(Database database, Entries entries, Clock clock) {
    private static final long LOCK = 8046;
    private static final Duration TOMBSTONE_LIFE = Duration.ofDays(1);

    /** @param doubtful rows that only a read by id can settle */
    record Taken(Set<String> doubtful, int removedButListed, boolean edited) {}

    /** @param anew every row is read again, because the table's format has changed */
    Taken takeListed(Sheet sheet, List<Row> listed, boolean anew) {
        // Pages overlap if the table changes between them.
        Map<String, Row> rows =
                listed.stream().collect(toMap(Row::id, row -> row, (first, later) -> later, LinkedHashMap::new));
        return change(sheet, projection -> {
            Sql sql = projection.entries().sql();
            Map<String, Known> known = Known.byRecord(sql, sheet, rows.keySet());
            List<Row> newer = new ArrayList<>();
            Set<String> doubtful = new HashSet<>();
            for (Row row : rows.values()) {
                Known before = known.get(row.id());
                if (before != null && (before.isGone() || (before.tiesWith(row) && !anew))) {
                    doubtful.add(row.id());
                } else if (before == null || row.modified().isAfter(before.modified())) {
                    newer.add(row);
                } else if (anew) {
                    newer.add(row.modified().equals(before.modified()) ? row : before.asRow());
                }
            }
            projection.store(newer);
            sql.update(
                    "update finance.feishu_row set listed = true where table_id = ? and record_id = any (?) and not listed",
                    sheet.id(),
                    rows.keySet());
            int removed = (int) known.values().stream().filter(Known::isGone).count();
            boolean edited = !doubtful.isEmpty() || newer.stream().anyMatch(row -> known.containsKey(row.id()));
            return new Taken(doubtful, removed, edited);
        });
    }

    void takeRead(Sheet sheet, Records.Found found) {
        change(sheet, projection -> {
            Sql sql = projection.entries().sql();
            Map<String, Known> known = Known.byRecord(
                    sql, sheet, found.rows().stream().map(Row::id).toList());
            projection.store(found.rows().stream()
                    .filter(row -> {
                        Known before = known.get(row.id());
                        return before == null
                                || before.isGone()
                                || before.tiesWith(row)
                                || row.modified().isAfter(before.modified());
                    })
                    .toList());
            projection.bury(Known.byRecord(sql, sheet, found.absent()).values().stream()
                    .filter(row -> !row.isGone())
                    .toList());
            return found;
        });
    }

    /**
     * Ties entries to the rows that were read back for them.
     *
     * @param checkedAt for new entries, when the ledger was searched for their twins
     */
    public void keep(Sheet sheet, Map<String, Kept> byRecord, @Nullable Instant checkedAt) {
        change(sheet, projection -> {
            Sql sql = projection.entries().sql();
            Collection<Known> rows =
                    Known.byRecord(sql, sheet, byRecord.keySet()).values();
            sql.update("""
                    insert into finance.feishu_kept select (kept #>> '{entry, id}')::uuid, kept from jsonb_array_elements(?::jsonb) kept
                    on conflict (id) do update set kept = excluded.kept""", Json.write(byRecord.values()));
            List<Known> standing = rows.stream().filter(row -> !row.isGone()).toList();
            standing.forEach(row -> projection.rename(
                    row, requireNonNull(byRecord.get(row.recordId())).entry().id()));
            projection.store(standing.stream().map(Known::asRow).toList());
            return sql.update(
                    "update finance.feishu_row set written_at = ?, checked_at = coalesce(checked_at, ?) where table_id = ? and record_id = any (?)",
                    clock.instant(),
                    checkedAt,
                    sheet.id(),
                    byRecord.keySet());
        });
    }

    /** We have removed it, so its absence is no longer a lagging read. */
    public void expectGone(Sheet sheet, String record) {
        database.update(
                "update finance.feishu_row set written_at = null where table_id = ? and record_id = ?",
                sheet.id(),
                record);
    }

    /** After a whole listing: what it left out is no longer listed. */
    void unlistAllBut(Sheet sheet, List<Row> listed) {
        change(
                sheet,
                projection -> projection
                        .entries()
                        .sql()
                        .update(
                                """
                delete from finance.feishu_row where gone_at < ?;
                update finance.feishu_row set listed = false
                where table_id = ? and listed and record_id not in (select unnest(?::text[]))""",
                                clock.instant().minus(TOMBSTONE_LIFE),
                                sheet.id(),
                                listed.stream().map(Row::id).toList()));
    }

    /** Drops the rows of every table but these, with their entries. */
    public static void forgetAllBut(Sql sql, List<String> tables) {
        sql.update("""
                with dropped as (delete from finance.feishu_row where table_id <> all (?) returning entry, gone_at)
                delete from finance.entry where id in (select entry from dropped where gone_at is null);
                delete from finance.feishu_table where id <> all (?)""", tables, tables);
    }

    public Optional<Known> rowOf(UUID entry) {
        return Known.where(database, "entry = ? and gone_at is null", entry).stream()
                .findAny();
    }

    public Map<String, Known> rows(Sheet sheet, Collection<String> records) {
        return Known.byRecord(database, sheet, records);
    }

    /** Removed ones too. */
    public List<Known> marked(Sheet sheet, List<Marker> markers) {
        return Known.where(database, "table_id = ? and marker = any (?)", sheet.id(), markers);
    }

    List<String> unlisted(Sheet sheet) {
        return database.list(
                "select record_id from finance.feishu_row where table_id = ? and not listed and gone_at is null",
                row -> row.getString(1),
                sheet.id());
    }

    public int count(Sheet sheet) {
        return count(sheet, "true");
    }

    int countListed(Sheet sheet) {
        return count(sheet, "listed");
    }

    /** Whether the table is known to have a row of these days, as last year's often has of New Year's. */
    public boolean hasDays(Sheet sheet, LocalDate from, LocalDate to) {
        return database.first(
                        "select from finance.feishu_row where table_id = ? and day between ? and ? and gone_at is null limit 1",
                        row -> true,
                        sheet.id(),
                        from,
                        to)
                .isPresent();
    }

    private int count(Sheet sheet, String condition) {
        return database.first(
                        "select count(*) from finance.feishu_row where table_id = ? and gone_at is null and "
                                + condition,
                        row -> row.getInt(1),
                        sheet.id())
                .orElseThrow();
    }

    private <T> T change(Sheet sheet, Function<Projection, T> work) {
        return database.transaction(sql -> {
            sql.list("select pg_advisory_xact_lock(?)", row -> true, LOCK);
            return work.apply(new Projection(entries.in(sql), sheet, clock.instant()));
        });
    }
}
