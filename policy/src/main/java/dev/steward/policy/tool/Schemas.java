package dev.steward.policy.tool;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.policy.json.Json;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** JSON Schema for a record, in the subset that every major host accepts: single types, no references, no unions. */
public final class Schemas {
    private Schemas() {}

    /** Without the {@link Rare} arguments. */
    public static ObjectNode listed(Class<? extends Record> record) {
        ObjectNode schema = of(record);
        Stream.of(record.getRecordComponents())
                .filter(component -> component.isAnnotationPresent(Rare.class))
                .forEach(rare -> schema.withObjectProperty("properties").remove(nameOf(rare)));
        return schema;
    }

    private static String nameOf(RecordComponent component) {
        return PropertyNamingStrategies.SnakeCaseStrategy.INSTANCE.translate(component.getName());
    }

    public static ObjectNode of(Type type) {
        ObjectNode schema = Json.object();
        if (type instanceof ParameterizedType list) {
            // Items repeat arguments that are described elsewhere, and every byte of a listing costs a model context.
            ObjectNode items = of(list.getActualTypeArguments()[0]);
            if (items.path("properties") instanceof ObjectNode properties) {
                properties.retain(items.path("required")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList());
                properties.forEach(property -> ((ObjectNode) property).remove("description"));
            }
            return schema.put("type", "array").set("items", items);
        }
        Class<?> raw = (Class<?>) type;
        if (raw.isRecord() && raw != Passage.class) {
            return describe(raw, schema.put("type", "object"));
        }
        if (raw.isEnum()) {
            return schema.put("type", "string").set("enum", Json.tree(raw.getEnumConstants()));
        }
        if (raw == LocalDate.class) {
            return schema.put("type", "string").put("format", "date");
        }
        return schema.put("type", raw == Boolean.class ? "boolean" : raw == Integer.class ? "integer" : "string");
    }

    private static ObjectNode describe(Class<?> record, ObjectNode schema) {
        ObjectNode properties = schema.putObject("properties");
        for (RecordComponent component : record.getRecordComponents()) {
            ObjectNode property = of(component.getGenericType());
            Doc doc = component.getAnnotation(Doc.class);
            if (doc != null) {
                property.put("description", doc.value());
            }
            String name = nameOf(component);
            properties.set(name, property);
            if (!component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                schema.withArrayProperty("required").add(name);
            }
        }
        return schema;
    }
}
