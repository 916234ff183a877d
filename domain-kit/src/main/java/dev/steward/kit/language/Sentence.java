package dev.steward.kit.language;

import com.ibm.icu.text.BreakIterator;
import java.util.List;
import java.util.Locale;

/** @param text the message with full-width and other compatibility forms made plain; tokens point into it */
public record Sentence(String text, List<Token> tokens) {
    private static final int LONGEST_WORD = 6;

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

    /** Whether ICU's dictionary has one word across the start of this token: Chinese is written with no spaces. */
    public boolean continuesAWord(int index) {
        int offset = at(index).start();
        int from = Math.max(0, offset - LONGEST_WORD);
        BreakIterator words = BreakIterator.getWordInstance(Locale.CHINESE);
        words.setText(text.substring(from, Math.min(text.length(), offset + LONGEST_WORD)));
        return !words.isBoundary(offset - from);
    }

    /** What was typed for the tokens from {@code from} up to {@code to}. */
    public String typed(int from, int to) {
        return text.substring(at(from).start(), at(to - 1).end());
    }
}
