package dev.steward.kit.language;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * A number that may be money, with whatever marked it as such.
 *
 * @param end the index of the token after it
 * @param currencies the codes that its unit can mean, likeliest first; none for a bare number
 * @param open whether the unit, like a bare $, has no meaning that may be assumed
 * @param readings every value that it may have; more than one means ambiguous
 */
public record Sum(
        int start,
        int end,
        List<BigDecimal> readings,
        List<String> currencies,
        boolean open,
        boolean spelled,
        boolean vague) {

    public BigDecimal value() {
        return readings.get(0);
    }

    public boolean isMarked() {
        return !currencies.isEmpty();
    }

    /** A whole number that is no greater. */
    public boolean isAtMost(int most) {
        return value().scale() == 0 && value().compareTo(BigDecimal.valueOf(most)) <= 0;
    }

    /** Whether it can be in this currency, as a bare number can. */
    public boolean isIn(String currency) {
        return !isMarked() || currency(List.of(currency)).equals(Optional.of(currency));
    }

    public boolean isExact() {
        return !vague && readings.size() == 1;
    }

    /** The currency that was meant, given those that the speaker is using, in order of preference. */
    public Optional<String> currency(List<String> inUse) {
        return inUse.stream()
                .filter(currencies::contains)
                .findFirst()
                .or(() -> open ? Optional.empty() : currencies.stream().findFirst());
    }

    public Sum at(BigDecimal value) {
        return new Sum(start, end, List.of(value), currencies, open, spelled, vague);
    }

    public Sum times(BigDecimal factor, int start, int end) {
        return new Sum(start, end, readings.stream().map(factor::multiply).toList(), currencies, open, spelled, vague);
    }
}
