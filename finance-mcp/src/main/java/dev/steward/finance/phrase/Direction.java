package dev.steward.finance.phrase;

import dev.steward.finance.entry.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Which way an item's money went. Empty where a bookkeeper would have to ask, as with 还了小王500. */
final class Direction {
    private Direction() {}

    static Optional<Kind> of(Item item) {
        Phrase phrase = item.phrase();
        List<String> cues = phrase.values("kind");
        boolean received = phrase.has("received")
                || isSignedPlus(item)
                || (gotFromSomeone(item) && !phrase.has("change_given"))
                || Payer.paysTheOwner(phrase)
                || isSentToTheOwner(item);
        if (phrase.has("fee") && !received && !cues.contains("reimbursement")) {
            return Optional.of(phrase.has("refunded") ? Kind.REFUND : Kind.EXPENSE);
        }
        if (item.follows("charging")
                && (phrase.slice(0, item.at()).has("tradesman")
                        || (isPurchase(phrase)
                                && !People.areIn(phrase)
                                && !phrase.has("dealer")
                                && !phrase.has("earning")
                                && !phrase.has("shared")
                                && cues.isEmpty()))) {
            return Optional.of(Kind.EXPENSE);
        }
        if (phrase.has("carriage")
                && !received
                && !phrase.has("refunded")
                && (phrase.has("spend") || phrase.has("final"))) {
            return Optional.of(Kind.EXPENSE);
        }
        if (cues.contains("refund") && !phrase.has("employer") && !phrase.has("shared") && !cues.contains("transfer")) {
            return Optional.of(Kind.REFUND);
        }
        boolean shop = phrase.has("seller")
                || phrase.at(0).is("rank", "0")
                || (phrase.has("got") && !People.areIn(phrase) && isPurchase(phrase));
        if (received && phrase.has("back") && shop && !phrase.has("employer") && !phrase.has("loan")) {
            return Optional.of(Kind.REFUND);
        }
        if (cues.contains("reimbursement")
                || cues.contains("refund")
                || (received && (phrase.has("shared") || phrase.has("back")) && !phrase.has("loan"))) {

            return Optional.of(phrase.has("loan") || cues.contains("transfer") ? Kind.TRANSFER : Kind.REIMBURSEMENT);
        }
        if ((cues.contains("transfer") && !phrase.any(piece -> piece.is("earning", "investment")))
                || movesOwnMoney(phrase, received)) {
            return Optional.of(Kind.TRANSFER);
        }
        if (cues.contains("income") || item.follows("winning")) {
            if (phrase.has("servant") && (phrase.has("spend") || phrase.has("recipient")) && !received) {
                return Optional.of(Kind.EXPENSE);
            }
            // 小王年终奖发了8万 is about him.
            if (!received
                    && IntStream.of(0, 1)
                            .anyMatch(i -> People.start(phrase, i) == 0
                                    && !phrase.at(i).is("employer")
                                    && !phrase.at(i).is("client"))
                    && !phrase.has("speaker")) {
                return Optional.empty();
            }
            boolean paidOut = (phrase.has("spend") && !phrase.has("passive"))
                    || (phrase.has("giving") && phrase.has("recipient"));
            boolean bought = phrase.any(piece -> piece.is("paid") && !piece.is("got") && !piece.is("passive"))
                    && isPurchase(phrase);
            return (paidOut || bought) && !received && !item.follows("income_word")
                    ? Optional.empty()
                    : Optional.of(Kind.INCOME);
        }
        if (received) {
            return incoming(phrase);
        }
        if (cues.contains("unclear") || (phrase.has("back") && People.areIn(phrase))) {
            boolean spent = phrase.has("spend") || phrase.has("giving") || phrase.has("for");
            return phrase.has("cause") || phrase.any(piece -> piece.is("category") && (spent || !piece.is("kind")))
                    ? Optional.of(Kind.EXPENSE)
                    : Optional.empty();
        }
        // 发了 is said of a wage as of a parcel.
        boolean paidOut = item.follows("handout") && !phrase.has("recipient");
        return People.areAllThereIs(phrase) || paidOut || (phrase.has("loan") && !isPurchase(phrase))
                ? Optional.empty()
                : Optional.of(Kind.EXPENSE);
    }

    /** What a friend or an employer pays towards a purchase comes back; what a client pays is earned. */
    private static Optional<Kind> incoming(Phrase phrase) {
        if (phrase.has("final") && isPurchase(phrase) && !phrase.has("earning")) {
            // 到手 is said of a parcel as well as of a wage.
            return Optional.of(Kind.EXPENSE);
        }
        if (phrase.has("earning")
                || phrase.has("dealer")
                || phrase.has("client")
                || (phrase.has("employer") && !isPurchase(phrase))
                || (phrase.has("allowance") && phrase.has("received"))) {
            return Optional.of(Kind.INCOME);
        }
        return Optional.of(Kind.REIMBURSEMENT)
                .filter(kind -> isPurchase(phrase)
                        && (People.areIn(phrase) || phrase.has("employer"))
                        && !phrase.has("periodic")
                        && !Payer.of(phrase).isDeclined());
    }

    private static boolean isPurchase(Phrase phrase) {
        return phrase.any(piece -> piece.is("category") && !piece.is("category", "gifts") && !piece.is("earning"));
    }

    /** Money that goes to an account, or repays a loan, stays the owner's. */
    private static boolean movesOwnMoney(Phrase phrase, boolean received) {
        boolean moving = phrase.values("kind").contains("unclear") || phrase.has("repay");
        // 跟小王借了 says which way it went, and 借了小王 does not.
        if ((phrase.has("loan") && (moving || received || phrase.has("cleared")))
                || (phrase.has("lending") && phrase.has("preposition"))) {
            return true;
        }
        List<Integer> accounts = phrase.findAll(piece -> piece.is("account"));
        boolean intoAnAccount = accounts.stream()
                .anyMatch(i -> phrase.slice(i - 5, i).has("towards")
                        && (phrase.slice(i - 4, i).has("own")
                                || (moving && phrase.has("from") && !People.areIn(phrase))));
        if (!received
                && (intoAnAccount
                        || (phrase.has("repay")
                                && phrase.has("credit")
                                && !People.areIn(phrase)
                                && !phrase.has("paid")
                                && !phrase.before(phrase.find(piece -> piece.is("credit")))
                                        .is("using")))) {
            return true;
        }
        if (accounts.isEmpty()
                || phrase.any(piece -> piece.isThing() && !piece.is("statement"))
                || received
                || phrase.any(piece -> piece.is("person") && !piece.is("speaker"))) {
            return false;
        }
        return (phrase.values("kind").contains("unclear") && !People.areIn(phrase))
                || (phrase.has("top_up") && !phrase.at(accounts.get(0) - 1).isUnknown())
                || accounts.stream().anyMatch(i -> phrase.at(i + 1).is("statement"))
                || accounts.stream()
                        .anyMatch(i -> phrase.slice(i - 3, i).any(piece -> piece.is("towards") || piece.is("repay"))
                                || (phrase.has("spend") && phrase.at(i + 1).is("cleared")));
    }

    /** "Wei WeChatted me 92", "yuki sent 58 for her part", 甲方结了尾款. */
    private static boolean isSentToTheOwner(Item item) {
        Phrase phrase = item.phrase();
        Piece verb = phrase.at(item.at() - 2);
        return (phrase.at(item.at() - 1).is("accusative")
                        && verb.isUnknown()
                        && verb.token().key().endsWith("ed"))
                || (phrase.has("others_share")
                        && phrase.values("kind").contains("unclear")
                        && phrase.at(0).isContent())
                || (phrase.at(0).is("client")
                        && phrase.has("earning")
                        && !isPurchase(phrase)
                        && !phrase.has("speaker")
                        && !phrase.has("recipient"));
    }

    private static boolean isSignedPlus(Item item) {
        Piece sign = item.phrase().at(item.at() - 1);
        return sign.isSymbol("+")
                && !sign.token().glued()
                && item.phrase().at(item.at()).token().glued()
                && item.at() > 1;
    }

    /** "Got 110 from Tom", as against "got a coffee for 20". */
    private static boolean gotFromSomeone(Item item) {
        return item.phrase().at(item.at() - 1).is("got")
                || (item.phrase().has("got")
                        && (item.phrase().has("kind")
                                || item.phrase().at(item.at() + 1).is("back")));
    }
}
