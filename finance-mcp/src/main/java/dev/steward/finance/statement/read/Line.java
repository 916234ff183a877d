package dev.steward.finance.statement.read;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A row of cells, from any kind of table.
 *
 * @param cells trimmed. One that a spreadsheet holds as a number begins with {@link #NUMBER}, and has no style to guess.
 */
record Line(int number, List<String> cells) {
    static final String NUMBER = "\0";
    static final int MOST_CELLS = 100;
    private static final int LONGEST_CELL = 1_000;
    private static final Pattern FORMULA = Pattern.compile("=\"(.*)\"");
    private static final Pattern FIGURES = Pattern.compile("\\d[-./,]\\d|\\d{4}|^\0");

    static Line of(int number, Stream<String> cells) {
        return new Line(number, cells.limit(MOST_CELLS).map(Line::tidy).toList());
    }

    /** Banks write ="0123" so that a spreadsheet keeps the zero. */
    private static String tidy(String cell) {
        String text = cell.substring(0, Math.min(cell.length(), LONGEST_CELL))
                .replace('\u00A0', ' ')
                .replace("\uFEFF", "")
                .strip();
        return text.startsWith("=\"") ? FORMULA.matcher(text).replaceFirst("$1") : text;
    }

    /** It has a day or an amount, by the look of it, so it is neither headings nor a caption. */
    boolean hasFigures() {
        return cells.stream().anyMatch(cell -> FIGURES.matcher(cell).find());
    }

    /** With the cells past this width put back into the last, from which a bare comma had split them. */
    Line rejoined(int width) {
        return of(
                number,
                Stream.concat(
                        cells.stream().limit(width - 1),
                        Stream.of(String.join(", ", cells.subList(width - 1, cells.size())))));
    }

    String at(int column) {
        return column >= 0 && column < cells.size() ? cells.get(column) : "";
    }

    String text() {
        return String.join(" | ", cells).replace(NUMBER, "");
    }
}
