package dev.steward.policy.outcome;

import java.util.Locale;

/** A call cannot be done as it stands. Nothing was written, and the text gives the next step. */
public final class Refusal extends RuntimeException {
    private final String code;
    private final transient Text text;

    public Refusal(String code, Text text) {
        super(code, null, false, false);
        this.code = code;
        this.text = text;
    }

    public String code() {
        return code;
    }

    public Text text() {
        return text;
    }

    public Problem in(Locale language) {
        return new Problem(code, text.in(language));
    }
}
