package dev.steward.finance.phrase;

import dev.steward.finance.entry.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Which way an item's money went. Empty where a bookkeeper would have to ask, as with 还了小王500. */
final class Direction {
    private final Item item;
    private final Phrase phrase;
    private final List<String> cues;
    private final boolean received;

    private Direction(Item item) {
        this.item = item;
        this.phrase = item.phrase();
        Phrase telling = phrase.without(piece -> isBesideThePoint(piece) || isDenied(piece));
        this.cues = telling.values("kind");
        this.received = !wasHandedOver()
                && (telling.has("received")
                        || isSignedPlus()
                        || wasGot()
                        || wasSentToTheOwner()
                        || arrivedInAnAccount()
                        || Payer.paysTheOwner(phrase));
    }

    static Optional<Kind> of(Item item) {
        Optional<Kind> whole = new Direction(item).kind();
        Optional<Item> sequel = Sequel.of(item);
        if (sequel.isEmpty() || whole.equals(Optional.of(Kind.EXPENSE))) {
            return whole;
        }
        boolean cameBack = whole.filter(Kind::isReturn).isPresent();
        // What follows a refund may be a new purchase, or the old one that it is for.
        if (Sequel.hasAVerb(sequel.get())) {
            return new Direction(sequel.get()).kind().filter(kind -> !cameBack);
        }
        return whole.filter(kind -> cameBack);
    }

    /** 医保不给报, "no refund". */
    private boolean isDenied(Piece piece) {
        return piece.is("kind") && phrase.at(phrase.indexOf(piece) - 1).is("negation");
    }

    /** The "made" of "we made a day of it", and the 赚 of 收了我150，真好赚. */
    private boolean isBesideThePoint(Piece piece) {
        int at = phrase.indexOf(piece);
        return item.at() >= 0
                && piece.is("kind", "income")
                && (piece.is("light_verb")
                        ? !phrase.slice(at, at + 4).any(Piece::isSum)
                                || phrase.at(at + 1).is("one")
                        : item.follows("spend") && at > phrase.thoughtEnd(item.at()) && piece.is("income_word"));
    }

    /** The first that applies decides. */
    private Optional<Kind> kind() {
        if ((phrase.has("doubtful_kind") && cues.isEmpty())
                || (phrase.has("both_ways") && People.areAllThereIs(phrase))) {
            return Optional.empty();
        }
        if (phrase.has("fee") && item.follows("getting") && cues.isEmpty() && !phrase.has("back")) {
            return Optional.of(Kind.INCOME);
        }
        if (phrase.has("fee") && !received && !cues.contains("reimbursement") && !cues.contains("income")) {
            return Optional.of(phrase.has("refunded") ? Kind.REFUND : Kind.EXPENSE);
        }
        if (wasCharged() || isReturnPostage()) {
            return Optional.of(Kind.EXPENSE);
        }
        if (isRefund()) {
            return Optional.of(Kind.REFUND);
        }
        if (isRepayment()) {
            return Optional.of(phrase.has("loan") || cues.contains("transfer") ? Kind.TRANSFER : Kind.REIMBURSEMENT);
        }
        if (new Transfers(phrase, received).isOne()) {
            return Optional.of(Kind.TRANSFER);
        }
        if (cues.contains("income") && phrase.has("loan")) {
            return Optional.empty();
        }
        if (cues.contains("income") || item.follows("winning")) {
            return earnings();
        }
        if (received) {
            return incoming();
        }
        if (cues.contains("unclear") || (phrase.has("back") && People.areIn(phrase))) {
            return Optional.of(Kind.EXPENSE)
                    .filter(kind -> saysWhatFor()
                            && !((item.follows("back")
                                            || phrase.at(item.at() + 1).is("back"))
                                    && !People.areIn(phrase)));
        }
        return Optional.of(Kind.EXPENSE).filter(kind -> !mayBeEitherWay());
    }

    /** In 师傅收了80 and 停车收了30, it is the other side that receives. */
    private boolean wasCharged() {
        boolean forAPurchase = isPurchase()
                && cues.isEmpty()
                && !People.areIn(phrase)
                && !phrase.hasAny("dealer", "earning", "shared", "with");
        return item.follows("charging") && (phrase.slice(0, item.at()).has("tradesman") || forAPurchase);
    }

    /** 退货的运费我出了12. */
    private boolean isReturnPostage() {
        return phrase.has("carriage") && phrase.hasAny("spend", "final") && !received && !phrase.has("refunded");
    }

    /** A shop gives a refund. What an employer or a friend gives back is something else. */
    private boolean isRefund() {
        boolean shop = (phrase.has("seller")
                        && !phrase.has("shared")
                        && !phrase.any(piece -> piece.is("person") && !piece.is("seller")))
                || phrase.at(0).is("rank", "0")
                || ((phrase.has("foiled") || (isPurchase() && !phrase.has("shared") && !cues.contains("reimbursement")))
                        && !People.areIn(phrase))
                || (phrase.has("got") && isPurchase() && !People.areIn(phrase));
        boolean stated = cues.contains("refund") && !cues.contains("transfer") && !phrase.hasAny("shared", "loan");
        return (!phrase.has("employer") || phrase.has("seller"))
                && (stated || (received && shop && phrase.hasAny("back", "returning") && !phrase.has("loan")));
    }

    private boolean isRepayment() {
        return cues.contains("reimbursement")
                || cues.contains("refund")
                || (phrase.has("back") && phrase.has("fronted"))
                || (received && phrase.hasAny("shared", "back") && !phrase.has("loan") && !cues.contains("income"));
    }

    /** A wage may be the cleaner's, or a colleague's. */
    private Optional<Kind> earnings() {
        if (received && !(phrase.at(0).is("recipient") && phrase.has("settling") && !phrase.has("to_me"))) {
            return Optional.of(Kind.INCOME);
        }
        if (phrase.has("servant") && phrase.hasAny("spend", "recipient")) {
            return Optional.of(Kind.EXPENSE);
        }
        boolean anothers = !phrase.has("speaker")
                && IntStream.of(0, 1)
                        .anyMatch(i ->
                                People.start(phrase, i) == 0 && !phrase.at(i).isAny("employer", "client"));
        boolean paidOut =
                (phrase.has("spend") && !phrase.has("passive")) || (phrase.has("giving") && phrase.has("recipient"));
        boolean bought = isPurchase() && phrase.any(piece -> piece.is("paid") && !piece.isAny("got", "passive"));
        // "Bonus pack batteries": what is named last is what it is.
        Piece head = phrase.before(item.at());
        boolean ofAThing =
                head.is("category") && !head.isAny("earning", "rank") && !phrase.hasAny("for", "from", "preposition");
        // "Tax on my bonus", "coffee before my salary review".
        Phrase lead = phrase.slice(0, phrase.find(piece -> piece.is("kind", "income")));
        boolean incidental = lead.at(0).is("category") && !lead.at(0).is("earning") && lead.has("preposition");
        return anothers || ofAThing || incidental || ((paidOut || bought) && !item.follows("income_word"))
                ? Optional.empty()
                : Optional.of(Kind.INCOME);
    }

    /** What a friend or an employer pays towards a purchase comes back; what a client pays is earned. */
    private Optional<Kind> incoming() {
        if (phrase.has("final") && (isPurchase() || phrase.has("model")) && !phrase.hasAny("earning", "selling")) {
            // 到手 is said of a parcel as well as of a wage, and after 出了, of a sale.
            return Optional.of(Kind.EXPENSE);
        }
        if (phrase.hasAny("earning", "dealer", "client") || (phrase.at(item.at() - 2).is("charging") && phrase.has("selling")) || (phrase.has("celebration") && !isPurchase())
                || (phrase.has("employer") && !isPurchase())
                || (phrase.has("allowance") && phrase.has("received"))) {
            return Optional.of(Kind.INCOME);
        }
        boolean towardsAPurchase =
                isPurchase() && !phrase.at(0).is("the") && (People.areIn(phrase) || phrase.has("employer"));
        return Optional.of(Kind.REIMBURSEMENT)
                .filter(kind -> towardsAPurchase
                        && !phrase.hasAny("periodic", "castoff")
                        && !Payer.of(phrase).isDeclined());
    }

    /** "Sent Tom 80 for dinner", "gave 50 to the shelter". */
    private boolean saysWhatFor() {
        boolean spent = phrase.hasAny("spend", "giving", "for");
        // "The hospital paid back my fare" and 我先借了她200 name a thing, but it was not bought.
        boolean returned = phrase.slice(0, phrase.find(piece -> piece.is("back") && piece.is("kind")))
                .any(Piece::isContent);
        if (returned || (phrase.has("lending") && People.areIn(phrase.clauseAround(item.at())))) {
            return false;
        }
        return phrase.has("cause")
                || phrase.any(piece -> piece.is("category")
                        && (spent || (!piece.is("kind") && piece.token().key().length() > 1)));
    }

    /** "Tom 200"; a loan; and 发了, which is said of a wage as of a parcel. */
    private boolean mayBeEitherWay() {
        return People.areAllThereIs(phrase)
                || (phrase.at(0).is("repay") && !phrase.any(Piece::isThing) && !phrase.showsPayment())
                || (phrase.has("squaring") && People.areIn(phrase) && !isPurchase())
                || (phrase.has("selling") && item.follows("final"))
                || (phrase.has("loan") && !isPurchase())
                || (!phrase.showsPayment()
                        && (phrase.at(item.at() + 1).is("back")
                                || (item.follows("back")
                                        && phrase.at(item.at() - 2).is("kind"))))
                || (phrase.any(piece -> piece.is("earning", "sales"))
                        && !isPurchase()
                        && !phrase.has("spend")
                        && phrase.has("exchanging"))
                || (phrase.has("reflexive") && phrase.has("account") && !phrase.showsPayment() && !isPurchase())
                || (phrase.has("credit") && !phrase.any(Piece::isThing) && phrase.has("automatic"))
                || (phrase.has("from")
                        && phrase.has("account")
                        && phrase.slice(item.at(), phrase.size()).has("towards")
                        && !phrase.showsPayment()
                        && !isNamedPurchase())
                || (item.follows("handout") && !phrase.has("recipient"));
    }

    private boolean isNamedPurchase() {
        return phrase.any(piece -> piece.is("category") && !piece.is("rank", "0"));
    }

    private boolean isPurchase() {
        return phrase.any(piece -> piece.is("category") && !piece.is("category", "gifts") && !piece.is("earning"));
    }

    /** "Wei WeChatted me 92", "yuki sent 58 for her part", 甲方结了尾款. */
    private boolean wasSentToTheOwner() {
        Piece verb = phrase.at(item.at() - 2);
        boolean handed = verb.isUnknownPastTense() || (verb.is("spend") && !verb.is("passive"));
        return (phrase.at(item.at() - 1).is("accusative") && handed)
                || (phrase.at(0).is("client")
                        && phrase.at(item.at() - 1).is("speaker")
                        && !verb.isAny("paid", "charging", "did"))
                || (namesAnothersShare() && cues.contains("unclear") && phrase.at(0).isContent())
                || (phrase.at(0).is("client")
                        && phrase.has("earning")
                        && !isPurchase()
                        && !phrase.hasAny("speaker", "recipient"));
    }

    /** "Her share", and "her 115 share". */
    private boolean namesAnothersShare() {
        Piece owner = phrase.at(item.at() - 1);
        return phrase.has("others_share")
                || (owner.is("possessive") && !owner.is("filler") && phrase.at(item.at() + 1).is("shared"));
    }

    /** After "I sent him" or "I paid", no other word of the message makes the amount one that came in. */
    private boolean wasHandedOver() {
        int verb = item.at() - (phrase.at(item.at() - 1).isAny("pronoun", "person") ? 2 : 1);
        return phrase.at(verb - 1).is("subject")
                && phrase.at(verb - 1).is("speaker")
                && ((phrase.at(verb).is("spend") && !phrase.at(verb).is("passive")) || phrase.at(verb).is("kind", "unclear"))
                && !phrase.slice(item.at(), phrase.size()).hasAny("received", "refunded");
    }

    /** 插画费到支付宝了, where no verb says that the owner moved it. */
    private boolean arrivedInAnAccount() {
        return !phrase.hasAny("paid", "kind", "top_up")
                && phrase.findAll(piece -> piece.is("account")).stream()
                        .anyMatch(i -> phrase.at(i - 1).is("towards") && phrase.at(i + 1).is("did"));
    }

    private boolean isSignedPlus() {
        Piece sign = phrase.at(item.at() - 1);
        return sign.isSymbol("+")
                && !sign.token().glued()
                && phrase.at(item.at()).token().glued()
                && item.at() > 1;
    }

    /** "Got 110 from Tom" and "got my 160 back", as against "got a coffee for 20". */
    private boolean wasGot() {
        boolean comingBack = phrase.has("kind") || phrase.at(item.at() + 1).isAny("back", "returning");
        return (phrase.at(item.at() - 1).is("got") || (phrase.has("got") && comingBack)) && !phrase.has("change_given");
    }
}
