package dev.steward.policy.tool;

import static dev.steward.policy.outcome.Messages.GATE;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads a call's arguments into a tool's record, in one canonical form, or says exactly what is wrong with them. */
public final class Arguments {
    public static final String KEY = "idempotency_key";
    public static final int MAX_KEY_LENGTH = 255;

    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d{1,20}(\\.\\d{0,20})?|\\.\\d{1,20})");

    /** Line breaks, terminal escapes and direction overrides could disguise an action that the owner is shown. */
    static final String DISGUISES = "\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069";

    private static final Pattern CONTROLS = Pattern.compile("[" + DISGUISES + "]+");

    private static final ObjectMapper READER = Json.builder()
            .addModule(new SimpleModule("arguments")
                    .addDeserializer(String.class, scalar(Arguments::plain))
                    .addDeserializer(Passage.class, scalar(Passage::new))
                    .addDeserializer(BigDecimal.class, scalar(Arguments::decimal))
                    .addDeserializer(LocalDate.class, scalar(LocalDate::parse))
                    .addDeserializer(UUID.class, scalar(UUID::fromString)))
            .build();

    private static final ClassValue<JsonNode> SCHEMAS = new ClassValue<>() {
        @Override
        protected JsonNode computeValue(Class<?> type) {
            return Schemas.of(type);
        }
    };

    private Arguments() {}

    public static <A extends Record> A read(ObjectNode arguments, Class<A> type) {
        ObjectNode given = arguments.deepCopy();
        given.remove(KEY);
        JsonNode schema = SCHEMAS.get(type);
        tidy(given, schema, "");
        try {
            return READER.treeToValue(given, type);
        } catch (UnrecognizedPropertyException e) {
            String known = e.getKnownPropertyIds().stream()
                    .map(String::valueOf)
                    .sorted()
                    .collect(joining(", "));
            throw GATE.refusal("unknown_argument", plain(e.getPropertyName()), known);
        } catch (JsonMappingException e) {
            throw invalid(e.getPath(), schema);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Optional<String> key(ObjectNode arguments) {
        JsonNode key = arguments.path(KEY);
        if (key.isContainerNode() || key.asText().length() > MAX_KEY_LENGTH) {
            throw GATE.refusal("invalid_argument.key", MAX_KEY_LENGTH);
        }
        return isAbsent(key) ? Optional.empty() : Optional.of(key.asText());
    }

    public static String plain(String text) {
        return CONTROLS.matcher(text).replaceAll(" ").strip();
    }

    /** Models fill optional arguments with nulls and empty strings. Both mean "not given". */
    private static void tidy(JsonNode value, JsonNode schema, String path) {
        if (value instanceof ObjectNode object) {
            object.properties().removeIf(property -> isAbsent(property.getValue()));
            for (JsonNode required : schema.path("required")) {
                String name = required.asText();
                if (!object.has(name)) {
                    String doc =
                            schema.at("/properties/" + name + "/description").asText();
                    throw new Ask(path + name, GATE.text("missing_argument", name, doc));
                }
            }
            object.forEachEntry(
                    (name, child) -> tidy(child, schema.path("properties").path(name), path + name + "/"));
        } else if (value instanceof ArrayNode list) {
            list.removeIf(Arguments::isAbsent);
            for (int i = 0; i < list.size(); i++) {
                tidy(list.get(i), schema.path("items"), path + i + "/");
            }
        }
    }

    private static boolean isAbsent(JsonNode value) {
        return value.isNull()
                || value.isMissingNode()
                || (value.isTextual() && plain(value.asText()).isEmpty());
    }

    private static Refusal invalid(List<JsonMappingException.Reference> path, JsonNode schema) {
        String name = "arguments";
        for (var step : path) {
            name = requireNonNullElse(step.getFieldName(), name);
            schema = step.getFieldName() == null ? schema.path("items") : schema.at("/properties/" + name);
        }
        if (schema.has("enum")) {
            String values =
                    schema.get("enum").valueStream().map(JsonNode::asText).collect(joining(", "));
            return GATE.refusal("invalid_argument.choice", name, values);
        }
        return schema.has("format")
                ? GATE.refusal("invalid_date", name)
                : GATE.refusal(
                        "invalid_argument", name, schema.path("description").asText());
    }

    /** 45, "45" and "45.00" are one amount, so a retry that spells it differently is still a retry. */
    private static BigDecimal decimal(String text) {
        if (!DECIMAL.matcher(text).matches()) {
            throw new NumberFormatException();
        }
        BigDecimal shortest = new BigDecimal(text).stripTrailingZeros();
        return shortest.setScale(Math.max(0, shortest.scale()));
    }

    private static <T> JsonDeserializer<T> scalar(Function<String, T> parse) {
        return new JsonDeserializer<>() {
            @Override
            public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
                if (!parser.currentToken().isScalarValue()) {
                    throw JsonMappingException.from(parser, "not a single value");
                }
                return parse.apply(parser.getText().strip());
            }
        };
    }
}
