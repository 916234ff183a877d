package dev.steward.kit.language;

import java.util.List;

/** @param text the message with full-width and other compatibility forms made plain; tokens point into it */
public record Sentence(String text, List<Token> tokens) {
    public int size() {
        return tokens.size();
    }

    public Token at(int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : Token.EDGE;
    }

    public boolean has(String tag) {
        return tokens.stream().anyMatch(token -> token.is(tag));
    }

    public boolean isCapitalised(int index) {
        return at(index).isWord() && Character.isUpperCase(text.charAt(at(index).start()));
    }

    /** What was typed for the tokens from {@code from} up to {@code to}. */
    public String typed(int from, int to) {
        return text.substring(at(from).start(), at(to - 1).end());
    }
}
