package dev.steward.runtime.conversation;

import dev.steward.kit.language.Lexer;
import dev.steward.kit.language.Lexicon;
import dev.steward.kit.language.Numbers;
import dev.steward.kit.language.Numeral;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;
import dev.steward.policy.outcome.Question;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A message, as far as it picks one of a question's options or says yes or no. */
final class Reply {
    private static final Lexicon WORDS = new Lexicon("replies");

    private final String key;
    private final Sentence sentence;
    private final List<Token> words;

    Reply(String text) {
        this.key = Lexer.key(text);
        this.sentence = WORDS.read(text);
        this.words = sentence.tokens().stream()
                .filter(token -> token.shape() != Token.Shape.SYMBOL)
                .toList();
    }

    /**
     * "yes", "no" or "always", if the message says that and nothing else.
     *
     * @param unwritten nothing has come of the question's message yet, so "undo" can only mean to drop it
     */
    Optional<String> word(boolean unwritten) {
        return Stream.of("yes", "no", "always")
                .filter(reply -> words.stream().anyMatch(word -> !word.is("padding"))
                        && words.stream()
                                .allMatch(word -> word.isAny(reply, "padding")
                                        || (word.is("yes") && reply.equals("always"))
                                        || (unwritten && word.is("withdrawing") && reply.equals("no"))))
                .findFirst();
    }

    /** By its value or its label; and unless a number is what was asked for, by its place or by words that only it has. */
    Optional<String> option(Question question) {
        List<Question.Option> options = question.options();
        boolean numbered = options.stream().noneMatch(option -> option.value().matches("[\\d.]+"));
        return options.stream()
                .filter(option -> Lexer.key(option.value()).equals(key)
                        || Lexer.key(option.label()).equals(key))
                .findFirst()
                .or(() -> numbered
                        ? place().filter(place -> place <= options.size())
                                .map(place -> options.get(place - 1))
                                .or(() -> described(options))
                        : options.stream().findFirst().filter(only -> options.size() == 1 && isAllOfIt()))
                .map(Question.Option::value);
    }

    /** Where the one amount on offer is the whole price. */
    private boolean isAllOfIt() {
        return words.size() == 1 && words.get(0).is("wholly");
    }

    /** "2", "the second one", 第一个. */
    private Optional<Integer> place() {
        if (key.matches("[1-9]\\d?")) {
            return Optional.of(Integer.parseInt(key));
        }
        return IntStream.range(0, sentence.size())
                .dropWhile(i -> sentence.at(i).is("pointing"))
                .boxed()
                .findFirst()
                .flatMap(start -> Numbers.read(sentence, start, 1, 99)
                        .filter(number ->
                                number.ordinal() || sentence.at(start - 1).is("nth")))
                .filter(number -> sentence.tokens().subList(number.end(), sentence.size()).stream()
                        .allMatch(token -> token.is("pointing") || token.shape() == Token.Shape.SYMBOL))
                .map(Numeral::whole);
    }

    /** "The one with Tom", 55的那笔. Without a word that points, "lunch" would be a new entry. */
    private Optional<Question.Option> described(List<Question.Option> options) {
        List<Token> telling = words.stream()
                .filter(word -> !word.isAny("pointing", "suffix", "mark"))
                .toList();
        List<Question.Option> fitting = options.stream()
                .filter(option -> telling.stream().allMatch(word -> isIn(word, option.label())))
                .toList();
        return fitting.size() == 1 && !telling.isEmpty() && words.stream().anyMatch(word -> word.is("choosing"))
                ? Optional.of(fitting.get(0))
                : Optional.empty();
    }

    private static boolean isIn(Token word, String label) {
        return word.isDigits()
                ? Lexer.split(label).tokens().stream()
                        .anyMatch(token -> token.key()
                                .replace(",", "")
                                .replaceFirst("\\.0+$", "")
                                .equals(word.key()))
                : Lexer.key(label).contains(word.key());
    }
}
