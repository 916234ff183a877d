package dev.steward.finance.statement.read;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DateUtil;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.jsoup.Jsoup;
import org.jspecify.annotations.Nullable;

/** The lines of each table in a CSV file, a workbook or a web page. */
final class Grids {
    private Grids() {}

    /** The delimiter is the one under which the headings make most sense. */
    static List<Line> ofCsv(String text, List<Profile> profiles) throws IOException {
        char best = ',';
        int most = 0;
        for (char delimiter : ",;\t|".toCharArray()) {
            List<Line> top = csv(text, delimiter, Header.LONGEST_PREAMBLE);
            int roles = Header.find(top, profiles)
                    .or(() -> Unheaded.guess(top))
                    .map(header -> header.columns().size())
                    .orElse(0);
            best = roles > most ? delimiter : best;
            most = Math.max(most, roles);
        }
        return most == 0 ? List.of() : csv(text, best, Integer.MAX_VALUE);
    }

    /** Wallets put a tab after a closing quote, and bare quotes inside a cell. */
    private static List<Line> csv(String text, char delimiter, int most) throws IOException {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .setIgnoreEmptyLines(false)
                .setTrailingData(true)
                .setLenientEof(true)
                .get();
        List<Line> lines = new ArrayList<>();
        try (CSVParser parser = format.parse(new StringReader(text))) {
            for (Iterator<CSVRecord> records = parser.iterator(); lines.size() < most && records.hasNext(); ) {
                CSVRecord record = records.next();
                if (most > Header.LONGEST_PREAMBLE
                        && record.stream().anyMatch(cell -> swallowsRows(cell, delimiter, record.size()))) {
                    throw Statement.STATEMENT.refusal("unreadable_file.quote", record.getRecordNumber());
                }
                add(lines, Line.of((int) record.getRecordNumber(), record.stream()));
            }
        }
        return lines;
    }

    /** A quote that is never closed makes one cell of the rows after it. */
    private static boolean swallowsRows(String cell, char delimiter, int width) {
        return cell.indexOf('\n') >= 0
                && cell.lines()
                        .skip(1)
                        .anyMatch(line ->
                                line.split(Pattern.quote(String.valueOf(delimiter)), -1).length >= Math.max(3, width)
                                        && Stream.of(line.split(Pattern.quote(String.valueOf(delimiter))))
                                                .map(String::strip)
                                                .anyMatch(Days::hasYear));
    }

    private static void add(List<Line> lines, Line line) {
        if (line.cells().stream().anyMatch(cell -> !cell.isEmpty())) {
            Reading.add(lines, line);
        }
    }

    static List<List<Line>> ofXlsx(byte[] bytes) throws IOException {
        List<List<Line>> sheets = new ArrayList<>();
        try (var workbook = new ReadableWorkbook(new ByteArrayInputStream(bytes), new ReadingOptions(true, false))) {
            for (var sheet : workbook.getSheets().toList()) {
                List<Line> lines = new ArrayList<>();
                try (var rows = sheet.openStream()) {
                    rows.forEach(row ->
                            add(lines, Line.of(row.getRowNum(), row.stream().map(Grids::text))));
                }
                sheets.add(lines);
            }
        }
        return sheets;
    }

    private static String text(org.dhatim.fastexcel.reader.@Nullable Cell cell) {
        if (cell == null || cell.getValue() == null) {
            return "";
        }
        if (!(cell.getValue() instanceof BigDecimal number)) {
            return cell.getValue().toString();
        }
        boolean dated = cell.getDataFormatId() != null
                && DateUtil.isADateFormat(cell.getDataFormatId(), cell.getDataFormatString());
        return dated ? moment(cell.asDate()) : number(number.doubleValue());
    }

    static List<List<Line>> ofXls(byte[] bytes) throws IOException {
        List<List<Line>> sheets = new ArrayList<>();
        try (var workbook = new HSSFWorkbook(new ByteArrayInputStream(bytes))) {
            for (var sheet : workbook) {
                List<Line> lines = new ArrayList<>();
                sheet.forEach(row -> add(
                        lines,
                        Line.of(
                                row.getRowNum() + 1,
                                IntStream.range(0, row.getLastCellNum())
                                        .mapToObj(column -> text(row.getCell(column))))));
                sheets.add(lines);
            }
        }
        return sheets;
    }

    private static String text(@Nullable Cell cell) {
        CellType type = cell == null
                ? CellType.BLANK
                : cell.getCellType() == CellType.FORMULA ? cell.getCachedFormulaResultType() : cell.getCellType();
        if (cell != null && type == CellType.NUMERIC) {
            return DateUtil.isCellDateFormatted(cell)
                    ? moment(cell.getLocalDateTimeCellValue())
                    : number(cell.getNumericCellValue());
        }
        return cell != null && type == CellType.STRING ? cell.getStringCellValue() : "";
    }

    private static String moment(LocalDateTime time) {
        return time.plusNanos(500_000_000)
                .truncatedTo(ChronoUnit.SECONDS)
                .toString()
                .replace('T', ' ');
    }

    /** A spreadsheet shows fifteen digits, and the rest is the noise of binary fractions. */
    private static String number(double value) {
        return Line.NUMBER
                + new BigDecimal(value, new MathContext(15))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    /** What some banks call a spreadsheet. */
    static List<Line> ofHtml(String html) {
        List<Line> lines = new ArrayList<>();
        Jsoup.parse(html)
                .select("tr")
                .forEach(row -> add(
                        lines, Line.of(lines.size() + 1, row.children().stream().map(cell -> cell.text()))));
        return lines;
    }
}
