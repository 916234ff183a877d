package dev.steward.finance.currency;

import java.math.BigDecimal;
import java.util.Currency;
import java.util.ResourceBundle;

/** People quote a rate whichever way round is above one: "the yen is 21" means that a yuan buys 21 of them. */
final class Magnitudes {
    private static final ResourceBundle PER_DOLLAR = ResourceBundle.getBundle("currency.magnitudes");

    /** Currencies that are nearer in value than this could trade places in a few years. */
    private static final double FAR_APART = 2;

    private Magnitudes() {}

    /** Whether {@code rate}, given as so many {@code to} for one {@code from}, can only be the other way round. */
    static boolean isInverted(BigDecimal rate, Currency from, Currency to) {
        if (!PER_DOLLAR.containsKey(from.toString()) || !PER_DOLLAR.containsKey(to.toString())) {
            return false;
        }
        double expected = perDollar(to) / perDollar(from);
        double stated = rate.doubleValue();
        return (expected > FAR_APART && stated < 1 / FAR_APART && stated > 0)
                || (expected < 1 / FAR_APART && stated > FAR_APART);
    }

    private static double perDollar(Currency currency) {
        return Double.parseDouble(PER_DOLLAR.getString(currency.toString()));
    }
}
