package dev.steward.finance.phrase;

import dev.steward.finance.entry.Kind;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Of a list price, a discount, a unit price, a bill and one's share, only one left the owner's pocket.
 *
 * @param all the whole message, once for each amount
 * @param parts the message, cut between its amounts
 */
record Outlay(Phrase message, List<Item> all, List<Item> parts) {
    /** Empty if the amounts are entries of their own, or if nothing says which was paid. */
    Optional<Item> find() {
        Optional<Item> corrected = corrected().or(this::lessChange).or(this::result);
        if (corrected.isPresent() || areApart()) {
            return corrected;
        }
        return Stream.<Predicate<Item>>of(
                        item -> item.follows("final")
                                || item.phrase().at(item.at() + 1).is("final"),
                        item -> item.follows("spend")
                                && message.has("part_payment")
                                && all.stream().anyMatch(Item::isTotal),
                        Item::isTotal,
                        this::isPaidBesideAPrice,
                        this::isNotTheListPrice,
                        item -> message.has("including")
                                && !message.slice(0, item.at()).has("including"),
                        this::isNetOfADiscount,
                        this::cameBack,
                        this::isPaidLastAndNamesNothing)
                .map(sign -> all.stream().filter(sign).toList())
                .filter(matches -> matches.size() == 1)
                .map(matches -> matches.get(0))
                .findFirst();
    }

    /** "26, sorry no, 28", "34, not 43", "599 (were 899)". */
    private Optional<Item> corrected() {
        Phrase between = beforeLast();
        if (all.size() == 2 && between.has("actually") && !between.any(Piece::isThing)) {
            return Optional.of(last());
        }
        boolean dismissed =
                between.has("erring") || (between.has("former") && between.at(0).isSymbol("("));
        boolean bare = !between.any(piece -> piece.isContent() && !piece.is("erring"))
                && !message.at(last().at() + 1).isContent();
        return all.size() == 2 && dismissed && bare ? Optional.of(all.get(0)) : Optional.empty();
    }

    /** "60-15=45", "150 + 20% tip = 180". */
    private Optional<Item> result() {
        return Optional.of(last())
                .filter(item -> message.at(item.at() - 1).isSymbol("=")
                        && message.findAll(piece -> piece.isSymbol("=")).size() == 1
                        && (message.at(item.at() - 2).isSum()
                                || (all.size() == 2 && beforeLast().has("plus"))));
    }

    /** 给了50，找回32, "handed over 100, got 64 change". */
    private Optional<Item> lessChange() {
        Item given = all.get(0);
        BigDecimal paid = given.money().value().subtract(last().money().value());
        boolean change =
                last().follows("change_given") || message.at(last().at() + 1).is("change_given");
        return all.size() == 2
                        && change
                        && message.slice(0, given.at()).hasAny("giving", "tendering")
                        && paid.signum() > 0
                ? Optional.of(Item.at(message.slice(0, message.thoughtStart(last().at())), given.at())
                                .costing(given.money().at(paid)))
                        .filter(item -> item.phrase().any(Piece::isThing))
                : Optional.empty();
    }

    private boolean areApart() {
        boolean purchases = parts.stream().filter(Outlay::isAPurchase).count() > 1;
        boolean bothWays = parts.stream().map(Direction::of).distinct().count() > 1
                && (parts.stream().map(Item::phrase).allMatch(Outlay::moves) || isABillAndAShare());
        return (purchases || bothWays)
                && !message.has("including")
                && all.stream().noneMatch(item -> item.follows("list_price"))
                && !(all.size() == 2
                        && all.get(0).isUnitPrice()
                        && !parts.get(1).phrase().any(Piece::isThing));
    }

    /** "Dinner 240, and Amy paid me back 120". */
    private boolean isABillAndAShare() {
        return parts.get(0).phrase().has("category")
                && Direction.of(parts.get(1)).equals(Optional.of(Kind.REIMBURSEMENT))
                && (People.areIn(parts.get(1).phrase()) || parts.get(1).phrase().hasAny("insurer", "employer"));
    }

    private static boolean isAPurchase(Item part) {
        Phrase phrase = part.phrase();
        return phrase.any(piece -> piece.isThing() && !(piece.is("statement") && part.follows("former")))
                || (phrase.any(Piece::isContent)
                        && phrase.has("paid")
                        && !part.follows("final")
                        && !phrase.has("shared"));
    }

    private static boolean moves(Phrase part) {
        return part.hasAny("kind", "received")
                || ((part.any(Piece::isContent) || part.has("credit")) && (part.showsPayment() || part.has("dealing")));
    }

    /** "Was 600, paid 420", 25一斤付了50. */
    private boolean isPaidBesideAPrice(Item item) {
        return item.follows("spend")
                && all.stream()
                        .anyMatch(other -> other.follows("former") || other.isAdjustment() || other.isUnitPrice());
    }

    private boolean isNotTheListPrice(Item item) {
        return all.size() == 2
                && !item.follows("former")
                && all.stream()
                        .anyMatch(other -> other.follows("former")
                                && message.before(other.at()).is("list_price"));
    }

    /** "80 after a 20 coupon." */
    private boolean isNetOfADiscount(Item item) {
        return all.size() == 2 && item.at() < last().at() && beforeLast().has("net_of") && last().isAdjustment();
    }

    /** "The shoes were 300, refunded 100." */
    private boolean cameBack(Item item) {
        return item.equals(last())
                && !item.follows("paid")
                && message.clauseAround(item.at())
                        .any(piece -> piece.is("kind", "refund") || piece.is("kind", "reimbursement"));
    }

    /** "He wanted 300 for the chair, I paid 220." */
    private boolean isPaidLastAndNamesNothing(Item item) {
        Phrase part = parts.get(parts.size() - 1).phrase();
        return item.equals(last())
                && item.follows("spend")
                && !part.hasAny("off_by", "difference", "once_more")
                && !part.any(piece -> piece.isContent() && !piece.isAny("chat", "label", "measure"));
    }

    private Item last() {
        return all.get(all.size() - 1);
    }

    private Phrase beforeLast() {
        return message.slice(all.get(all.size() - 2).at() + 1, last().at());
    }
}
