package dev.steward.finance.phrase;

import dev.steward.finance.currency.Converter;
import dev.steward.finance.currency.Magnitudes;
import dev.steward.kit.language.Sum;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * An exchange rate in a message, as so much of the ledger's currency for one of the other.
 *
 * @param rest the message without it
 */
record StatedRate(BigDecimal value, Phrase rest) {
    /** Beside a purchase: "dinner 50 USD, rate 7.1", "10 USD at 7.2", 汇率0.92. */
    static Optional<StatedRate> beside(Phrase message, String home) {
        List<Integer> sums = message.sums();
        if (sums.size() != 2 || message.at(sums.get(0)).money().isIn(home)) {
            return Optional.empty();
        }
        Piece number = message.at(sums.get(1));
        Piece cue = message.before(sums.get(1));
        BigDecimal value = number.money().value();
        boolean likely = message.at(sums.get(0)).money().currencies().stream()
                .anyMatch(from -> Magnitudes.isLikely(value, from, home));
        // In "room rate 150" and "fuel 60 USD at 3.49", it is a price, and in "at 7" or "at 7.30" the hour.
        boolean announced = cue.is("rate")
                ? likely || !message.at(message.indexOf(cue) - 1).isContent()
                : cue.is("at")
                        && sums.get(1) == sums.get(0) + 2
                        && likely
                        && value.scale() > 0
                        && !message.mayBeATime(sums.get(1));
        return Optional.of(number.money())
                .filter(rate -> announced && rate.isExact() && !rate.isMarked())
                .map(rate -> new StatedRate(
                        rate.value(),
                        message.without(piece -> piece.equals(number) || piece.equals(cue) || piece.is("rate"))));
    }

    /** As a whole message: "0.048", "about 7.8", 1比5.4, "100 yen is 4.8 yuan", 一块钱换5泰铢. */
    static Optional<BigDecimal> alone(Phrase message, String home) {
        Predicate<Sum> atHome = sum -> sum.isMarked() && sum.isIn(home);
        List<Sum> sums = message.sums().stream()
                .map(i -> message.at(i).money())
                .sorted(Comparator.comparing(atHome::test))
                .toList();
        if (message.any(piece -> piece.isWhen()
                        || piece.isSymbol("?")
                        || piece.isAny("kind", "received")
                        || (piece.isContent() && !piece.isAny("rate", "equating", "price", "using", "currency")))
                || sums.stream()
                        .anyMatch(sum -> sum.value().signum() == 0
                                || (!sum.isExact() && sum.value().scale() == 0))) {
            return Optional.empty();
        }
        if (sums.size() == 1) {
            // "21 yen to the yuan."
            boolean inverse = !sums.get(0).isIn(home) && message.any(piece -> piece.is("currency", home));
            return Optional.of(
                    inverse
                            ? BigDecimal.ONE.divide(sums.get(0).value(), Converter.RATE_DIGITS)
                            : sums.get(0).value());
        }
        return Optional.of(sums)
                .filter(pair -> pair.size() == 2
                        && (atHome.test(pair.get(1))
                                ? !atHome.test(pair.get(0))
                                : pair.stream().noneMatch(Sum::isMarked) && message.has("equating")))
                .map(pair -> pair.get(1).value().divide(pair.get(0).value(), Converter.RATE_DIGITS));
    }
}
