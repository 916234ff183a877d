package dev.steward.finance.phrase;

import java.util.stream.IntStream;
import java.util.Map;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;

/** Settles the words whose sense depends on where they stand: "paid Will 150" holds no plan, and nor does "Zoom plan 15". */
record Senses(Sentence sentence) {
    private static final int REACH = 3;

    Sentence settled() {
        return new Sentence(sentence.text(), IntStream.range(0, sentence.size()).mapToObj(this::sense).toList());
    }

    private Token sense(int at) {
        Token word = sentence.at(at);
        if (isAName(at)) {
            return word.tagged(Map.of("person", "other"));
        }
        if (deniesAScope(at) || (word.is("scope") && IntStream.range(at - REACH, at).anyMatch(this::deniesAScope))) {
            return word.tagged(Map.of("aside", ""));
        }
        return isANoun(at) || isARoundTrip(at) ? word.tagged(Map.of()) : word;
    }

    private boolean isAName(int at) {
        Token previous = sentence.at(at - 1);
        Token next = sentence.at(at + 1);
        boolean payee = previous.isAny("spend", "kind") && !sentence.at(at).is("month") && !next.is("category");
        return sentence.at(at).is("namesake")
                && Character.isUpperCase(sentence.typed(at, at + 1).charAt(0))
                && (payee || previous.isAny("kinship", "with", "giving") || next.is("to_me"));
    }

    private boolean isANoun(int at) {
        Token previous = sentence.at(at - 1);
        Token next = sentence.at(at + 1);
        return sentence.at(at).is("noun_too")
                && previous.isWord()
                && (previous.tags().isEmpty() || previous.is("category"))
                && (next.isDigits() || next.is("currency"));
    }

    /** "A return train ticket" is no refund. */
    private boolean isARoundTrip(int at) {
        return sentence.at(at).is("both_ways")
                && sentence.tokens().stream().anyMatch(word -> word.is("booked") || word.is("category", "transport"));
    }

    /** 不算家庭支出, "not a family expense". */
    private boolean deniesAScope(int at) {
        return sentence.at(at).is("negation")
                && IntStream.rangeClosed(at + 1, at + REACH)
                        .mapToObj(sentence::at)
                        .dropWhile(word -> word.isAny("one", "the", "for", "becomes", "filler") && !word.is("scope"))
                        .limit(1)
                        .anyMatch(word -> word.is("scope"));
    }
}
