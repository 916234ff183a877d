package dev.steward.finance.feishu.sheet;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Scope;
import dev.steward.kit.language.Lexer;
import dev.steward.kit.language.Token;
import dev.steward.policy.json.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ResourceBundle;
import java.util.function.ToIntFunction;

/** What people call their tables, columns and options: {@code lexicon/sheets.properties}. */
public final class Terms {
    private static final ResourceBundle TERMS = ResourceBundle.getBundle("lexicon.sheets", Locale.ROOT);
    private static final int EXACT = 1_000;
    private static final Map<String, List<String>> LISTS = TERMS.keySet().stream()
            .collect(toMap(
                    list -> list,
                    list -> Arrays.stream(TERMS.getString(list).split(","))
                            .map(Terms::words)
                            .toList()));

    private Terms() {}

    /** Zero for no match. A whole name beats a part of one; then an earlier term, or a longer part. */
    public static int score(String list, String label) {
        List<String> terms = LISTS.getOrDefault(list, List.of());
        String words = words(label);
        return terms.contains(words)
                ? EXACT - terms.indexOf(words)
                : terms.stream()
                        .filter(term -> term.strip().length() > 1 && words.contains(term))
                        .mapToInt(String::length)
                        .max()
                        .orElse(0);
    }

    public static boolean names(String list, String label) {
        return LISTS.getOrDefault(list, List.of()).contains(words(label));
    }

    public static boolean mentions(String list, String label) {
        return score(list, label) > 0;
    }

    public static <E extends Enum<E>> Optional<E> best(String prefix, E[] candidates, String label) {
        ToIntFunction<E> score = candidate -> score(prefix + "." + Json.name(candidate), label);
        return Arrays.stream(candidates)
                .filter(candidate -> score.applyAsInt(candidate) > 0)
                .max(comparingInt(score));
    }

    /** What an option of a kind or a family column stands for, going by its name. */
    public static Optional<String> meaning(Role role, String label) {
        return (role == Role.KIND ? best("kind", Kind.values(), label) : best("scope", Scope.values(), label))
                .map(Json::name);
    }

    /** With spaces around each word and ideograph, so that a part matches only whole ones. */
    private static String words(String text) {
        return Lexer.split(text).tokens().stream()
                .filter(token -> token.shape() != Token.Shape.SYMBOL)
                .map(Token::key)
                .collect(joining(" ", " ", " "));
    }
}
