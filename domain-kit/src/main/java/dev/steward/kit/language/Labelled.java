package dev.steward.kit.language;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A message that opens by saying what it is: "note: …", 日记：…. The label is a phrase of the lexicon with the tag
 * {@code label}. Dictation has no colon, so a space will do where the phrase is also tagged {@code outright}, or where
 * words follow that hold no number: "journal 25" is a purchase.
 *
 * @param text the rest, exactly as it was typed
 */
public record Labelled(String label, String text) {
    private static final int LONGEST_LABEL = 40;
    private static final int FEWEST_WORDS = 2;
    private static final Pattern SEPARATOR =
            Pattern.compile("(?U)^[\\s:：,，\\-–—]*?(?:[:：]\\s*|\\s*(?=[^\\s:：,，\\-–—])|$)");

    public static Optional<Labelled> read(Lexicon lexicon, String message) {
        String typed = message.replaceFirst("(?U)^[\\s\\u200B\\uFEFF\\u200E\\u200F]+", "");
        Sentence opening = lexicon.read(typed.substring(0, Math.min(typed.length(), LONGEST_LABEL)));
        Token first = opening.at(0);
        if (!first.is("label")) {
            return Optional.empty();
        }
        String after = typed.substring(Math.min(first.end(), typed.length()));
        String rest = SEPARATOR.matcher(after).replaceFirst("").strip();
        boolean spoken = rest.length() < after.length()
                && opening.size() > FEWEST_WORDS
                && !rest.matches("(?s).*[?？]")
                && Lexer.split(rest).tokens().stream().noneMatch(Token::isDigits);
        return Optional.of(new Labelled(first.value("label"), rest))
                .filter(found -> opening.at(1).isSymbol(":") || first.is("outright") || spoken);
    }
}
