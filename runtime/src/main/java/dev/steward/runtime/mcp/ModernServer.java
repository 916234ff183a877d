package dev.steward.runtime.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.policy.caller.Context;
import dev.steward.policy.gate.Gate;
import dev.steward.policy.json.Json;
import dev.steward.policy.keys.KeyRing;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Question;
import dev.steward.policy.outcome.Status;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.HmacRequestStateCodec;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncPrompt;
import io.modelcontextprotocol.modern.server.feature.McpSyncPromptRepository;
import io.modelcontextprotocol.modern.server.feature.McpSyncResource;
import io.modelcontextprotocol.modern.server.feature.McpSyncResourceRepository;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.PromptsFeature;
import io.modelcontextprotocol.modern.server.feature.PromptsPage;
import io.modelcontextprotocol.modern.server.feature.ResourcesFeature;
import io.modelcontextprotocol.modern.server.feature.ResourcesPage;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The 2026-07-28 revision: no handshake, and a question is a result that the host answers by calling again. */
final class ModernServer implements McpSyncToolRepository {
    private static final McpSchema.Tool ANY_TOOL =
            McpSchema.Tool.builder("any", Map.of("type", "object")).build();

    private final Gate gate;
    private final McpServer server;

    ModernServer(Gate gate, KeyRing keys) {
        this.gate = gate;
        this.server = McpServer.builder()
                .serverInfo(McpSchema.Implementation.builder(Wire.NAME, Wire.VERSION)
                        .build())
                .instructions(Wire.INSTRUCTIONS)
                .jsonMapper(Wire.MAPPER)
                .feature(ToolsFeature.ofSync(this, Wire.MAPPER, Unchecked.SCHEMAS, 0, McpSchema.CacheScope.PRIVATE))
                .feature(ResourcesFeature.ofSync(new NoResources(), Wire.MAPPER, 0, McpSchema.CacheScope.PRIVATE))
                .feature(PromptsFeature.ofSync(new NoPrompts(), Wire.MAPPER, 0, McpSchema.CacheScope.PRIVATE))
                .requestStateCodec(HmacRequestStateCodec.builder()
                        .key(keys.digest("mcp request state").getBytes(UTF_8))
                        .principalExtractor(
                                transport -> Wire.context(transport).caller().id())
                        .jsonMapper(Wire.MAPPER)
                        .build())
                .build();
    }

    /** Runs on the calling thread. No feature of ours streams. */
    JSONRPCResponse handle(JSONRPCRequest request, Context context) {
        McpTransportResponse response =
                server.handleBlocking(Wire.carrying(context), request).block();
        return response instanceof McpTransportResponse.Error error
                ? error.response()
                : ((McpTransportResponse.Result) requireNonNull(response)).response();
    }

    @Override
    public ToolsPage list(McpRequestContext request, @Nullable String cursor) {
        return ToolsPage.of(gate.toolsFor(Wire.context(request.transportContext())).stream()
                .map(tool -> Wire.MAPPER.convertValue(Wire.definition(tool), McpSchema.Tool.class))
                .toList());
    }

    /** Every name goes to the gate, so that it is the gate that refuses, and audits. */
    @Override
    public McpSyncTool find(McpRequestContext request, String name) {
        return McpSyncTool.of(ANY_TOOL, (context, call) -> McpSyncResponse.result(call(context, call)));
    }

    private McpSchema.CallToolOutcome call(McpRequestContext request, McpSchema.CallToolRequest call) {
        Context context = Wire.context(request.transportContext());
        boolean elicits = request.clientCapabilities().supportsElicitationForm();
        Outcome outcome = call.requestState() != null
                ? Wire.settle(
                        gate,
                        context,
                        UUID.fromString(call.requestState()),
                        Json.tree(requireNonNullElse(call.inputResponses(), Map.of()))
                                .path(Wire.ANSWER))
                : gate.call(Wire.call(call.name(), call.arguments()), elicits ? context.asking() : context);
        if (Wire.isUnknownTool(outcome)) {
            throw McpException.invalidParams(outcome.text());
        }
        Optional<Question> doubt = Wire.doubt(outcome).filter(question -> elicits);
        if (doubt.isEmpty()) {
            JsonNode structured = Json.tree(outcome);
            return McpSchema.CallToolResult.builder()
                    .content(List.of(
                            McpSchema.TextContent.builder(structured.toString()).build()))
                    .structuredContent(structured)
                    .isError(outcome.status() == Status.REFUSED)
                    .build();
        }
        var form = Wire.MAPPER.convertValue(Wire.elicitation(doubt.get()), McpSchema.ElicitFormRequest.class);
        return McpSchema.InputRequiredResult.builder()
                .elicit(Wire.ANSWER, form)
                .requestState(String.valueOf(outcome.operation()))
                .build();
    }

    /** Some hosts ask for these lists whatever a server declares, and show an error if they get none. */
    private static final class NoResources implements McpSyncResourceRepository {
        @Override
        public ResourcesPage list(McpRequestContext request, @Nullable String cursor) {
            return ResourcesPage.of(List.of());
        }

        @Override
        public @Nullable McpSyncResource find(McpRequestContext request, String uri) {
            return null;
        }
    }

    private static final class NoPrompts implements McpSyncPromptRepository {
        @Override
        public PromptsPage list(McpRequestContext request, @Nullable String cursor) {
            return PromptsPage.of(List.of());
        }

        @Override
        public @Nullable McpSyncPrompt find(McpRequestContext request, String name) {
            return null;
        }
    }
}
