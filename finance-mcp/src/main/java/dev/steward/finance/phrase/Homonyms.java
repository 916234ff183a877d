package dev.steward.finance.phrase;

import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;
import java.util.stream.IntStream;

/** Words that look like a cue, and where they stand are none: "Zoom plan", "Modern Family", the 会 of 学会. */
record Homonyms(Sentence sentence, boolean hasTitles) {
    private static final int LONGEST_TITLE = 16;
    private static final int LONGEST_CLAUSE = 16;

    boolean isNoCue(int at) {
        Token word = sentence.at(at);
        return isANoun(at)
                || (word.is("noun_too") && sentence.at(at + 1).is("income_word"))
                || isOfThePast(at)
                || isOnlyRelatives(at)
                || (word.is("placing") && isAPlace(at + 1))
                || isARoundTrip(at)
                || isInATitle(at)
                || isAPrefix(at)
                || isAVerb(at)
                || joinsAResult(at)
                || (word.is("hence") && sentence.at(at - 1).isAny("did", "action") && word.isIdeographs())
                || isASyllable(at);
    }

    /** "Is in hospital" and "is in March", as against "my salary is in today". */
    private boolean isAPlace(int at) {
        Token word = sentence.at(at);
        return word.isAny("month", "category") || (word.isWord() && word.tags().isEmpty());
    }

    private boolean isANoun(int at) {
        Token previous = sentence.at(at - 1);
        Token next = sentence.at(at + 1);
        return sentence.at(at).is("noun_too")
                && previous.isWord()
                && (previous.tags().isEmpty() || previous.is("category"))
                && (next.isDigits() || next.isAny("currency", "former"));
    }

    /** "When I came off duty" and "I'd given up" hold no plan, and nor does "used my wages to get a razor". */
    private boolean isOfThePast(int at) {
        Token word = sentence.at(at);
        if (word.is("past_too")) {
            return at > 0 && isPast(sentence.at(at + 1));
        }
        return word.is("intent")
                && !word.isIdeographs()
                && sentence.at(at - 1).is("to")
                && IntStream.range(Math.max(0, at - LONGEST_CLAUSE), at)
                        .mapToObj(sentence::at)
                        .anyMatch(Homonyms::isPast);
    }

    private static boolean isPast(Token verb) {
        return !verb.isIdeographs()
                && (verb.isAny("did", "paid", "former", "irregular")
                        || (verb.key().matches(".{2,}[^e]ed") && !verb.is("category")));
    }

    /** "I sat on my glasses", "I may have bought it". */
    private boolean isAVerb(int at) {
        return sentence.at(at).isAny("weekday", "month")
                && ((sentence.at(at - 1).is("subject") && !sentence.at(at - 1).is("that"))
                        || (sentence.at(at).is("irregular")
                                && sentence.at(at + 1).isAny("during", "at", "on", "with")));
    }

    /** "My family is visiting" and "missing my family," say nothing of whose money it was. */
    private boolean isOnlyRelatives(int at) {
        Token next = sentence.at(at + 1);
        return sentence.at(at).is("scope")
                && !sentence.at(at).isIdeographs()
                && sentence.at(at - 1).is("possessive")
                && !sentence.at(at - 2).is("preposition")
                && (next.isSymbol(",.!") || next.isAny("then", "and", "inverting", "former"));
    }

    /** "A return train ticket" is no refund. */
    private boolean isARoundTrip(int at) {
        return sentence.at(at).is("both_ways")
                && sentence.tokens().stream().anyMatch(word -> word.is("booked") || word.is("category", "transport"));
    }

    /** 《被动收入》, "Modern Family", "Family Guy", "Happy Mondays". */
    private boolean isInATitle(int at) {
        Token word = sentence.at(at);
        boolean marked = hasTitles
                && IntStream.rangeClosed(1, LONGEST_TITLE)
                        .mapToObj(back -> sentence.at(at - back))
                        .filter(sign -> sign.isSymbol("《》"))
                        .limit(1)
                        .anyMatch(sign -> sign.isSymbol("《"));
        boolean second = word.isAny("scope", "kind")
                && sentence.isCapitalised(at)
                && sentence.isCapitalised(at - 1)
                && sentence.at(at - 1).tags().isEmpty()
                && sentence.at(at + 1).isWord();
        return marked
                || second
                || (word.is("scope") && !word.isIdeographs() && opensAName(at))
                || (word.is("weekday")
                        && word.key().endsWith("days")
                        && (!sentence.at(at + 1).is("category") || sentence.isCapitalised(at - 1)));
    }

    /** "No-iron", "Monday.com", and the 无 of 无锡. */
    private boolean isAPrefix(int at) {
        Token word = sentence.at(at);
        Token next = sentence.at(at + 1);
        Token after = sentence.at(at + 2);
        boolean joined = next.glued() && after.glued() && after.isWord() && !word.isIdeographs();
        return (word.is("negation") && joined && next.isSymbol("-") && !after.is("spending"))
                || (word.is("weekday")
                        && joined
                        && next.isSymbol(".")
                        && after.tags().isEmpty())
                || (word.is("negation") && word.is("prefix") && opensAName(at));
    }

    /** The 会 of 学会 is no plan, and the 卖 of 贩卖机 no offer. */
    private boolean isASyllable(int at) {
        Token word = sentence.at(at);
        return word.isIdeographs()
                && word.key().length() == 1
                && word.isAny(
                        "plan",
                        "quote",
                        "holding",
                        "asking",
                        "hedge",
                        "kind",
                        "discount",
                        "settled",
                        "each",
                        "total",
                        "occasion")
                && ((isAnUnknownIdeograph(at - 1) && sentence.continuesAWord(at))
                        || (isAnUnknownIdeograph(at + 1) && sentence.continuesAWord(at + 1)));
    }

    /** 得 is "must" where a verb may begin. In 疼得坐不住 it only joins two. */
    private boolean joinsAResult(int at) {
        Token previous = sentence.at(at - 1);
        return sentence.at(at).is("resulting")
                && previous.isIdeographs()
                && sentence.at(at).glued()
                && sentence.at(at + 1).isIdeographs()
                && !sentence.at(at + 1).isAny("digit", "outlay")
                && (previous.tags().isEmpty() || previous.isAny("action", "measure", "consuming"));
    }

    private boolean isAnUnknownIdeograph(int at) {
        return sentence.at(at).isIdeographs() && sentence.at(at).tags().isEmpty();
    }

    /** An unknown word follows that is of a piece with it: capitalised as it is, or an ideograph that touches it. */
    boolean opensAName(int at) {
        Token next = sentence.at(at + 1);
        return next.tags().isEmpty()
                && (sentence.at(at).isIdeographs()
                        ? next.isIdeographs() && next.glued() && sentence.at(at).is("prefix")
                        : sentence.isCapitalised(at)
                                && sentence.isCapitalised(at + 1)
                                && !sentence.at(at).key().matches(".*(ed|t)"));
    }
}
