package dev.steward.finance.category;

import dev.steward.kit.language.Lexer;
import java.util.List;

/** An SQL condition for the entries that have these words in their name, or another name for the same thing. */
public record NameSearch(String sql, List<String> parameters) {
    public static NameSearch of(String words) {
        String key = Lexer.key(words);
        // The singular finds both.
        String stem = key.matches("[a-z]{3,}[^s]s") ? key.substring(0, key.length() - 1) : key;
        return Vocabulary.synonyms(words)
                .map(others -> new NameSearch("(strpos(name_key, ?) > 0 or name_key ~ ?)", List.of(stem, others)))
                .orElse(new NameSearch("strpos(name_key, ?) > 0", List.of(stem)));
    }
}
