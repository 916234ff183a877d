package dev.steward.kit.language;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Finds the few texts that share most with a query, in any language, with no index. A rare term counts for more. */
public final class Ranking {
    private Ranking() {}

    /** Those that share a term, best first. {@code weight} scales an item's score. */
    public static <T> List<T> best(String query, List<T> items, Function<T, String> text, ToDoubleFunction<T> weight) {
        Set<String> wanted = terms(query);
        List<List<String>> shared = items.stream()
                .map(item -> {
                    Set<String> held = terms(text.apply(item));
                    String whole = Lexer.key(text.apply(item));
                    return wanted.stream()
                            .filter(term -> held.contains(term)
                                    || (Character.isIdeographic(term.codePointAt(0)) && whole.contains(term)))
                            .toList();
                })
                .toList();
        Map<String, Long> holders = shared.stream().flatMap(List::stream).collect(groupingBy(term -> term, counting()));
        double[] scores = IntStream.range(0, items.size())
                .mapToDouble(i -> weight.applyAsDouble(items.get(i))
                        * shared.get(i).stream()
                                .mapToDouble(
                                        term -> Math.log(1 + (double) items.size() / holders.getOrDefault(term, 1L)))
                                .sum())
                .toArray();
        return IntStream.range(0, items.size())
                .filter(i -> scores[i] > 0)
                .boxed()
                .sorted(Comparator.comparing(i -> -scores[i]))
                .map(items::get)
                .toList();
    }

    /** Whether {@code text} has every word of {@code query}, which has some. */
    public static boolean covers(String text, String query) {
        Set<String> wanted = terms(query);
        Set<String> held = terms(text);
        return !wanted.isEmpty()
                && wanted.stream()
                        .allMatch(term -> held.contains(term)
                                || (Character.isIdeographic(term.codePointAt(0))
                                        && Lexer.key(text).contains(term)));
    }

    /** Whether two texts have a word in common, other than a number. */
    public static boolean overlap(String one, String other) {
        Set<String> terms = terms(one);
        return terms(other).stream().anyMatch(term -> terms.contains(term) && !Character.isDigit(term.charAt(0)));
    }

    /** Words without their endings, and ideographs in pairs. One alone counts where it stands alone. */
    private static Set<String> terms(String text) {
        Sentence sentence = Lexer.split(text);
        Set<String> terms = new HashSet<>();
        for (int i = 0; i < sentence.size(); i++) {
            Token token = sentence.at(i);
            if (isPair(token, sentence.at(i + 1))) {
                terms.add(token.key() + sentence.at(i + 1).key());
            } else if (token.shape() != Token.Shape.SYMBOL && !isPair(sentence.at(i - 1), token)) {
                terms.add(token.key());
            }
        }
        terms.removeAll(Common.WORDS);
        return terms.stream()
                .map(term -> term.replaceFirst("(?<=[a-z]{3})(ing|ed|e?s|e)$", ""))
                .collect(toSet());
    }

    private static boolean isPair(Token first, Token second) {
        return first.isIdeographs() && second.isIdeographs() && second.glued();
    }

    private static final class Common {
        static final List<String> WORDS = new Lexicon().synonyms("common");
    }
}
