package dev.steward.finance.phrase;

import java.util.Comparator;
import java.util.List;

/** Whether a message reports money that moved. This is what keeps plans, negations and gossip out of the ledger. */
enum Mood {
    REPORT,
    /** It may be a report. The owner is asked. */
    DOUBTFUL,
    NEGATED,
    PLANNED,
    QUESTION,
    MENTIONED,
    /** Its numbers are not money. */
    UNRELATED;

    private static final int MOST_UNKNOWN_WORDS = 4;

    static Mood of(Phrase message) {
        List<Integer> sums = message.sums();
        boolean marked = sums.stream().anyMatch(i -> message.at(i).money().isMarked());
        boolean moved = message.has("paid") || message.has("kind") || message.has("request");
        boolean known = message.any(Piece::isThing);
        if (!marked
                && !message.has("spend")
                && (message.has("nonmoney") || (message.has("activity") && !known && !moved))) {
            return UNRELATED;
        }
        if (!marked && !moved && !known && !message.has("received") && (sums.isEmpty() || !isTerse(message))) {
            return UNRELATED;
        }
        if (message.has("asking") || (message.any(piece -> piece.isSymbol("?")) && !message.has("request"))) {
            return QUESTION;
        }
        if (message.has("unpaid")) {
            return NEGATED;
        }
        if (message.has("reminder")) {
            return PLANNED;
        }
        if (sums.isEmpty()) {
            Mood mood = veto(message);
            boolean plainlyAnEntry =
                    moved || message.has("forgot") || !message.any(piece -> piece.isUnknown() || piece.is("chat"));
            return mood == REPORT && !plainlyAnEntry ? UNRELATED : mood;
        }
        return sums.stream()
                .map(i -> around(message, i))
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** A veto in the amount's own clause decides. One elsewhere casts doubt, unless the amount is plainly paid. */
    private static Mood around(Phrase message, int sum) {
        Phrase clause = message.clauseAround(sum);
        Mood own = veto(clause);
        if (own != REPORT) {
            return own;
        }
        Mood whole = veto(message);
        boolean paid = clause.has("paid") || clause.has("received") || clause.has("final");
        if (whole == REPORT || (paid && whole != PLANNED)) {
            return REPORT;
        }
        boolean standsAlone = clause.any(Piece::isThing) || paid;
        return standsAlone || whole == NEGATED ? DOUBTFUL : whole;
    }

    private static Mood veto(Phrase phrase) {
        boolean paid = phrase.has("paid") || phrase.has("received") || phrase.has("final");
        if (phrase.has("negation")) {
            return NEGATED;
        }
        if (phrase.has("plan") || (phrase.has("intent") && !paid)) {
            return PLANNED;
        }
        if (phrase.has("quote") || (phrase.has("price") && !paid && !phrase.has("request"))) {
            return MENTIONED;
        }
        return payer(phrase);
    }

    /** Someone else's purchase is no entry. A relative's may be the family's. */
    private static Mood payer(Phrase phrase) {
        for (int verb : phrase.findAll(piece -> piece.is("paid") && !piece.is("passive"))) {
            int at = verb - 1;
            while (at > verb - 5
                    && (phrase.at(at).isWhen()
                            || phrase.at(at).is("adverb")
                            || phrase.at(at).is("to_me"))) {
                at--;
            }
            int start = People.start(phrase, at);
            if (start >= 0 && !isObject(phrase, start)) {
                boolean forMe = phrase.slice(at, verb).has("to_me");
                return phrase.at(at).is("person", "kin") && !forMe ? DOUBTFUL : MENTIONED;
            }
        }
        return REPORT;
    }

    /** In 和小王吃了 and "dinner with my friend cost", the person is company and not the payer. */
    private static boolean isObject(Phrase phrase, int person) {
        int at = person - 1;
        while (at > person - 4
                && (phrase.at(at).is("possessive")
                        || phrase.at(at).is("one")
                        || phrase.at(at).is("the"))) {
            at--;
        }
        return phrase.at(at).is("preposition")
                || phrase.at(at).is("and")
                || phrase.at(at).is("with");
    }

    /** A few unknown words beside a number is how people jot down a purchase. A sentence is not. */
    private static boolean isTerse(Phrase message) {
        double words = message.pieces().stream()
                .filter(Piece::isContent)
                .mapToDouble(piece -> piece.token().isIdeographs() ? 0.45 : 1)
                .sum();
        boolean placed = message.sums().stream()
                .anyMatch(i -> message.at(i - 1).is("preposition")
                        && !message.at(i - 1).is("for"));
        boolean spelled = message.sums().stream()
                .anyMatch(i -> message.at(i).money().spelled()
                        && message.at(i).end() == message.at(i).start() + 1);
        return words <= MOST_UNKNOWN_WORDS * message.sums().size()
                && !message.has("chat")
                && !placed
                && !(spelled && words > 0);
    }
}
