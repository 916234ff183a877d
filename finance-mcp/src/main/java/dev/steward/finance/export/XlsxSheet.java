package dev.steward.finance.export;

import dev.steward.finance.entry.Entry;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Cells are typed, so text is never a formula. A ledger longer than one sheet goes on to the next. */
final class XlsxSheet implements Exporter.Sheet {
    private static final int ROWS_IN_MEMORY = 2_000;

    private final Workbook workbook;
    private Worksheet sheet;
    private int sheets;
    private int row;

    XlsxSheet(OutputStream output) {
        workbook = new Workbook(output, "Steward", "1.0");
        sheet = newSheet();
    }

    private Worksheet newSheet() {
        Worksheet next = workbook.newWorksheet(++sheets == 1 ? "Entries" : "Entries " + sheets);
        for (int column = 0; column < Columns.NAMES.size(); column++) {
            next.value(0, column, Columns.NAMES.get(column));
            next.style(0, column).bold().set();
            next.width(column, Columns.NAMES.get(column).equals("name") ? 30 : 14);
        }
        next.freezePane(0, 1);
        row = 0;
        return next;
    }

    @Override
    public void add(Entry entry) throws IOException {
        if (row + 1 == Worksheet.MAX_ROWS) {
            sheet.finish();
            sheet = newSheet();
        }
        row++;
        int column = 0;
        for (Object cell : Columns.of(entry)) {
            if (cell instanceof LocalDate date) {
                sheet.value(row, column, date);
                sheet.style(row, column).format("yyyy-mm-dd").set();
            } else if (cell instanceof BigDecimal number) {
                sheet.value(row, column, number);
            } else if (cell instanceof String text) {
                sheet.inlineString(row, column, text);
            }
            column++;
        }
        if (row % ROWS_IN_MEMORY == 0) {
            sheet.flush();
        }
    }

    @Override
    public void close() throws IOException {
        sheet.finish();
        workbook.finish();
    }
}
