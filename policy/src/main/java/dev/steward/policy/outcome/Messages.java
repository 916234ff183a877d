package dev.steward.policy.outcome;

import java.util.Arrays;
import java.util.Locale;
import java.util.ResourceBundle;

/** One module's message bundle. Patterns are those of {@link String#format}; arguments are never read as patterns. */
public record Messages(String bundle) {
    public static final Messages GATE = new Messages("messages.gate");

    private static final ResourceBundle.Control NO_MACHINE_LOCALE =
            ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES);

    public Text text(String key, Object... arguments) {
        return language -> String.format(
                Locale.ROOT,
                ResourceBundle.getBundle(bundle, language, NO_MACHINE_LOCALE).getString(key),
                Arrays.stream(arguments)
                        .map(argument -> argument instanceof Text text ? text.in(language) : argument)
                        .toArray());
    }

    public boolean has(String key) {
        return ResourceBundle.getBundle(bundle, Locale.ROOT, NO_MACHINE_LOCALE).containsKey(key);
    }

    /** The key is the error's stable code, followed by a dot and a variant where one code has several wordings. */
    public Refusal refusal(String key, Object... arguments) {
        return new Refusal(key.split("\\.", 2)[0], text(key, arguments));
    }
}
