package dev.steward.finance.phrase;

import dev.steward.finance.entry.Kind;
import java.util.Optional;
import java.util.stream.IntStream;

/** The kind of an item that names an earning, or whose money came in. Empty where {@link Direction} must ask. */
record Takings(Item item, Phrase phrase) {
    Takings(Item item) {
        this(item, item.phrase());
    }

    /** A wage may be the cleaner's, or a colleague's. */
    Optional<Kind> ofAWage(boolean received) {
        if (phrase.at(0).isAny("servant", "provider")
                && !phrase.at(0).is("employer")
                && received
                && !phrase.hasAny("to_me", "speaker")) {
            // "Interns earn 150", 房东收租二十万.
            return Optional.empty();
        }
        if (received && !(phrase.at(0).is("recipient") && phrase.has("settling") && !phrase.has("to_me"))) {
            return Optional.of(Kind.INCOME);
        }
        // Nobody notes down a nanny's wage but the one who pays it. A driver's may be the driver's own.
        boolean handedOver = phrase.hasAny("spend", "recipient", "giving");
        if (phrase.has("servant") && (handedOver || !phrase.has("speaker"))) {
            return Optional.of(Kind.EXPENSE).filter(kind -> handedOver || !phrase.has("trade"));
        }
        boolean anothers = !phrase.has("speaker")
                && IntStream.of(0, 1)
                        .anyMatch(i ->
                                People.start(phrase, i) == 0 && !phrase.at(i).isAny("employer", "client"));
        boolean paidOut =
                (phrase.has("spend") && !phrase.has("passive")) || (phrase.has("giving") && phrase.has("recipient"));
        boolean bought =
                phrase.any(Piece::isBought) && phrase.any(piece -> piece.is("paid") && !piece.isAny("got", "passive"));
        // "Bonus pack batteries": what is named last is what it is.
        Piece head = phrase.before(item.at());
        boolean ofAThing = head.is("category")
                && !head.is("earning")
                && (!head.is("rank") || head.is("category", ""))
                && !phrase.hasAny("for", "from", "preposition");
        // "Tax on my bonus", "coffee before my salary review".
        Phrase lead = phrase.slice(0, phrase.find(piece -> piece.is("kind", "income")));
        boolean incidental = lead.at(0).is("category") && !lead.at(0).is("earning") && lead.has("preposition");
        return anothers
                        || ofAThing
                        || lead.at(0).is("drawing_from")
                        || incidental
                        || ((paidOut || bought) && !item.follows("income_word"))
                ? Optional.empty()
                : Optional.of(Kind.INCOME);
    }

    /** What a friend or an employer pays towards a purchase comes back; what a client pays is earned. */
    Optional<Kind> ofWhatCameIn() {
        boolean bought = phrase.any(Piece::isBought);
        if (phrase.any(piece -> piece.is("final") && piece.is("received"))
                && (bought || phrase.has("model"))
                && !phrase.hasAny("earning", "selling", "dealer", "working")) {
            // 到手 is said of a parcel as well as of a wage, and after 出了, of a sale.
            return Optional.of(Kind.EXPENSE);
        }
        if ((phrase.hasAny("shared", "fronted") || new Flow(item).isAnothersShare()) && !phrase.has("dealer")) {
            return Optional.of(Kind.REIMBURSEMENT);
        }
        if (phrase.hasAny("earning", "dealer", "client", "working")
                || wasEarnedByADeed()
                || (phrase.at(item.at() + 1).is("because")
                        && phrase.at(item.at() + 3).is("category", "gifts"))
                || (phrase.has("letting")
                        && phrase.has("received")
                        && !phrase.has("household")
                        && !phrase.hasAny("for", "towards", "employer", "provider"))
                || (phrase.hasAny("celebration", "employer") && !bought)
                || (phrase.has("allowance") && phrase.has("received"))) {
            return Optional.of(Kind.INCOME);
        }
        boolean towardsAPurchase =
                bought && !phrase.at(0).is("the") && (People.areIn(phrase) || phrase.has("employer"));
        return Optional.of(Kind.REIMBURSEMENT)
                .filter(kind -> towardsAPurchase
                        && !maySellIt()
                        && !phrase.hasAny("periodic", "castoff")
                        && !Payer.of(phrase).isDeclined());
    }

    /** "Paid me 20 for carrying it", "I walked her dog and she paid me 50". */
    private boolean wasEarnedByADeed() {
        int joint = phrase.slice(0, item.at()).findLast(piece -> piece.is("and"));
        Phrase deed = phrase.slice(0, joint);
        boolean sold = People.areIn(deed.slice(0, deed.find(piece -> piece.isAny("paying", "fetching"))));
        boolean worked = item.follows("to_me")
                && joint > 0
                && (sold
                        || (item.follows("wage_paying")
                                && !deed.hasAny("spend", "buying", "got", "paying")
                                && (!deed.any(Piece::isBought) || deed.at(0).is("did"))));
        return !phrase.has("back") && (worked || (item.follows("to_me") && new Flow(item).isForADeed()));
    }

    /** "Someone paid me 75 for my pillow." */
    private boolean maySellIt() {
        return !phrase.has("employer")
                && phrase.at(item.at() + 1).is("for")
                && phrase.at(item.at() + 2).is("possessive")
                && phrase.at(item.at() + 2).is("filler");
    }
}
