package dev.steward.finance.category;

import static java.util.stream.Collectors.joining;

import dev.steward.kit.language.Lexer;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;
import dev.steward.policy.tool.Arguments;
import java.util.List;
import java.util.stream.IntStream;

/** An SQL condition for the entries that have these words in their name, or another name for the same thing. "Refund" finds every refund, and "cash" what was paid in it. */
public record NameSearch(String sql, List<String> parameters) {
    private static final int MOST_TERMS = 4;

    public static NameSearch of(String typed) {
        // The reader searches before the gate has taken out control characters, and PostgreSQL refuses a NUL.
        String words = Arguments.plain(typed);
        List<NameSearch> terms = terms(words).stream().map(NameSearch::ofWord).toList();
        return terms.size() < 2 ? ofOne(words) : joined(List.of(ofOne(words), joined(terms, " and ")), " or ");
    }

    /** "Dinner with Tom" also finds "Tom's birthday dinner". Unknown ideographs mean nothing one by one. */
    private static List<String> terms(String words) {
        Sentence sentence = Vocabulary.read(words);
        List<Token> tokens = sentence.tokens();
        boolean separable = tokens.size() <= MOST_TERMS
                && tokens.stream()
                        .allMatch(token -> token.isWord() && token.key().length() > 1);
        return IntStream.range(0, separable ? tokens.size() : 0)
                .filter(i -> !tokens.get(i).isAny("with", "the", "possessive"))
                .mapToObj(i -> sentence.typed(i, i + 1))
                .toList();
    }

    /** Apart from the other words, "Tom" must not find tomatoes. */
    private static NameSearch ofWord(String word) {
        String key = Lexer.key(word);
        return key.matches("[a-z]+")
                        && Vocabulary.kindNamed(word).isEmpty()
                        && Vocabulary.synonyms(word).isEmpty()
                ? new NameSearch("name_key ~ ?", List.of("(?<![a-z])" + key + "s?(?![a-z])"))
                : ofOne(word);
    }

    private static NameSearch ofOne(String words) {
        String key = Lexer.key(words);
        if (Vocabulary.namesAnAccount(words)) {
            return new NameSearch(
                    "(strpos(' ' || name_key || ' ', ?) > 0 or lower(account) is not distinct from ?)",
                    List.of(" " + key + " ", key));
        }
        // The singular finds both.
        String stem = key.matches("[a-z]{3,}[^s]s") ? key.substring(0, key.length() - 1) : key;
        return Vocabulary.kindNamed(words)
                .map(kind -> new NameSearch("(strpos(name_key, ?) > 0 or kind = ?)", List.of(stem, kind)))
                .or(() -> Vocabulary.synonyms(words)
                        .map(others ->
                                new NameSearch("(strpos(name_key, ?) > 0 or name_key ~ ?)", List.of(stem, others))))
                .orElse(new NameSearch("strpos(name_key, ?) > 0", List.of(stem)));
    }

    private static NameSearch joined(List<NameSearch> parts, String operator) {
        return new NameSearch(
                parts.stream().map(NameSearch::sql).collect(joining(operator, "(", ")")),
                parts.stream().flatMap(part -> part.parameters().stream()).toList());
    }
}
