package dev.steward.finance.phrase;

import java.util.stream.IntStream;

/** Whether the words say that an item's money came to the owner, or left them. {@link Direction} says as what. */
record Flow(Item item, Phrase phrase) {
    Flow(Item item) {
        this(item, item.phrase());
    }

    boolean cameIn() {
        return !wasHandedOver()
                && !isPaidAfterReceiving()
                && (isReceived()
                        || isSignedPlus()
                        || wasGot()
                        || (near(-1).is("spend") && near(-2).is("former") && near(-2).start() == 0)
                        || wasSentToTheOwner()
                        || arrivedInAnAccount()
                        || isFromSomeone()
                        || isAnothersShare()
                        || isCollected()
                        || (isPaidForTheOwners() && near(-2).isAny("insurer", "client", "employer"))
                        || (near(-1).is("paying") && near(-2).is("client") && near(-3).is("the"))
                        || Payer.paysTheOwner(phrase));
    }

    /** 收了6个病人 is no money. */
    private boolean isReceived() {
        return phrase.findAll(piece -> piece.is("received")).stream()
                .anyMatch(i -> !phrase.at(i).is("charging")
                        || phrase.at(i + 1).count() == null
                        || phrase.clauseEnd(i) > item.at());
    }

    /** A verb that only a payer uses outweighs any noun: 稿费我付了1200, "the agent's commission cost me 3500". */
    boolean wentOut() {
        Phrase own = thought();
        int verb = own.find(piece -> piece.isAny("expending", "paying"));
        int news = own.find(Piece::isAClearKind);
        boolean ownersVerb = verb >= 0
                && (own.at(verb).is("expending")
                        || own.at(verb - 1).is("speaker")
                        || isPaidOutOf(own, news)
                        || news < 0
                        || (verb < news && !own.slice(0, verb).any(piece -> piece.isContent() || piece.is("account"))));
        boolean beforeTheAmount = item.follows("expending") || item.follows("paying");
        return ownersVerb
                && !cameIn()
                && !phrase.hasAny("refunded", "loan")
                && (beforeTheAmount
                        || isPaidOutOf(own, news)
                        || !(own.has("kind") && !own.values("kind").contains("income")))
                && (!own.values("kind").contains("transfer") || own.has("fee") || item.follows("settled"));
    }

    /** "Spent my refund on", 用退款的钱买了. */
    private static boolean isPaidOutOf(Phrase own, int news) {
        return own.at(news - 1).is("using")
                || (own.at(news - 1).is("possessive") && own.at(news - 2).is("outlay"));
    }

    /** Too little to go by, and too much to call it spending: 老板赏了我200, "the insurer sent 1375 for my physio". */
    boolean mayHaveComeIn() {
        return !wasHandedOver()
                && (isTheObjectOfAnotherVerb()
                        || isForADeed()
                        || isDoneToTheOwner()
                        || isPaidForTheOwners()
                        || isTakenIn()
                        || hasArrived()
                        || isPaidByOneWhoPaysTheOwner());
    }

    /** After "I sent him" or "I paid", no other word of the message makes the amount one that came in. */
    private boolean wasHandedOver() {
        int verb = item.at() - (near(-1).isAny("pronoun", "person") ? 2 : 1);
        Piece word = phrase.at(verb);
        return phrase.at(verb - 1).is("subject")
                && phrase.at(verb - 1).is("speaker")
                && ((word.is("spend") && !word.is("passive")) || word.is("kind", "unclear"))
                && !phrase.slice(item.at(), phrase.size()).hasAny("received", "refunded");
    }

    /** "Received my parcel, paid 18", and 利息被银行收了. */
    private boolean isPaidAfterReceiving() {
        return (item.follows("charging") && phrase.has("undergoing"))
                || (phrase.slice(0, phrase.clauseStart(item.at())).has("getting")
                        && !phrase.hasAny("kind", "to_me")
                        && thought().has("spend")
                        && !thought().has("received"));
    }

    private boolean isSignedPlus() {
        return near(-1).isSymbol("+")
                && !near(-1).token().glued()
                && near(0).token().glued()
                && item.at() > 1;
    }

    /** "Got 110 from Tom" and "got my 160 back", as against "got a coffee for 20". */
    private boolean wasGot() {
        boolean comingBack = phrase.has("kind")
                || near(1).isAny("back", "returning")
                || near(-1).is("back")
                || (phrase.has("loan") && phrase.has("back"));
        return (near(-1).is("got") || (phrase.has("got") && comingBack))
                && !phrase.has("change_given")
                && !(near(1).is("from") && near(2).is("accusative"));
    }

    /** "Wei WeChatted me 92", "yuki sent 58 for her part", 甲方结了尾款. */
    private boolean wasSentToTheOwner() {
        Piece verb = near(-2);
        boolean handed = verb.isUnknownPastTense() || (verb.is("spend") && !verb.is("passive"));
        return (near(-1).is("accusative") && handed)
                || (phrase.at(0).is("client") && near(-1).is("speaker") && !verb.isAny("paid", "charging", "did"))
                || (phrase.at(0).is("client")
                        && phrase.has("earning")
                        && !phrase.any(Piece::isBought)
                        && !phrase.hasAny("speaker", "recipient"));
    }

    /** 插画费到支付宝了, where no verb says that the owner moved it. */
    private boolean arrivedInAnAccount() {
        return !phrase.hasAny("paid", "kind", "top_up")
                && phrase.findAll(piece -> piece.is("account")).stream()
                        .anyMatch(i -> phrase.at(i - 1).is("towards")
                                && phrase.at(i + 1).is("did"));
    }

    /** "A gift from Auntie Lin", "90 from Wei", "my retainer from a client"; but eggs from a neighbour were bought. */
    private boolean isFromSomeone() {
        return !phrase.any(piece -> piece.is("paid") && !piece.is("got"))
                && phrase.findAll(piece -> piece.is("from")).stream()
                        .anyMatch(i -> (phrase.at(i - 1).isAny("earning", "allowance", "periodic")
                                        || phrase.at(i - 1).isSum())
                                && IntStream.rangeClosed(i + 1, i + 2)
                                        .anyMatch(who -> phrase.at(who).isAny("person", "client", "employer")
                                                && !phrase.at(who).isAny("provider", "seller", "accusative"))
                                && (!phrase.at(i - 1).isSum()
                                        || !phrase.slice(0, i).any(Piece::isBought)));
    }

    /** "Her share", "her 115 share" and "Sara's share" are theirs to pay, unless the owner is said to pay them. */
    boolean isAnothersShare() {
        int share = phrase.find(piece -> piece.isAny("shared", "half") && !piece.is("divided"));
        boolean named = phrase.has("others_share")
                || (near(-1).is("possessive") && !near(-1).is("filler") && near(1).is("shared"))
                || (phrase.at(share - 1).is("genitive")
                        && People.start(phrase, share - 2) >= 0
                        && !phrase.at(share).token().isIdeographs());
        int verb = phrase.find(piece -> piece.is("paid") || piece.is("kind", "unclear"));
        return named
                && (verb < 0
                        || (phrase.at(0).isContent()
                                && verb > 0
                                && phrase.at(verb).is("kind")));
    }

    /** 收小陈28 after a shared meal, 收礼金, 拉货收运费, 工钱拿到了: the owner takes, where no shop does. */
    private boolean isCollected() {
        int verb = phrase.find(piece -> piece.isAny("charging", "getting"));
        return verb >= 0
                && !phrase.hasAny("paid", "tradesman", "undergoing", "each")
                && !phrase.at(verb + 1).is("speaker")
                && (phrase.has("shared")
                        || phrase.at(verb + 1).is("earning")
                        || (phrase.has("letting") && !phrase.slice(0, verb).any(Piece::isContent))
                        || phrase.at(verb - 1).is("earning")
                        || (phrase.at(verb).is("getting")
                                && verb < item.at()
                                && !phrase.slice(verb, item.at()).any(Piece::isBought)));
    }

    /** "Picked up 180", "cleared 275", "Upwork released 480": the money itself was got, or something was done with it. */
    private boolean isTheObjectOfAnotherVerb() {
        Piece verb = near(-1);
        return !verb.token().isIdeographs()
                && (verb.isAny("fetching", "repay") || (verb.isUnknownPastTense() && !phrase.any(Piece::isBought)))
                && (!near(1).isContent() || isAGerund(near(1)) || (near(1).is("periodic") && near(2).is("from")));
    }

    /** "75 for doing a survey", "86 from selling cakes". */
    boolean isForADeed() {
        return near(1).isAny("for", "from")
                && isAGerund(near(2))
                && !near(-1).isAny("spend", "paying")
                && !phrase.slice(0, item.at()).any(Piece::isBought);
    }

    private static boolean isAGerund(Piece word) {
        return word.isWord() && !word.isThing() && word.token().key().matches(".{2,}ing");
    }

    /** A verb that is not known, with "me" as its object. */
    private boolean isDoneToTheOwner() {
        if (!phrase.showsPayment() && near(1).is("to") && near(2).is("accusative")) {
            return true;
        }
        return IntStream.range(Math.max(1, item.at() - 3), item.at())
                .filter(i -> phrase.at(i).is("speaker")
                        && phrase.at(i).token().isIdeographs()
                        && phrase.at(i).token().glued())
                .filter(i -> !phrase.slice(i, phrase.clauseEnd(item.at()))
                        .any(piece -> piece.isAny("paid", "did", "dealing")))
                .map(i -> i - (phrase.at(i - 1).is("did") ? 2 : 1))
                .anyMatch(
                        verb -> (phrase.at(verb).isUnknown() || phrase.at(verb).isAny("top_up", "honouring"))
                                && People.areIn(phrase.slice(0, verb)));
    }

    /** "The magazine paid 1100 for my article": something other than the owner does the paying. */
    private boolean isPaidForTheOwners() {
        return (near(-1).is("kind", "unclear") || (near(-1).is("spend") && !near(-1).is("passive")))
                && near(-2).isContent()
                && !near(-2).isAny("aside", "chat")
                && !phrase.slice(0, item.at() - 2).any(piece -> piece.isContent() || piece.isCue())
                && near(1).is("for")
                && (near(2).is("possessive") || near(-2).is("client"));
    }

    /** "Finance approved and paid my receipts", "a student paid for her lessons". */
    private boolean isPaidByOneWhoPaysTheOwner() {
        int verb = phrase.find(piece ->
                piece.is("paying") && piece.is("spend") && !piece.token().isIdeographs());
        Phrase subject = phrase.clauseBefore(verb);
        return subject.hasAny("client", "employer")
                && !subject.has("speaker")
                && !phrase.at(verb + 1).isSum();
    }

    /** "The fee arrived", 单位发了慰问金: nothing is named that could have come in a parcel. */
    private boolean hasArrived() {
        return (phrase.has("arriving") || (phrase.has("employer") && phrase.has("handout")))
                && !phrase.showsPayment()
                && !phrase.has("model")
                && (phrase.has("insurer") || !phrase.any(piece -> piece.isBought() && !piece.is("category", "")));
    }

    /** 捡了十块, 奖了一千: a deed that is not known, with nothing named that could have been bought. */
    private boolean isTakenIn() {
        return near(-1).is("did")
                && near(-1).is("chat")
                && (near(-2).isUnknown() || near(-2).isAny("action", "earning"))
                && !phrase.any(Piece::isBought)
                && !phrase.showsPayment();
    }

    private Phrase thought() {
        if (item.at() < 0) {
            return phrase;
        }
        return near(-1).is("paying") ? phrase.clauseAround(item.at()) : phrase.thoughtAround(item.at());
    }

    private Piece near(int offset) {
        return phrase.at(item.at() < 0 ? -1 : item.at() + offset);
    }
}
