package dev.steward.kit.language;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A message that opens by saying what it is: "note: …", 日记：…. The label is a phrase of the lexicon with the tag
 * {@code label}. Dictation has no colon, so a space will do where the phrase is also tagged {@code outright}, or where
 * what follows is no purchase, as "journal 25" is. A label tagged {@code guarded} keeps every longer message, since the
 * ledger or a model is a worse place for it.
 *
 * @param text the rest, exactly as it was typed
 * @param sure false if it is kept only because the label is guarded
 */
public record Labelled(String label, String text, boolean sure) {
    private static final int LONGEST_LABEL = 40;
    private static final int FEWEST_WORDS = 2;
    private static final Pattern SEPARATOR = Pattern.compile("(?U)^\\s*[:：]\\s*|^[\\s,，.。!！\\-–—]*");

    public static Optional<Labelled> read(Lexicon lexicon, String message) {
        String typed = message.replaceFirst("(?U)^[\\s\\u200B\\uFEFF\\u200E\\u200F]+", "");
        Sentence opening = lexicon.read(typed.substring(0, Math.min(typed.length(), LONGEST_LABEL)));
        Token first = opening.at(0);
        if (!first.is("label")) {
            return Optional.empty();
        }
        String after = typed.substring(Math.min(first.end(), typed.length()));
        String rest = SEPARATOR.matcher(after).replaceFirst("").strip();
        List<Token> words = Lexer.split(rest).tokens();
        boolean spoken = rest.length() < after.length()
                && words.stream().filter(Token::isWord).count() >= FEWEST_WORDS
                && !words.get(0).isDigits();
        // Chinese has no spaces between words, so one is as good as a colon.
        boolean deliberate = first.isIdeographs()
                || (first.is("guarded")
                        && opening.tokens().stream().limit(3).anyMatch(token -> token.isSymbol(":,.\n")));
        boolean sure = opening.at(1).isSymbol(":")
                || first.is("outright")
                || (spoken
                        && !rest.matches("(?s).*[?？]")
                        && (deliberate || words.stream().noneMatch(Token::isDigits)));
        return Optional.of(new Labelled(first.value("label"), rest, sure))
                .filter(found -> sure || (spoken && first.is("guarded")));
    }
}
