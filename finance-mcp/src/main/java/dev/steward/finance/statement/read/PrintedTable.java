package dev.steward.finance.statement.read;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        stackHeadings(profiles);
        List<Line> loose = IntStream.range(0, printed.size())
                .mapToObj(i -> loose(printed.get(i), i))
                .toList();
        Map<Integer, Header> headers = Header.all(loose, profiles).stream().collect(toMap(Header::index, each -> each));
        List<Line> lines = new ArrayList<>();
        Header header = null;
        for (int i = 0; i < printed.size(); i++) {
            header = headers.getOrDefault(i, header);
            if (header == null || header.index() == i) {
                lines.add(loose.get(i));
                continue;
            }
            List<Run> headings = printed.get(header.index()).runs;
            Line line = under(headings, i);
            Line above = lines.get(lines.size() - 1);
            if (i > header.index() + 1 && isClose(i) && continues(line, above, header)) {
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

    private static Line loose(Printed line, int index) {
        return Line.of(index + 1, line.runs.stream().map(Run::text));
    }

    private boolean isClose(int index) {
        Printed line = printed.get(index);
        Printed above = printed.get(index - 1);
        return line.page == above.page && line.y - above.y < 1.6 * line.size;
    }

    /** Headings wrap too. Two lines become one where they are headings together, and neither is alone. */
    private void stackHeadings(List<Profile> profiles) {
        Predicate<Printed> isHeadings =
                line -> Header.find(List.of(loose(line, 0)), profiles).isPresent();
        for (int i = 1; i < printed.size(); i++) {
            Printed upper = printed.get(i - 1);
            Printed lower = printed.get(i);
            if (isClose(i) && !loose(upper, 0).hasFigures() && !loose(lower, 0).hasFigures()) {
                Printed both = stacked(upper, lower);
                if (isHeadings.test(both) && !isHeadings.test(upper) && !isHeadings.test(lower)) {
                    printed.set(i - 1, both);
                    printed.remove(i);
                }
            }
        }
    }

    private static Printed stacked(Printed upper, Printed lower) {
        List<Run> runs = new ArrayList<>(upper.runs);
        for (Run run : lower.runs) {
            Optional<Run> over =
                    runs.stream().filter(each -> each.distance(run) < 0).findFirst();
            over.ifPresent(runs::remove);
            runs.add(over.map(top -> new Run(
                            joined(top.text, run.text), Math.min(top.left, run.left), Math.max(top.right, run.right)))
                    .orElse(run));
        }
        runs.sort(comparing(Run::left));
        return new Printed(lower.page, lower.y, lower.size, runs);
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
