package dev.steward.life.health;

import static dev.steward.life.health.Metric.HEALTH;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.steward.kit.domain.Platform;
import dev.steward.kit.logbook.Logbook;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Plan;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Plans the health tools that write. */
record Recorder(Platform platform, Logbook<Figures> book) {
    /** Up to this, a bare weight is in kilograms. Above it, it may as well be in pounds or jin. */
    private static final int SURELY_KILOGRAMS = 85;

    private static final double USUAL_CHANGE = 0.045;
    private static final int LONGEST_NOTE = 300;

    record Log(
            @Nullable @Doc("Default today.") LocalDate date,
            @Nullable BigDecimal weight,
            @Nullable @Doc("kg, lb or jin.") String weightUnit,
            @Nullable BigDecimal sleepHours,
            @Nullable BigDecimal exerciseMinutes,
            @Nullable BigDecimal distanceKm,
            @Nullable BigDecimal steps,
            @Nullable BigDecimal activeKcal,
            @Nullable @Doc("Eaten.") BigDecimal foodKcal,
            @Nullable BigDecimal restingHeartRate,

            @Nullable @Doc("The meal, or the kind of exercise.")
            String note,

            @Nullable @Doc("They are totals for the day, which replace any sent before.")
            Boolean wholeDay) {}

    record Import(
            @Doc("Set by `POST /v1/tools/health.import/file`.")
            UUID file) {}

    Plan log(Log call, Context context) {
        LocalDate day = requireNonNullElse(call.date(), context.today());
        if (day.isAfter(context.today()) || day.getYear() < 1990) {
            throw HEALTH.refusal("invalid_date");
        }
        Map<Metric, BigDecimal> figures = new EnumMap<>(Metric.class);
        put(
                figures,
                Metric.WEIGHT,
                call.weight() == null
                        ? null
                        : BigDecimal.valueOf(kilograms(call.weight().doubleValue(), call.weightUnit(), context)));
        put(figures, Metric.SLEEP, call.sleepHours());
        put(figures, Metric.EXERCISE, call.exerciseMinutes());
        put(figures, Metric.DISTANCE, call.distanceKm());
        put(figures, Metric.STEPS, call.steps());
        put(figures, Metric.ACTIVE_ENERGY, call.activeKcal());
        put(figures, Metric.FOOD, call.foodKcal());
        put(figures, Metric.RESTING_HEART_RATE, call.restingHeartRate());
        if (call.note() == null ? figures.isEmpty() : call.note().length() > LONGEST_NOTE) {
            throw HEALTH.refusal("invalid_argument", LONGEST_NOTE);
        }
        return book.add(
                        new Figures(
                                new TreeMap<>(Map.of(day, figures)),
                                Boolean.TRUE.equals(call.wholeDay()),
                                call.note(),
                                null),
                        context)
                .assumingToday(call.date() == null);
    }

    /** A Shortcut sends 0 for what the phone has not measured. */
    private static void put(Map<Metric, BigDecimal> figures, Metric metric, @Nullable BigDecimal value) {
        if (value != null && value.signum() != 0) {
            if (!metric.isPossible(value.doubleValue())) {
                throw HEALTH.refusal(
                        "invalid_argument.range", metric.label(), metric.figure(metric.rounded(value.doubleValue())));
            }
            figures.put(metric, metric.rounded(value.doubleValue()));
        }
    }

    /** A bare figure is in the one unit that puts it near the last weight, which only the owner's own call may look at. */
    private double kilograms(double weight, @Nullable String unit, Context context) {
        if (unit != null) {
            return weight
                    * Metric.WEIGHT
                            .factor(unit.replaceFirst("s$", ""))
                            .orElseThrow(() -> HEALTH.refusal("invalid_argument.unit"));
        }
        List<String> units = List.of("kg", "lb", "jin");
        Optional<BigDecimal> last = Optional.of(context)
                .filter(Context::staysLocal)
                .map(own -> Figures.daily(book.between(own.today().minusMonths(3), own.today()), Metric.WEIGHT)
                        .lastEntry())
                .map(Map.Entry::getValue);
        return last.stream()
                .flatMap(known -> units.stream()
                        .map(each -> kilograms(weight, each, context))
                        .filter(value -> Math.abs(value / known.doubleValue() - 1) < USUAL_CHANGE))
                .findFirst()
                .or(() -> Optional.of(weight).filter(value -> value <= SURELY_KILOGRAMS))
                .orElseThrow(() -> new Ask(
                        "weight_unit",
                        HEALTH.text("which_unit"),
                        units.stream()
                                .map(each -> new Ask.Choice(each, HEALTH.text("weight." + each)))
                                .toList()));
    }

    /** Keeps only the days that differ from what is there, so that the next export adds little. */
    Plan importExport(Import call, Context context) {
        Figures read = AppleExport.read(platform.spool().resolve(call.file().toString()));
        Map<LocalDate, Map<Metric, BigDecimal>> known = new HashMap<>();
        book.between(LocalDate.EPOCH, context.today().plusYears(100)).stream()
                .filter(Figures::wholeDays)
                .forEach(earlier -> earlier.days()
                        .forEach((day, values) -> known.computeIfAbsent(day, key -> new HashMap<>())
                                .putAll(values)));
        SortedMap<LocalDate, Map<Metric, BigDecimal>> news = new TreeMap<>(read.days());
        news.entrySet()
                .removeIf(day -> known.getOrDefault(day.getKey(), Map.of())
                        .entrySet()
                        .containsAll(day.getValue().entrySet()));
        return news.isEmpty()
                ? new Plan.Answer(HEALTH.text("nothing_new"), requireNonNull(read.counts()))
                : book.add(new Figures(news, true, null, read.counts()), context);
    }
}
