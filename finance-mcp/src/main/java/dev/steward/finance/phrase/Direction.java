package dev.steward.finance.phrase;

import dev.steward.finance.entry.Kind;
import java.util.List;
import java.util.Optional;

/** Which way an item's money went. Empty where a bookkeeper would have to ask, as with 还了小王500. */
final class Direction {
    private Direction() {}

    static Optional<Kind> of(Item item) {
        Phrase phrase = item.phrase();
        List<String> cues = phrase.values("kind");
        boolean received = phrase.has("received") || isSignedPlus(item) || gotFromSomeone(item);
        boolean spent = phrase.has("spend") || phrase.has("giving");
        if (phrase.has("fee") && !received && !cues.contains("reimbursement")) {
            return phrase.has("refunded") ? Optional.of(Kind.REFUND) : Optional.of(Kind.EXPENSE);
        }
        if (cues.contains("refund")) {
            return Optional.of(Kind.REFUND);
        }
        if (cues.contains("reimbursement")
                || (received && (phrase.has("shared") || phrase.has("back")) && !phrase.has("loan"))) {
            return phrase.has("loan") ? Optional.of(Kind.TRANSFER) : Optional.of(Kind.REIMBURSEMENT);
        }
        if (cues.contains("transfer") || (cues.contains("unclear") && isOwnMoney(phrase))) {
            return Optional.of(Kind.TRANSFER);
        }
        if (cues.contains("income")) {
            return spent && !received && !phrase.has("passive") ? Optional.empty() : Optional.of(Kind.INCOME);
        }
        if (received) {
            boolean forAPurchase =
                    phrase.any(piece -> piece.is("category") && !piece.is("category", "gifts") && !piece.is("earning"));
            boolean earned = phrase.has("earning") || phrase.has("employer");
            return earned
                    ? Optional.of(Kind.INCOME)
                    : forAPurchase && People.areIn(phrase) && !phrase.has("periodic")
                            ? Optional.of(Kind.REIMBURSEMENT)
                            : Optional.empty();
        }
        if (cues.contains("unclear") || phrase.has("back")) {
            boolean forAPurchase = phrase.any(piece -> piece.is("category") && !piece.is("kind"));
            return forAPurchase || (spent && phrase.has("category")) ? Optional.of(Kind.EXPENSE) : Optional.empty();
        }
        return phrase.has("spend")
                        && People.areIn(phrase)
                        && !phrase.any(piece -> piece.isContent() && !piece.is("person") && phrase.size() > 3)
                        && phrase.has("person")
                ? Optional.empty()
                : Optional.of(Kind.EXPENSE);
    }

    /** Money that is sent to an account, or repays a loan, stays the owner's. */
    private static boolean isOwnMoney(Phrase phrase) {
        return phrase.has("loan") || (phrase.has("account") && !People.areIn(phrase) && !phrase.has("category"));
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
                || (item.phrase().has("got") && item.phrase().has("kind"));
    }
}
