package dev.steward.finance.phrase;

import java.util.List;

/** Of several numbers, those that only describe: the 71 of "the 71 bus, fare 2", the 574 of "New Balance 574 for 489". */
record Rivals(Phrase phrase) {
    boolean describes(int i) {
        Piece piece = phrase.at(i);
        List<Integer> others =
                phrase.sums().stream().filter(other -> other != i).toList();
        if (others.isEmpty() || piece.money().value().scale() > 0 || followsPaying(i)) {
            return false;
        }
        boolean outranked = others.stream().anyMatch(other -> followsPaying(other) || isNote(other));
        if (piece.money().isMarked()) {
            // 三块豆腐 is three pieces of it.
            return phrase.sentence().at(piece.end() - 1).is("lump")
                    && isAttribute(i)
                    && piece.money().value().intValue() < 10
                    && others.stream().anyMatch(this::followsPaying);
        }
        return piece.token().is("category")
                || (isAttribute(i) && outranked && !phrase.at(i + 1).is("discount"))
                || isTitle(i)
                || isReading(i);
    }

    /** It stands before a noun, inside a phrase that has begun or that names no price. */
    private boolean isAttribute(int i) {
        Piece previous = phrase.at(i - 1);
        Piece next = phrase.at(i + 1);
        if (!next.isContent() && !(next.is("refunded") && i == 0)) {
            return false;
        }
        boolean touching = next.token().isIdeographs() && next.token().glued();
        return previous.is("the")
                || (!previous.isThing() && next.isPlural() && phrase.at(i + 2).is("for"))
                || (!previous.isThing()
                        && phrase.at(i + 2).isPlural()
                        && phrase.at(i + 3).is("for")
                        && phrase.at(i + 4).isSum())
                || previous.is("genitive")
                || (touching && (previous.is("paid") || previous.is("preposition")))
                || (touching
                        && i == 0
                        && !phrase.at(i + 2).isSum()
                        && phrase.sums().stream()
                                .noneMatch(other -> other != i
                                        && phrase.at(other + 1).isContent()
                                        && phrase.at(other + 1).token().glued()));
    }

    /** A number that ends a proper name, before the price. */
    private boolean isTitle(int i) {
        Piece previous = phrase.at(i - 1).is("of") ? phrase.at(i - 2) : phrase.at(i - 1);
        boolean proper = previous.isUnknown()
                || previous.is("rank", "3")
                || (previous.isWord()
                        && previous.start() > 0
                        && Character.isUpperCase(phrase.typed(previous).charAt(0)));
        Piece link = phrase.at(i + 1);
        boolean small = phrase.at(i).money().value().intValue() < 10;
        if (small
                && link.is("preposition")
                && phrase.slice(0, i).has("paid")
                && previous.isContent()
                && phrase.slice(i, phrase.clauseEnd(i)).sums().size() == 2
                && !phrase.has("and")) {
            return true;
        }
        return proper
                && (link.is("for") || (link.isSymbol(",，") && small))
                && phrase.at(i + 2).isSum()
                && !phrase.at(i + 3).isContent()
                && (small || phrase.at(i + 2).money().value().intValue() > 30);
    }

    /** "Scored 92", 烧到39度2. */
    private boolean isReading(int i) {
        return phrase.before(i).is("nonmoney")
                || (phrase.at(i - 1).is("measure")
                        && phrase.at(i - 2).number()
                        && phrase.at(i).token().glued()
                        && phrase.slice(i - 4, i).any(piece -> piece.is("nonmoney") || piece.is("activity")));
    }

    private boolean followsPaying(int i) {
        return phrase.before(i).is("spend")
                || phrase.before(i).is("final")
                || (phrase.at(i - 1).is("outlay") && phrase.at(i + 1).is("paid"));
    }

    /** It ends its clause, as the amount of a note does. */
    private boolean isNote(int i) {
        return phrase.at(i + 1).isEdge()
                || phrase.at(i + 1).endsClause()
                || phrase.at(i).money().isMarked();
    }
}
