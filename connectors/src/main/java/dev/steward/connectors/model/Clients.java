package dev.steward.connectors.model;

import static java.util.Objects.requireNonNullElse;

import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;

/** Each provider's client, set for its quirks. None is told which tool to choose, since thinking models refuse that. */
final class Clients {
    /** Room for some thinking, and a bound on a model that never stops. */
    private static final int REPLY_TOKENS = 4_096;

    /** Ollama's default of 4,096 would silently drop the start of a request. */
    private static final int OLLAMA_CONTEXT_TOKENS = 16_384;

    private Clients() {}

    static ChatModel of(Endpoint model, Line line) {
        return switch (model.provider()) {
            case GLM -> compatible(model, line, glmOptions(model.name()));
            case OPENAI -> compatible(model, line, limit(model.url()));
            case ANTHROPIC ->
                AnthropicChatModel.builder()
                        .httpClientBuilder(line)
                        .baseUrl(model.url().toString().replaceFirst("(/v1)?$", "/v1"))
                        .apiKey(requireNonNullElse(model.key(), "none"))
                        .modelName(model.name())
                        .maxTokens(REPLY_TOKENS)
                        .returnThinking(true)
                        .sendThinking(true)
                        .customParameters(model.options())
                        .maxRetries(0)
                        .build();
            case OLLAMA ->
                OllamaChatModel.builder()
                        .httpClientBuilder(line)
                        .baseUrl(model.url().toString())
                        .customHeaders(
                                model.key() == null ? Map.of() : Map.of("Authorization", "Bearer " + model.key()))
                        .modelName(model.name())
                        .numCtx(OLLAMA_CONTEXT_TOKENS)
                        .numPredict(REPLY_TOKENS)
                        .returnThinking(true)
                        .maxRetries(0)
                        .build();
        };
    }

    /** GLM and DeepSeek refuse a tool's result unless the reasoning that asked for it comes back too. */
    private static ChatModel compatible(Endpoint model, Line line, Map<String, Object> defaults) {
        Map<String, Object> options = new HashMap<>(defaults);
        options.putAll(model.options());
        return OpenAiChatModel.builder()
                .httpClientBuilder(line)
                .baseUrl(model.url().toString())
                .apiKey(model.key())
                .modelName(model.name())
                .returnThinking(true)
                .sendThinking(true)
                .customParameters(options)
                .maxRetries(0)
                .build();
    }

    /** OpenAI's own reasoning models refuse the name that every other service knows. */
    private static Map<String, Object> limit(URI url) {
        return Map.of(url.getHost().endsWith("openai.com") ? "max_completion_tokens" : "max_tokens", REPLY_TOKENS);
    }

    /** Thinking costs seconds. From 5.3 on it cannot be turned off, and is at its longest unless asked otherwise. */
    private static Map<String, Object> glmOptions(String name) {
        return name.matches("glm-(4|5(\\.[0-2])?([^.\\d]|$)).*")
                ? Map.of("max_tokens", REPLY_TOKENS, "thinking", Map.of("type", "disabled"))
                : Map.of("max_tokens", REPLY_TOKENS, "reasoning_effort", "low");
    }
}
