package dev.steward.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.testkit.feishu.Modes.ComputedValues;
import dev.steward.testkit.feishu.Modes.StoredValues;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cell values on the wire, where the shape that is written often differs from the shape that is read. */
final class Cells {
    /** As milliseconds this is April 1970; as seconds, the year 2286. */
    private static final long SECONDS_CEILING = 10_000_000_000L;

    private Cells() {}

    /** The value to store, or nothing if the cell is being cleared. */
    static Optional<Object> parse(Field field, JsonNode json, StoredValues mode) {
        if (json.isNull()) {
            return Optional.empty();
        }
        field.type().badValue.unless(fits(field.type(), json, mode), field.name());
        Object value = switch (field.type()) {
            case NUMBER -> trimmed(json.decimalValue());
            case DATE -> json.longValue();
            case CHECKBOX -> json.booleanValue();
            case MULTI_SELECT, LINK -> json.valueStream().map(JsonNode::asText).toList();
            case PERSON -> List.copyOf(json.findValuesAsText("id"));
            case URL ->
                Map.of(
                        "text",
                        json.path("text").asText(""),
                        "link",
                        json.path("link").asText());
            default -> json.asText();
        };
        return value.equals("") || value.equals(List.of()) ? Optional.empty() : Optional.of(value);
    }

    /** The cell as search and batch_get show it, or null if they omit it. */
    static @Nullable Object present(Field field, Version version, Modes modes) {
        ColumnType type = field.type();
        boolean computed = type == ColumnType.FORMULA || type == ColumnType.AUTO_NUMBER;
        if (computed && modes.computedValues == ComputedValues.ABSENT) {
            return null;
        }
        boolean stale = computed && modes.computedValues == ComputedValues.STALE;
        Object value = field.valueIn(stale ? Objects.requireNonNullElse(version.previous(), version) : version);
        if (value == null) {
            return type == ColumnType.LINK ? Map.of() : null;
        }
        return switch (type) {
            case TEXT -> segments(value.toString(), modes.storedValues);
            case NUMBER -> number((BigDecimal) value, modes.storedValues);
            case PERSON -> texts(value).stream().map(Cells::person).toList();
            case LINK -> Map.of("link_record_ids", value);
            case FORMULA -> formulaResult(value, modes.storedValues);
            case AUTO_NUMBER -> value.toString();
            case SELECT, MULTI_SELECT, DATE, CHECKBOX, URL, CREATED_TIME, MODIFIED_TIME -> value;
        };
    }

    static Map<String, String> person(String id) {
        return Map.of("id", id, "name", id, "en_name", id, "email", id + "@example.com");
    }

    static List<String> texts(Object value) {
        return value instanceof List<?> list
                ? list.stream().map(Object::toString).toList()
                : List.of(value.toString());
    }

    /** Feishu keeps a number's value and forgets its scale. */
    static BigDecimal trimmed(BigDecimal number) {
        BigDecimal stripped = number.stripTrailingZeros();
        return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
    }

    private static boolean fits(ColumnType type, JsonNode json, StoredValues mode) {
        return switch (type) {
            case TEXT, SELECT -> json.isTextual();
            case NUMBER -> json.isNumber() && Double.isFinite(json.doubleValue());
            case DATE ->
                json.canConvertToExactIntegral()
                        && json.canConvertToLong()
                        && (mode == StoredValues.SECONDS_AS_1970
                                || json.longValue() <= 0
                                || json.longValue() >= SECONDS_CEILING);
            case CHECKBOX -> json.isBoolean();
            case MULTI_SELECT, LINK -> json.isArray() && json.valueStream().allMatch(JsonNode::isTextual);
            case PERSON ->
                json.isArray()
                        && json.valueStream().allMatch(user -> user.path("id").isTextual());
            case URL -> json.path("link").isTextual();
            case FORMULA, CREATED_TIME, MODIFIED_TIME, AUTO_NUMBER -> false;
        };
    }

    private static Object formulaResult(Object value, StoredValues mode) {
        if (value instanceof BigDecimal number) {
            return Map.of("type", ColumnType.NUMBER.code, "value", List.of(number(number, mode)));
        }
        if (value instanceof Boolean) {
            return Map.of("type", ColumnType.CHECKBOX.code, "value", List.of(value));
        }
        return Map.of("type", ColumnType.TEXT.code, "value", segments(value.toString(), mode));
    }

    private static BigDecimal number(BigDecimal exact, StoredValues mode) {
        boolean noisy = mode == StoredValues.FLOAT_NOISE && exact.scale() > 0;
        return noisy ? BigDecimal.valueOf(Math.nextUp(exact.doubleValue())) : exact;
    }

    private static List<Map<String, String>> segments(String text, StoredValues mode) {
        int cut = mode == StoredValues.SPLIT_TEXT
                ? text.offsetByCodePoints(0, text.codePointCount(0, text.length()) / 2)
                : 0;
        return Stream.of(text.substring(0, cut), text.substring(cut))
                .filter(part -> !part.isEmpty())
                .map(part -> Map.of("type", "text", "text", part))
                .toList();
    }
}
