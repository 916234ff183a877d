package dev.steward.connectors.model;

import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One model, and how to reach it.
 *
 * @param local the owner's word that it runs on a machine of theirs
 * @param options further members of each request's body
 */
public record Endpoint(
        Provider provider, URI url, String name, @Nullable String key, boolean local, Map<String, Object> options) {

    public enum Provider {
        GLM,
        /** Any service with the API of OpenAI's chat completions. */
        OPENAI,
        ANTHROPIC,
        OLLAMA;

        private static final int OLLAMA_PORT = 11434;

        /** A proxy may stand in front of GLM, whose quirks then still apply. It rarely speaks Anthropic's own API. */
        public static Provider guess(URI url, String name) {
            if (url.getPort() == OLLAMA_PORT) {
                return url.getPath().isEmpty() ? OLLAMA : OPENAI;
            }
            if (url.getHost().equals("api.anthropic.com") || url.getPath().contains("/anthropic")) {
                return ANTHROPIC;
            }
            return name.startsWith("glm-") ? GLM : OPENAI;
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
