package dev.steward.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.testkit.feishu.Modes.ReadOnlyWrite;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Checked changes to one row. Parsing has no effect, so a batch can be checked in full before any of it is applied. */
record Edit(Map<Field, Optional<Object>> changes) {
    static Edit parse(JsonNode fields, Schema schema, Modes modes) {
        ApiError.BAD_BODY.unless(fields.isObject(), "fields must be an object");
        Map<Field, Optional<Object>> changes = new HashMap<>();
        fields.forEachEntry((name, value) -> {
            Field field = schema.field(name, ApiError.FIELD_NOT_FOUND);
            if (field.type().isReadOnly()) {
                field.type().badValue.unless(modes.readOnlyWrite == ReadOnlyWrite.DROPPED, name + " is read-only");
            } else {
                changes.put(field, Cells.parse(field, value, modes.storedValues));
            }
        });
        return new Edit(changes);
    }

    Map<Field, Object> applyTo(Map<Field, Object> before) {
        Map<Field, Object> after = new HashMap<>(before);
        changes.forEach((field, change) -> {
            change.ifPresent(field::learnOptions);
            change.ifPresentOrElse(value -> after.put(field, value), () -> after.remove(field));
        });
        return Map.copyOf(after);
    }
}
