package dev.steward.finance.currency;

import java.math.BigDecimal;
import java.util.Currency;
import java.util.ResourceBundle;

/** People quote a rate whichever way round is above one: "the yen is 21" means that a yuan buys 21 of them. */
public final class Magnitudes {
    private static final ResourceBundle PER_DOLLAR = ResourceBundle.getBundle("currency.magnitudes");

    /** Currencies that are nearer in value than this could trade places in a few years. */
    private static final double FAR_APART = 2;

    private static final double NEAR = 1.25;
    private static final double ABSURD = 5;

    private Magnitudes() {}

    /** Whether {@code rate}, given as so many {@code to} for one {@code from}, can only be the other way round. */
    static boolean isInverted(BigDecimal rate, Currency from, Currency to) {
        double expected = expected(from.toString(), to.toString());
        double stated = rate.doubleValue();
        return (expected > FAR_APART && stated < 1 / FAR_APART && stated > 0)
                || (expected < 1 / FAR_APART && stated > FAR_APART);
    }

    /** No currency gains or loses so much between two releases. */
    static boolean isAbsurd(BigDecimal rate, Currency from, Currency to) {
        double ratio = rate.doubleValue() / expected(from.toString(), to.toString());
        return ratio > ABSURD || (ratio > 0 && ratio < 1 / ABSURD);
    }

    /** Whether a number is near enough to be taken for the rate, where it could also be a price. */
    public static boolean isLikely(BigDecimal rate, String from, String to) {
        double ratio = rate.doubleValue() / expected(from, to);
        return ratio > 1 / NEAR && ratio < NEAR;
    }

    /** Whether so much of one currency could have come to so much of the other. */
    public static boolean isLikelyTotal(BigDecimal paid, String from, BigDecimal total, String to) {
        return paid.signum() > 0 && isLikely(total.divide(paid, Converter.RATE_DIGITS), from, to);
    }

    /** Not a number, and so neither above nor below any, for a currency that is not listed. */
    private static double expected(String from, String to) {
        return perDollar(to) / perDollar(from);
    }

    private static double perDollar(String currency) {
        return PER_DOLLAR.containsKey(currency) ? Double.parseDouble(PER_DOLLAR.getString(currency)) : Double.NaN;
    }
}
