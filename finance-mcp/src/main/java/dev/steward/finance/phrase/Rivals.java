package dev.steward.finance.phrase;

import dev.steward.kit.language.Sum;
import java.util.stream.Stream;

/** Of several numbers, one that only describes: the 71 of "the 71 bus, fare 2", the 574 of "New Balance 574 for 489". */
record Rivals(Phrase phrase, int at) {
    private static final int ONE_DIGIT = 9;

    /** In "dinner 800 for 25", so small a number may be the guests. */
    private static final int MOST_GUESTS = 30;

    boolean describes() {
        if (others().findAny().isEmpty() || sum(at).value().scale() > 0 || followsPaying(at)) {
            return false;
        }
        if (sum(at).isMarked()) {
            // 三块豆腐 is three pieces of it.
            boolean lumps = phrase.sentence().at(near(0).end() - 1).is("lump") && isSmall();
            return lumps
                    && isAttribute()
                    && others().anyMatch(other -> followsPaying(other)
                            || (other > at
                                    && other < phrase.clauseEnd(at)
                                    && phrase.at(other - 1).isThing()));
        }
        boolean outranked = others().anyMatch(other -> followsPaying(other) || endsANote(other));
        boolean merchant = near(0).token().is("category");
        // "Repaid 400 of the 1000", "a refund of 60 on the 400 chair".
        boolean whole = near(-1).isAny("the", "possessive")
                && near(-2).isAny("of", "on")
                && near(-3).isSum()
                && sum(at - 3).value().compareTo(sum(at).value()) < 0;
        // "Sold my 3070 for 1450."
        boolean owned = near(-1).is("possessive") && near(-2).is("selling");
        return merchant
                || owned
                || whole
                || (outranked && isAttribute() && !near(1).is("discount"))
                || isSequel()
                || isAModel()
                || endsAName()
                || isReading();
    }

    /** It stands before a noun. */
    private boolean isAttribute() {
        boolean beforeAWord = near(1).isContent() || (at == 0 && near(1).is("refunded"));
        return beforeAWord && (near(-1).isAny("the", "genitive") || countsWhatHasAPrice() || isInsideAChinesePhrase());
    }

    /** "Printed 200 business cards for 85." */
    private boolean countsWhatHasAPrice() {
        return !near(-1).isThing()
                && ((near(1).isPlural() && near(2).is("for"))
                        || (near(1).isPlural() && near(2).isSum() && sum(at + 2).isMarked())
                        || (near(2).isPlural() && near(3).is("for") && near(4).isSum()));
    }

    /** 买了680点券; and 5070显卡 at the start, unless the other amounts stand before their names too. */
    private boolean isInsideAChinesePhrase() {
        boolean leads = at == 0
                && !near(2).isSum()
                && others().noneMatch(other -> phrase.at(other + 1).isContent()
                        && phrase.at(other + 1).token().glued());
        return near(1).token().isIdeographs()
                && near(1).token().glued()
                && (near(-1).isAny("paid", "preposition", "model", "boarding") || leads);
    }

    /** "Bought Hades 2 on Steam for 108." */
    private boolean isSequel() {
        return isSmall()
                && noun().isContent()
                && (near(1).is("preposition")
                        || (isCapitalised(noun())
                                && (near(1).isAction() || near(-2).is("for"))
                                && others().anyMatch(this::followsPaying))
                        || (near(1).endsClause() && near(2).is("booked") && near(2).is("category", "")))
                && (isCapitalised(noun())
                        || (near(1).is("on")
                                && near(3).isSum()
                                && near(2).is("category", noun().token().value("category")))
                        || (phrase.slice(0, at).has("paid")
                                && phrase.slice(at, phrase.clauseEnd(at)).sums().size() == 2
                                && !phrase.has("and")));
    }

    /** "Levi's 501 jeans 629": the brand's own number, with nothing but a space before what was bought. */
    private boolean isAModel() {
        return near(-1).is("category", "shopping")
                && near(-1).is("rank", "3")
                && near(1).is("category", "shopping")
                && !near(1).is("rank", "3")
                && near(2).isSum();
    }

    private boolean isCapitalised(Piece word) {
        return word.start() > 0 && phrase.isCapitalised(phrase.indexOf(word));
    }

    /** "A copy of 1984 for 35", "stickers for Year 4, 23". */
    private boolean endsAName() {
        Piece noun = noun();
        boolean beforeAPrice = near(2).isSum()
                && !near(3).isContent()
                && (isSmall() || sum(at + 2).value().intValue() > MOST_GUESTS);
        return (noun.isUnknown() || noun.is("rank", "3") || isCapitalised(noun))
                && (near(1).is("for") || (near(1).isSymbol(",，") && isSmall()))
                && beforeAPrice;
    }

    /** "Scored 92", and the 2 of 烧到39度2. */
    private boolean isReading() {
        boolean tenths =
                near(-2).number() && near(-1).is("measure") && near(0).token().glued();
        return phrase.before(at).is("nonmoney")
                || (tenths && phrase.slice(at - 4, at).hasAny("nonmoney", "activity"));
    }

    private boolean followsPaying(int i) {
        return phrase.before(i).isAny("spend", "final")
                || (phrase.at(i - 1).is("outlay") && phrase.at(i + 1).is("paid"));
    }

    private boolean endsANote(int i) {
        return phrase.at(i + 1).isEdge() || phrase.at(i + 1).endsClause() || sum(i).isMarked();
    }

    private boolean isSmall() {
        return sum(at).value().intValue() <= ONE_DIGIT;
    }

    private Piece noun() {
        return near(near(-1).is("of") ? -2 : -1);
    }

    private Piece near(int offset) {
        return phrase.at(at + offset);
    }

    private Sum sum(int i) {
        return phrase.at(i).money();
    }

    private Stream<Integer> others() {
        return phrase.sums().stream().filter(other -> other != at);
    }
}
