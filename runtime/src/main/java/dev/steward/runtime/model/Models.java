package dev.steward.runtime.model;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.steward.connectors.model.Endpoint;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.json.Json;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The models that the settings name.
 *
 * @param language the first choice, then the fallback
 * @param patience how long one model has for one message
 */
public record Models(
        List<Endpoint> language,
        Optional<Endpoint> vision,
        Optional<Endpoint> speech,
        Duration patience,
        long dailyTokens) {
    private static final String FIRST = "model";

    public static Models of(Settings settings) {
        Optional<Endpoint> first = endpoint(settings, FIRST);
        Optional<Endpoint> fallback = endpoint(settings, "fallback_model");
        if (first.filter(Endpoint::local).isPresent()
                && fallback.filter(model -> !model.local()).isPresent()) {
            throw new Settings.Invalid(
                    "A local model never falls back to a remote one. Remove fallback_model_name, or set fallback_model_local if it is local too.");
        }
        return new Models(
                Stream.concat(first.stream(), fallback.stream()).toList(),
                endpoint(settings, "vision_model"),
                endpoint(settings, "speech_model"),
                Duration.ofSeconds(
                        settings.get("model_seconds", text -> between(text, 1, 120), "a number from 1 to 120")
                                .orElse(45L)),
                settings.get("model_daily_tokens", text -> between(text, 0, Long.MAX_VALUE), "a whole number")
                        .orElse(300_000L));
    }

    /** A model with no address or key of its own is at the first one's service. No key goes to any other than its own. */
    private static Optional<Endpoint> endpoint(Settings settings, String own) {
        Optional<String> name = settings.get(own + "_name");
        if (name.isEmpty()) {
            if (settings.get(own + "_url").isPresent()
                    || settings.get(own + "_key").isPresent()) {
                throw new Settings.Invalid("Set %s_name too: the model's name at its service.".formatted(own));
            }
            return Optional.empty();
        }
        String service =
                settings.get(own + "_url").or(() -> settings.get(own + "_key")).isPresent() ? own : FIRST;
        String serviceName = settings.get(service + "_name").orElse(name.get());
        URI url = settings.url(service + "_url")
                .map(given -> URI.create(given.toString().replaceFirst("/chat/completions$", "")))
                .or(() -> homeOf(serviceName))
                .orElseThrow(() ->
                        new Settings.Invalid("Set %s_url too: the address of the model's service.".formatted(own)));
        return Optional.of(new Endpoint(
                settings.get(
                                service + "_provider",
                                text -> Json.constant(Endpoint.Provider.class, text),
                                "glm, openai, anthropic or ollama")
                        .orElse(Endpoint.Provider.guess(url, name.get())),
                url,
                name.get(),
                settings.get(service + "_key").orElse(null),
                settings.flag((settings.get(own + "_local").isPresent() ? own : service) + "_local"),
                settings.get(own + "_options", Models::options, "a JSON object in quotes")
                        .orElse(Map.of())));
    }

    private static Optional<URI> homeOf(String name) {
        return Optional.ofNullable(
                        name.startsWith("glm-")
                                ? "https://api.z.ai/api/paas/v4"
                                : name.startsWith("claude-") ? "https://api.anthropic.com" : null)
                .map(URI::create);
    }

    private static Map<String, Object> options(String json) {
        try {
            return Json.MAPPER.readerForMapOf(Object.class).readValue(json);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private static long between(String text, long least, long most) {
        long value = Long.parseLong(text);
        if (value < least || value > most) {
            throw new IllegalArgumentException();
        }
        return value;
    }
}
