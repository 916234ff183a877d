package dev.steward.ops;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the Node programs of {@code src/test/node}, which use the official clients and conformance suite. */
@Tag("node")
class McpClientsIT {
    @ParameterizedTest
    @ValueSource(strings = {"clients", "conformance", "hosts", "device"})
    void passes(String program, @TempDir Path folder) throws IOException {
        try (var steward = new Installation(folder)) {
            String token = steward.token("node");

            Installation.Result result = Installation.execute(
                    List.of("node", "--test", "src/test/node/" + program + ".test.js"),
                    Map.of(
                            "MCP_URL",
                            steward.url() + "/mcp",
                            "MCP_TOKEN",
                            token,
                            "STEWARD",
                            steward.command().get(0),
                            "STEWARD_HOME",
                            folder.toString()));

            assertThat(result.status()).as(result.out() + result.err()).isZero();
        }
    }
}
