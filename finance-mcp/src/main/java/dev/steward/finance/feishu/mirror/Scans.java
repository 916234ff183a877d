package dev.steward.finance.feishu.mirror;

import dev.steward.finance.feishu.sheet.Sheet;
import dev.steward.policy.database.Database;
import dev.steward.policy.database.Sql;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** When each table was last read, and when it is next read whole. */
public record Scans(Database database, Clock clock) {
    /** @param format the table's, as of that scan */
    record Last(Instant at, String format) {}

    Optional<Last> last(Sheet sheet) {
        return database.first(
                "select * from finance.feishu_table where id = ? and scanned_at is not null",
                row -> new Last(Sql.instant(row, "scanned_at"), row.getString("format")),
                sheet.id());
    }

    public Optional<Instant> asOf(Sheet sheet) {
        return last(sheet).map(Last::at);
    }

    void done(Sheet sheet, Instant began) {
        set(sheet, "scanned_at = ?, format = ?", began, sheet.format());
    }

    /** Takes a whole scan upon this node if one is due, and sets the next. */
    public boolean claim(Sheet sheet, Duration interval) {
        return database.update("""
                insert into finance.feishu_table as t (id, due_at) values (?, ?)
                on conflict (id) do update set due_at = excluded.due_at where coalesce(t.due_at <= ?, true)""", sheet.id(), clock.instant().plus(interval), clock.instant()) > 0;
    }

    public void dueWithin(Sheet sheet, Duration delay) {
        set(sheet, "due_at = least(due_at, ?)", clock.instant().plus(delay));
    }

    /** Feishu has refused a row for lack of room, or has taken one again. */
    public void setFull(Sheet sheet, boolean full) {
        database.update(
                "update finance.feishu_table set full_at = ? where id = ? and (? or full_at is not null)",
                full ? clock.instant() : null,
                sheet.id(),
                full);
    }

    public Optional<Instant> fullAt(Sheet sheet) {
        return database.first(
                "select full_at from finance.feishu_table where id = ? and full_at is not null",
                row -> Sql.instant(row, "full_at"),
                sheet.id());
    }

    private void set(Sheet sheet, String assignments, Object... values) {
        database.update(
                "insert into finance.feishu_table (id) values (?) on conflict do nothing; update finance.feishu_table set "
                        + assignments + " where id = ?",
                Stream.of(List.of(sheet.id()), List.of(values), List.of(sheet.id()))
                        .flatMap(List::stream)
                        .toArray());
    }
}
