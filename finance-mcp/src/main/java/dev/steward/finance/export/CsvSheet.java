package dev.steward.finance.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.finance.entry.Entry;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

final class CsvSheet implements Exporter.Sheet {
    /** A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first. */
    private static final String FORMULA_STARTS = "=+-@\t\r'＝＋－＠";

    private final CSVPrinter csv;

    CsvSheet(OutputStream output) throws IOException {
        Writer writer = new OutputStreamWriter(output, UTF_8);
        // Without a byte-order mark, Excel garbles Chinese.
        writer.write('\uFEFF');
        csv = CSVFormat.RFC4180.print(writer);
        csv.printRecord(Columns.NAMES);
    }

    @Override
    public void add(Entry entry) throws IOException {
        for (Object cell : Columns.of(entry)) {
            boolean risky =
                    cell instanceof String text && !text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0;
            csv.print(risky ? "'" + cell : cell instanceof BigDecimal number ? number.toPlainString() : cell);
        }
        csv.println();
    }

    @Override
    public void close() throws IOException {
        csv.flush();
    }
}
