package dev.steward.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.steward.policy.json.Json;
import java.util.Locale;
import java.util.Map;
import org.yaml.snakeyaml.Yaml;

/** The OpenAPI document, which every reply in these tests is held against. */
final class Contract {
    static final JsonNode DOCUMENT = Json.tree(new Yaml().load(Contract.class.getResourceAsStream("/openapi.yaml")));

    private static final String NAME = "https://contract.invalid/openapi.json";
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12, registry -> registry.schemas(Map.of(NAME, closed().toString())));

    private Contract() {}

    /** A client must ignore what it does not know, but the server may send nothing that the document leaves out. */
    private static JsonNode closed() {
        JsonNode copy = DOCUMENT.deepCopy();
        copy.at("/components/schemas").forEach(schema -> ((ObjectNode) schema).put("additionalProperties", false));
        ObjectNode replies = ((ObjectNode) copy).putObject("$defs");
        copy.get("paths")
                .forEach(path -> path.forEach(operation -> {
                    JsonNode schema = operation.at("/responses/200/content/application~1json/schema");
                    replies.set(
                            operation.get("operationId").asText(),
                            schema.isMissingNode()
                                    ? copy.at("/components/responses/Outcome/content/application~1json/schema")
                                    : schema);
                }));
        return copy;
    }

    static void check(String method, String path, JsonNode reply) {
        DOCUMENT.get("paths").forEachEntry((pattern, operations) -> {
            JsonNode operation = operations.path(method.toLowerCase(Locale.ROOT));
            if (path.replaceFirst("\\?.*", "").matches(pattern.replaceAll("\\{\\w+}", "[^/]+"))
                    && !operation.isMissingNode()) {
                var location = SchemaLocation.of(
                        NAME + "#/$defs/" + operation.get("operationId").asText());
                assertThat(SCHEMAS.getSchema(location).validate(reply))
                        .as("%s %s: %s", method, path, reply)
                        .isEmpty();
            }
        });
    }
}
