package dev.steward.connectors.feishu;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A column. Whatever its type, a cell is text here: digits, epoch milliseconds, "true", or an option's id. */
public record Field(
        String id,
        String name,
        Type type,
        List<Option> options,
        @Nullable String currency) {
    public record Option(String id, String name) {}

    public enum Type {
        TEXT(1),
        NUMBER(2),
        SELECT(3),
        MULTI_SELECT(4),
        DATE(5),
        CHECKBOX(7),
        MODIFIED_TIME(1002),
        /** A formula, a person, a link and the like. */
        OTHER(0);

        final int code;

        Type(int code) {
            this.code = code;
        }
    }

    static Field parse(JsonNode json) {
        Type type = Arrays.stream(Type.values())
                .filter(known -> known.code == json.path("type").asInt())
                .findAny()
                .orElse(Type.OTHER);
        List<Option> options = json.at("/property/options")
                .valueStream()
                .map(option -> new Option(
                        option.path("id").asText(), option.path("name").asText()))
                .toList();
        return new Field(
                json.path("field_id").asText(),
                json.path("field_name").asText(),
                type,
                options,
                json.at("/property/currency_code").textValue());
    }

    /** A column that is yet to be created. */
    public static Field planned(String name, Type type, List<String> options, @Nullable String currency) {
        return new Field(
                "",
                name,
                type,
                options.stream().map(option -> new Option("", option)).toList(),
                currency);
    }

    public boolean isSelect() {
        return type == Type.SELECT || type == Type.MULTI_SELECT;
    }

    public Optional<Option> option(String id) {
        return options.stream().filter(option -> option.id.equals(id)).findAny();
    }

    ObjectNode definition() {
        ObjectNode json = Wire.JSON.createObjectNode().put("field_name", name).put("type", type.code);
        if (type == Type.NUMBER) {
            // Feishu's default format hides the second decimal.
            json.withObjectProperty("property").put("formatter", "0.00");
        }
        if (currency != null) {
            json.put("ui_type", "Currency").withObjectProperty("property").put("currency_code", currency);
        }
        options.forEach(
                option -> json.withArray("/property/options").addObject().put("name", option.name));
        return json;
    }

    /** @return empty for an option that this listing does not have */
    Optional<String> read(JsonNode cell) {
        if (!isSelect()) {
            return Optional.of(text(cell));
        }
        String chosen = (cell.isArray() ? cell.path(0) : cell).asText();
        return chosen.isEmpty()
                ? Optional.of("")
                : options.stream()
                        .filter(option -> option.name.equals(chosen))
                        .map(Option::id)
                        .findFirst();
    }

    private static String text(JsonNode cell) {
        if (cell.isArray()) {
            return cell.valueStream().map(Field::text).collect(joining());
        }
        if (cell.isObject()) {
            return text(cell.has("value") ? cell.get("value") : cell.path("text"));
        }
        return cell.isNull() || (cell.isBoolean() && !cell.booleanValue()) ? "" : cell.asText();
    }

    /** Feishu would create an option that it does not have, so only a listed one has a name to be sent under. */
    @Nullable
    Object write(String cell) {
        if (cell.isEmpty() && type != Type.OTHER && type != Type.MODIFIED_TIME) {
            return type == Type.CHECKBOX ? false : null;
        }
        return switch (type) {
            case TEXT -> cell;
            case NUMBER, DATE -> number(cell);
            case CHECKBOX -> true;
            case SELECT -> option(cell).orElseThrow(this::changed).name;
            case MULTI_SELECT -> List.of(option(cell).orElseThrow(this::changed).name);
            case MODIFIED_TIME, OTHER -> throw changed();
        };
    }

    private BigDecimal number(String cell) {
        try {
            return new BigDecimal(cell);
        } catch (NumberFormatException e) {
            throw changed();
        }
    }

    private FeishuException changed() {
        return new FeishuException(FeishuException.Reason.COLUMNS_CHANGED, name);
    }
}
