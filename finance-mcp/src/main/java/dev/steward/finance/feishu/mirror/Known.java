package dev.steward.finance.feishu.mirror;

import static java.util.stream.Collectors.toMap;

import dev.steward.connectors.feishu.Row;
import dev.steward.finance.feishu.sheet.Sheet;
import dev.steward.policy.database.Sql;
import dev.steward.policy.json.Json;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code finance.feishu_row}.
 *
 * @param listed whether Feishu's search shows it yet
 * @param entry the id that it goes by
 * @param goneAt a removed row is remembered, since a search may list it for a while
 * @param writtenAt when a write of ours to it was last verified
 */
public record Known(
        String tableId,
        String recordId,
        Map<String, String> cells,
        Instant modified,
        boolean listed,
        UUID entry,
        @Nullable String marker,
        @Nullable Instant goneAt,
        @Nullable Instant writtenAt) {
    static List<Known> where(Sql sql, String condition, Object... parameters) {
        return sql.list(
                "select to_jsonb(r) - '{created, problem, day, found_at, checked_at}'::text[] from finance.feishu_row r where "
                        + condition,
                row -> Json.read(row.getString(1), Known.class),
                parameters);
    }

    static Map<String, Known> byRecord(Sql sql, Sheet sheet, Collection<String> records) {
        return where(sql, "table_id = ? and record_id = any (?)", sheet.id(), records).stream()
                .collect(toMap(Known::recordId, known -> known));
    }

    public boolean isGone() {
        return goneAt != null;
    }

    public Row asRow() {
        return new Row(recordId, cells, modified, modified, null);
    }

    /** Feishu dates a change to the second, so two versions of a row can carry one time. */
    boolean tiesWith(Row row) {
        return row.modified().equals(modified) && !row.cells().equals(cells);
    }
}
