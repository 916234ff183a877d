package dev.steward.ops.client;

import static java.util.Objects.requireNonNullElse;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A JSON value in which a missing part reads as empty. */
public record Doc(JsonElement json) {
    public static Doc parse(String text) {
        return new Doc(JsonParser.parseString(text));
    }

    /** An object, from names and values in turn. Null values are left out. */
    public static Doc of(@Nullable Object... members) {
        var object = new JsonObject();
        for (int i = 0; i < members.length; i += 2) {
            Object value = members[i + 1];
            if (value != null) {
                object.add(String.valueOf(members[i]), element(value));
            }
        }
        return new Doc(object);
    }

    private static JsonElement element(Object value) {
        if (value instanceof Doc doc) {
            return doc.json;
        }
        if (value instanceof Collection || value instanceof Map || value instanceof Number) {
            return new Gson().toJsonTree(value);
        }
        return value instanceof Boolean flag ? new JsonPrimitive(flag) : new JsonPrimitive(value.toString());
    }

    /** @param path names and list positions, with slashes between them */
    public Doc at(String path) {
        JsonElement found = json;
        for (String step : path.split("/", -1)) {
            if (found.isJsonArray()
                    && step.matches("\\d+")
                    && Integer.parseInt(step) < found.getAsJsonArray().size()) {
                found = found.getAsJsonArray().get(Integer.parseInt(step));
            } else {
                found = found.isJsonObject()
                        ? requireNonNullElse(found.getAsJsonObject().get(step), JsonNull.INSTANCE)
                        : JsonNull.INSTANCE;
            }
        }
        return new Doc(found);
    }

    public boolean has(String path) {
        return !at(path).json.isJsonNull();
    }

    public String text(String path) {
        return at(path).text();
    }

    public String text() {
        return json.isJsonPrimitive() ? json.getAsString() : json.isJsonNull() ? "" : json.toString();
    }

    public boolean is(String path, String value) {
        return text(path).equals(value);
    }

    public List<Doc> list(String path) {
        JsonElement found = at(path).json;
        return found.isJsonArray()
                ? found.getAsJsonArray().asList().stream().map(Doc::new).toList()
                : List.of();
    }

    public Set<String> names() {
        return json.isJsonObject() ? json.getAsJsonObject().keySet() : Set.of();
    }

    public String pretty() {
        return new GsonBuilder()
                .setPrettyPrinting()
                .disableHtmlEscaping()
                .create()
                .toJson(json);
    }

    @Override
    public String toString() {
        return json.toString();
    }
}
