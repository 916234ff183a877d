package dev.steward.finance.loan;

import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds whom the words are about: "Tom Smith", "Sam's brother", "Amy and Bob", 王小明. */
public final class Party {
    private static final int MOST_IDEOGRAPHS = 3;

    private Party() {}

    /** In "my friend Tom" and 同事小李, the later word is the one that tells people apart. */
    public static Optional<String> in(Sentence words) {
        int start = start(words);
        boolean role = words.at(start).is("person") && !words.at(start).is("same") && !words.isCapitalised(start);
        int own = role && opensAName(words, start + 1) ? start + 1 : start;
        return start < 0 ? Optional.empty() : Optional.of(words.typed(own, end(words, own)));
    }

    /** Or -1. */
    static int start(Sentence words) {
        return IntStream.range(0, words.size())
                .filter(at -> opensAName(words, at))
                .findFirst()
                .orElse(-1);
    }

    private static boolean opensAName(Sentence words, int at) {
        Token word = words.at(at);
        if (word.is("person")) {
            return !word.isAny("speaker", "subject", "pronoun", "indefinite");
        }
        return word.isIdeographs()
                ? word.is("surname") || (word.is("familiar") && words.at(at + 1).is("surname"))
                : (word.isWord() && word.tags().isEmpty()) || (word.is("namesake") && words.isCapitalised(at));
    }

    private static int end(Sentence words, int start) {
        int end = start + 1;
        if (words.at(start).isIdeographs()) {
            while (!words.at(start).is("person") && end < start + MOST_IDEOGRAPHS && continuesAName(words.at(end))) {
                end++;
            }
        } else if (words.isCapitalised(start)
                && words.isCapitalised(end)
                && !words.at(end).is("speaker")) {
            end++;
        }
        return words.at(end).isAny("genitive", "and") && opensAName(words, end + 1) ? end(words, end + 1) : end;
    }

    private static boolean continuesAName(Token word) {
        return word.isIdeographs()
                && word.glued()
                && (word.is("title")
                        || (word.key().length() == 1
                                && (word.tags().isEmpty()
                                        || word.isAny("surname", "given_name", "familiar", "digit"))));
    }
}
