package dev.steward.finance.phrase;

import dev.steward.kit.language.Sum;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One payment over several things: "Costco 300: groceries 200, gifts 100", 超市200其中日用品50, "lunch 45, taxi 30, total 75".
 *
 * @param parts the message, cut between its amounts
 */
record Split(Phrase message, List<Item> parts) {
    /** "Split that into…", "100 of that was for gifts", 其中100是衣服: the payment is one that was recorded before. */
    static boolean isOfAnEarlierEntry(Phrase message) {
        int sum = message.find(Piece::isSum);
        Phrase opening = message.slice(0, Math.min(sum, 2));
        boolean unnamed = !opening.at(0).isContent() || opening.at(0).isAny("that", "split", "divided", "change");
        boolean parted = opening.has("split")
                || (opening.hasAny("divided", "change")
                        && opening.hasAny("that", "actually")
                        && message.sums().size() > 1
                        && message.findAll(Piece::isThing).size() > 1);
        return (unnamed && parted) || (sum == 0 && message.at(1).is("part_of_that"));
    }

    Optional<Items.Cut> find() {
        return totalLast().or(this::totalFirst);
    }

    private Optional<Items.Cut> totalLast() {
        Item last = parts.get(parts.size() - 1);
        List<Item> leading = parts.subList(0, parts.size() - 1);
        return Optional.of(new Items.Cut(leading, null))
                .filter(cut -> last.isTotal() && !last.phrase().any(Piece::isThing) && addsUp(leading, last));
    }

    private Optional<Items.Cut> totalFirst() {
        Item whole = parts.get(0);
        List<Item> rest = parts.subList(1, parts.size());
        if (message.has("change_given")
                || !rest.stream().allMatch(part -> part.phrase().any(Piece::isContent))
                || (message.has("shared") && rest.size() < 2)) {
            return Optional.empty();
        }
        Sum remainder = whole.money().at(whole.money().value().subtract(total(rest)));
        if (remainder.value().signum() > 0 && message.has("remainder")) {
            return withTheRest(whole, rest, remainder);
        }
        if (remainder.value().signum() > 0
                && rest.size() == 1
                && (message.has("split")
                        || (rest.get(0).phrase().at(rest.get(0).at() + 1).is("part_of_that")
                                && rest.get(0).phrase().at(rest.get(0).at() + 2).is("becomes")))) {
            return Optional.of(new Items.Cut(List.of(whole.costing(remainder), rest.get(0)), whole));
        }
        // A shop or a landlord is no thing, so its amount is the whole wherever the others add up to it.
        boolean payee = !whole.phrase().any(piece -> piece.isThing() && !piece.isAny("person", "rank"))
                || whole.phrase().showsPayment();
        boolean announced = isAnnounced() || (payee && addsUp(rest, whole));
        return Optional.of(new Items.Cut(rest, whole)).filter(cut -> announced && rest.size() > 1);
    }

    private boolean isAnnounced() {
        return message.has("split")
                || parts.get(0).isTotal()
                || parts.get(1).phrase().at(0).isSymbol(":(");
    }

    /** "150 at the mall, 90 on a film and the rest on lunch". */
    private static Optional<Items.Cut> withTheRest(Item whole, List<Item> rest, Sum remainder) {
        Item last = rest.get(rest.size() - 1);
        Phrase words = last.phrase();
        int word = words.find(piece -> piece.is("remainder"));
        if (word < last.at() || !words.slice(word + 1, words.size()).any(Piece::isContent)) {
            return Optional.empty();
        }
        List<Item> items = new ArrayList<>(rest.subList(0, rest.size() - 1));
        items.add(Item.at(words.slice(0, word), last.at()));
        items.add(Item.at(words.slice(word + 1, words.size()), -1).costing(remainder));
        return Optional.of(new Items.Cut(items, whole));
    }

    private static boolean addsUp(List<Item> items, Item whole) {
        return items.size() > 1 && total(items).compareTo(whole.money().value()) == 0;
    }

    private static BigDecimal total(List<Item> items) {
        return items.stream().map(item -> item.money().value()).reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
