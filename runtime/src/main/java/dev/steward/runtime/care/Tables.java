package dev.steward.runtime.care;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.steward.policy.database.Migrations;
import dev.steward.policy.database.Sql;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.postgresql.PGConnection;

/** The database as CSV, which any version of PostgreSQL reads. */
record Tables(Sql sql) {
    /** In the order of their making, which is one that their foreign keys allow. */
    List<String> names() {
        return sql.list("""
                select c.oid::regclass::text from pg_class c join pg_namespace n on n.oid = relnamespace
                where relkind = 'r' and relname <> 'flyway_schema_history' and starts_with(obj_description(n.oid, 'pg_namespace'), ?) order by c.oid""", row -> row.getString(1), Migrations.MARK);
    }

    Map<String, Long> counts() {
        return names().stream()
                .collect(toMap(
                        name -> name,
                        name -> sql.first("select count(*) from " + name, row -> row.getLong(1))
                                .orElseThrow(),
                        (one, other) -> one,
                        LinkedHashMap::new));
    }

    String versionOf(String schema) {
        return sql.first(
                        "select version from %s.flyway_schema_history where version is not null order by installed_rank desc limit 1"
                                .formatted(schema),
                        row -> row.getString(1))
                .orElseThrow();
    }

    void write(String table, OutputStream csv) {
        sql.withConnection(connection -> {
            try {
                return connection
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyOut("copy " + table + " to stdout (format csv, header)", csv);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    void empty() {
        sql.update("truncate " + String.join(", ", names()));
    }

    /** The triggers are off, since what they keep is among the tables. */
    void read(String table, InputStream csv) throws IOException {
        // As bytes, since the driver would encode characters a buffer at a time, and split an emoji.
        var heading = new ByteArrayOutputStream();
        for (int next; (next = csv.read()) > '\n'; ) {
            heading.write(next);
        }
        String columns = heading.toString(UTF_8);
        if (!names().contains(table) || !columns.matches("[a-z_,]+")) {
            throw new IOException("unknown table");
        }
        sql.update("alter table " + table + " disable trigger user");
        sql.withConnection(connection -> {
            try {
                return connection
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn(
                                "copy %s (%s) from stdin (format csv)"
                                        .formatted(table, columns.replaceAll("\\w+", "\"$0\"")),
                                csv);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        sql.update("alter table " + table + " enable trigger user; analyze " + table);
        for (String column : sql.list(
                "select attname from pg_attribute where attrelid = ?::regclass and attidentity <> ''",
                row -> row.getString(1),
                table)) {
            sql.first(
                    "select setval(pg_get_serial_sequence(?, ?), max(%s)) from %s".formatted(column, table),
                    row -> true,
                    table,
                    column);
        }
    }
}
