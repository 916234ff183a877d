package dev.steward.finance.phrase;

import static java.util.Objects.requireNonNull;

import dev.steward.finance.entry.Kind;
import dev.steward.kit.language.Sum;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The part of a message that makes one entry.
 *
 * @param at the index of the amount in {@code phrase}, or -1 if it has none
 * @param sum the amount, multiplied out if it was a unit price
 * @param settled what a foreign amount was charged as
 * @param rivals other numbers that could as well be the amount
 */
record Item(
        Phrase phrase, int at, @Nullable Sum sum, @Nullable Sum settled, List<Sum> rivals) {
    static Item at(Phrase phrase, int at) {
        return new Item(phrase, at, phrase.at(at).sum(), null, List.of());
    }

    Sum money() {
        return requireNonNull(sum);
    }

    Item costing(Sum sum) {
        return new Item(phrase, at, sum, settled, rivals);
    }

    Item settledAs(Sum settled) {
        return new Item(phrase, at, sum, settled, rivals);
    }

    /** With no trip to give a bare amount its currency, what it was "actually" charged as takes its place. */
    Item atHome() {
        return settled == null || money().isMarked() || phrase.has("currency")
                ? this
                : phrase.hasAny("revising", "account")
                        ? new Item(phrase, at, settled, null, rivals)
                        : new Item(phrase, at, sum, null, List.of(settled));
    }

    Item rivalledBy(List<Sum> rivals) {
        return new Item(phrase, at, sum, settled, rivals);
    }

    /** "18 each", 每杯16, 18一杯, "900 a night", "2 coffees at 18". */
    boolean isUnitPrice() {
        Piece next = phrase.at(at + 1);
        Piece afterNext = phrase.at(at + 2);
        boolean perOne = next.is("one")
                || next.isSymbol("/")
                || (next.countsOne() && next.token().glued());
        return next.is("each")
                || (phrase.at(at - 3).is("each")
                        && phrase.at(at - 2).is("unit")
                        && phrase.at(at - 1).is("charging"))
                || phrase.at(at - 1).is("each")
                || ((phrase.at(at - 2).is("each")
                                || (phrase.at(at - 2).countsOne()
                                        && !phrase.at(at - 3).is("label")
                                        && countsAnother(phrase.at(at - 1))))
                        && phrase.at(at - 1).is("measure"))
                || (next.isSymbol("/")
                        && next.token().glued()
                        && afterNext.isThing()
                        && !phrase.slice(at + 2, phrase.size()).any(Piece::isSum)
                        && !counts().isEmpty())
                || (perOne
                        && afterNext.isAny("measure", "unit")
                        && !phrase.at(at + 3).is("negation"))
                || (((phrase.at(at - 1).is("at") && !phrase.slice(at - 3, at).hasAny("action", "passive"))
                                || phrase.at(at - 1).is("times"))
                        && phrase.slice(0, at).any(piece -> piece.count() != null));
    }

    /** 三杯咖啡一杯18 is a price by the cup; 5升油一桶109 is not. */
    private boolean countsAnother(Piece measure) {
        return phrase.findAll(piece -> piece.count() != null).stream()
                .anyMatch(index -> index != at - 2
                        && phrase.at(index + 1)
                                .token()
                                .key()
                                .equals(measure.token().key()));
    }

    /** How many were bought, by each count other than the "one" of a unit price. */
    List<BigDecimal> counts() {
        return phrase.findAll(piece -> piece.count() != null).stream()
                .filter(index -> !phrase.at(index + 1).token().is("mark", "day"))
                .filter(index ->
                        index != at + 1 && !(index == at - 2 && phrase.at(index).countsOne()))
                .map(index -> requireNonNull(phrase.at(index).count()))
                .toList();
    }

    boolean follows(String tag) {
        return phrase.before(at).is(tag)
                || (phrase.before(at).is("paid") && phrase.at(at - 2).is(tag));
    }

    /** A discount or a list price: "saved 20", "20 off", 20的券; not the 169 of "169 off Taobao". */
    boolean isAdjustment() {
        Piece next = phrase.at(at + 1);
        Piece afterNext = phrase.at(at + 2);
        return follows("discount")
                || follows("list_price")
                || (next.is("discount")
                        && !phrase.at(at - 1).is("did")
                        && !afterNext.is("rank", "0")
                        && !phrase.slice(at + 2, at + 5).has("credit"))
                || (next.is("genitive") && afterNext.is("discount"));
    }

    /** "The 400 shoes with 25% off": nothing says that this is what was left to pay. */
    boolean isBeforeADiscount() {
        return phrase.at(at - 1).isAny("the", "one")
                && phrase.slice(at, phrase.size()).hasAny("discount", "halved");
    }

    /** "A 50", "a 100 note", 一张100. */
    boolean isABanknote() {
        return phrase.at(at + 1).is("banknote")
                || (phrase.at(at - 1).is("one") && !phrase.at(at + 1).isContent() && phrase.has("giving"));
    }

    /** "lunch -45", as against "lunch-45" and "lunch - 45". */
    boolean isNegative() {
        Piece sign = phrase.at(at - 1);
        return sign.is("minus")
                || (sign.isSymbol("-−")
                        && !sign.token().glued()
                        && phrase.at(at).token().glued());
    }

    /** The 37 of "lunch 33 today and 37 yesterday". */
    boolean isAnotherDayOf(Item first) {
        return !phrase.any(Piece::isContent)
                && !phrase.any(Piece::isCue)
                && phrase.any(Piece::isWhen)
                && first.phrase().any(Piece::isWhen)
                && first.phrase().any(Piece::isThing);
    }

    /** The tripod of "sold my camera for 3300 and my tripod for 150" was not bought, nor the scarf of "refunds: hat 39, scarf 65". */
    boolean mayShareTheVerbOf(Item previous, Item first) {
        boolean linked = (phrase.at(0).is("and") || phrase.at(0).isSymbol("、"))
                && previous.phrase().slice(0, previous.at()).hasAny("received", "refunded", "lent");
        Phrase opening = first.phrase().slice(0, first.at());
        Phrase heading = opening.slice(0, opening.findLast(piece -> piece.endsClause() || piece.isSymbol(":")));
        boolean headed = heading.any(piece -> piece.is("received") || piece.isAClearKind())
                && !Direction.of(first).equals(Optional.of(Kind.EXPENSE));
        return (linked || headed) && !phrase.showsPayment() && !phrase.hasAny("kind", "did");
    }

    /** The interest that comes with a repayment is paid, and not earned. */
    boolean isInterestOn(Item first) {
        return phrase.has("interest")
                && !phrase.has("received")
                && first.phrase()
                        .any(piece -> piece.isAny("repay", "credit", "loan")
                                || piece.is("category", "housing")
                                || piece.is("kind", "transfer"));
    }

    /** The pen of "water 3, bought a pen, snacks 19". */
    boolean hidesAnUnpricedPurchase() {
        Phrase earlier = phrase.slice(0, phrase.clauseStart(at));
        Phrase own = phrase.clauseAround(at);
        return earlier.slice(0, 2).any(piece -> piece.is("paid") && !piece.is("spend"))
                && earlier.any(Piece::isContent)
                && own.at(0).isThing()
                && !own.showsPayment()
                && !own.has("total");
    }

    /** 换了5000泰铢，花了1020. */
    boolean buysCurrency() {
        return settled != null && follows("exchanging") && !phrase.any(Piece::isContent);
    }

    boolean isTotal() {
        return follows("total") || phrase.at(at + 1).is("total");
    }
}
