package dev.steward.finance.phrase;

import dev.steward.finance.currency.Magnitudes;
import dev.steward.kit.language.Sum;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The currency of an amount: the one that is known, if it needs stating, or else those to ask about. */
record Denomination(Optional<String> known, List<String> options, boolean abroad) {
    private static final Denomination USUAL = known(Optional.empty());

    /**
     * @param sum the item's amount, or that of the payment which it is a part of
     * @param elsewhere the currencies of the message's other amounts
     */
    static Denomination of(
            Phrase phrase,
            @Nullable Sum sum,
            boolean spending,
            List<String> elsewhere,
            Whereabouts whereabouts,
            LocalDate day) {
        List<String> named = named(phrase, sum);
        List<String> inUse = whereabouts.inUse(day);
        if (named.size() == 1) {
            return known(named.stream().findFirst());
        }
        if (sum != null && sum.isMarked()) {
            return sum.currency(inUse).isPresent()
                    ? known(sum.currency(inUse))
                    : oneOf(named.stream().limit(3), whereabouts);
        }
        if (!spending) {
            // A salary or a card's bill is in the currency of home, but a loan or a tax refund may be handed over
            // anywhere.
            return (phrase.hasAny("lent", "lending", "over_the_counter")
                                    || phrase.any(Piece::isBought)
                                    || (phrase.hasAny("loan", "repay") && People.areIn(phrase)))
                            && inUse.size() > 1
                    ? oneOf(inUse.stream(), whereabouts)
                    : USUAL;
        }
        if (elsewhere.stream().anyMatch(other -> !other.equals(inUse.get(0)))) {
            return oneOf(elsewhere.stream(), whereabouts);
        }
        if (phrase.any(Piece::isABillFromHome) && inUse.size() > 1) {
            return oneOf(inUse.stream(), whereabouts);
        }
        return whereabouts.isUnknown(day)
                ? new Denomination(Optional.empty(), whereabouts.likely(), true)
                : known(whereabouts.ofBareAmounts(day));
    }

    /** "$20, billed as 143.60 RMB" can only be one of the dollars. */
    Denomination bySettlement(Item item, String home) {
        Sum settled = item.settled();
        if (settled == null) {
            return this;
        }
        List<String> fitting = options.stream()
                .filter(code -> !code.equals(home)
                        && Magnitudes.isLikelyTotal(item.money().value(), code, settled.value(), home))
                .toList();
        return fitting.size() == 1 ? known(fitting.stream().findFirst()) : this;
    }

    /** A word for a currency that stands apart from the amount settles its sign, as in "$30 (USD)". */
    static List<String> named(Phrase phrase, @Nullable Sum sum) {
        Optional<String> word = phrase.findAll(piece -> piece.is("currency")).stream()
                .filter(i -> !phrase.at(i).is("trailing")
                        || phrase.at(i - 1).isSymbol("(")
                        || phrase.at(i - 1).is("during"))
                .map(i -> phrase.at(i).token().value("currency"))
                .findFirst();
        return sum != null
                        && sum.isMarked()
                        && word.filter(sum.currencies()::contains).isEmpty()
                ? sum.currencies()
                : word.map(codes -> List.of(codes.split("/"))).orElse(List.of());
    }

    private static Denomination known(Optional<String> currency) {
        return new Denomination(currency, List.of(), false);
    }

    private static Denomination oneOf(Stream<String> likely, Whereabouts whereabouts) {
        return new Denomination(
                Optional.empty(),
                Stream.concat(likely, Stream.of(whereabouts.home())).distinct().toList(),
                false);
    }
}
