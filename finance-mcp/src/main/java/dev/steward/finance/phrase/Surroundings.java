package dev.steward.finance.phrase;

import static dev.steward.finance.phrase.Mood.DOUBTFUL;
import static dev.steward.finance.phrase.Mood.MENTIONED;
import static dev.steward.finance.phrase.Mood.NEGATED;
import static dev.steward.finance.phrase.Mood.PLANNED;
import static dev.steward.finance.phrase.Mood.QUESTION;
import static dev.steward.finance.phrase.Mood.REPORT;

/** The mood of one amount. A veto in its own clause decides; what one elsewhere does depends on its kind and its side. */
final class Surroundings {
    /** How many pieces before an amount a "not" can still be about its verb. */
    private static final int REACH = 3;

    private final Phrase message;
    private final int sum;
    private final int start;
    private final int end;
    private final Phrase own;
    private final Phrase earlier;
    private final Phrase later;
    private final boolean paid;

    private Surroundings(Phrase message, int sum) {
        this.message = message;
        this.sum = sum;
        this.start = message.thoughtStart(sum);
        this.end = message.thoughtEnd(sum);
        this.own = message.slice(start, end);
        this.earlier = message.slice(0, start);
        this.later = message.slice(end, message.size());
        this.paid = own.showsPayment();
    }

    static Mood of(Phrase message, int sum) {
        if (message.hasAny("retracted", "reminder")) {
            return message.has("retracted") ? NEGATED : PLANNED;
        }
        // What was wished for or put off before "finally" is over.
        int turn = message.slice(0, sum).findAll(piece -> piece.is("at_last")).stream()
                .reduce(0, Math::max);
        int from = message.slice(turn, sum).hasAny("paid", "did") ? turn : 0;
        return new Surroundings(message.slice(from, message.size()), sum - from).mood();
    }

    private Mood mood() {
        Mood mood = ofOwnClause();
        if (mood != REPORT) {
            return mood == MENTIONED && isPaidAfterAll() ? REPORT : mood;
        }
        if (wasPaidByAnother()) {
            return MENTIONED;
        }
        if (isCalledOff() && !own.has("refunded")) {
            return paid && !own.has("statement") ? DOUBTFUL : NEGATED;
        }
        if (!own.hasAny("kind", "received", "final") && Payer.opensWithAnother(message.slice(0, sum))) {
            return DOUBTFUL;
        }
        if (!paid && Mood.isQuestion(message)) {
            return QUESTION;
        }
        if (paid || own.has("kind")) {
            boolean putOff = !paid && (Mood.veto(later, false) == PLANNED || later.has("negation"));
            return putOff || Payer.isImplied(earlier, own) ? DOUBTFUL : REPORT;
        }
        return ofANoteWithNoVerb();
    }

    private Mood ofOwnClause() {
        // After "refunded 340", the "didn't" of "for the boots that didn't fit" is only a description.
        boolean settled = message.before(sum).isAny("spend", "refunded")
                || (message.at(sum - 1).is("of") && message.at(sum - 2).is("refunded"));
        boolean onlyUnsure =
                (own.has("forgot") || later.has("forgot")) && !own.at(0).is("inverting");
        Mood mood = onlyUnsure ? REPORT : Mood.veto(governing(settled ? sum : end), paid);
        if (mood != REPORT) {
            return mood;
        }
        if (own.has("unpaid") && message.before(sum).is("refunded")) {
            return NEGATED;
        }
        return Mood.isQuestion(message) && Mood.isQuestion(governing(end + 1)) ? QUESTION : REPORT;
    }

    /** It takes its mood from the clauses around it, though one that names a thing shrugs off their weaker words. */
    private Mood ofANoteWithNoVerb() {
        boolean named = own.any(Piece::isThing);
        Mood setting = Mood.veto(
                earlier.without(piece -> piece.isAny("negation", "foiled") || (named && piece.isAny("price", "modal"))),
                earlier.showsPayment());
        // "Meant to take the bus, taxi 19."
        boolean instead = named && earlier.has("foiled");
        if (setting != REPORT && !instead) {
            return named && setting == NEGATED ? DOUBTFUL : setting;
        }
        if (message.showsPayment() || message.has("request")) {
            return REPORT;
        }
        Mood afterthought = Mood.veto(
                later.without(piece -> piece.isAny("negation", "price") || (named && piece.is("modal"))), false);
        return afterthought == REPORT && new Thinness(message, own, sum - start).isThin() ? DOUBTFUL : afterthought;
    }

    /** Dictation has no commas. A "not" or a "what" long before 花了 belongs to some other verb. */
    private Phrase governing(int until) {
        Piece verb = message.at(sum - 1);
        boolean done = verb.token().isIdeographs() && verb.isAny("spend", "did", "refunded") && !verb.is("speaker");
        int reach = message.at(Math.max(start, sum - REACH)).start();
        return message.slice(start, until)
                .without(piece -> done && piece.start() < reach && piece.isAny("negation", "asking", "modal"));
    }

    /** "Lunch 85, but my manager paid." */
    private boolean wasPaidByAnother() {
        return !paid
                && !own.has("kind")
                && !later.any(piece -> piece.isSum() || piece.isThing())
                && Payer.of(later) == MENTIONED;
    }

    /** "…, but I didn't take it", 没要. A negation of anything else, like 不好玩, is a comment. */
    private boolean isCalledOff() {
        return later.has("unpaid")
                || later.findAll(piece -> piece.is("negation")).stream()
                        .map(i -> later.at(i + 1))
                        .anyMatch(next -> !next.isWord() || next.isAny("intent", "paid", "plan", "dealing"));
    }

    /** "Haircuts are 80 now, paid anyway." */
    private boolean isPaidAfterAll() {
        return later.has("paid") && !later.any(Piece::isSum) && Mood.veto(later, true) == REPORT;
    }
}
