package dev.steward.testkit.feishu;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A table's columns, in order. */
final class Schema {
    static final int MAX_FIELDS = 300;

    private final Tenant tenant;
    private final List<Field> fields = new ArrayList<>();

    Schema(Tenant tenant) {
        this.tenant = tenant;
    }

    List<Field> fields() {
        return Collections.unmodifiableList(fields);
    }

    Field field(String name, ApiError ifUnknown) {
        return find(Field::name, name).orElseThrow(() -> ifUnknown.because("no column named " + name));
    }

    Optional<Field> find(Function<Field, String> key, String value) {
        return fields.stream().filter(field -> key.apply(field).equals(value)).findFirst();
    }

    Field add(Column column) {
        requireFree(column.name);
        ApiError.BAD_BODY.unless(fields.size() < MAX_FIELDS, "too many columns");
        Field field = new Field(tenant.newId("fld", 7), column, fields.isEmpty());
        fields.add(field);
        return field;
    }

    void rename(String from, String to) {
        requireFree(to);
        field(from, ApiError.FIELD_NOT_FOUND).rename(to);
    }

    void drop(String name) {
        fields.remove(field(name, ApiError.FIELD_NOT_FOUND));
    }

    private void requireFree(String name) {
        ApiError.DUPLICATE_FIELD.unless(find(Field::name, name).isEmpty(), name);
    }
}
