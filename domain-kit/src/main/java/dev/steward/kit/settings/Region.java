package dev.steward.kit.settings;

import com.ibm.icu.util.TimeZone;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The owner's currency and time zone.
 *
 * @param guessed nobody chose the currency and the machine did not settle it, so a terminal should ask
 */
public record Region(Currency currency, ZoneId zone, boolean guessed) {
    private static final Currency FALLBACK = Currency.getInstance("CNY");

    /** Round figures worth about CNY 2,000. Only their order of magnitude matters. */
    private static final Map<Integer, String> LARGE_SUMS = Map.of(
            100, "KWD BHD OMR JOD",
            300, "USD EUR GBP CHF",
            400, "CAD AUD NZD SGD",
            1_000, "MYR PLN AED SAR ILS RON QAR PEN",
            10_000, "TWD THB TRY UAH EGP PHP",
            25_000, "INR RUB",
            40_000, "JPY ISK KES BDT NPR",
            100_000, "HUF PKR LKR KZT",
            400_000, "KRW CLP ARS NGN COP",
            5_000_000, "IDR VND");

    /** What the settings say; failing that, what the machine's zone and locale agree on. */
    public static Region initial(Settings settings, ZoneId machineZone, Locale machineLocale) {
        ZoneId zone =
                settings.get("zone", ZoneId::of, "a zone like Asia/Shanghai").orElse(machineZone);
        Optional<Currency> chosen = settings.get("currency", Region::currency, "a currency code like CNY");
        if (chosen.isPresent()) {
            return new Region(chosen.get(), zone, false);
        }
        List<Currency> hints = Stream.concat(currencyAt(zone).stream(), currencyIn(machineLocale.getCountry()).stream())
                .distinct()
                .toList();
        return hints.size() == 1 ? new Region(hints.get(0), zone, false) : new Region(FALLBACK, zone, true);
    }

    /** @throws IllegalArgumentException unless the code names money: gold and test codes have no decimals defined */
    public static Currency currency(String code) {
        Currency currency = Currency.getInstance(code.equalsIgnoreCase("RMB") ? "CNY" : code.toUpperCase(Locale.ROOT));
        if (currency.getDefaultFractionDigits() < 0) {
            throw new IllegalArgumentException(code);
        }
        return currency;
    }

    public static Optional<Currency> currencyAt(ZoneId zone) {
        try {
            return currencyIn(TimeZone.getRegion(zone.getId()));
        } catch (IllegalArgumentException noPlace) {
            return Optional.empty();
        }
    }

    private static Optional<Currency> currencyIn(String country) {
        return Set.of(Locale.getISOCountries()).contains(country)
                ? Optional.ofNullable(Currency.getInstance(
                        new Locale.Builder().setRegion(country).build()))
                : Optional.empty();
    }

    /** The sum, in {@code currency}, above which a host's write waits for the owner by default. */
    public static BigDecimal largeSum(Currency currency) {
        return BigDecimal.valueOf(LARGE_SUMS.entrySet().stream()
                .filter(sum -> sum.getValue().contains(currency.getCurrencyCode()))
                .map(Map.Entry::getKey)
                .findAny()
                .orElse(2_000));
    }
}
