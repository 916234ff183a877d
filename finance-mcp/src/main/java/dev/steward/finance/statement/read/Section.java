package dev.steward.finance.statement.read;

import static dev.steward.finance.statement.read.Statement.STATEMENT;

import dev.steward.policy.outcome.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One table among a file's lines.
 *
 * @param preamble the lines above it: its own first, and then those at the top of the file
 * @param headings as they are written, and empty for a table that has none
 */
record Section(List<Line> preamble, Header header, Line headings, List<Line> body, List<Text> notes) {

    /** Beside a table that describes its rows, one of bare days and amounts is a summary, such as of daily balances. */
    static List<Section> of(List<Line> lines, List<Profile> profiles) {
        List<Header> headers = new ArrayList<>();
        for (Header header : Header.all(lines, profiles)) {
            if (headers.isEmpty() || !headers.get(headers.size() - 1).columns().equals(header.columns())) {
                headers.add(header);
            }
        }
        if (headers.isEmpty()) {
            return Unheaded.guess(lines).stream()
                    .map(header -> new Section(List.of(), header, new Line(0, List.of()), lines, List.of()))
                    .toList();
        }
        boolean anyDescribed = headers.stream().anyMatch(Header::isDescribed);
        List<Text> notes = headers.stream()
                .filter(header -> anyDescribed && !header.isDescribed())
                .map(header ->
                        STATEMENT.text("summary", lines.get(header.index()).number()))
                .toList();
        List<Section> sections = new ArrayList<>();
        for (int i = 0; i < headers.size(); i++) {
            Header header = headers.get(i);
            int end = i + 1 < headers.size() ? headers.get(i + 1).index() : lines.size();
            if (header.isDescribed() || !anyDescribed) {
                List<Line> own = i == 0 ? List.of() : afterLastRow(lines, headers.get(i - 1), header.index());
                List<Line> top = lines.subList(0, headers.get(0).index());
                sections.add(new Section(
                        Stream.concat(own.stream(), top.stream()).toList(),
                        header,
                        lines.get(header.index()),
                        lines.subList(header.index() + 1, end).stream()
                                .map(line -> mended(line, header))
                                .toList(),
                        sections.isEmpty() ? notes : List.of()));
            }
        }
        return sections;
    }

    private static List<Line> afterLastRow(List<Line> lines, Header above, int end) {
        int start = end;
        while (start > above.index() + 1
                && !above.cell(lines.get(start - 1), Role.DATE).matches("\\W?\\d.*")) {
            start--;
        }
        return lines.subList(start, end);
    }

    /** Some banks leave a last column of text unquoted. An amount that still has its cents shows that nothing before it split. */
    private static Line mended(Line line, Header header) {
        int width = header.names().size();
        boolean split = line.cells().size() > width
                && !line.at(width).isEmpty()
                && header.column(Role.DETAIL) == width - 1
                && header.cell(line, Role.AMOUNT).matches(".*\\d\\.\\d\\d");
        return split ? line.rejoined(width) : line;
    }
}
