package dev.steward.testkit.feishu;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A column within one table, where it has an id, can be renamed and gathers options. */
final class Field {
    private final String id;
    private final Column column;
    private final boolean primary;
    private final List<String> options;
    private final Map<String, String> formerOptions = new HashMap<>();
    private String name;

    Field(String id, Column column, boolean primary) {
        this.id = id;
        this.column = column;
        this.primary = primary;
        name = column.name;
        options = new ArrayList<>(column.property.path("options").findValuesAsText("name"));
    }

    String id() {
        return id;
    }

    String name() {
        return name;
    }

    ColumnType type() {
        return column.type;
    }

    List<String> options() {
        return List.copyOf(options);
    }

    void rename(String newName) {
        name = newName;
    }

    void renameOption(String from, String to) {
        options.set(options.indexOf(from), to);
        formerOptions.put(from, to);
    }

    /** An unknown name that a multi-select value repeats becomes two options, as in Feishu. */
    void learnOptions(Object value) {
        if (type().isSelect()) {
            Cells.texts(value).forEach(formerOptions::remove);
            options.addAll(Cells.texts(value).stream()
                    .filter(option -> !options.contains(option))
                    .toList());
        }
    }

    @Nullable
    Object valueIn(Version version) {
        return switch (type()) {
            case SELECT ->
                Optional.ofNullable((String) version.cells().get(this))
                        .map(chosen -> formerOptions.getOrDefault(chosen, chosen))
                        .orElse(null);
            case TEXT, NUMBER, MULTI_SELECT, DATE, CHECKBOX, PERSON, URL, LINK ->
                version.cells().get(this);
            case FORMULA -> evaluate(version);
            case CREATED_TIME -> version.createdMillis();
            case MODIFIED_TIME -> version.modifiedMillis();
            case AUTO_NUMBER -> BigDecimal.valueOf(version.number());
        };
    }

    Map<String, @Nullable Object> describe() {
        Map<String, @Nullable Object> field = new HashMap<>(Map.of(
                "field_id",
                id,
                "field_name",
                name,
                "type",
                type().code,
                "ui_type",
                column.uiType,
                "is_primary",
                primary));
        field.put("property", property());
        return field;
    }

    private @Nullable Object property() {
        if (!type().isSelect()) {
            return column.property.isEmpty() ? null : column.property;
        }
        return Map.of(
                "options",
                IntStream.range(0, options.size())
                        .mapToObj(index ->
                                Map.of("id", "opt" + id.substring(3) + index, "name", options.get(index), "color", 0))
                        .toList());
    }

    private @Nullable Object evaluate(Version version) {
        if (column.formula == null) {
            return null;
        }
        Map<String, Object> inputs = new HashMap<>();
        version.cells().forEach((field, value) -> inputs.put(field.column.name, value));
        try {
            Object result = column.formula.apply(inputs);
            return result instanceof Number ? Cells.trimmed(new BigDecimal(result.toString())) : result;
        } catch (RuntimeException formulaError) {
            return null;
        }
    }
}
