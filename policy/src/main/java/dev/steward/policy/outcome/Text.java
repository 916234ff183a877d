package dev.steward.policy.outcome;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/** Something to say, in whichever language the listener turns out to speak. */
@FunctionalInterface
public interface Text {
    String in(Locale language);

    static Text verbatim(String text) {
        return language -> text;
    }

    static Text join(String separator, List<? extends Text> parts) {
        return language -> parts.stream().map(part -> part.in(language)).collect(joining(separator));
    }

    static Text lines(List<? extends Text> lines) {
        return join("\n", lines);
    }
}
