package dev.steward.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessagesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "gate",
                "kit",
                "finance",
                "feishu",
                "statement",
                "planning",
                "runtime",
                "vault",
                "people",
                "agenda",
                "health",
                "journal",
                "briefing"
            })
    void aTranslationTakesTheSameArguments(String bundle) throws IOException {
        Properties english = load(bundle);
        Properties chinese = load(bundle + "_zh");

        // The gate's and the runtime's errors about a request's form are for programmers, and stay in English.
        assertThat(chinese.keySet()).isSubsetOf(english.keySet());
        assertThat(chinese.size() == english.size() || Set.of("gate", "runtime").contains(bundle))
                .isTrue();
        chinese.stringPropertyNames()
                .forEach(key -> assertThat(arguments(chinese.getProperty(key)))
                        .as(key)
                        .isEqualTo(arguments(english.getProperty(key))));
    }

    private static Set<Integer> arguments(String pattern) {
        var position = new AtomicInteger();
        return Pattern.compile("%(?:(\\d)\\$)?")
                .matcher(pattern)
                .results()
                .map(found -> found.group(1) == null ? position.incrementAndGet() : Integer.parseInt(found.group(1)))
                .collect(toSet());
    }

    private static Properties load(String bundle) throws IOException {
        var properties = new Properties();
        try (InputStream input = MessagesTest.class.getResourceAsStream("/messages/" + bundle + ".properties")) {
            properties.load(new InputStreamReader(input, UTF_8));
        }
        return properties;
    }
}
