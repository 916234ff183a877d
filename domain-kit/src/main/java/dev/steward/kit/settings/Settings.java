package dev.steward.kit.settings;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;

/** The keys of {@code config.yaml}. Each is also an environment variable, which wins: {@code port} is {@code STEWARD_PORT}. */
public record Settings(Map<String, String> values) {
    private static final String PREFIX = "STEWARD_";

    /** A setting that cannot be used. The message names it and the fix. */
    public static final class Invalid extends RuntimeException {
        public Invalid(String message) {
            super(message);
        }
    }

    public static Settings load(Path file, Map<String, String> environment) {
        Map<String, String> values = new HashMap<>();
        read(file).forEach((key, value) -> {
            if (value != null) {
                String text = value instanceof List<?> list
                        ? list.stream().map(String::valueOf).collect(joining(","))
                        : value.toString();
                values.put(key(String.valueOf(key)), text);
            }
        });
        environment.forEach((name, value) -> {
            if (name.startsWith(PREFIX) && !value.isBlank()) {
                values.put(key(name), value);
            }
        });
        return new Settings(values);
    }

    public Optional<String> get(String key) {
        return Optional.ofNullable(values.get(key)).map(String::strip).filter(value -> !value.isEmpty());
    }

    /** @param expected what to tell the owner if {@code parse} throws; the value itself may be a secret */
    public <T> Optional<T> get(String key, Function<String, T> parse, String expected) {
        try {
            return get(key).map(parse);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new Invalid(
                    "The setting %s (%s%s) must be %s.".formatted(key, PREFIX, key.toUpperCase(Locale.ROOT), expected));
        }
    }

    public boolean flag(String key) {
        Function<String, Boolean> parse = text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw new IllegalArgumentException();
        };
        return get(key, parse, "true or false").orElse(false);
    }

    /** YAML reads 21:30 with no quotes as a count of minutes. */
    public Optional<LocalTime> time(String key) {
        return get(
                key,
                text -> text.matches("\\d{2,4}") && Integer.parseInt(text) >= 60
                        ? LocalTime.ofSecondOfDay(60 * Long.parseLong(text))
                        : LocalTime.parse(text, DateTimeFormatter.ofPattern("H:mm")),
                "a time like 21:30");
    }

    public Optional<URI> url(String key) {
        return get(key, Settings::webAddress, "an address like https://example.com");
    }

    public static URI webAddress(String text) {
        URI url = URI.create(text.replaceAll("/+$", ""));
        if (url.getHost() == null || !List.of("http", "https").contains(String.valueOf(url.getScheme()))) {
            throw new IllegalArgumentException();
        }
        return url;
    }

    @Override
    public String toString() {
        return "Settings" + values.keySet();
    }

    private static String key(String name) {
        return name.replaceFirst("^" + PREFIX, "").toLowerCase(Locale.ROOT);
    }

    private static Map<?, ?> read(Path file) {
        var options = new LoaderOptions();
        options.setAllowDuplicateKeys(false);
        try (InputStream input = Files.newInputStream(file)) {
            Object document = new Yaml(new SafeConstructor(options)).load(input);
            if (document == null || document instanceof Map) {
                return requireNonNullElse((Map<?, ?>) document, Map.of());
            }
            throw new Invalid(file + " must hold lines like \"port: 8045\".");
        } catch (NoSuchFileException e) {
            return Map.of();
        } catch (MarkedYAMLException e) {
            throw new Invalid(
                    "%s, line %d: %s.".formatted(file, e.getProblemMark().getLine() + 1, e.getProblem()));
        } catch (IOException | YAMLException e) {
            throw new Invalid(file + " cannot be read as text. Save it as UTF-8.");
        }
    }
}
