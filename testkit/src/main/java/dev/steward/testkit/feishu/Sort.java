package dev.steward.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The order of a search. Empty cells come last in either direction, and ties stay in order of creation. */
record Sort(List<Key> keys) {
    private static final int MAX_KEYS = 100;

    record Key(Field field, boolean descending) {}

    /** A row beside its key, which is then worked out once and not at every comparison. */
    private record Keyed(Version row, @Nullable Object value) {}

    static Sort parse(JsonNode sort, Schema schema) {
        return new Sort(Json.elements(sort, MAX_KEYS, ApiError.BAD_SORT).stream()
                .map(key -> new Key(
                        schema.field(key.path("field_name").asText(), ApiError.BAD_SORT),
                        key.path("desc").booleanValue()))
                .toList());
    }

    /** Stable sorts from the last key to the first add up to one sort by all of them. */
    List<Version> apply(Stream<Version> rows) {
        Stream<Version> sorted = rows;
        for (int i = keys.size() - 1; i >= 0; i--) {
            Key key = keys.get(i);
            sorted = sorted.map(row -> new Keyed(row, key.field.valueIn(row)))
                    .sorted((a, b) -> compare(a.value, b.value, key.descending))
                    .map(Keyed::row);
        }
        return sorted.toList();
    }

    private static int compare(@Nullable Object a, @Nullable Object b, boolean descending) {
        if (a == null || b == null) {
            return Boolean.compare(a == null, b == null);
        }
        return descending ? compare(b, a) : compare(a, b);
    }

    private static int compare(Object a, Object b) {
        if (a instanceof Long x && b instanceof Long y) {
            return x.compareTo(y);
        }
        if (a instanceof BigDecimal x && b instanceof BigDecimal y) {
            return x.compareTo(y);
        }
        return a.toString().compareTo(b.toString());
    }
}
