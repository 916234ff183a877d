package dev.steward.testkit.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** How each provider words a reply, and what it refuses in a request, as its documents and its users describe it. */
public enum Dialect {
    GLM("/api/paas/v4", "/chat/completions"),
    /** As a thinking model speaks it, such as DeepSeek's. */
    OPENAI("/v1", "/chat/completions"),
    ANTHROPIC("", "/v1/messages"),
    OLLAMA("", "/api/chat");

    static final int TOKENS_A_REPLY = 1_000;
    private static final String THOUGHT = "Let me think.";
    private static final ObjectMapper JSON = new ObjectMapper();

    final String base;
    final String chat;

    Dialect(String base, String chat) {
        this.base = base;
        this.chat = chat;
    }

    /** Why the provider would answer 400. */
    Optional<String> objection(JsonNode request, Function<String, String> header) {
        Map<String, Boolean> rules = new LinkedHashMap<>();
        rules.put(
                "bad tool name",
                request.path("tools")
                        .valueStream()
                        .allMatch(tool -> (this == ANTHROPIC ? tool : tool.path("function"))
                                .path("name")
                                .asText()
                                .matches("[\\w-]{1,64}")));
        rules.put(
                "only auto",
                request.path("tool_choice").asText("auto").equals("auto")
                        && !request.path("tool_choice").isObject());
        rules.put("no streaming was asked for", !request.path("stream").asBoolean(this == OLLAMA));
        List<JsonNode> replies = request.path("messages")
                .valueStream()
                .filter(message -> message.path("role").asText().equals("assistant"))
                .toList();
        switch (this) {
            case GLM, OPENAI -> {
                rules.put(
                        "reasoning_content must come back",
                        replies.stream()
                                .allMatch(reply ->
                                        reply.path("reasoning_content").asText().equals(THOUGHT)));
                rules.put(
                        "each call needs a result",
                        replies.stream()
                                        .mapToInt(reply ->
                                                reply.path("tool_calls").size())
                                        .sum()
                                == request.findValues("tool_call_id").size());
                boolean thinksAlways = request.path("model").asText().startsWith("glm-5.3");
                rules.put("1210: thinking cannot be disabled", !thinksAlways || !request.has("thinking"));
                rules.put(
                        "1210: reasoning_effort",
                        this != GLM
                                || request.path("reasoning_effort")
                                        .asText("max")
                                        .matches("low|high|max"));
                rules.put(
                        "1214: temperature",
                        this != GLM || request.path("temperature").asDouble(1) > 0);
            }
            case ANTHROPIC -> {
                rules.put("anthropic-version", "2023-06-01".equals(header.apply("anthropic-version")));
                rules.put("max_tokens", request.has("max_tokens"));
                rules.put(
                        "thinking blocks must come back intact",
                        replies.stream()
                                .allMatch(reply -> reply.at("/content/0/signature")
                                        .asText()
                                        .equals("sig")));
                rules.put(
                        "each tool_use needs a tool_result",
                        request.findValuesAsText("type").stream()
                                        .filter("tool_use"::equals)
                                        .count()
                                == request.findValues("tool_use_id").size());
            }
            case OLLAMA ->
                rules.put(
                        "the prompt would be cut to 4k",
                        request.at("/options/num_ctx").asInt(4096) > 4096);
        }
        return rules.entrySet().stream()
                .filter(rule -> !rule.getValue())
                .map(Map.Entry::getKey)
                .findFirst();
    }

    String reply(Move move) throws IOException {
        ObjectNode reply = JSON.createObjectNode().put("model", "simulated");
        boolean calls = !move.calls().isEmpty();
        UnaryOperator<String> finish = usual -> move.finish().isEmpty() ? usual : move.finish();
        switch (this) {
            case GLM, OPENAI -> {
                reply.putObject("usage")
                        .put("prompt_tokens", TOKENS_A_REPLY - 1)
                        .put("completion_tokens", 1)
                        .put("total_tokens", TOKENS_A_REPLY);
                ObjectNode message = reply.putArray("choices")
                        .addObject()
                        .put("finish_reason", finish.apply(calls ? "tool_calls" : "stop"))
                        .putObject("message")
                        .put("role", "assistant")
                        .put("content", move.text())
                        .put("reasoning_content", THOUGHT);
                move.calls()
                        .forEach(call -> message.withArrayProperty("tool_calls")
                                .addObject()
                                .put("id", "call_" + UUID.randomUUID())
                                .put("type", "function")
                                .putObject("function")
                                .put("name", call.tool())
                                .put("arguments", call.json()));
            }
            case ANTHROPIC -> {
                reply.put("id", "msg_1")
                        .put("role", "assistant")
                        .put("stop_reason", finish.apply(calls ? "tool_use" : "end_turn"));
                reply.putObject("usage").put("input_tokens", TOKENS_A_REPLY - 1).put("output_tokens", 1);
                ArrayNode content = reply.putArray("content");
                content.addObject()
                        .put("type", "thinking")
                        .put("thinking", THOUGHT)
                        .put("signature", "sig");
                if (!move.text().isEmpty()) {
                    content.addObject().put("type", "text").put("text", move.text());
                }
                for (Move.Call call : move.calls()) {
                    content.addObject()
                            .put("type", "tool_use")
                            .put("id", "toolu_" + content.size())
                            .put("name", call.tool())
                            .set("input", JSON.readTree(call.json()));
                }
            }
            case OLLAMA -> {
                // It gives a call no id, and says "stop" after one.
                reply.put("done", true)
                        .put("done_reason", finish.apply("stop"))
                        .put("prompt_eval_count", TOKENS_A_REPLY - 1)
                        .put("eval_count", 1);
                ObjectNode message = reply.putObject("message")
                        .put("role", "assistant")
                        .put("content", move.text())
                        .put("thinking", THOUGHT);
                for (Move.Call call : move.calls()) {
                    message.withArrayProperty("tool_calls")
                            .addObject()
                            .putObject("function")
                            .put("name", call.tool())
                            .set("arguments", JSON.readTree(call.json()));
                }
            }
        }
        return reply.toString();
    }
}
