package dev.steward.finance.entry;

import static dev.steward.finance.entry.Wording.FINANCE;

import com.ibm.icu.util.ULocale;
import dev.steward.kit.settings.Region;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Exact amounts. Nothing that a person states is ever rounded. */
public final class Money {
    /** Times the owner's "large sum", this is about CNY 1,000,000,000. */
    private static final BigDecimal ABSURD = BigDecimal.valueOf(500_000);

    private static final Map<Currency, String> SYMBOLS = new ConcurrentHashMap<>();

    private Money() {}

    public static Currency currency(String code) {
        try {
            return Region.currency(code);
        } catch (IllegalArgumentException e) {
            throw FINANCE.refusal("unknown_currency", code);
        }
    }

    /** {@code amount} with the decimals of its currency, if it is an amount that can be paid in it. */
    public static BigDecimal exact(BigDecimal amount, Currency currency) {
        if (amount.signum() <= 0) {
            throw FINANCE.refusal("invalid_amount.not_positive");
        }
        return exactOrZero(amount, currency);
    }

    public static BigDecimal exactOrZero(BigDecimal amount, Currency currency) {
        int decimals = currency.getDefaultFractionDigits();
        if (amount.stripTrailingZeros().scale() > decimals) {
            throw FINANCE.refusal("invalid_amount.decimals", amount.toPlainString(), currency, decimals);
        }
        if (amount.abs().compareTo(Region.largeSum(currency).multiply(ABSURD)) >= 0) {
            throw FINANCE.refusal("invalid_amount.absurd", amount.toPlainString());
        }
        return amount.setScale(decimals, RoundingMode.UNNECESSARY);
    }

    /** For figures that were computed, not stated. */
    public static BigDecimal round(BigDecimal amount, Currency currency) {
        return amount.setScale(currency.getDefaultFractionDigits(), RoundingMode.HALF_UP);
    }

    /** ¥1,280.50, for the ledger's currency. */
    public static String format(BigDecimal amount, Currency currency) {
        String symbol = SYMBOLS.computeIfAbsent(
                currency,
                known -> com.ibm.icu.util.Currency.getInstance(known.getCurrencyCode())
                        .getName(ULocale.ENGLISH, com.ibm.icu.util.Currency.NARROW_SYMBOL_NAME, null));
        return (amount.signum() < 0 ? "-" : "")
                + symbol
                + (symbol.length() > 1 ? " " : "")
                + digits(amount.abs(), currency);
    }

    /** JPY 1,200, since a foreign symbol could be taken for the ledger's own. */
    public static String formatForeign(BigDecimal amount, Currency currency) {
        return currency + " " + digits(amount, currency);
    }

    private static String digits(BigDecimal amount, Currency currency) {
        return String.format(Locale.ROOT, "%,." + currency.getDefaultFractionDigits() + "f", amount);
    }
}
