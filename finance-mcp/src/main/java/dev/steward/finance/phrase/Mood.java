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
        if (message.has("unpaid") || message.at(0).is("inverting")) {
            return veto(message, message.showsPayment());
        }
        // In "paid for the hotel, I'll find the receipt later", what follows the payment does not undo it.
        int verb = message.find(piece -> piece.is("spend") || piece.is("received"));
        boolean ends = verb < 0
                || message.hasAny("retracted", "foiled", "reminder")
                || message.any(piece -> piece.isSymbol("?"));
        return message.has("forgot")
                ? REPORT
                : veto(ends ? message : message.slice(0, message.thoughtEnd(verb)), message.showsPayment());
    }

    static boolean isQuestion(Phrase phrase) {
        boolean inverted = phrase.at(0).is("inverting") && phrase.at(0).start() == 0;
        boolean unsure = phrase.has("forgot")
                || (phrase.has("unsure")
                        && (phrase.showsPayment()
                                || phrase.sums().stream()
                                        .anyMatch(i -> phrase.at(i - 1).is("unsure")))
                        && !phrase.has("asking"));
        // After a thing, "which" and "who" only go on about it.
        boolean query = phrase.has("query");
        boolean asks = phrase.any(piece ->
                (piece.is("asking") || piece.isSymbol("?")) && (!piece.is("relative") || piece.start() == 0 || query));
        return inverted || (!phrase.has("request") && !unsure && asks);
    }

    /** With one of these, a bare "buy" or "pay" is only bad grammar. */
    private static boolean isOfThePast(Piece piece) {
        return piece.token().value("day").startsWith("-")
                || piece.token().isAny("just_now", "already")
                || (piece.isWhen()
                        && piece.token().is("shift", "-1")
                        && piece.time().isDay());
    }

    /** What a stretch of words says, taken alone. */
    static Mood veto(Phrase phrase, boolean paid) {
        if (isQuestion(phrase)) {
            return QUESTION;
        }
        boolean foiled = phrase.findAll(piece -> piece.is("foiled")).stream()
                        .anyMatch(i -> !phrase.at(i - 1).is("the")
                                && !(phrase.at(i).is("bound")
                                        && phrase.at(i + 1).isSum()))
                && !phrase.has("refunded")
                && !phrase.has("fee");
        if (phrase.hasAny("negation", "unpaid") || foiled) {
            return NEGATED;
        }
        if (phrase.hasAny("plan", "reminder") || (phrase.has("intent") && !paid && !phrase.any(Mood::isOfThePast))) {
            return PLANNED;
        }
        boolean stative = phrase.any(
                piece -> piece.isAny("price", "holding") || piece.token().is("present"));
        // One sees a doctor or a film, and only looks at a lamp.
        boolean attended = phrase.any(Piece::isAttended);
        if ((phrase.any(piece -> piece.is("quote") && !(attended && piece.is("seeing")))
                        && (!phrase.has("income_word") || phrase.has("hearsay"))
                        && !(phrase.has("dealer") && phrase.has("received")))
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
