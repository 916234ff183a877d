package dev.steward.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The definition of a column, from which any number of tables can be made. */
public final class Column {
    private static final Map<String, Object> DATE_FORMAT = Map.of("date_formatter", "yyyy/MM/dd", "auto_fill", false);

    final String name;
    final ColumnType type;
    final String uiType;
    final JsonNode property;
    final @Nullable Function<Map<String, Object>, Object> formula;

    private Column(
            String name,
            ColumnType type,
            String uiType,
            JsonNode property,
            @Nullable Function<Map<String, Object>, Object> formula) {
        this.name = name;
        this.type = type;
        this.uiType = uiType;
        this.property = property;
        this.formula = formula;
    }

    public static Column text(String name) {
        return of(name, ColumnType.TEXT, Map.of());
    }

    public static Column number(String name) {
        return of(name, ColumnType.NUMBER, Map.of("formatter", "0.0"));
    }

    public static Column currency(String name, String code) {
        JsonNode property = Json.tree(Map.of("formatter", "0.00", "currency_code", code));
        return new Column(name, ColumnType.NUMBER, "Currency", property, null);
    }

    public static Column date(String name) {
        return of(name, ColumnType.DATE, DATE_FORMAT);
    }

    public static Column select(String name, String... options) {
        return of(name, ColumnType.SELECT, optionsProperty(options));
    }

    public static Column multiSelect(String name, String... options) {
        return of(name, ColumnType.MULTI_SELECT, optionsProperty(options));
    }

    public static Column checkbox(String name) {
        return of(name, ColumnType.CHECKBOX, Map.of());
    }

    public static Column person(String name) {
        return of(name, ColumnType.PERSON, Map.of("multiple", true));
    }

    public static Column url(String name) {
        return of(name, ColumnType.URL, Map.of());
    }

    public static Column link(String name) {
        return of(name, ColumnType.LINK, Map.of("multiple", true));
    }

    /**
     * The formula receives the row's writable cells, typed as in {@link Row} and under their original names, so it
     * survives a rename. It returns a String, Number or Boolean; if it throws, say on a blank row, the cell is empty.
     */
    public static Column formula(String name, Function<Map<String, Object>, Object> formula) {
        return new Column(name, ColumnType.FORMULA, ColumnType.FORMULA.uiType, Json.tree(Map.of()), formula);
    }

    public static Column modifiedTime(String name) {
        return of(name, ColumnType.MODIFIED_TIME, DATE_FORMAT);
    }

    static Column parse(JsonNode field) {
        String name = field.path("field_name").asText("");
        ApiError.BAD_BODY.unless(!name.isBlank(), "field_name is required");
        ColumnType type = ColumnType.of(field.path("type").intValue());
        return new Column(name, type, field.path("ui_type").asText(type.uiType), field.path("property"), null);
    }

    private static Column of(String name, ColumnType type, Map<String, Object> property) {
        return new Column(name, type, type.uiType, Json.tree(property), null);
    }

    private static Map<String, Object> optionsProperty(String... names) {
        return Map.of(
                "options",
                Arrays.stream(names).map(name -> Map.of("name", name)).toList());
    }
}
