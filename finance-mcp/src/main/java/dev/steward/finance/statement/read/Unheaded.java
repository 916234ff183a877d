package dev.steward.finance.statement.read;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Some banks give no headings. Then each line must have a day, and the columns are known by what they hold. */
final class Unheaded {
    private Unheaded() {}

    static Optional<Header> guess(List<Line> lines) {
        List<Line> sample = lines.stream()
                .filter(line -> line.cells().size() > 2)
                .limit(Header.LONGEST_PREAMBLE)
                .toList();
        int width = sample.stream().mapToInt(line -> line.cells().size()).max().orElse(0);
        Map<Role, Integer> columns = new EnumMap<>(Role.class);
        List<Column> numeric = new ArrayList<>();
        int wordiest = 0;
        for (int column = 0; column < width; column++) {
            int at = column;
            List<String> cells = sample.stream().map(line -> line.at(at)).toList();
            int letters = String.join("", cells).replaceAll("\\P{L}", "").length();
            if (cells.stream().allMatch(Days::hasYear)) {
                columns.putIfAbsent(Role.DATE, column);
            } else if (cells.stream().anyMatch(cell -> cell.matches("[^\\p{L}]*\\d[.,]\\d\\d\\W?"))) {
                numeric.add(new Column(column, cells));
            } else if (letters > wordiest) {
                wordiest = letters;
                columns.put(Role.DETAIL, column);
            }
        }
        columns.putAll(money(numeric));
        return Optional.of(new Header(-1, List.of(columns.toString()), columns, Profile.NONE))
                .filter(Header::isUsable);
    }

    private static Map<Role, Integer> money(List<Column> numeric) {
        if (numeric.isEmpty()) {
            return Map.of();
        }
        Column first = numeric.get(0);
        Column last = numeric.get(numeric.size() - 1);
        Map<Role, Integer> columns = new EnumMap<>(Role.class);
        if (numeric.size() > 1 && first.isDebitsBeside(numeric.get(1))) {
            columns.putAll(Map.of(Role.OUT, first.index, Role.IN, numeric.get(1).index));
        } else if (first.blanks() == 0) {
            for (Column amount : numeric) {
                for (Column balance : numeric) {
                    if (amount.index != balance.index && amount.moves(balance)) {
                        return Map.of(Role.AMOUNT, amount.index, Role.BALANCE, balance.index);
                    }
                }
            }
            if (numeric.stream().filter(column -> column.blanks() == 0).count() > 2) {
                return Map.of();
            }
            columns.put(Role.AMOUNT, first.index);
        }
        if (!columns.containsValue(last.index)) {
            columns.put(Role.BALANCE, last.index);
        }
        return columns;
    }

    private record Column(int index, List<String> cells) {
        long blanks() {
            return cells.stream().filter(String::isEmpty).count();
        }

        /** Debits come first by custom, and are the more common. If these are not, nothing says which side is which. */
        boolean isDebitsBeside(Column credits) {
            return blanks() <= credits.blanks()
                    && IntStream.range(0, cells.size())
                            .allMatch(row -> cells.get(row).isEmpty()
                                    != credits.cells.get(row).isEmpty());
        }

        /** Whether the newest row comes first or last. */
        boolean moves(Column balance) {
            return cells.size() > 1
                    && IntStream.of(0, 1)
                            .anyMatch(lag -> IntStream.range(1, cells.size())
                                    .allMatch(row -> balance.at(row)
                                                    .subtract(balance.at(row - 1))
                                                    .abs()
                                                    .compareTo(at(row - lag).abs())
                                            == 0));
        }

        private BigDecimal at(int row) {
            return Figures.withEitherMark(cells.get(row)).orElse(BigDecimal.ZERO);
        }
    }
}
