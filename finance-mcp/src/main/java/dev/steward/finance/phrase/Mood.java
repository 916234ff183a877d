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

    private static final int REACH = 3;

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
        int turn = message.slice(0, sum).findAll(piece -> piece.is("at_last")).stream()
                .reduce(-1, Math::max);
        if (turn > 0 && message.slice(turn, sum).any(piece -> piece.is("paid") || piece.is("did"))) {
            return around(message.slice(turn, message.size()), sum - turn);
        }
        int end = message.thoughtEnd(sum);
        Phrase own = message.slice(start, end);
        Phrase earlier = message.slice(0, start);
        Phrase later = message.slice(end, message.size());
        boolean paid = own.showsPayment();
        // After "refunded 340", the "cancelled" of "for the cancelled flight" is only a description.
        boolean settled = message.before(sum).is("spend")
                || message.before(sum).is("refunded")
                || (message.at(sum - 1).is("of") && message.at(sum - 2).is("refunded"));
        Mood mood = (own.has("forgot") || later.has("forgot")) && !own.at(0).is("inverting")
                ? REPORT
                : veto(governing(message, start, sum, settled ? sum : end), paid);
        if (mood == REPORT && own.has("unpaid") && message.before(sum).is("refunded")) {
            return NEGATED;
        }
        if (mood != REPORT || (isQuestion(message) && isQuestion(governing(message, start, sum, end + 1)))) {
            return mood == REPORT ? QUESTION : mood == MENTIONED && isPaidAfterAll(later) ? REPORT : mood;
        }
        if (!paid
                && !own.has("kind")
                && !later.any(Piece::isSum)
                && Payer.of(later) == MENTIONED
                && !later.any(Piece::isThing)) {
            return MENTIONED;
        }
        if (callsOff(later) && !own.has("refunded")) {
            return paid && !own.has("statement") ? DOUBTFUL : NEGATED;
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
        boolean note = own.any(Piece::isThing);
        Mood setting = veto(
                earlier.without(piece -> piece.is("negation")
                        || piece.is("foiled")
                        || (note && (piece.is("price") || piece.is("modal")))),
                earlier.showsPayment());
        // "Meant to take the bus, taxi 19": a clause with a thing of its own is no part of the plan before it.
        boolean instead = earlier.has("foiled") && note;
        if (setting != REPORT && !instead) {
            return note && setting == NEGATED ? DOUBTFUL : setting;
        }
        if (message.showsPayment() || message.has("request")) {
            return REPORT;
        }
        Mood afterthought = veto(
                later.without(piece -> piece.is("negation") || piece.is("price") || (note && piece.is("modal"))),
                false);
        return afterthought != REPORT ? afterthought : Evidence.isThin(message, own, sum - start) ? DOUBTFUL : REPORT;
    }

    /** Dictation has no commas. A "not" or a "what" long before 花了 belongs to some other verb. */
    private static Phrase governing(Phrase message, int start, int sum, int end) {
        Piece verb = message.at(sum - 1);
        boolean done = verb.token().isIdeographs()
                && (verb.is("spend") || verb.is("did") || verb.is("refunded"))
                && !verb.is("speaker");
        int reach = message.at(Math.max(start, sum - REACH)).start();
        return message.slice(start, end)
                .without(piece -> done
                        && piece.start() < reach
                        && (piece.is("negation") || piece.is("asking") || piece.is("modal")));
    }

    static boolean isQuestion(Phrase phrase) {
        boolean inverted = phrase.at(0).is("inverting") && phrase.at(0).start() == 0;
        boolean unsure =
                phrase.has("forgot") || (phrase.has("unsure") && phrase.showsPayment() && !phrase.has("asking"));
        // After a thing, "which" and "who" only go on about it.
        boolean asks = phrase.findAll(piece -> piece.is("asking") || piece.isSymbol("?")).stream()
                .anyMatch(i -> !phrase.at(i).is("relative") || (phrase.at(i).start() == 0 || phrase.has("query")));
        return inverted || (!phrase.has("request") && !unsure && asks);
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
        boolean foiled = phrase.findAll(piece -> piece.is("foiled")).stream()
                        .anyMatch(i -> !phrase.at(i - 1).is("the")
                                && !(phrase.at(i).is("bound")
                                        && phrase.at(i + 1).isSum()))
                && !phrase.has("refunded")
                && !phrase.has("fee");
        if (phrase.has("negation") || phrase.has("unpaid") || foiled) {
            return NEGATED;
        }
        if (phrase.has("plan")
                || phrase.has("reminder")
                || (phrase.has("intent")
                        && !paid
                        && !phrase.any(piece -> piece.token().value("day").startsWith("-")))) {
            return PLANNED;
        }
        boolean stative = phrase.any(piece ->
                piece.is("price") || piece.is("holding") || piece.token().is("present"));
        if ((phrase.has("quote") && !phrase.has("income_word") && !(phrase.has("dealer") && phrase.has("received")))
                || (stative
                        && !paid
                        && !phrase.has("request")
                        && !phrase.has("kind")
                        && !phrase.has("scope")
                        && !phrase.has("repay"))) {
            return MENTIONED;
        }
        return Payer.paysTheOwner(phrase) ? REPORT : Payer.of(phrase);
    }
}
