package dev.steward.finance.statement.read;

import static java.util.Comparator.comparing;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;

/** The table of a PDF, which has no cells: each run of text goes to the heading that it stands under. */
final class PrintedTable extends PDFTextStripper {
    private static final int MOST_PAGES = 1_000;

    private record Run(String text, float left, float right) {
        /** Below zero where the two overlap. */
        float distance(Run other) {
            return Math.max(left, other.left) - Math.min(right, other.right);
        }
    }

    private record Printed(int page, float y, float size, List<Run> runs) {}

    private final List<Printed> printed = new ArrayList<>();

    private PrintedTable() {
        setSortByPosition(true);
    }

    static List<Line> read(byte[] bytes, Reading reading) throws IOException {
        try (PDDocument document = Loader.loadPDF(bytes, reading.password())) {
            if (document.getNumberOfPages() > MOST_PAGES) {
                throw Statement.STATEMENT.refusal("file_too_large.pages", MOST_PAGES);
            }
            var table = new PrintedTable();
            table.writeText(document, Writer.nullWriter());
            if (table.printed.isEmpty()) {
                throw Statement.STATEMENT.refusal("unreadable_file.scan");
            }
            return table.lines(reading.profiles());
        } catch (InvalidPasswordException e) {
            throw reading.askForPassword();
        }
    }

    /** A gap of over half a letter's height is wider than a space, and parts two cells. */
    @Override
    protected void writeString(String text, List<TextPosition> letters) {
        for (TextPosition letter :
                letters.stream().filter(each -> !each.getUnicode().isBlank()).toList()) {
            float size = Math.max(letter.getFontSizeInPt(), letter.getHeightDir());
            Printed line = printed.isEmpty() ? null : printed.get(printed.size() - 1);
            if (line == null || line.page != getCurrentPageNo() || Math.abs(line.y - letter.getYDirAdj()) > size / 2) {
                line = new Printed(getCurrentPageNo(), letter.getYDirAdj(), size, new ArrayList<>());
                Reading.add(printed, line);
            }
            var run = new Run(letter.getUnicode(), letter.getXDirAdj(), letter.getXDirAdj() + letter.getWidthDirAdj());
            float gap = line.runs.isEmpty() ? size : run.left - line.runs.get(line.runs.size() - 1).right;
            if (gap < size * 0.65) {
                Run last = line.runs.remove(line.runs.size() - 1);
                run = new Run(last.text + (gap > size * 0.15 ? " " : "") + run.text, last.left, run.right);
            }
            line.runs.add(run);
        }
    }

    private List<Line> lines(List<Profile> profiles) {
        List<Line> loose = IntStream.range(0, printed.size())
                .mapToObj(i -> Line.of(i + 1, printed.get(i).runs.stream().map(Run::text)))
                .toList();
        Header header = Header.find(loose, profiles).orElse(null);
        if (header == null) {
            return loose;
        }
        List<Line> lines = new ArrayList<>(loose.subList(0, header.index() + 1));
        List<Run> headings = printed.get(header.index()).runs;
        for (int i = header.index() + 1; i < printed.size(); i++) {
            if (loose.get(i).cells().equals(loose.get(header.index()).cells())) {
                headings = printed.get(i).runs;
                continue;
            }
            Line line = under(headings, i);
            Line above = lines.get(lines.size() - 1);
            boolean close = printed.get(i).page == printed.get(i - 1).page
                    && printed.get(i).y - printed.get(i - 1).y < 1.6 * printed.get(i).size;
            if (close && lines.size() > header.index() + 1 && continues(line, above, header)) {
                lines.set(
                        lines.size() - 1,
                        Line.of(
                                above.number(),
                                IntStream.range(0, headings.size())
                                        .mapToObj(column -> joined(above.at(column), line.at(column)))));
            } else {
                lines.add(line);
            }
        }
        return lines;
    }

    private Line under(List<Run> headings, int index) {
        String[] cells = Collections.nCopies(headings.size(), "").toArray(String[]::new);
        for (Run run : printed.get(index).runs) {
            // A long description reaches under the next heading too, so where it begins counts first.
            int column = IntStream.range(0, headings.size())
                    .boxed()
                    .min(comparing(each -> Math.abs(headings.get(each).left - run.left) < 2
                            ? Float.NEGATIVE_INFINITY
                            : run.distance(headings.get(each))))
                    .orElseThrow();
            cells[column] = joined(cells[column], run.text);
        }
        return Line.of(index + 1, Stream.of(cells));
    }

    /** A description that wraps has no day on its second line, and an amount on at most one of them. */
    private static boolean continues(Line line, Line above, Header header) {
        Predicate<Line> priced = each -> Stream.of(Role.AMOUNT, Role.OUT, Role.IN)
                .anyMatch(role -> !each.at(header.column(role)).isEmpty());
        String day = line.at(header.column(Role.DATE));
        return (day.isEmpty() || day.matches("\\d{1,2}:\\d\\d(:\\d\\d)?"))
                && !(priced.test(line) && priced.test(above))
                && !Cue.BALANCE.isIn(line.text() + above.text());
    }

    private static String joined(String first, String second) {
        return (first + (first.matches(".*\\p{IsHan}") ? "" : " ") + second).strip();
    }
}
