package dev.steward.finance.phrase;

import dev.steward.finance.currency.Trips;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.settings.Preferences;
import dev.steward.kit.settings.Region;
import dev.steward.policy.caller.Context;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The currencies that the owner is using where a message was sent. */
record Whereabouts(Platform platform, Trips trips, Context context) {
    /** The field of the one question that is asked at a new offset. */
    static final String FIELD = "currency";

    private static final Duration STAY = Duration.ofDays(21);

    /** Enough of the world to offer a likely answer at most offsets. Any currency can be typed. */
    private static final List<String> DESTINATIONS = List.of(
            "Asia/Shanghai",
            "Asia/Tokyo",
            "Asia/Seoul",
            "Asia/Hong_Kong",
            "Asia/Singapore",
            "Asia/Taipei",
            "Asia/Bangkok",
            "Asia/Ho_Chi_Minh",
            "Asia/Kolkata",
            "Asia/Dubai",
            "Europe/Istanbul",
            "Europe/Paris",
            "Europe/Zurich",
            "Europe/Athens",
            "Europe/London",
            "Europe/Lisbon",
            "America/New_York",
            "America/Chicago",
            "America/Denver",
            "America/Los_Angeles",
            "America/Toronto",
            "America/Vancouver",
            "America/Mexico_City",
            "America/Sao_Paulo",
            "Pacific/Honolulu",
            "Australia/Sydney",
            "Australia/Brisbane",
            "Australia/Perth",
            "Pacific/Auckland");

    record Stay(String currency, Instant until) {}

    String home() {
        return platform.region().currency().getCurrencyCode();
    }

    /** In order of preference: the trip's or the place's, then the ledger's. */
    List<String> inUse(LocalDate day) {
        Optional<String> local = ofTheTrip(day).or(this::remembered);
        return Stream.concat(local.stream(), Stream.of(home())).distinct().toList();
    }

    /** For a bare amount: the answer that was given at this offset, unless a trip says otherwise. */
    Optional<String> ofBareAmounts(LocalDate day) {
        return remembered().filter(currency -> ofTheTrip(day).isEmpty());
    }

    /** Whether a bare amount needs the question. */
    boolean isUnknown(LocalDate day) {
        return isAway() && remembered().isEmpty() && ofTheTrip(day).isEmpty();
    }

    private Optional<String> ofTheTrip(LocalDate day) {
        return trips.on(day).map(Trips.Trip::currency).map(Currency::getCurrencyCode);
    }

    List<String> likely() {
        return Stream.concat(currenciesHere(), Stream.of(home())).distinct().toList();
    }

    void remember(String currency) {
        if (isUnknown(context.today())) {
            Preferences.put(
                    platform.database(),
                    key(),
                    new Stay(currency, context.sentAt().toInstant().plus(STAY)));
        }
    }

    /** An offset at which the ledger's currency is at home is not abroad: New York's owner in Denver still pays dollars. */
    private boolean isAway() {
        ZoneOffset own =
                platform.region().zone().getRules().getOffset(context.sentAt().toInstant());
        return !own.equals(context.sentAt().getOffset()) && currenciesHere().noneMatch(home()::equals);
    }

    private Stream<String> currenciesHere() {
        return DESTINATIONS.stream()
                .map(ZoneId::of)
                .filter(zone -> zone.getRules()
                        .getOffset(context.sentAt().toInstant())
                        .equals(context.sentAt().getOffset()))
                .flatMap(zone -> Region.currencyAt(zone).stream())
                .map(Currency::getCurrencyCode);
    }

    private Optional<String> remembered() {
        return !isAway()
                ? Optional.empty()
                : platform.preferences()
                        .get(key(), Stay.class)
                        .filter(stay -> stay.until().isAfter(context.sentAt().toInstant()))
                        .map(Stay::currency);
    }

    private String key() {
        return "finance.stay:" + context.sentAt().getOffset();
    }
}
