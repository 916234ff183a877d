package dev.steward.kit.language;

import java.math.BigDecimal;

/**
 * A number in a sentence.
 *
 * @param end the index of the token after it
 * @param vague it gives a range, as 十几 and 三四十 do
 * @param foreignMarks it is written like 12,50 or 1.200, which people read in two ways
 */
public record Numeral(
        BigDecimal value, int end, boolean spelled, boolean ordinal, boolean vague, boolean foreignMarks) {
    public boolean isBetween(int least, int most) {
        return !vague
                && value.scale() <= 0
                && value.compareTo(BigDecimal.valueOf(least)) >= 0
                && value.compareTo(BigDecimal.valueOf(most)) <= 0;
    }

    public int whole() {
        return value.intValue();
    }
}
