package dev.steward.finance.loan;

import dev.steward.finance.category.Vocabulary;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A transfer between the owner and a person, as its name tells it: "lent Tom", 小王还我. The name is all that a row
 * typed into an outside ledger has, and changing it is how the owner corrects a misreading.
 *
 * @param isALoan whether the name speaks of lending, as "sent Tom" does not
 */
public record Dealing(String person, Way way, boolean isALoan) {
    private static final int LONGEST_NAME = 3;

    public enum Way {
        OUT,
        IN,
        /** 借了小王 is said by the lender and by the borrower. */
        UNCLEAR
    }

    /** Empty if it names nobody. */
    public static Optional<Dealing> of(String name) {
        Sentence words = Vocabulary.read(name);
        int verb = first(words, at -> isAVerb(words.at(at)));
        int start = first(words, at -> opensAName(words, at));
        boolean lends = words.tokens().stream()
                        .anyMatch(word -> word.isAny("lent", "lending", "loan", "borrowing", "drawing_on", "fronting"))
                || (words.at(verb).is("kind", "transfer") && words.at(verb).is("to_me"));
        return personIn(words)
                .filter(person -> verb >= 0)
                .map(person -> new Dealing(person, way(words, verb, start), lends));
    }

    /** In "my friend Tom" and 同事小李, the later word is the one that tells people apart. */
    public static Optional<String> personIn(Sentence words) {
        int start = first(words, at -> opensAName(words, at));
        int own = words.at(start).is("person") && !words.at(start).is("same") && opensAName(words, start + 1)
                ? start + 1
                : start;
        return start < 0 ? Optional.empty() : Optional.of(words.typed(own, end(words, own)));
    }

    /** It may name nobody, as "borrowed" does not. */
    public static boolean cameIn(String name) {
        return of(name).map(dealing -> dealing.way == Way.IN)
                .orElseGet(() -> Vocabulary.read(name).tokens().stream()
                        .anyMatch(word -> word.isAny("borrowing", "to_me", "received")));
    }

    private static Way way(Sentence words, int verb, int person) {
        Token said = words.at(verb);
        Token before = words.at(person - (words.at(person - 1).is("possessive") ? 2 : 1));
        boolean doesIt = person < verb && !before.isAny("preposition", "received", "with");
        boolean eitherWay = said.is("lending") && !before.is("recipient");
        if ((eitherWay && person > verb) || said.is("two_sided")) {
            return Way.UNCLEAR;
        }
        if (eitherWay || said.isAny("borrowing", "drawing_on")) {
            return doesIt ? Way.OUT : Way.IN;
        }
        boolean fromThem = before.is("received") || (before.is("from") && !words.has("borrowing"));
        return doesIt || fromThem || said.is("received") ? Way.IN : Way.OUT;
    }

    private static boolean isAVerb(Token word) {
        return word.isAny("kind", "repay", "paying", "giving", "back", "received", "fronting");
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
        while (words.at(start).isIdeographs()
                && !words.at(start).is("person")
                && end < start + LONGEST_NAME
                && continuesAName(words.at(end))) {
            end++;
        }
        return end;
    }

    private static boolean continuesAName(Token word) {
        return word.isIdeographs()
                && word.glued()
                && (word.is("title")
                        || (word.key().length() == 1
                                && (word.tags().isEmpty() || word.isAny("surname", "given_name", "digit"))));
    }

    private static int first(Sentence words, IntPredicate test) {
        return IntStream.range(0, words.size()).filter(test).findFirst().orElse(-1);
    }
}
