package dev.steward.testkit.feishu;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table as its owner sees it: edits need no app, meet no faults or row limit, and inspection never lags. */
public final class Table {
    private final Tenant tenant;
    private final String id;
    private final String name;
    final ZoneId zone;
    final Schema schema;
    final History history;

    Table(Tenant tenant, ZoneId zone, String name, List<Column> columns) {
        this.tenant = tenant;
        this.zone = zone;
        this.name = name;
        id = tenant.newId("tbl", 13);
        schema = new Schema(tenant);
        history = new History(tenant);
        columns.forEach(schema::add);
    }

    public String id() {
        return id;
    }

    public String name() {
        return name;
    }

    /**
     * Adds a row and returns its record id. A value is a String, Number, Boolean, list of strings, or a LocalDate,
     * which means midnight in the base's zone.
     */
    public String add(Map<String, ?> cells) {
        return tenant.call(() -> history.insert(parse(cells)));
    }

    /** Changes only the given cells; null or an empty string clears one. */
    public void edit(String recordId, Map<String, ?> cells) {
        tenant.run(() -> history.update(recordId, parse(cells)));
    }

    public void delete(String recordId) {
        tenant.run(() -> history.delete(recordId));
    }

    /** Oldest first. */
    public List<Row> rows() {
        return tenant.call(() -> history.rows(stamp -> true).map(this::row).toList());
    }

    public void renameColumn(String from, String to) {
        tenant.run(() -> schema.rename(from, to));
    }

    /** Of a single select. The rows that have the option show its new name, and do not count as modified. */
    public void renameOption(String column, String from, String to) {
        tenant.run(() -> schema.field(column, ApiError.FIELD_NOT_FOUND).renameOption(from, to));
    }

    public void dropColumn(String column) {
        tenant.run(() -> schema.drop(column));
    }

    public List<String> columnNames() {
        return tenant.call(() -> schema.fields().stream().map(Field::name).toList());
    }

    public List<String> options(String column) {
        return tenant.call(() -> schema.field(column, ApiError.FIELD_NOT_FOUND).options());
    }

    /** Refuses API writes that would take the table past this size. There is no limit at first. */
    public void limitRows(int rows) {
        tenant.run(() -> history.limitRows(rows));
    }

    private Edit parse(Map<String, ?> cells) {
        Map<String, @Nullable Object> plain = new HashMap<>();
        cells.forEach((column, value) ->
                plain.put(column, value instanceof LocalDate date ? Days.midnightMillis(date, zone) : value));
        return Edit.parse(Json.tree(plain), schema, tenant.modes());
    }

    private Row row(Version version) {
        Map<String, Object> cells = new LinkedHashMap<>();
        for (Field field : schema.fields()) {
            Object value = field.valueIn(version);
            if (value != null) {
                cells.put(field.name(), value);
            }
        }
        return new Row(version.recordId(), Collections.unmodifiableMap(cells));
    }
}
