package dev.steward.finance.phrase;

import java.util.stream.IntStream;

/** Recognises a person without knowing their name. */
final class People {
    private People() {}

    /** Where the person that ends at {@code last} begins, or -1: "she", "Tom", 同事, 小王. */
    static int start(Phrase phrase, int last) {
        Piece piece = phrase.at(last);
        if (piece.is("person")) {
            return last;
        }
        if (piece.is("surname") && phrase.at(last - 1).is("familiar")) {
            return last - 1;
        }
        return piece.isUnknown() && Character.isUpperCase(phrase.typed(piece).charAt(0)) ? last : -1;
    }

    static boolean areIn(Phrase phrase) {
        return IntStream.range(0, phrase.size()).anyMatch(i -> start(phrase, i) >= 0);
    }
}
