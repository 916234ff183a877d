package dev.steward.kit.language;

import java.time.LocalDate;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A sentence from which a small grammar takes what it knows. Whatever is left is a name, or means that the grammar does not apply. */
public final class Remainder {
    private static final int MAX_LENGTH = 300;

    private final Sentence sentence;
    private final BitSet taken = new BitSet();

    public Remainder(Lexicon lexicon, String text) {
        this.sentence = lexicon.read(text.length() > MAX_LENGTH ? "" : text);
    }

    public Sentence sentence() {
        return sentence;
    }

    public boolean isTaken(int index) {
        return taken.get(index);
    }

    public void take(int from, int to) {
        taken.set(from, to);
    }

    /** Takes every word that has one of these tags. */
    public List<Token> take(String... tags) {
        int[] found = left().filter(i -> sentence.at(i).isAny(tags)).toArray();
        IntStream.of(found).forEach(taken::set);
        return IntStream.of(found).mapToObj(sentence::at).toList();
    }

    /** Takes the first day, period or time of day that is {@code wanted}. */
    public Optional<When> takeTime(LocalDate today, Predicate<When> wanted) {
        var dates = new Dates(sentence, today, true);
        Optional<When> found = left().boxed()
                .flatMap(i -> dates.read(i).stream())
                .filter(wanted)
                .findFirst();
        found.ifPresent(when -> take(when.start(), when.end()));
        return found;
    }

    public boolean isQuestion() {
        return sentence.at(sentence.size() - 1).isSymbol("?");
    }

    /** Symbols do not count. */
    public List<Token> words() {
        return wordsLeft().mapToObj(sentence::at).toList();
    }

    /** What was typed from the first word that is left to the last, if nothing was taken from between them. */
    public Optional<String> name() {
        int[] left = wordsLeft().toArray();
        return left.length > 0 && taken.get(left[0], left[left.length - 1]).isEmpty()
                ? Optional.of(sentence.typed(left[0], left[left.length - 1] + 1))
                : Optional.empty();
    }

    private IntStream wordsLeft() {
        return left().filter(i -> sentence.at(i).shape() != Token.Shape.SYMBOL);
    }

    private IntStream left() {
        return IntStream.range(0, sentence.size()).filter(i -> !taken.get(i));
    }
}
