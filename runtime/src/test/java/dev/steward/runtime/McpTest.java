package dev.steward.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.runtime.Served.Reply;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class McpTest {
    private static final String MODERN = "2026-07-28";
    private static final Map<String, Object> LUNCH =
            Map.of("name", "finance_log_expense", "arguments", Map.of("name", "lunch", "amount", 45));

    @AutoClose
    private Served served;

    private String token;

    @BeforeEach
    void open(@TempDir Path folder) {
        served = new Served(folder);
        token = served.token("host", "finance.read", "finance.write");
    }

    private Reply request(String version, String method, Map<String, Object> given, Map<String, ?> capabilities) {
        Map<String, Object> params = new HashMap<>(given);
        if (version.equals(MODERN)) {
            params.put(
                    "_meta",
                    Map.of(
                            "io.modelcontextprotocol/protocolVersion",
                            version,
                            "io.modelcontextprotocol/clientCapabilities",
                            capabilities));
        }
        return served.post(
                token,
                "/mcp",
                Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", params),
                "MCP-Protocol-Version",
                version,
                "Mcp-Method",
                method,
                "Mcp-Name",
                String.valueOf(params.get("name")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2025-03-26", "2025-06-18", "2025-11-25", MODERN})
    void everyRevisionLogsAndADuplicateWaitsWhereTheHostCannotAsk(String version) {
        assertThat(request(version, "tools/call", LUNCH, Map.of())
                        .at("/result/structuredContent/receipts/0/entry/amount"))
                .isEqualTo("45.00");
        assertThat(request(version, "tools/call", LUNCH, Map.of()).at("/result/structuredContent/status"))
                .isEqualTo("needs_approval");
        assertThat(served.entries()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2025-11-25", MODERN})
    void aTokenIsListedOnlyTheToolsOfItsScopes(String version) {
        JsonNode all = request(version, "tools/list", Map.of(), Map.of()).json();
        token = served.token("reader", "finance.read");

        assertThat(all.toString().getBytes(UTF_8).length).isLessThan(9_000);
        assertThat(all.at("/result/tools"))
                .allMatch(tool -> tool.has("outputSchema")
                        && tool.has("annotations")
                        && tool.get("name").asText().matches("\\w+"));
        assertThat(request(version, "tools/list", Map.of(), Map.of()).json().at("/result/tools"))
                .extracting(tool -> tool.get("name").asText())
                .containsExactly("finance_query_expenses", "finance_review", "finance_query_plans");
    }

    @Test
    void anElicitedYesWritesOnceHoweverOftenItIsSent() {
        Map<String, ?> asks = Map.of("elicitation", Map.of("form", Map.of()));
        request(MODERN, "tools/call", LUNCH, asks);
        Map<String, Object> answered = new HashMap<>(LUNCH);
        answered.put("requestState", request(MODERN, "tools/call", LUNCH, asks).at("/result/requestState"));
        answered.put(
                "inputResponses", Map.of("answer", Map.of("action", "accept", "content", Map.of("answer", "yes"))));

        for (int i = 0; i < 2; i++) {
            assertThat(request(MODERN, "tools/call", answered, asks).at("/result/structuredContent/status"))
                    .isEqualTo("recorded");
        }

        assertThat(served.entries()).hasSize(2);
    }

    @Test
    void aHeaderThatContradictsTheBodyIsRefused() {
        Map<String, Object> params = new HashMap<>(LUNCH);
        params.put("_meta", Map.of("io.modelcontextprotocol/protocolVersion", MODERN));

        Reply reply = served.post(
                token,
                "/mcp",
                Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", params),
                "MCP-Protocol-Version",
                MODERN,
                "Mcp-Method",
                "tools/call",
                "Mcp-Name",
                "finance_query_expenses");

        assertThat(reply.at("/error/code")).isEqualTo("-32020");
        assertThat(served.entries()).isEmpty();
    }
}
