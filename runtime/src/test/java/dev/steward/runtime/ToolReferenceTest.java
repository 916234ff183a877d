package dev.steward.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.policy.json.Json;
import dev.steward.policy.tool.Schemas;
import dev.steward.policy.tool.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code docs/tools.md} is generated from the declarations. To rewrite it, run the tests with {@code -Dsteward.regenerate}. */
class ToolReferenceTest {
    private static final Path PAGE = Path.of("../docs/tools.md");

    @Test
    void theReferenceSaysWhatTheToolsDeclare(@TempDir Path folder) throws IOException {
        String generated;
        try (var served = new Served(
                folder, "vault", folder.toString(), "caldav_url", "http://localhost:9", "health_shared", "true")) {
            generated = served.steward.gate().tools().stream()
                    .map(ToolReferenceTest::section)
                    .collect(joining("", """
# Tools

<!-- Generated from the declarations: ./mvnw test -Dsteward.regenerate -->

Call a tool at `/mcp`, where its name has an underscore for the dot, or at `POST /v1/tools/NAME`. Amounts are decimal strings or numbers, and each tool that writes takes an `idempotency_key`. `tools/list` leaves out a few
                            rare arguments, and the tools of [domains](life.md) that are not configured or shared.
                            [Interfaces](interfaces.md) describes what comes back.
""", ""));
        }
        if (System.getProperty("steward.regenerate") != null) {
            Files.writeString(PAGE, generated);
        }

        assertThat(PAGE).content(UTF_8).isEqualTo(generated);
    }

    private static String section(Tool<?> tool) {
        JsonNode schema = Schemas.of(tool.arguments());
        String callers = !tool.scopes().isEmpty()
                ? "Scopes: "
                        + tool.scopes().stream()
                                .sorted()
                                .map(scope -> "`" + scope + "`")
                                .collect(joining(" or "))
                : "For the owner's devices only";
        String rows = schema.get("properties")
                .propertyStream()
                .map(property -> {
                    JsonNode value = property.getValue();
                    boolean required = schema.path("required")
                            .valueStream()
                            .anyMatch(name -> name.asText().equals(property.getKey()));
                    String type = value.has("enum")
                            ? value.get("enum")
                                    .valueStream()
                                    .map(JsonNode::asText)
                                    .collect(joining(", "))
                            : value.path("format").asText(value.get("type").asText());
                    return "| `%s`%s | %s | %s |\n"
                            .formatted(
                                    property.getKey(),
                                    required ? " (required)" : "",
                                    type,
                                    value.path("description").asText());
                })
                .collect(joining());
        return "\n## `%s`\n\n%s\n\nTier: `%s`. %s.\n\n| Argument | Type | Meaning |\n|---|---|---|\n%s"
                .formatted(tool.name(), tool.description(), Json.name(tool.tier()), callers, rows);
    }
}
