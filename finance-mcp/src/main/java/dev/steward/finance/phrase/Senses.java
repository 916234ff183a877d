package dev.steward.finance.phrase;

import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;
import java.util.Map;
import java.util.stream.IntStream;

/** Settles the words whose sense depends on where they stand: "paid Will 150" holds no plan, and nor does "Zoom plan 15". */
final class Senses {
    private static final Map<String, String> PERSON = Map.of("person", "other");

    private Senses() {}

    static Sentence settle(Sentence sentence) {
        return new Sentence(
                sentence.text(),
                IntStream.range(0, sentence.size())
                        .mapToObj(i -> isAName(sentence, i)
                                ? sentence.at(i).tagged(PERSON)
                                : isANoun(sentence, i) ? sentence.at(i).tagged(Map.of()) : sentence.at(i))
                        .toList());
    }

    private static boolean isAName(Sentence sentence, int at) {
        Token previous = sentence.at(at - 1);
        Token next = sentence.at(at + 1);
        return sentence.at(at).is("namesake")
                && Character.isUpperCase(sentence.typed(at, at + 1).charAt(0))
                && (previous.isAny("kinship", "with", "giving")
                        || next.is("to_me")
                        || (previous.isAny("spend", "kind") && !sentence.at(at).is("month") && !next.is("category")));
    }

    private static boolean isANoun(Sentence sentence, int at) {
        Token previous = sentence.at(at - 1);
        Token next = sentence.at(at + 1);
        return sentence.at(at).is("noun_too")
                && previous.isWord()
                && (previous.tags().isEmpty() || previous.is("category"))
                && (next.isDigits() || next.is("currency"));
    }
}
