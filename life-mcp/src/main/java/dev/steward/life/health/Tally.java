package dev.steward.life.health;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Reduces samples to daily figures, in memory that grows with the days and not with the samples. A phone and a watch both
 * count a walk, so each hour takes the source that counted most in it, and sleep and workouts count each minute once.
 */
final class Tally {
    private static final int MINUTES_A_DAY = 24 * 60;

    /** Sleep from this long before midnight belongs to the next morning. */
    private static final Duration EVENING = Duration.ofHours(6);

    private record Key(LocalDate day, Metric metric) {}

    private final Map<Key, Map<String, float[]>> hours = new HashMap<>();
    private final Map<Key, DoubleSummaryStatistics> levels = new HashMap<>();
    private final Map<Key, BitSet> minutes = new HashMap<>();

    void add(Metric metric, String source, LocalDateTime start, LocalDateTime end, double value) {
        if (!metric.adds) {
            levels.computeIfAbsent(new Key(start.toLocalDate(), metric), key -> new DoubleSummaryStatistics())
                    .accept(value);
            return;
        }
        long seconds = start.until(end, ChronoUnit.SECONDS);
        LocalDateTime from = start;
        do {
            LocalDateTime next = from.truncatedTo(ChronoUnit.HOURS).plusHours(1);
            double share = seconds <= 0
                    ? 1
                    : (double) from.until(next.isBefore(end) ? next : end, ChronoUnit.SECONDS) / seconds;
            float[] day = hours.computeIfAbsent(new Key(from.toLocalDate(), metric), key -> new HashMap<>(2))
                    .computeIfAbsent(source, key -> new float[24]);
            day[from.getHour()] += (float) (value * share);
            from = next;
        } while (from.isBefore(end));
    }

    void cover(Metric metric, LocalDateTime start, LocalDateTime end) {
        Duration shift = metric == Metric.SLEEP ? EVENING : Duration.ZERO;
        for (LocalDateTime minute = start.plus(shift).truncatedTo(ChronoUnit.MINUTES);
                !minute.plusMinutes(1).isAfter(end.plus(shift));
                minute = minute.plusMinutes(1)) {
            minutes.computeIfAbsent(new Key(minute.toLocalDate(), metric), key -> new BitSet(MINUTES_A_DAY))
                    .set(minute.getHour() * 60 + minute.getMinute());
        }
    }

    SortedMap<LocalDate, Map<Metric, BigDecimal>> days() {
        SortedMap<LocalDate, Map<Metric, BigDecimal>> days = new TreeMap<>();
        BiConsumer<Key, Double> put =
                (key, value) -> days.computeIfAbsent(key.day(), day -> new EnumMap<>(Metric.class))
                        .put(key.metric(), key.metric().rounded(value));
        hours.forEach((key, sources) -> put.accept(
                key,
                IntStream.range(0, 24)
                        .mapToDouble(hour -> sources.values().stream()
                                .mapToDouble(day -> day[hour])
                                .max()
                                .orElse(0))
                        .sum()));
        levels.forEach((key, samples) -> put.accept(key, samples.getAverage()));
        minutes.forEach((key, covered) -> put.accept(
                key, covered.cardinality() * key.metric().factor("min").orElseThrow()));
        return days;
    }
}
