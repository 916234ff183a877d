package dev.steward.finance.loan;

import dev.steward.finance.category.Vocabulary;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A transfer between the owner and a person, as its name tells it: "lent Tom", 小王还我. The name is all that a row
 * typed into an outside ledger has, and changing it is how the owner corrects a misreading.
 *
 * @param isALoan whether the name speaks of lending, as "sent Tom" does not
 */
public record Dealing(String person, Way way, boolean isALoan) {

    public enum Way {
        OUT,
        IN,
        /** 借了小王 is said by the lender and by the borrower. */
        UNCLEAR
    }

    /** Empty if it names nobody. */
    public static Optional<Dealing> of(String name) {
        Sentence words = Vocabulary.read(name);
        int verb = IntStream.range(0, words.size())
                .filter(at -> isAVerb(words.at(at)))
                .findFirst()
                .orElse(-1);
        int start = Party.start(words);
        boolean lends = words.tokens().stream()
                        .anyMatch(word -> word.isAny("lent", "lending", "loan", "borrowing", "drawing_on", "fronting"))
                || (words.at(verb).is("kind", "transfer") && words.at(verb).is("to_me"));
        return Party.in(words).map(person -> new Dealing(person, way(words, verb, start), lends));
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
        if (verb < 0) {
            return before.is("from") ? Way.IN : Way.UNCLEAR;
        }
        // 借给小李的200还回来了.
        if (words.has("lent")
                && words.has("genitive")
                && said.isIdeographs()
                && words.tokens().stream()
                        .anyMatch(word -> word.isAny("back", "received") || word.is("kind", "reimbursement"))) {
            return Way.IN;
        }
        boolean eitherWay = said.is("lending") && !before.is("recipient");
        if ((eitherWay && person > verb) || said.is("two_sided")) {
            return Way.UNCLEAR;
        }
        if (eitherWay || said.isAny("borrowing", "drawing_on")) {
            return doesIt ? Way.OUT : Way.IN;
        }
        boolean fromThem = before.is("received") || (before.is("from") && !words.has("borrowing"));
        return doesIt || fromThem || said.is("received") || said.is("kind", "reimbursement") ? Way.IN : Way.OUT;
    }

    private static boolean isAVerb(Token word) {
        return word.isAny("kind", "repay", "paying", "giving", "back", "received", "fronting");
    }
}
