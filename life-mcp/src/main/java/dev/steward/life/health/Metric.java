package dev.steward.life.health;

import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Text;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is measured, each in one unit. */
enum Metric {
    WEIGHT(false, 1, 2, 400, "kg=1 lb=0.45359237 jin=0.5 st=6.35029318 g=0.001"),
    SLEEP(true, 2, 0, 24, "h=1 min=0.0166666667"),
    EXERCISE(true, 0, 0, 1440, "min=1 h=60"),
    DISTANCE(true, 2, 0, 1000, "km=1 mi=1.609344 m=0.001 yd=0.0009144"),
    STEPS(true, 0, 0, 200_000, "count=1"),
    ACTIVE_ENERGY(true, 0, 0, 20_000, "kcal=1 cal=1 kj=0.239005736"),
    FOOD(true, 0, 0, 20_000, "kcal=1 cal=1 kj=0.239005736"),
    HEART_RATE(false, 0, 20, 250, "count/min=1"),
    RESTING_HEART_RATE(false, 0, 20, 250, "count/min=1"),
    HEART_RATE_VARIABILITY(false, 0, 1, 500, "ms=1"),
    VO2_MAX(false, 1, 5, 100, "ml/min·kg=1 ml/kg/min=1");

    static final Messages HEALTH = new Messages("messages.health");

    /** Whether a day's figures add up, as steps do and weights do not. */
    final boolean adds;

    private final int decimals;
    private final int least;
    private final int most;

    @SuppressWarnings("ImmutableEnumChecker") // It is an unmodifiable map.
    private final Map<String, Double> factors;

    Metric(boolean adds, int decimals, int least, int most, String units) {
        this.adds = adds;
        this.decimals = decimals;
        this.least = least;
        this.most = most;
        this.factors = Stream.of(units.split(" "))
                .map(unit -> unit.split("=", 2))
                .collect(Collectors.toUnmodifiableMap(unit -> unit[0], unit -> Double.valueOf(unit[1])));
    }

    /** What to multiply by, if the unit is one of this metric's. */
    Optional<Double> factor(String unit) {
        return Optional.ofNullable(factors.get(unit.toLowerCase(Locale.ROOT)));
    }

    boolean isPossible(double value) {
        return value >= least && value <= most;
    }

    BigDecimal rounded(double value) {
        BigDecimal shortest = BigDecimal.valueOf(value)
                .setScale(decimals, RoundingMode.HALF_UP)
                .stripTrailingZeros();
        return shortest.setScale(Math.max(0, shortest.scale()));
    }

    Text label() {
        return HEALTH.text("metric." + Json.name(this));
    }

    Text figure(BigDecimal value) {
        return HEALTH.text("unit." + Json.name(this), value.toPlainString());
    }
}
