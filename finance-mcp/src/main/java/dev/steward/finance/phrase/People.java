package dev.steward.finance.phrase;

import java.util.List;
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
        if (piece.is("title") && phrase.at(last - 1).is("surname")) {
            return last - 1;
        }
        // A sentence begins with a capital whatever its first word is, so that word must be followed by a verb.
        boolean capital = piece.isUnknown()
                && phrase.isCapitalised(last)
                && phrase.typed(piece).matches("\\p{Lu}\\p{Ll}+");
        return capital
                        && (piece.start() > 0
                                || phrase.at(last + 1).isCue()
                                || phrase.at(last + 1).is("adverb"))
                ? last
                : -1;
    }

    static boolean areIn(Phrase phrase) {
        return IntStream.range(0, phrase.size()).anyMatch(i -> start(phrase, i) >= 0);
    }

    /** "Tom 200", 王磊 500, "paid my brother 300": who, and not what for. */
    static boolean areAllThereIs(Phrase phrase) {
        List<Piece> words = phrase.pieces().stream().filter(Piece::isContent).toList();
        if (words.isEmpty() || phrase.any(Piece::isThing)) {
            return false;
        }
        int at = phrase.indexOf(words.get(0));
        boolean titled = (phrase.at(at).is("surname") && phrase.at(at + 1).is("title"))
                || (phrase.at(at).is("kinship") && start(phrase, at + 1) >= 0)
                || (words.size() == 1 && start(phrase, at) == at - 1 && at > 0);
        if (titled || phrase.has("provider")) {
            return titled && words.size() <= 2 && !phrase.showsPayment();
        }
        int first = words.get(0).is("familiar") ? 1 : 0;
        boolean chineseName = words.size() > 1
                && words.size() <= 3
                && words.get(first).is("surname")
                && (first > 0
                        || !words.get(0).is("given_name")
                        || words.get(0)
                                .token()
                                .key()
                                .equals(words.get(1).token().key()));
        // "50 with kev", "Old Zhou".
        boolean introduced = words.size() == 1
                && phrase.at(at - 1).is("with")
                && !phrase.at(at).token().isIdeographs();
        return chineseName
                || introduced
                || words.stream()
                        .allMatch(word -> word.isAny("person", "with", "familiar")
                                || (word.is("namesake") && phrase.isCapitalised(phrase.indexOf(word)))
                                || ((first > 0 || phrase.has("with")) && start(phrase, phrase.indexOf(word)) >= 0));
    }
}
