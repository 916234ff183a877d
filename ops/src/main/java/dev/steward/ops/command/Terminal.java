package dev.steward.ops.command;

import static java.util.Objects.requireNonNull;

import java.io.Console;
import java.util.Optional;

/** The person at the keyboard, if there is one. */
final class Terminal {
    private Terminal() {}

    @SuppressWarnings(
            "SystemConsoleNull") // Null is how Java 17 says "no terminal"; later ones also say it by isTerminal.
    static boolean isPresent() {
        Console console = System.console();
        try {
            return console != null
                    && (boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }

    static Optional<String> ask(String question) {
        return isPresent()
                ? Optional.ofNullable(requireNonNull(System.console()).readLine("%s", question))
                        .map(String::strip)
                : Optional.empty();
    }

    static Optional<String> askSecret(String question) {
        return isPresent()
                ? Optional.ofNullable(requireNonNull(System.console()).readPassword("%s", question))
                        .map(String::new)
                : Optional.empty();
    }
}
