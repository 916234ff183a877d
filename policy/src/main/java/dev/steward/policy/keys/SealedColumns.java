package dev.steward.policy.keys;

import dev.steward.policy.database.Database;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiConsumer;

/** Every column of sealed values. Each declares itself in its schema, by a comment that gives the SQL for a value's place. */
public record SealedColumns(Database database, KeyRing keys) {
    private static final int PAGE_BYTES = 4 << 20;

    /** @param table with its schema */
    public record Column(String table, String name, String place) {}

    private record Cell(String row, String place, ByteBuffer value) {}

    public List<Column> all() {
        return database.list("""
                select objoid::regclass::text, attname, substr(description, length('sealed: ') + 1)
                from pg_description join pg_attribute on attrelid = objoid and attnum = objsubid
                where starts_with(description, 'sealed: ') order by 1, 2""", row -> new Column(row.getString(1), row.getString(2), row.getString(3)));
    }

    /** Opens every value, and returns how many there are. */
    public long verify() {
        return forEach(
                "true", (column, cell) -> keys.open(cell.place(), cell.value().array()));
    }

    /**
     * Seals under the newest key whatever is not, and returns how many values that was. It can stop anywhere and be run
     * again, and a value that is rewritten meanwhile is left as its writer made it.
     */
    public long reseal() {
        return forEach(
                "substr(%s, 1, 4) <> int4send(" + keys.newest() + ")",
                (column, cell) -> database.update(
                        "update %s set %2$s = ? where ctid = ?::tid and %2$s = ? and set_config('synchronous_commit', 'off', true) = 'off'"
                                .formatted(column.table(), column.name()),
                        keys.sealBytes(
                                cell.place(),
                                keys.open(cell.place(), cell.value().array())),
                        cell.row(),
                        cell.value().array()));
    }

    private long forEach(String condition, BiConsumer<Column, Cell> work) {
        long count = 0;
        for (Column column : all()) {
            List<String> rows = database.list(
                    "select ctid::text from %s where %s is not null and %s"
                            .formatted(column.table(), column.name(), condition.formatted(column.name())),
                    row -> row.getString(1));
            int largest = database.first(
                            "select coalesce(max(length(%s)), 0) from %s".formatted(column.name(), column.table()),
                            row -> row.getInt(1))
                    .orElseThrow();
            int page = Math.max(1, PAGE_BYTES / (largest + 1024));
            for (int from = 0; from < rows.size(); from += page) {
                List<Cell> cells = database.list(
                        "select ctid::text, %s, %s from %s where ctid = any (?::tid[]) and %2$s is not null"
                                .formatted(column.place(), column.name(), column.table()),
                        row -> new Cell(row.getString(1), row.getString(2), ByteBuffer.wrap(row.getBytes(3))),
                        rows.subList(from, Math.min(rows.size(), from + page)));
                cells.forEach(cell -> work.accept(column, cell));
                count += cells.size();
            }
        }
        return count;
    }
}
