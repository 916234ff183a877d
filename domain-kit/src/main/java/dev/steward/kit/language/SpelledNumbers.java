package dev.steward.kit.language;

import com.ibm.icu.text.RuleBasedNumberFormat;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * A language's number words, learnt by having ICU spell numbers out. ICU can also parse them, but takes milliseconds
 * and knows none of the short forms that people say, so {@link Numbers} puts the words together.
 */
final class SpelledNumbers {
    private static final List<Long> SCALES =
            List.of(10L, 100L, 1_000L, 10_000L, 1_000_000L, 100_000_000L, 1_000_000_000L);

    private SpelledNumbers() {}

    static void of(Locale language, BiConsumer<String, Map<String, String>> lexicon) {
        var icu = new RuleBasedNumberFormat(language, RuleBasedNumberFormat.SPELLOUT);
        for (String rules : icu.getRuleSetNames()) {
            boolean ordinal = rules.equals("%spellout-ordinal");
            if (!ordinal && !rules.equals("%spellout-numbering") && !rules.equals("%spellout-cardinal-financial")) {
                continue;
            }
            Function<Long, List<Token>> spell =
                    number -> Lexer.split(icu.format(number, rules)).tokens();
            // Where twenty is "two ten", ten multiplies like a hundred does.
            boolean tenIsScale = spell.apply(20L).size() > 1;
            for (long number = 0; number < 100; number += number < 20 ? 1 : 10) {
                List<Token> words = spell.apply(number);
                if (words.size() == 1 && !(number == 10 && tenIsScale)) {
                    lexicon.accept(words.get(0).key(), Map.of(ordinal ? "ordinal" : "digit", String.valueOf(number)));
                }
            }
            Set<String> seen = new HashSet<>();
            for (long scale : ordinal ? List.<Long>of() : SCALES.subList(tenIsScale ? 0 : 1, SCALES.size())) {
                List<Token> words = spell.apply(scale);
                String last = words.get(words.size() - 1).key();
                if (seen.add(last)) {
                    lexicon.accept(last, Map.of("scale", String.valueOf(scale)));
                }
            }
        }
    }
}
