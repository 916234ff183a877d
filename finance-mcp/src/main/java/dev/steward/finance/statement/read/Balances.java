package dev.steward.finance.statement.read;

import static java.util.Comparator.comparingInt;

import dev.steward.policy.outcome.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a running balance, whether the newest row comes first or last, and whether it counts money or debt. */
final class Balances {
    private record Point(
            int line, BigDecimal change, @Nullable BigDecimal balance) {}

    private final List<Point> points = new ArrayList<>();

    void add(Row row, @Nullable BigDecimal balance) {
        if (row.skip == null) {
            points.add(new Point(row.line, row.flow == Row.Flow.OUT ? row.amount.negate() : row.amount, balance));
        }
    }

    /** Nothing, unless there are two balances to compare. */
    Optional<Text> verdict() {
        if (points.stream().filter(point -> point.balance != null).count() < 2) {
            return Optional.empty();
        }
        List<Point> reversed = new ArrayList<>(points);
        Collections.reverse(reversed);
        return Stream.of(points, reversed)
                .flatMap(order -> Stream.of(breaks(order, BigDecimal.ONE), breaks(order, BigDecimal.ONE.negate())))
                .min(comparingInt(List::size))
                .map(breaks -> Statement.balances(
                        breaks.stream().findFirst().map(line -> Statement.STATEMENT.text("line", line))));
    }

    private static List<Integer> breaks(List<Point> points, BigDecimal sense) {
        List<Integer> breaks = new ArrayList<>();
        BigDecimal expected = null;
        for (Point point : points) {
            expected = expected == null ? null : expected.add(point.change.multiply(sense));
            if (point.balance != null) {
                if (expected != null && expected.compareTo(point.balance) != 0) {
                    breaks.add(point.line);
                }
                expected = point.balance;
            }
        }
        return breaks;
    }
}
