package dev.steward.kit.language;

import java.util.Map;

/**
 * A word, a phrase that the lexicon knows, a run of digits or a symbol.
 *
 * @param key the spelling that is compared: lower case, simplified characters
 * @param glued no space stands between this and the token before it
 * @param sieve a bit for each tag. A grammar asks for tags thousands of times a message, and mostly for absent ones.
 */
public record Token(int start, int end, String key, Shape shape, boolean glued, Map<String, String> tags, long sieve) {
    /** Stands before and after every sentence, so that a rule can look around without checking bounds. */
    public static final Token EDGE = new Token(0, 0, "", Shape.EDGE, false, Map.of());

    public enum Shape {
        LETTERS,
        IDEOGRAPHS,
        DIGITS,
        SYMBOL,
        EDGE
    }

    public Token(int start, int end, String key, Shape shape, boolean glued, Map<String, String> tags) {
        this(start, end, key, shape, glued, tags, sieveOf(tags));
    }

    private static long sieveOf(Map<String, String> tags) {
        long sieve = 0;
        for (String tag : tags.keySet()) {
            sieve |= bitOf(tag);
        }
        return sieve;
    }

    private static long bitOf(String tag) {
        return 1L << tag.hashCode();
    }

    public boolean is(String tag) {
        return (sieve & bitOf(tag)) != 0 && tags.containsKey(tag);
    }

    public boolean isAny(String... names) {
        for (String name : names) {
            if (is(name)) {
                return true;
            }
        }
        return false;
    }

    public boolean is(String tag, String value) {
        return is(tag) && value.equals(tags.get(tag));
    }

    public String value(String tag) {
        return tags.getOrDefault(tag, "");
    }

    public int number(String tag) {
        return Integer.parseInt(value(tag));
    }

    public Token tagged(Map<String, String> others) {
        return new Token(start, end, key, shape, glued, others);
    }

    public boolean isWord() {
        return shape == Shape.LETTERS || shape == Shape.IDEOGRAPHS;
    }

    public boolean isDigits() {
        return shape == Shape.DIGITS;
    }

    public boolean isIdeographs() {
        return shape == Shape.IDEOGRAPHS;
    }

    /** Whether this is one of the characters of {@code symbols}. */
    public boolean isSymbol(String symbols) {
        return shape == Shape.SYMBOL && key.length() == 1 && symbols.contains(key);
    }
}
