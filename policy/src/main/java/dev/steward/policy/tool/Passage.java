package dev.steward.policy.tool;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.regex.Pattern;

/** An argument that keeps its lines and tabs, where a {@code String} is made one plain line. */
public record Passage(@JsonValue String text) {
    private static final Pattern CONTROLS = Pattern.compile("[" + Arguments.DISGUISES + "&&[^\\n\\t]]");

    public Passage {
        text = CONTROLS.matcher(text.replace("\r\n", "\n")).replaceAll(" ");
    }
}
