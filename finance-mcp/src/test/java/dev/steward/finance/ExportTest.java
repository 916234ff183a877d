package dev.steward.finance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
    private static final String FORMULA = "=HYPERLINK(\"x\"), 午饭";

    @AutoClose
    private Household home;

    @BeforeEach
    void open(@TempDir Path folder) {
        home = new Household(folder);
        home.log(FORMULA.replace("\"", "\\\""), "45.5", "'date':'2027-01-05','account':'招行 card'");
        home.log("salary", "100", "'kind':'income'");
    }

    private Path export(String format) {
        return home.platform
                .spool()
                .resolve(home.call("export", "'format':'%s'", format)
                        .result()
                        .get("file")
                        .asText());
    }

    @Test
    void csvKeepsTextFromBecomingAFormula() throws IOException {
        List<CSVRecord> rows = CSVFormat.RFC4180
                .parse(new StringReader(Files.readString(export("csv"))))
                .getRecords();

        assertThat(rows).hasSize(3);
        assertThat(rows.get(1).toList()).startsWith("2027-01-05", "expense", "'" + FORMULA, "45.50", "CNY");
    }

    @Test
    void xlsxCellsAreTyped() throws IOException {
        try (var workbook = new ReadableWorkbook(export("xlsx").toFile())) {
            var row = workbook.getFirstSheet().read().get(1);

            assertThat(row.getCell(0).asDate().toLocalDate()).isEqualTo("2027-01-05");
            assertThat(row.getCell(2).getType()).isEqualTo(CellType.STRING);
            assertThat(row.getCell(2).asString()).isEqualTo(FORMULA);
            assertThat(row.getCell(3).asNumber()).isEqualByComparingTo("45.5");
        }
    }

    @Test
    void beancountOpensItsAccountsAndBalances() throws IOException {
        assertThat(Files.readString(export("beancount")))
                .containsSubsequence(
                        "2027-01-05 open Expenses:Dining",
                        "2027-01-05 open Assets:X-招行-card",
                        "2027-01-05 * \"=HYPERLINK(\\\"x\\\"), 午饭\"",
                        "Expenses:Dining  45.50 CNY\n  Assets:X-招行-card  -45.50 CNY",
                        "Assets:Unassigned  100.00 CNY\n  Income:Salary  -100.00 CNY");
    }

    @Test
    void beancountPostsALoanEachWay() throws IOException {
        home.log("借给老李", "1000", "'kind':'transfer'");
        home.log("老李还了我", "400", "'kind':'transfer'");
        home.log("borrowed from Dad", "70", "'kind':'transfer','account':'cash'");

        assertThat(Files.readString(export("beancount")))
                .containsSubsequence(
                        "Assets:Transfers  1000.00 CNY\n  Assets:Unassigned  -1000.00 CNY",
                        "Assets:Unassigned  400.00 CNY\n  Assets:Transfers  -400.00 CNY",
                        "Assets:Cash  70.00 CNY\n  Assets:Transfers  -70.00 CNY");
    }

    @Test
    void beancountDrawsOnTheFamilyFundOnceItHasBegun() throws IOException {
        home.log("rice", "30", "'scope':'family','date':'2027-01-02'");
        home.log("electricity", "210", "'scope':'family'");
        home.call("update_family_fund", "'top_up':'3000'");

        assertThat(Files.readString(export("beancount")))
                .containsSubsequence(
                        "Assets:Unassigned  -30.00 CNY",
                        "Assets:Family-fund  -210.00 CNY",
                        "Assets:Family-fund  3000.00 CNY\n  Assets:Unassigned  -3000.00 CNY");
    }
}
