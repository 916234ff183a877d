package dev.steward.finance.phrase;

/** Whether a message reports money that moved. This is what keeps plans, negations and gossip out of the ledger. */
enum Mood {
    REPORT,
    /** It may be a report. The owner is asked. */
    DOUBTFUL,
    NEGATED,
    PLANNED,
    QUESTION,
    MENTIONED;

    boolean isDeclined() {
        return this != REPORT && this != DOUBTFUL;
    }

    /** For a message that names no amount. */
    static Mood of(Phrase message) {
        return message.has("forgot") && !message.has("unpaid") && !message.at(0).is("inverting")
                ? REPORT
                : veto(message, message.showsPayment());
    }

    /** A veto in the amount's own clause decides. What one elsewhere does depends on its kind and its side. */
    static Mood around(Phrase message, int sum) {
        if (message.has("retracted")) {
            return NEGATED;
        }
        if (message.has("reminder")) {
            return PLANNED;
        }
        int start = message.thoughtStart(sum);
        // What was wished for or put off before "finally" is over.
        int turn = message.slice(0, sum).findAll(piece -> piece.is("at_last")).stream().reduce(-1, Math::max);
        if (turn > 0 && message.slice(turn, sum).any(piece -> piece.is("paid") || piece.is("did"))) {
            return around(message.slice(turn, message.size()), sum - turn);
        }
        int end = message.thoughtEnd(sum);
        Phrase own = message.slice(start, end);
        Phrase earlier = message.slice(0, start);
        Phrase later = message.slice(end, message.size());
        boolean paid = own.showsPayment();
        // After "refunded 340", the "cancelled" of "for the cancelled flight" is only a description.
        boolean settled = message.before(sum).is("spend") || message.before(sum).is("refunded");
        Mood mood = (own.has("forgot") || later.has("forgot")) && !own.at(0).is("inverting")
                ? REPORT
                : veto(settled ? message.slice(start, sum) : own, paid);
        if (mood != REPORT || (isQuestion(message) && isQuestion(message.slice(start, end + 1)))) {
            return mood == REPORT ? QUESTION : mood == MENTIONED && isPaidAfterAll(later) ? REPORT : mood;
        }
        if (!paid && !own.has("kind") && !later.any(Piece::isSum) && Payer.of(later) == MENTIONED && !later.any(Piece::isThing)) {
            return MENTIONED;
        }
        if (callsOff(later) && !own.has("refunded")) {
            return paid ? DOUBTFUL : NEGATED;
        }
        if (paid || own.has("kind")) {
            if (!paid && isQuestion(message)) {
                return QUESTION;
            }
            boolean putOff = !paid && (veto(later, false) == PLANNED || later.has("negation"));
            return Payer.isImplied(earlier, own) || putOff ? DOUBTFUL : REPORT;
        }
        if (isQuestion(message)) {
            return QUESTION;
        }
        Mood setting =
                veto(earlier.without(piece -> piece.is("negation") || piece.is("foiled")), earlier.showsPayment());
        // "Meant to take the bus, taxi 19": a clause with a thing of its own is no part of the plan before it.
        boolean instead = earlier.has("foiled") && own.any(Piece::isThing);
        if (setting != REPORT && !instead) {
            return own.any(Piece::isThing) && setting == NEGATED ? DOUBTFUL : setting;
        }
        if (message.showsPayment() || message.has("request")) {
            return REPORT;
        }
        Mood afterthought = veto(later.without(piece -> piece.is("negation") || piece.is("price")), false);
        return afterthought != REPORT ? afterthought : Evidence.isThin(message, own, sum - start) ? DOUBTFUL : REPORT;
    }

    static boolean isQuestion(Phrase phrase) {
        boolean inverted = phrase.at(0).is("inverting") && phrase.at(0).start() == 0;
        boolean unsure =
                phrase.has("forgot") || (phrase.has("unsure") && phrase.showsPayment() && !phrase.has("asking"));
        return inverted
                || (!phrase.has("request")
                        && !unsure
                        && phrase.any(piece -> piece.is("asking") || piece.isSymbol("?")));
    }

    /** "…, but I didn't take it", 没要. A negation of anything else, like 不好玩, is a comment. */
    private static boolean callsOff(Phrase later) {
        return later.has("unpaid")
                || later.findAll(piece -> piece.is("negation")).stream().anyMatch(i -> {
                    Piece next = later.at(i + 1);
                    return !next.isWord()
                            || next.is("intent")
                            || next.is("paid")
                            || next.is("plan")
                            || next.is("dealing");
                });
    }

    /** "Haircuts are 80 now, paid anyway." */
    private static boolean isPaidAfterAll(Phrase later) {
        return later.has("paid") && !later.any(Piece::isSum) && veto(later, true) == REPORT;
    }

    private static Mood veto(Phrase phrase, boolean paid) {
        if (isQuestion(phrase)) {
            return QUESTION;
        }
        boolean foiled = phrase.has("foiled") && !phrase.has("refunded") && !phrase.has("fee") && !(phrase.has("back") && phrase.has("got"));
        if (phrase.has("negation") || phrase.has("unpaid") || foiled) {
            return NEGATED;
        }
        if (phrase.has("plan") || phrase.has("reminder") || (phrase.has("intent") && !paid)) {
            return PLANNED;
        }
        boolean stative = phrase.any(piece ->
                piece.is("price") || piece.is("holding") || piece.token().is("present"));
        if ((phrase.has("quote") && !phrase.has("income_word"))
                || (stative && !paid && !phrase.has("request") && !phrase.has("kind"))) {
            return MENTIONED;
        }
        return Payer.paysTheOwner(phrase) ? REPORT : Payer.of(phrase);
    }
}
