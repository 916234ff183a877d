package dev.steward.finance.phrase;

import dev.steward.finance.entry.Kind;
import dev.steward.kit.language.Sum;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What an item with an amount came to, if its words say so exactly. */
record Price(Item item, Optional<Kind> kind) {
    Optional<BigDecimal> exact() {
        boolean stated =
                item.money().isExact() && item.rivals().isEmpty() && !isHedged() && !isNoPrice() && !isForgotten();
        boolean whole = item.isUnitPrice() ? isMultipliedOut() : !isByTheHead() && !isYetToBeDivided();
        return Optional.of(total()).filter(total -> stated && whole);
    }

    /** What the owner may have meant. A vague amount has no options. */
    List<String> options() {
        Sum sum = item.money();
        Stream<BigDecimal> products = item.isUnitPrice()
                ? Stream.of(total())
                : isYetToBeDivided()
                        ? Stream.of(share())
                        : item.counts().stream().filter(count -> isByTheHead()).map(sum.value()::multiply);
        return Stream.concat(
                        Stream.concat(Stream.of(sum), item.rivals().stream()).flatMap(each -> each.readings().stream()),
                        products)
                .filter(reading -> !sum.vague())
                .map(BigDecimal::toPlainString)
                .distinct()
                .toList();
    }

    /** Between two, unless a count says otherwise. */
    private BigDecimal share() {
        Sum sum = item.money();
        BigDecimal heads = item.counts().stream()
                .filter(count -> count.signum() > 0)
                .findFirst()
                .orElse(BigDecimal.valueOf(2));
        int decimals = sum.isMarked()
                ? sum.currencies().stream()
                        .map(Currency::getInstance)
                        .mapToInt(Currency::getDefaultFractionDigits)
                        .min()
                        .orElse(0)
                : 2;
        return sum.value().divide(heads, decimals, RoundingMode.HALF_UP).stripTrailingZeros();
    }

    private BigDecimal total() {
        List<BigDecimal> counts = item.isUnitPrice() ? item.counts() : List.of();
        return item.money().value().multiply(counts.size() == 1 ? counts.get(0) : BigDecimal.ONE);
    }

    /** With no count, a price by the head or by the month is what one person paid for one. */
    private boolean isMultipliedOut() {
        Phrase phrase = item.phrase();
        boolean forOne = item.counts().isEmpty()
                && !phrase.has("headcount")
                && (phrase.has("per_head")
                        || phrase.slice(item.at(), item.at() + 3).has("unit"));
        boolean counted = item.counts().size() == 1 && !phrase.hasAny("shared", "per_head");
        return (forOne || counted) && !phrase.has("half");
    }

    /** 三个人每人给了我60. */
    private boolean isByTheHead() {
        return (item.phrase().has("per_head") && kind.filter(Kind::isReturn).isPresent())
                || (item.phrase().at(item.at() - 2).is("each") && item.follows("to_me"));
    }

    /** "Split the 300 dinner" does not say what the owner paid, and "split it and I paid 150" does. */
    private boolean isYetToBeDivided() {
        Phrase phrase = item.phrase();
        boolean ownPart = item.follows("final")
                || (item.follows("spend")
                        && phrase.at(item.at() - 2).is("speaker")
                        && (phrase.hasAny("and", "final")
                                || phrase.slice(0, item.at()).has("divided")));
        return phrase.has("divided") && !ownPart && kind.equals(Optional.of(Kind.EXPENSE));
    }

    /** "85, not sure"; but not 忘了关自动续费，扣了25, where something else slipped the mind. */
    private boolean isForgotten() {
        Phrase phrase = item.phrase();
        return phrase.findAll(piece -> piece.is("forgot")).stream()
                .filter(i -> !phrase.at(i + 1).isSymbol(":")
                        && !phrase.at(i + 1).is("possessive")
                        && !phrase.at(i + 1).is("to")
                        && !(phrase.at(i + 1).is("the") && phrase.at(i + 2).isThing()))
                .anyMatch(i -> !item.follows("spend")
                        || phrase.thoughtStart(i) == phrase.thoughtStart(item.at())
                        || (i > item.at() && !phrase.at(i - 1).isUnknown()));
    }

    /** "About 50", "hundreds", 大概花了50, 小一千, "over 300", 50吧. */
    private boolean isHedged() {
        Phrase phrase = item.phrase();
        Piece previous = phrase.at(item.at() - 1);
        Piece next = phrase.at(item.at() + 1);
        boolean touching = previous.is("touching")
                && phrase.at(item.at()).token().glued()
                && item.money().spelled();
        Phrase lead = phrase.slice(Math.max(phrase.clauseStart(item.at()), item.at() - 3), item.at());
        int hedge = lead.find(piece -> piece.is("hedge") && !piece.is("touching"));
        boolean plural =
                item.money().spelled() && phrase.at(item.at()).token().key().endsWith("s");
        return touching
                || plural
                || (previous.is("bound")
                        && !(previous.is("particle") && phrase.at(item.at() - 2).isAny("kind", "received")))
                || next.is("bound_after")
                || (next.is("hedge")
                        && !next.is("touching")
                        && !phrase.at(item.at() + 2).isWord())
                || (next.is("plus") && !phrase.at(item.at() + 2).isWord())
                || next.is("unsure")
                || (next.endsClause() && phrase.at(item.at() + 2).is("unsure"))
                || (hedge >= 0
                        && !lead.slice(hedge + 1, lead.size()).any(piece -> piece.isContent() || piece.isWhen()));
    }

    /** What was saved, what it once cost, the difference from usual, or the note that was handed over. */
    private boolean isNoPrice() {
        Piece next = item.phrase().at(item.at() + 1);
        return kind.filter(Kind.EXPENSE::equals).isPresent()
                && (item.isAdjustment()
                        || next.is("difference")
                        || item.isABanknote()
                        || (item.phrase().at(item.at() - 1).is("the")
                                && item.phrase().slice(item.at() - 3, item.at()).hasAny("final", "fraction")
                                && next.isThing())
                        || item.isBeforeADiscount()
                        || (item.follows("difference") && item.phrase().has("versus")));
    }
}
