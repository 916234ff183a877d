package dev.steward.finance.phrase;

/**
 * A note is a name and an amount, and needs no verb of paying. Words that have some other verb, or the amount in their
 * midst, may be about anything, and are asked about.
 *
 * @param sum the amount's place in its {@code clause}
 */
record Thinness(Phrase message, Phrase clause, int sum) {
    /** For words that hold no verb of paying. */
    boolean isThin() {
        boolean verbless = !message.hasAny("did", "kind");
        return hasAnotherVerb()
                || isOnlySeen()
                || isOneOfSeveralLabels()
                || mayBeATime()
                || (previous().is("marvelling") && lead().any(Piece::isUnknown) && !message.has("did"))
                || (previous().is("action") && previous().token().isIdeographs())
                || followsAnUnknownDeed()
                || isUnderWay()
                || (previous().is("for")
                        && lead().at(0).isContent()
                        && lead().at(1).is("having"))
                || (previous().is("balance") && clause.has("earning"))
                || previous().is("having")
                || (previous().is("that") && next().isContent() && lead().any(Piece::isContent))
                || (previous().is("towards") && next().is("did") && lead().any(Piece::isUnknown))
                || (!clause.has("kind") && isInsideANounPhrase())
                || (verbless && (describesAThing() || isChatter() || (isBare() && (runsOn() || belongsToAVerb()))));
    }

    /** Whatever verb there is, it is not about this number. */
    boolean isBesideThePayment() {
        return isAPlaceOrALevel()
                || isAnotherPrice()
                || isAPriceTag()
                || (previous().is("on") && isBare() && next().isPlural() && !lead().any(Piece::isThing))
                || (previous().isSymbol("/") && clause.at(sum - 2).is("currency"))
                || (previous().is("with")
                        && !previous().token().isIdeographs()
                        && !message.showsPayment()
                        && !message.hasAny("account", "discount", "tendering", "possessive"))
                || (previous().is("the") && next().is("anything"))
                || (previous().is("owning") && next().is("reaching"))
                || isYetToBeSpent()
                || isOfSomethingUnknown();
    }

    /** 馋那个22块的肉夹馍 and "got a 246 bill" give a thing's price. Only buying or using it says that it was paid. */
    private boolean isAPriceTag() {
        boolean attribute = next().is("genitive")
                ? !clause.at(sum + 2).isAny("account", "loan", "shared")
                : previous().isAny("one", "the") && next().isContent();
        return attribute
                && (lead().any(piece -> piece.isUnknown() || (piece.is("got") && clause.has("statement")))
                        || (next().is("genitive") && clause.at(sum + 2).is("earning") && clause.size() > sum + 3))
                && !lead().any(Piece::isThing)
                && !message.any(piece -> piece.isAny("received", "refunded", "request") && !piece.isThing())
                && !clause.any(piece -> (piece.is("paid") && !piece.is("got"))
                        || (piece.is("did") && !piece.is("chat"))
                        || (piece.is("kind") && !piece.isThing() && !piece.is("kind", "refund")));
    }

    /** In 修了22学分 the number runs on into a noun, and in 线上502了 it is a verb itself. */
    private boolean isOfSomethingUnknown() {
        boolean noun = previous().is("paid") && !previous().isAny("spend", "top_up") && next().isUnknown();
        return isBare()
                && next().token().isIdeographs()
                && next().token().glued()
                && (noun || (previous().isUnknown() && next().is("did") && next().is("chat")));
    }

    /** "Before I spend 870", "close to spending 540". A note may begin with such a verb. */
    private boolean isYetToBeSpent() {
        return previous().is("infinitive") && lead().any(Piece::isContent) && !message.showsPayment();
    }

    /** "Moved to 4", "be there in ten", "up by 500", "keeps throwing a 502". */
    private boolean isAPlaceOrALevel() {
        boolean alone = previous().is("one") && lead().any(Piece::isContent) && !next().isWord();
        return isBare()
                && !previous().isAny("paid", "received")
                && !clause.at(sum - 2).is("kind", "income")
                && (previous().is("reaching") || alone);
    }

    /** What came back is not the price in 那件180的外套, nor all of "most of the 600". */
    private boolean isAnotherPrice() {
        boolean attribute = (previous().is("the") && clause.at(sum - 2).isAny("on", "of", "for"))
                || (previous().isAny("measure", "that_one")
                        && next().is("genitive")
                        && clause.at(sum + 2).is("category"));
        return attribute && message.values("kind").contains("refund");
    }

    /** No list of verbs is needed: in "can fix my heels" and "has a cardigan", only a verb can stand before the article. */
    private boolean hasAnotherVerb() {
        return lead()
                .findAll(word ->
                        (word.isUnknown() && !word.isAction() && !word.token().isIdeographs()) || word.is("having"))
                .stream()
                .anyMatch(i -> opensANounPhrase(clause.at(i + 1))
                        && i + 2 <= sum
                        && !clause.at(i + 2).isAny("measure", "unit")
                        && (!clause.at(i).is("having") || clause.at(i - 1).isContent()));
    }

    private static boolean opensANounPhrase(Piece piece) {
        return piece.isAny("the", "one", "possessive") && !piece.token().isIdeographs();
    }

    /** 手机充到了90, and 卷子发了，98, where nothing that can be bought is named. */
    private boolean followsAnUnknownDeed() {
        boolean aspect = previous().is("did")
                && previous().is("chat")
                && clause.at(sum - 2).isAny("towards", "range", "action");
        return isBare()
                && (aspect
                        || previous().is("arrival")
                        || (!namesAThing() && message.has("handout") && !message.hasAny("kind", "recipient")));
    }

    /** "Dentist at 9.30." */
    private boolean mayBeATime() {
        return previous().is("at")
                && clause.mayBeATime(sum)
                && !Item.at(clause, sum).isUnitPrice();
    }

    /** "Train 7, carriage 12", and the heading of "tip 5: soak the rice". */
    private boolean isOneOfSeveralLabels() {
        boolean heading = next().isSymbol(":")
                && clause.at(sum).money().isAtMost(Figure.SMALL)
                && message.sums().size() == 1;
        return isBare()
                && (heading
                        || (previous().is("numbered")
                                && message.findAll(Piece::number).stream()
                                        .anyMatch(i -> message.at(i - 1).is("label") && i > sum)));
    }

    /** With no word for its arrival, 退款199还在审核中 may be anywhere. */
    private boolean isUnderWay() {
        return clause.any(piece -> piece.is("kind", "refund") || piece.is("kind", "reimbursement"))
                && !message.hasAny("received", "got", "did")
                && (clause.at(0).isAction()
                        || lead().any(piece -> piece.is("price"))
                        || (clause.slice(sum + 1, sum + 3).hasAny("adverb", "place") && rest().any(Piece::isUnknown)));
    }

    /** One sees a doctor or a film, and only looks at a lamp. */
    private boolean isOnlySeen() {
        return lead().has("seeing") && previous().isAny("for", "at") && !message.any(Piece::isAttended);
    }

    /** 报了12000的价. */
    private boolean describesAThing() {
        return next().is("genitive") && clause.at(sum + 2).isWord() && lead().any(Piece::isUnknown);
    }

    /** "A 349 air fryer", "left the 560 jacket"; but "took the 35 shuttle" says what was done with it. */
    private boolean isInsideANounPhrase() {
        boolean listed = !isBare() && message.hasAny("and", "then");
        return next().isContent()
                && !clause.slice(sum - 3, sum).hasAny("did", "got")
                && ((previous().is("one") && !listed)
                        || (previous().is("the") && sum > 1 && !lead().any(Piece::isThing)));
    }

    /** 挂号费25给免了 and "Ramesh 2000 adjusted" go on past the amount. */
    private boolean runsOn() {
        Piece after = next().isAny("filler", "preposition") ? clause.at(sum + 2) : next();
        return (lead().any(Piece::isContent)
                        && after.isUnknown()
                        && after.token().isIdeographs()
                        && next().token().glued())
                || (next().isUnknownPastTense() && !clause.at(sum + 2).isWord() && !namesAThing());
    }

    /** "Benched 80", "wagered 430 on a lamp and lost", "puts my car at 65000", 黄瓜居然标28, 催我交620. */
    private boolean belongsToAVerb() {
        boolean opens = previous().isUnknown() && previous().start() == 0;
        boolean valued = previous().isAny("at", "to")
                && lead().any(Piece::isUnknown)
                && message.sums().size() == 1
                && !Item.at(clause, sum).isUnitPrice();
        boolean urged = clause.at(sum - 2).is("speaker")
                && clause.at(sum - 3).isUnknown()
                && previous().is("dealing");
        return valued
                || urged
                || (previous().is("action") && !next().is("for"))
                || (previous().isUnknown()
                        && previous().token().isIdeographs()
                        && clause.slice(sum - 3, sum).has("adverb"))
                || (opens
                        && ((previous().isUnknownPastTense() && !namesAThing())
                                || (next().is("on") && message.has("and"))));
    }

    /** A sentence that names nothing that can be bought. */
    private boolean isChatter() {
        boolean beginsWithAVerb = lead().any(piece ->
                piece.start() == 0 && piece.isUnknown() && piece.token().key().matches(".{3,}(ing|ed)"));
        boolean goesOn = next().is("preposition");
        boolean sentence = message.hasAny("person", "chat") || (beginsWithAVerb && goesOn);
        return sentence
                && !namesAThing()
                && (!message.hasAny("for", "with") || (goesOn && lead().any(Piece::isContent)));
    }

    private boolean namesAThing() {
        return message.any(piece -> piece.isThing() && !piece.is("category", ""));
    }

    private boolean isBare() {
        return !clause.at(sum).money().isMarked();
    }

    private Phrase lead() {
        return clause.slice(0, sum);
    }

    private Phrase rest() {
        return clause.slice(sum + 1, clause.size());
    }

    private Piece previous() {
        return clause.at(sum - 1);
    }

    private Piece next() {
        return clause.at(sum + 1);
    }
}
