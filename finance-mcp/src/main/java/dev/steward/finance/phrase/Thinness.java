package dev.steward.finance.phrase;

/** A note ends or begins with its amount. With no verb of paying, one in mid-sentence may be anything, and is asked about. */
record Thinness(Phrase message, Phrase clause, int sum) {
    boolean isThin() {
        boolean bare = !clause.at(sum).money().isMarked();
        return isOnlySeen() || !message.hasAny("did", "kind")
                && (describesAThing()
                        || (bare && (isInsideAWord() || isInsideANounPhrase() || belongsToAVerb()))
                        || isChatter());
    }

    /** "Moved to 4", "be there in ten", "up by 500", "keeps throwing a 502". */
    boolean isAPlaceOrALevel() {
        return !clause.at(sum).money().isMarked() && !previous().isAny("paid", "received") && !clause.at(sum - 2).is("kind", "income") && (previous().is("reaching") || (previous().is("one") && lead().any(Piece::isContent) && !next().isWord()));
    }

    /** One sees a doctor or a film, and only looks at a lamp. */
    private boolean isOnlySeen() {
        return lead().has("seeing") && previous().isAny("for", "at") && !message.any(piece -> piece.is("category", "health") || piece.is("booked"));
    }

    /** 报了12000的价. */
    private boolean describesAThing() {
        return next().is("genitive") && clause.at(sum + 2).isWord() && lead().any(Piece::isUnknown);
    }

    private boolean isInsideAWord() {
        return lead().any(Piece::isContent)
                && next().isUnknown()
                && next().token().isIdeographs()
                && next().token().glued();
    }

    /** "A 349 air fryer", "left the 560 jacket". */
    private boolean isInsideANounPhrase() {
        return next().isContent()
                && (previous().is("one") || (previous().is("the") && sum > 1 && !lead().any(Piece::isThing)));
    }

    /** "Benched 80", "wagered 430 on a lamp and lost", "puts my car at 65000". */
    private boolean belongsToAVerb() {
        boolean opens = previous().isUnknown() && previous().start() == 0;
        boolean valued = previous().isAny("at", "to")
                && lead().any(Piece::isUnknown)
                && message.sums().size() == 1
                && !Item.at(clause, sum).isUnitPrice();
        return valued
                || (previous().is("action") && !next().is("for"))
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

    private Phrase lead() {
        return clause.slice(0, sum);
    }

    private Piece previous() {
        return clause.at(sum - 1);
    }

    private Piece next() {
        return clause.at(sum + 1);
    }
}
