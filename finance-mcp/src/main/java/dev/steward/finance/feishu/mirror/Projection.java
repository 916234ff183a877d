package dev.steward.finance.feishu.mirror;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.steward.connectors.feishu.Row;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.feishu.sheet.Marker;
import dev.steward.finance.feishu.sheet.RowReader;
import dev.steward.finance.feishu.sheet.Sheet;
import dev.steward.finance.ledger.Entries;
import dev.steward.policy.database.Sql;
import dev.steward.policy.json.Json;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns rows into entries, within one transaction. */
record Projection(Entries entries, Sheet sheet, Instant now) {
    private record Stored(
            String recordId,
            Map<String, String> cells,
            Instant created,
            Instant modified,
            UUID entry,
            @Nullable String marker,
            @Nullable LocalDate day,
            @Nullable String problem) {}

    void store(List<Row> rows) {
        if (rows.isEmpty()) {
            return;
        }
        Map<String, UUID> ids = identify(rows);
        Map<UUID, Kept> kept = kept(ids.values());
        var reader = new RowReader(sheet);
        List<Stored> stored = new ArrayList<>();
        List<Entry> counted = new ArrayList<>();
        List<UUID> uncounted = new ArrayList<>();
        for (Row row : rows) {
            UUID id = requireNonNull(ids.get(row.id()));
            RowReader.Result read = reader.read(row.cells());
            String marker = Marker.in(sheet, row.cells()).map(Marker::toString).orElse(null);
            stored.add(new Stored(
                    row.id(),
                    row.cells(),
                    row.created(),
                    row.modified(),
                    id,
                    marker,
                    reader.day(row.cells()).orElse(null),
                    read.problem()));
            Entry shown = read.entry();
            if (shown == null) {
                uncounted.add(id);
            } else {
                counted.add(kept.containsKey(id) ? kept.get(id).under(shown) : shown.with(draft -> draft.id = id));
            }
        }
        sql().update("""
                insert into finance.feishu_row (table_id, record_id, cells, created, modified, entry, marker, day, problem, found_at)
                select ?, record_id, cells, created, modified, entry, marker, day, problem, ?
                from jsonb_populate_recordset(null::finance.feishu_row, ?::jsonb)
                on conflict (table_id, record_id) do update set cells = excluded.cells, modified = excluded.modified,
                    entry = excluded.entry, marker = excluded.marker, day = excluded.day, problem = excluded.problem, gone_at = null""", sheet.id(), now, Json.write(stored).replace("\\u0000", " "));
        entries.remove(uncounted);
        entries.put(counted);
    }

    /** If the owner removes the first of a double, the second goes on as the entry. */
    void bury(List<Known> rows) {
        for (Known row : rows) {
            sql().update(
                            "update finance.feishu_row set gone_at = ?, listed = false where table_id = ? and record_id = ?",
                            now,
                            sheet.id(),
                            row.recordId());
        }
        entries.remove(rows.stream().map(Known::entry).toList());
        if (!rows.isEmpty()) {
            sql().update("update finance.feishu_table set full_at = null where id = ?", sheet.id());
        }
        for (Known row : rows) {
            if (row.marker() != null && row.marker().endsWith(row.entry().toString())) {
                Known.where(sql(), "table_id = ? and marker = ? and gone_at is null", sheet.id(), row.marker()).stream()
                        .filter(twin -> twin.cells().equals(row.cells()))
                        .findFirst()
                        .ifPresent(heir -> {
                            rename(heir, row.entry());
                            store(List.of(heir.asRow()));
                        });
            }
        }
    }

    /** Makes {@code row} the one that goes by {@code id}. A row that did until now, and is about to go, stays counted. */
    void rename(Known row, UUID id) {
        if (row.entry().equals(id)) {
            return;
        }
        UUID other = UUID.randomUUID();
        if (sql().update("update finance.feishu_row set entry = ? where entry = ? and gone_at is null", other, id)
                > 0) {
            entries.put(entries.find(id).map(entry -> entry.with(draft -> draft.id = other)).stream()
                    .toList());
        }
        entries.remove(List.of(row.entry()));
        sql().update(
                        "update finance.feishu_row set entry = ? where table_id = ? and record_id = ?",
                        id,
                        sheet.id(),
                        row.recordId());
    }

    /** A row keeps its id. A new one takes its marker's, unless it is a copy, and else one that derives from it. */
    private Map<String, UUID> identify(List<Row> rows) {
        Map<String, Known> known =
                Known.byRecord(sql(), sheet, rows.stream().map(Row::id).toList());
        Map<String, UUID> ids = new HashMap<>();
        Map<String, List<UUID>> wishes = new LinkedHashMap<>();
        for (Row row : rows) {
            Known before = known.get(row.id());
            if (before != null && !before.isGone()) {
                ids.put(row.id(), before.entry());
            } else {
                UUID derived = UUID.nameUUIDFromBytes((sheet.id() + row.id()).getBytes(UTF_8));
                UUID marked = Marker.in(sheet, row.cells()).map(Marker::entry).orElse(derived);
                wishes.put(row.id(), List.of(before == null ? marked : before.entry(), derived));
            }
        }
        List<UUID> wished =
                wishes.values().stream().flatMap(List::stream).distinct().toList();
        Set<UUID> taken = new HashSet<>(sql().list("""
                select id from finance.entry where id = any (?::uuid[])
                union select entry from finance.feishu_row where entry = any (?::uuid[]) and gone_at is null""", row -> row.getObject(1, UUID.class), wished, wished));
        wishes.forEach((record, wish) -> {
            UUID id = wish.stream()
                    .filter(free -> !taken.contains(free))
                    .findFirst()
                    .orElseGet(UUID::randomUUID);
            taken.add(id);
            ids.put(record, id);
        });
        return ids;
    }

    private Map<UUID, Kept> kept(Collection<UUID> ids) {
        return sql()
                .list(
                        "select kept from finance.feishu_kept where id = any (?::uuid[])",
                        row -> Json.read(row.getString(1), Kept.class),
                        ids)
                .stream()
                .collect(toMap(kept -> kept.entry().id(), kept -> kept));
    }

    private Sql sql() {
        return entries.sql();
    }
}
