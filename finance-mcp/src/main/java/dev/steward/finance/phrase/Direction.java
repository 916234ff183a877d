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
    private final Flow flow;
    private final boolean received;
    private final boolean namesAPurchase;

    private Direction(Item item) {
        this.item = item;
        this.phrase = item.phrase();
        Phrase telling = phrase.without(
                piece -> isBesideThePoint(piece) || isDenied(piece) || isALoanOfAThing(piece) || isFetching(piece));
        this.cues = telling.values("kind");
        this.flow = new Flow(item);
        this.namesAPurchase = phrase.any(Piece::isBought);
        this.received = flow.cameIn() && (telling.has("received") || !phrase.has("received"));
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

    /** 取了 is said of a parcel as of cash. */
    private boolean isFetching(Piece piece) {
        int at = piece.is("taking") ? phrase.indexOf(piece) : -1;
        return at >= 0 && (phrase.at(at - 1).isBought() || phrase.at(at + 1).isBought());
    }

    /** "Borrowed Dad's car", "who lent me her car". */
    private boolean isALoanOfAThing(Piece piece) {
        int at = piece.is("kind", "transfer") && piece.isAny("lent", "to_me") ? phrase.indexOf(piece) : -1;
        return at >= 0
                && IntStream.rangeClosed(at + 1, at + 2)
                        .anyMatch(i -> phrase.at(i).isAny("possessive", "genitive")
                                && phrase.at(i + 1).isBought());
    }

    /** The "made" of "we made a day of it", and the 赚 of 收了我150，真好赚. */
    private boolean isBesideThePoint(Piece piece) {
        if (item.at() < 0 || !piece.is("kind", "income")) {
            return false;
        }
        int at = phrase.indexOf(piece);
        // 入账 after a foreign price is what it was charged as, and "best daughter award" after a purchase a joke.
        boolean remark = (piece.is("settled") && item.settled() != null)
                || (at > item.at() + 2
                        && !piece.isAny("received", "income_word")
                        && !phrase.has("received")
                        && phrase.at(0).isBought());
        return remark
                || (piece.is("light_verb")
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
        if (phrase.has("fee")
                && !received
                && !flow.mayHaveComeIn()
                && !cues.contains("reimbursement")
                && !cues.contains("income")) {
            return Optional.of(
                    phrase.has("refunded") || phrase.at(item.at() + 1).is("back") ? Kind.REFUND : Kind.EXPENSE);
        }
        if (wasCharged() || isReturnPostage() || (flow.wentOut() && isBelied())) {
            return Optional.of(Kind.EXPENSE);
        }
        if (isOnlyTheOccasion() || wasBoughtAndReturned() || isReturnedToAnother()) {
            return Optional.empty();
        }
        if (isRefund()) {
            return Optional.of(Kind.REFUND);
        }
        if (isRepayment()) {
            return Optional.of(phrase.has("loan") || cues.contains("transfer") ? Kind.TRANSFER : Kind.REIMBURSEMENT);
        }
        if (item.buysCurrency()
                || new Transfers(phrase.without(piece -> isALoanOfAThing(piece) || isFetching(piece)), received)
                        .isOne()) {
            return Optional.of(Kind.TRANSFER);
        }
        if (cues.contains("income") && phrase.has("loan")) {
            return Optional.empty();
        }
        if (cues.contains("income") || item.follows("winning")) {
            return new Takings(item).ofAWage(received);
        }
        if (received) {
            return new Takings(item).ofWhatCameIn();
        }
        if (cues.contains("unclear") || (phrase.has("back") && People.areIn(phrase))) {
            return Optional.of(Kind.EXPENSE)
                    .filter(kind -> saysWhatFor()
                            && !flow.mayHaveComeIn()
                            && !((item.follows("back")
                                            || phrase.at(item.at() + 1).is("back"))
                                    && !People.areIn(phrase)));
        }
        return Optional.of(Kind.EXPENSE).filter(kind -> !mayBeEitherWay() && !flow.mayHaveComeIn());
    }

    /** Whether some word suggests income, a return or a withdrawal, which a verb of spending then overrules. */
    private boolean isBelied() {
        return cues.stream().anyMatch(cue -> !cue.equals("unclear")) && !phrase.has("fronted");
    }

    /** In 去还款的路上打车18 and "payroll software subscription 99", a purchase is named after the word that suggests otherwise. */
    private boolean isOnlyTheOccasion() {
        Phrase lead = phrase.slice(0, item.at());
        int news = lead.findLast(Piece::isAClearKind);
        Phrase between = lead.slice(news + 1, lead.size());
        boolean returned = lead.at(news).is("kind", "refund") || lead.at(news).is("kind", "reimbursement");
        return news >= 0
                && !received
                && !lead.at(news).is("income_word")
                && phrase.before(item.at()).isBought()
                && !phrase.before(item.at()).is("rank", "0")
                && !between.hasAny("for", "from", "of", "on", "account", "loan")
                && (returned
                        ? between.hasAny("consuming", "buying")
                        : !lead.at(news).isAny("lent", "to_me"));
    }

    /** "Jeans 200, returned them" is a purchase as much as a refund. */
    private boolean wasBoughtAndReturned() {
        int verb = phrase.find(piece -> piece.is("kind", "refund"));
        return item.at() > 0
                && verb > phrase.clauseEnd(item.at())
                && phrase.at(item.at() - 1).isBought()
                && phrase.at(verb + 1).isAny("pronoun", "that");
    }

    /** 退给她459, "returned 100 to Amy". */
    private boolean isReturnedToAnother() {
        int verb = phrase.findLast(piece -> piece.is("kind", "refund"));
        int to = verb + (phrase.at(verb + 1).isSum() ? 2 : 1);
        return verb >= 0
                && (phrase.at(to).is("recipient") || (phrase.at(to).is("to") && !phrase.hasAny("refunded", "seller")))
                && (phrase.at(to + 1).is("person") || (phrase.at(to).is("to") && People.start(phrase, to + 1) >= 0));
    }

    /** In 师傅收了80 and 停车收了30, it is the other side that receives. */
    private boolean wasCharged() {
        boolean forAPurchase = namesAPurchase
                && cues.isEmpty()
                && !People.areIn(phrase)
                && !phrase.hasAny("dealer", "earning", "shared", "with", "working")
                && (phrase.has("speaker")
                        || !phrase.any(piece -> piece.is("category", "education") || piece.is("category", "travel")));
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
                || phrase.has("overcharged")
                || ((phrase.has("foiled")
                                || (namesAPurchase && !phrase.has("shared") && !cues.contains("reimbursement")))
                        && !People.areIn(phrase))
                || (phrase.has("got") && namesAPurchase && !People.areIn(phrase));
        // "Tom returned 500."
        boolean fromAFriend = People.start(phrase, 0) == 0
                && !phrase.hasAny("seller", "provider", "refunded", "employer")
                && !phrase.any(Piece::isThing);
        boolean stated = cues.contains("refund")
                && !cues.contains("transfer")
                && !phrase.has("loan")
                && !fromAFriend
                && (!phrase.has("shared")
                        || (phrase.has("refunded") && !People.areIn(phrase) && phrase.has("divided")));
        boolean fromAnEmployer = phrase.has("employer")
                && !phrase.hasAny("seller", "faulty")
                && !(phrase.has("shopkeeper") && phrase.has("refunded"))
                && !phrase.at(0).isBought();
        return !fromAnEmployer
                && !(phrase.has("insurer") && !phrase.hasAny("refunded"))
                && (stated
                        || (received
                                && shop
                                && (phrase.hasAny("back", "returning")
                                        || (phrase.has("seller") && phrase.has("price_gap")))
                                && !phrase.hasAny("loan", "selling")));
    }

    private boolean isRepayment() {
        return cues.contains("reimbursement")
                || (phrase.has("insurer")
                        && (received || phrase.has("back"))
                        && !cues.contains("income")
                        && !phrase.has("loan"))
                || cues.contains("refund")
                || (phrase.has("back") && phrase.has("fronted"))
                || (received && phrase.hasAny("shared", "back") && !phrase.has("loan") && !cues.contains("income"));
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
                || (phrase.has("celebration")
                        && (phrase.at(phrase.at(0).is("subject") ? 1 : 0).is("kind")
                                || phrase.clauseAround(item.at()).at(0).is("giving")))
                || phrase.any(piece -> piece.is("category")
                        && !(phrase.at(phrase.indexOf(piece) - 1).is("with")
                                && phrase.isCapitalised(phrase.indexOf(piece)))
                        && (spent || (!piece.is("kind") && piece.token().key().length() > 1)));
    }

    /** "Tom 200"; a loan; and 发了, which is said of a wage as of a parcel. */
    private boolean mayBeEitherWay() {
        return People.areAllThereIs(phrase)
                || (phrase.at(0).is("repay") && !phrase.any(Piece::isThing) && !phrase.showsPayment())
                || (phrase.has("squaring") && People.areIn(phrase) && !namesAPurchase)
                || (phrase.has("earning")
                        && !phrase.hasAny("category", "spend", "giving", "paying", "servant", "person", "for"))
                || (item.follows("paying")
                        && phrase.at(item.at() - 2).is("earning", "freelance")
                        && !phrase.at(item.at() - 2).is("category")
                        && !phrase.has("speaker"))
                || (item.follows("taking") && phrase.at(item.at() + 1).is("from") && People.areIn(phrase))
                || (phrase.has("selling") && item.follows("final"))
                || (phrase.has("settling")
                        && phrase.hasAny("earning", "client", "employer")
                        && !phrase.hasAny("speaker", "recipient", "with", "account"))
                || (item.follows("settling") && phrase.at(item.at() - 2).is("client"))
                || (phrase.has("working") && !item.follows("expending") && !namesAPurchase)
                || (phrase.hasAny("loan", "repaying") && !namesAPurchase)
                || movesToOwnAccount()
                || (!phrase.showsPayment()
                        && (phrase.at(item.at() + 1).is("back")
                                || (item.follows("back")
                                        && phrase.at(item.at() - 2).is("kind"))))
                || (phrase.any(piece -> piece.is("earning", "sales"))
                        && !namesAPurchase
                        && !phrase.has("spend")
                        && phrase.has("exchanging"))
                || (phrase.has("reflexive") && phrase.has("account") && !phrase.showsPayment() && !namesAPurchase)
                || (phrase.has("credit") && !phrase.any(Piece::isThing) && phrase.has("automatic"))
                || (phrase.has("from")
                        && phrase.has("account")
                        && phrase.slice(item.at(), phrase.size()).has("towards")
                        && !phrase.showsPayment()
                        && !namesMoreThanAShop())
                || (phrase.at(item.at() - 1).is("charging") && phrase.has("earning"))
                || (phrase.at(item.at() - 1).is("handout") && !phrase.hasAny("recipient", "carriage", "celebration"));
    }

    /** "Funded my brokerage account", 划到我的备用卡: an account that is no means of paying here. */
    private boolean movesToOwnAccount() {
        int account = phrase.find(piece -> piece.is("account"));
        Phrase lead = phrase.slice(account - 4, account);
        return !phrase.showsPayment()
                && (!namesAPurchase || phrase.slice(item.at() + 1, account).has("during"))
                && lead.hasAny("possessive", "towards", "own")
                && !lead.hasAny("on", "with", "from");
    }

    private boolean namesMoreThanAShop() {
        return phrase.any(piece -> piece.is("category") && !piece.is("rank", "0"));
    }
}
