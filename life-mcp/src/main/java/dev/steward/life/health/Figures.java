package dev.steward.life.health;

import static dev.steward.life.health.Metric.HEALTH;

import dev.steward.kit.logbook.Logbook;
import dev.steward.kit.schedule.Cadence;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Text;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one write added.
 *
 * @param wholeDays they are a device's figures for whole days, which replace its earlier ones, and no single workout or meal
 * @param counts for an import, how many records and workouts of each type the file had
 */
record Figures(
        SortedMap<LocalDate, Map<Metric, BigDecimal>> days,
        boolean wholeDays,
        @Nullable String note,
        @Nullable Counts counts)
        implements Logbook.Logged {
    record Counts(Map<String, Long> records, Map<String, Long> workouts) {}

    @Override
    public LocalDate firstDay() {
        return days.firstKey();
    }

    @Override
    public LocalDate lastDay() {
        return days.lastKey();
    }

    @Override
    public Text summary() {
        if (counts != null) {
            return HEALTH.text("imported", days.size(), firstDay(), lastDay());
        }
        List<Text> parts = Stream.concat(
                        Stream.ofNullable(note).map(Text::verbatim),
                        new TreeMap<>(days.getOrDefault(firstDay(), Map.of()))
                                .entrySet().stream()
                                        .map(figure -> HEALTH.text(
                                                "figure",
                                                figure.getKey().label(),
                                                figure.getKey().figure(figure.getValue()))))
                .toList();
        return HEALTH.text(
                "logged",
                (Text) language ->
                        Text.join(HEALTH.text("comma").in(language), parts).in(language),
                Cadence.dated(firstDay()));
    }

    @Override
    public Object shown() {
        return counts == null
                ? Json.object()
                        .put("date", firstDay().toString())
                        .put("note", note)
                        .set("figures", Json.tree(days.getOrDefault(firstDay(), Map.of())))
                : Map.of(
                        "days",
                        days.size(),
                        "from",
                        firstDay(),
                        "to",
                        lastDay(),
                        "records",
                        counts.records(),
                        "workouts",
                        counts.workouts());
    }

    /** A run that was typed is most likely also in the watch's total, so a day has the larger of the two and not their sum. A night is told once. */
    static NavigableMap<LocalDate, BigDecimal> daily(List<Figures> all, Metric metric) {
        NavigableMap<LocalDate, BigDecimal> measured = new TreeMap<>();
        Map<LocalDate, BigDecimal> typed = new HashMap<>();
        for (Figures figures : all) {
            figures.days().forEach((day, values) -> {
                BigDecimal value = values.get(metric);
                if (value != null && metric.adds && metric != Metric.SLEEP && !figures.wholeDays()) {
                    typed.merge(day, value, BigDecimal::add);
                } else if (value != null) {
                    measured.put(day, value);
                }
            });
        }
        typed.forEach((day, sum) -> measured.merge(day, sum, BigDecimal::max));
        return measured;
    }
}
