package dev.steward.finance.category;

import static java.util.stream.Collectors.joining;

import dev.steward.finance.entry.Kind;
import dev.steward.kit.language.Lexer;
import dev.steward.kit.language.Lexicon;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The everyday things and merchants of {@code lexicon/things_*.txt}, and the cue words of {@code lexicon/cues_*.txt}. */
public final class Vocabulary {
    private static final Lexicon LEXICON = new Lexicon("things", "cues");

    private Vocabulary() {}

    public static Sentence read(String text) {
        return LEXICON.read(text);
    }

    /**
     * The default category that a name suggests. The thing of highest rank wins, and of equals the last, as in "hotel
     * breakfast". What follows a preposition only gives the setting, as in "taxi to the hotel", and what follows
     * "and" comes second.
     */
    public static Optional<String> suggest(String name, Kind kind) {
        String tag = kind == Kind.INCOME ? "earning" : "category";
        Token best = null;
        int margin = 0;
        List<Token> tokens = read(name).tokens();
        for (Token token : tokens) {
            if (token.is("preposition") && !token.is("and") && best != null && rank(best) > 0) {
                break;
            }
            margin = best != null && (token.is("and") || token.is("plus")) ? 1 : margin;
            if (!token.value(tag).isEmpty() && (best == null || rank(token) >= rank(best) + margin)) {
                best = token;
            }
        }
        if (kind != Kind.INCOME
                && tokens.stream().anyMatch(token -> token.is("celebration"))
                && (best == null || best.is(tag, "shopping"))
                && tokens.stream().anyMatch(token -> token.is("person"))) {
            return Optional.of("gifts");
        }
        return Optional.ofNullable(best)
                .map(token -> token.value(tag))
                .or(() -> tokens.stream()
                        .filter(token -> token.shape() == Token.Shape.LETTERS
                                && token.tags().isEmpty())
                        .flatMap(token -> LEXICON.nearly(token.key()))
                        .map(tags -> tags.getOrDefault(tag, ""))
                        .filter(category -> !category.isEmpty())
                        .findFirst());
    }

    /** The tags of the words that {@code typed} is one slip of the fingers away from. */
    public static Stream<Map<String, String>> nearly(String typed) {
        return LEXICON.nearly(typed);
    }

    /** The default category that {@code label} is a name for, as 餐饮 and "eating out" are for dining. */
    public static Optional<String> categoryNamed(String label) {
        return ofTheOnlyWord(label, "names");
    }

    /** "Cash" and 支付宝, but not 还信用卡, which only mentions one. */
    public static boolean namesAnAccount(String label) {
        Sentence words = read(label);
        return words.size() == 1 && words.at(0).is("account") && !words.at(0).isAny("kind", "category");
    }

    static Optional<String> kindNamed(String label) {
        return ofTheOnlyWord(label, "sort");
    }

    private static Optional<String> ofTheOnlyWord(String label, String tag) {
        List<Token> words = read(label).tokens().stream().filter(Token::isWord).toList();
        return words.size() == 1 && words.get(0).is(tag)
                ? Optional.of(words.get(0).value(tag))
                : Optional.empty();
    }

    /** "Credit card payment" and 退款 are no spending, though a "return fare" is. */
    public static boolean namesAnotherKind(String name) {
        List<Token> words = read(name).tokens();
        return words.stream()
                        .anyMatch(word -> word.is("kind", "transfer")
                                || word.is("kind", "refund")
                                || word.is("kind", "reimbursement"))
                && words.stream()
                        .noneMatch(word -> word.isAny("fee", "booked", "carriage") || word.is("category", "transport"));
    }

    /** What the other names of this thing or person have in common, if it has any. */
    public static Optional<String> commonName(String label) {
        return ofTheOnlyWord(label, "same");
    }

    /**
     * A regular expression for the other names of a thing, as 打车 is of "taxi", if it has any. One in letters must be a
     * whole word, or a search for taxis would find cabbage.
     */
    static Optional<String> synonyms(String name) {
        List<Token> words = read(name).tokens();
        List<String> others =
                words.size() == 1 && !words.get(0).is("narrow") && !words.get(0).is("same", "common")
                        ? LEXICON.synonyms(words.get(0).value("same"))
                        : List.of();
        return Optional.of(others.stream()
                        .map(word -> word.matches("[a-z -]+") ? "(?<![a-z])" + word + "s?(?![a-z])" : word)
                        .collect(joining("|")))
                .filter(pattern -> !pattern.isEmpty());
    }

    /** Whether these are two names for one thing or place. */
    public static boolean areTheSame(String one, String other) {
        return synonyms(one).filter(names -> Lexer.key(other).matches(names)).isPresent();
    }

    /** The phrases that are tagged {@code same=group}. */
    public static List<String> namesOf(String group) {
        return LEXICON.synonyms(group);
    }

    /** The things of "coffee and taxis" or 打车、地铁. Any other words are one name. */
    public static List<String> listed(String words) {
        List<Token> tokens = read(words).tokens().stream()
                .filter(token -> !token.isAny("the", "possessive"))
                .toList();
        List<Token> terms = tokens.stream()
                .filter(token -> !token.is("and") && !token.isSymbol(",，、"))
                .toList();
        boolean list = terms.size() > 1
                && tokens.size() >= 2 * terms.size() - 1
                && terms.stream().allMatch(token -> token.isAny("category", "earning", "names"));
        return list ? terms.stream().map(Token::key).toList() : List.of(words);
    }

    private static int rank(Token token) {
        return token.is("rank") ? token.number("rank") : 2;
    }
}
