package dev.steward.life.health;

import static dev.steward.life.health.Metric.HEALTH;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.steward.kit.logbook.Logbook;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Plan;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Daily averages by week or month, over the days that have a figure. It reports, and does not judge. */
record Trends(Logbook<Figures> book) {
    private static final int PERIODS = 8;
    private static final int MOST_NOTES = 10;
    private static final String BARS = "▁▂▃▄▅▆▇█";

    enum By {
        WEEK,
        MONTH
    }

    record Request(
            @Nullable @Doc("Omit it for all.") Metric metric,
            @Nullable @Doc("Default week.") By by,

            @Nullable @Doc("A day in the last period. Default today.")
            LocalDate to) {}

    /** @param figure the average, with its unit */
    record Point(
            LocalDate start,
            @Nullable BigDecimal average,
            @Nullable String figure,
            int days) {}

    record Trend(Metric metric, String label, By by, List<Point> points) {}

    Plan.Reply answer(Request call, Context context) {
        By by = requireNonNullElse(call.by(), By.WEEK);
        LocalDate to = requireNonNullElse(call.to(), context.today());
        if (Math.abs(to.getYear() - context.today().getYear()) > 100) {
            throw HEALTH.refusal("invalid_date");
        }
        IntFunction<LocalDate> start = back -> by == By.WEEK
                ? to.with(DayOfWeek.MONDAY).minusWeeks(back)
                : to.withDayOfMonth(1).minusMonths(back);
        List<Figures> all =
                book.between(start.apply(PERIODS - 1), start.apply(-1).minusDays(1));
        List<Trend> trends = Stream.of(Metric.values())
                .filter(metric -> call.metric() == null || call.metric() == metric)
                .map(metric -> {
                    NavigableMap<LocalDate, BigDecimal> daily = Figures.daily(all, metric);
                    List<Point> points = IntStream.range(0, PERIODS)
                            .map(i -> PERIODS - 1 - i)
                            .mapToObj(back -> point(
                                    metric,
                                    start.apply(back),
                                    daily.subMap(start.apply(back), start.apply(back - 1))
                                            .values(),
                                    context.language()))
                            .toList();
                    return new Trend(metric, metric.label().in(context.language()), by, points);
                })
                .filter(trend -> trend.points().stream().anyMatch(point -> point.days() > 0))
                .toList();
        List<Text> noted = all.stream()
                .filter(figures -> figures.note() != null && (call.metric() == null || call.metric() == Metric.FOOD))
                .map(Figures::summary)
                .toList();
        List<String> lately = noted.stream()
                .skip(Math.max(0, noted.size() - MOST_NOTES))
                .map(line -> line.in(context.language()))
                .toList();
        List<Text> lines = Stream.concat(
                        trends.stream().map(Trends::line), lately.stream().map(Text::verbatim))
                .toList();
        return new Plan.Answer(
                lines.isEmpty() ? HEALTH.text("none") : Text.lines(lines),
                Map.of("trends", trends, "lately", lately),
                true,
                !book.shared());
    }

    private static Point point(Metric metric, LocalDate start, Collection<BigDecimal> days, Locale language) {
        BigDecimal average = days.isEmpty()
                ? null
                : metric.rounded(days.stream()
                        .reduce(BigDecimal.ZERO, BigDecimal::add)
                        .divide(BigDecimal.valueOf(days.size()), MathContext.DECIMAL64)
                        .doubleValue());
        return new Point(
                start, average, average == null ? null : metric.figure(average).in(language), days.size());
    }

    private static Text line(Trend trend) {
        List<Point> known =
                trend.points().stream().filter(point -> point.days() > 0).toList();
        DoubleSummaryStatistics range = known.stream()
                .mapToDouble(point -> requireNonNull(point.average()).doubleValue())
                .summaryStatistics();
        double floor = trend.metric().adds ? 0 : range.getMin() * 0.99;
        String chart = trend.points().stream()
                .map(Point::average)
                .map(value -> value == null
                        ? "·"
                        : String.valueOf(BARS.charAt((int)
                                ((value.doubleValue() - floor) / (range.getMax() - floor) * (BARS.length() - 1)))))
                .collect(joining());
        Point last = known.get(known.size() - 1);
        return HEALTH.text(
                "trend." + Json.name(trend.by()),
                trend.label(),
                chart,
                requireNonNull(last.figure()),
                last.start(),
                known.size() > 1
                        ? HEALTH.text(
                                "trend.before",
                                requireNonNull(known.get(known.size() - 2).figure()))
                        : "");
    }
}
