package dev.steward.finance.statement;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.finance.Household;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.lingala.zip4j.io.outputstream.ZipOutputStream;
import net.lingala.zip4j.model.ZipParameters;
import net.lingala.zip4j.model.enums.EncryptionMethod;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingStatementsTest {
    private static final List<String> TWO = List.of("2026-03-14 out 1234.50", "2026-03-15 in 20.00");
    private static final String PLAIN = "Date,Description,Amount\n2026-03-14,Shop,-1234.50\n2026-03-15,Wen,20.00\n";
    private static final String WALLET = """
            微信支付账单明细
            微信昵称：[小王]
            交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注
            2026-03-14 12:01:02,商户消费,老张面馆,牛肉面和"小菜",支出,¥28.00,零钱,已退款(￥8.00),"42001"\t,"A1"\t,/
            2026-03-15 09:00:00,老张面馆-退款,老张面馆,/,收入,¥8.00,零钱,已退款￥8.00,"5001"\t,/,/
            2026-03-16 09:00:00,从未见过的类型,某某商贸有限公司,/,支出,¥5.00,零钱,支付成功,"1"\t,/,/
            2026-03-17 09:00:00,零钱提现,招商银行(1111),/,/,¥100.10,招商银行(1111),提现已到账,"2"\t,/,服务费¥0.10
            """;
    private static final List<String> WALLET_ROWS = List.of(
            "2026-03-14 out 28.00 CNY",
            "2026-03-15 refund 8.00 CNY",
            "2026-03-16 out 5.00 CNY",
            "2026-03-17 neutral 100.10 CNY");

    private static Household home;

    @BeforeAll
    static void open(@TempDir Path folder) {
        home = new Household(folder);
    }

    @AfterAll
    static void close() {
        home.close();
    }

    private static List<String> rows(String text) {
        return new Upload(home, text).rows();
    }

    static Stream<String> oneStatementAsManyBanksWriteIt() {
        return Stream.of(
                PLAIN,
                "My Bank plc\r\nStatement of account\r\n\r\nAmount,Details,Posting Date\r\n\"-1,234.50\",Shop,03/14/2026\r\n20,Wen,03/15/2026\r\n\r\n-1214.50,Total,\r\n",
                "sep=;\nBuchungstag;Verwendungszweck;Betrag\n14.03.26;Shop;-1.234,50\n15.03.26;Wen;20,00",
                "Date opération\tLibellé\tDébit\tCrédit\n14/03/2026\tShop\t1 234,50\t\n15/03/2026\tWen\t\t20,00",
                "Datum|Naam / Omschrijving|Af Bij|Bedrag\n20260314|Shop|Af|1234,50\n20260315|Wen|Bij|20,00",
                "Fecha;Concepto;Importe\n14 de marzo de 2026;Shop;1.234,50-\n15 de marzo de 2026;Wen;20,00",
                "Date,Narrative,Amount\n\"Mar 14, 2026\",Shop,(1234.50)\n\"March 15th, 2026\",Wen,20.00",
                "Date,Particulars,Amount\n14-Mar-26,Shop,1234.50 DR\n15-Mar-26,Wen,20.00 CR",
                "Date,Description,Type,Amount\n2026-03-14T23:59:00-08:00,Shop,debit,1234.50\n2026-03-15T00:01:00+09:00,Wen,credit,20",
                "交易日期 Date,摘要,支出金額,存入金額\n2026年3月14日,消費,1234.50,\n2026年3月15日,匯入,,20.00",
                "Date,Description,Amount\n２０２６-０３-１４,Shop,－１２３４．５０\n2026-03-15,Wen,2.0E+01",
                "Date,Description,Amount\n46095,Shop,-1234.5\n46096.5,Wen,20",
                "Period 01/03/2026 to 31/03/2026\nDate,Description,Paid out,Paid in\n14 Mar,Shop,1234.50,\n15 Mar,Wen,,20.00",
                "\"03/14/2026\",\"-1234.50\",\"*\",\"\",\"Shop\"\n\"03/15/2026\",\"20.00\",\"*\",\"\",\"Wen\"",
                "<html><table><tr><th>Date</th><th>Payee</th><th>Amount</th></tr><tr><td>2026-03-14</td><td>Shop</td><td>-1,234.50</td></tr><tr><td>2026-03-15</td><td>Wen</td><td>20</td></tr></table>",
                "!Type:Bank\nD3/14'26\nT-1,234.50\nPShop\n^\nD3/15'26\nT20\nPWen\n^",
                "OFXHEADER:100\n\n<OFX><STMTRS><BANKTRANLIST><STMTTRN><DTPOSTED>20260314000000.000[+9:JST]<TRNAMT>-1234,50<NAME>A & B</STMTTRN><STMTTRN><DTPOSTED>20260315235959[-8:PST]<TRNAMT>+20</STMTTRN></BANKTRANLIST></STMTRS></OFX>");
    }

    @ParameterizedTest
    @MethodSource
    void oneStatementAsManyBanksWriteIt(String file) {
        assertThat(rows(file)).isEqualTo(TWO);
    }

    @Test
    void camtAndMt940AreReadAndTheirBalancesChecked() {
        String entry =
                "<c:Ntry><c:Amt Ccy='EUR'>%s</c:Amt><c:CdtDbtInd>%s</c:CdtDbtInd><c:Sts>%s</c:Sts><c:BookgDt><c:Dt>2026-03-14</c:Dt></c:BookgDt></c:Ntry>";
        assertThat(rows("<c:Document><c:BkToCstmrStmt><c:Stmt>" + entry.formatted("5.00", "DBIT", "BOOK")
                        + entry.formatted("6.00", "CRDT", "PDNG") + "</c:Stmt></c:BkToCstmrStmt></c:Document>"))
                .containsExactly("2026-03-14 out 5.00 EUR", "2026-03-14 skipped 6.00 EUR");

        String swift =
                "{1:F01BANK}{4:\n:20:1\n:25:NL01\n:60F:C251231EUR100,00\n:61:2512310102D30,NTRFX\n:86:Rent\n:61:260102RD5,NTRFX\n:62F:C260102EUR%s,00\n-}";
        assertThat(rows(swift.formatted(75))).containsExactly("2026-01-02 out 30.00 EUR", "2026-01-02 in 5.00 EUR");
        assertThat(new Upload(home, swift.formatted(75)).preview("").text()).contains("balances agree");
        assertThat(new Upload(home, swift.formatted(70)).preview("").text()).contains("do not follow");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "GB18030", "UTF-16", "x-UTF-16LE-BOM"})
    void aWalletInAnyEncodingHasEveryRowWhateverItsType(String charset) {
        assertThat(new Upload(
                                home,
                                ((charset.equals("UTF-8") ? "\uFEFF" : "") + WALLET).getBytes(Charset.forName(charset)))
                        .rows())
                .isEqualTo(WALLET_ROWS);
    }

    @Test
    void aFeeIsSpendingAndOnlyCompletedRowsCount() {
        assertThat(
                        rows(
                                "Started Date,Description,Amount,Fee,State\n2026-03-14,Air,-90.00,1.00,COMPLETED\n2026-03-14,Inn,-40,0,REVERTED\n2026-03-15,Tea,-4,0,PENDING"))
                .containsExactly("2026-03-14 out 91.00", "2026-03-14 skipped 40.00", "2026-03-15 skipped 4.00");
    }

    @Test
    void aCardsPlusIsSpending() {
        assertThat(
                        rows(
                                "Date,Description,Amount\n2026-03-14,Starbucks,5.00\n2026-03-15,Uber,9.00\n2026-03-16,Tesco,7.00\n2026-03-17,Acme,-3.00\n2026-03-18,PAYMENT THANK YOU,-50"))
                .containsExactly(
                        "2026-03-14 out 5.00",
                        "2026-03-15 out 9.00",
                        "2026-03-16 out 7.00",
                        "2026-03-17 refund 3.00",
                        "2026-03-18 neutral 50.00");
    }

    @Test
    void aRowThatCannotBeReadIsNamed() {
        assertThat(new Upload(
                                home,
                                PLAIN + "2026-03-16,Odd,n/a\n2026-13-45,Odder,-5.00\n2026-03-17,Smith, John,-5.00\n")
                        .preview("")
                        .text())
                .contains("Skipped: 3, as it cannot be read (line 4, 5, 6)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            01/02/2026;Shop;-5.00  | date_order | day_first | 2026-02-01 out 5.00
            2026-03-14;Shop;-3.000 | decimal    | comma     | 2026-03-14 out 3000.00
            2026-03-14;Zorblax;5.5 | positive   | spent     | 2026-03-14 out 5.50
            14 Mar;Shop;-5.00      | year       | 2025      | 2025-03-14 out 5.00
            """)
    void whatAFileLeavesOpenIsAskedWithNoRows(String line, String field, String answer, String row) {
        var file = new Upload(home, "Date;Description;Amount\n" + line);

        assertThat(file.preview("").question().field()).isEqualTo(field);
        assertThat(file.preview("").result()).isNull();
        assertThat(Upload.rows(file.preview(field + "=" + answer))).containsExactly(row);
    }

    @Test
    void theOwnersProfileNamesWhatTheUsualHeadingsMiss() throws IOException {
        Files.writeString(
                Files.createDirectories(home.home.resolve("statements")).resolve("mine.yaml"), """
                name: Pankki
                headings: [Päivä, Määrä]
                columns: {date: Päivä, amount: Määrä, party: Saaja}
                date_order: day_first
                positive: spent
                currency: EUR
                """);

        assertThat(rows("Päivä;Saaja;Määrä\n01/02/2026;Kauppa;5,50")).containsExactly("2026-02-01 out 5.50 EUR");
    }

    @Test
    void aWorkbooksNumbersAndDaysAreNotGuessedAt() throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var workbook = new Workbook(bytes, "test", "1.0")) {
            workbook.newWorksheet("Cover").value(0, 0, "Statement");
            Worksheet sheet = workbook.newWorksheet("Rows");
            sheet.value(3, 1, "Date");
            sheet.value(3, 2, "Amount");
            sheet.value(4, 1, LocalDate.of(2026, 2, 1));
            sheet.style(4, 1).format("m/d/yy").set();
            sheet.value(4, 2, -(0.1 + 0.2));
        }

        assertThat(new Upload(home, bytes.toByteArray()).rows()).containsExactly("2026-02-01 out 0.30");
    }

    private static byte[] zip(String password, String name, byte[] content, int times) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes, password.toCharArray())) {
            var part = new ZipParameters();
            part.setFileNameInZip(name);
            part.setEncryptFiles(!password.isEmpty());
            part.setEncryptionMethod(password.isEmpty() ? EncryptionMethod.NONE : EncryptionMethod.ZIP_STANDARD);
            zip.putNextEntry(part);
            for (int i = 0; i < times; i++) {
                zip.write(content);
            }
            zip.closeEntry();
        }
        return bytes.toByteArray();
    }

    @Test
    void aZipsPasswordIsAskedFor() throws IOException {
        var file = new Upload(home, zip("123456", "账单/明细.csv", WALLET.getBytes(UTF_8), 1));

        assertThat(file.preview("").question().field()).isEqualTo("password");
        assertThat(file.with("654321").preview("").text()).contains("does not open");
        assertThat(file.with("123456").rows()).isEqualTo(WALLET_ROWS);
    }

    @Test
    void aPdfsTableIsReadAcrossPagesAndWrappedLines() throws IOException {
        List<String> header = List.of("Date", "Description", "Paid out", "Paid in", "Balance");
        List<List<List<String>>> pages = List.of(
                List.of(
                        List.of("Statement to 31 March 2026"),
                        header,
                        List.of("1 Mar", "Balance brought forward", "", "", "2,000.00"),
                        List.of("14 Mar", "Card payment to a shop", "", "", ""),
                        List.of("", "with a long name", "1,234.50", "", "765.50")),
                List.of(
                        header,
                        List.of("15 Mar", "Wen", "", "20.00", "785.50"),
                        List.of("", "Tea", "5.00", "", "780.50"),
                        List.of(),
                        List.of("Page 2 of 2")));
        var bytes = new ByteArrayOutputStream();
        try (var document = new PDDocument()) {
            var font = new PDType1Font(Standard14Fonts.FontName.HELVETICA);
            for (List<List<String>> lines : pages) {
                var page = new PDPage();
                document.addPage(page);
                try (var content = new PDPageContentStream(document, page)) {
                    for (int line = 0; line < lines.size(); line++) {
                        for (int column = 0; column < lines.get(line).size(); column++) {
                            String text = lines.get(line).get(column);
                            content.beginText();
                            content.setFont(font, 10);
                            content.newLineAtOffset(
                                    column < 2 ? 40 + 70 * column : 200 + 80 * column - font.getStringWidth(text) / 100,
                                    700 - 13 * line);
                            content.showText(text);
                            content.endText();
                        }
                    }
                }
            }
            document.protect(new StandardProtectionPolicy("owner", "secret", new AccessPermission()));
            document.save(bytes);
        }
        var file = new Upload(home, bytes.toByteArray());

        assertThat(file.preview("").question().field()).isEqualTo("password");
        assertThat(file.with("secret").rows())
                .containsExactly("2026-03-01 skipped 0.00", TWO.get(0), TWO.get(1), "2026-03-15 out 5.00");
        assertThat(file.preview("").text()).contains("balances agree");
    }

    @Test
    void whatIsNoStatementOrPastALimitIsRefused() throws IOException {
        Map<String, byte[]> files = Map.of(
                "No transactions", "Date,Description,Amount\n".getBytes(UTF_8),
                "XML entities", "<!DOCTYPE a [<!ENTITY e SYSTEM 'file:///nothing'>]><OFX>&e;</OFX>".getBytes(UTF_8),
                "Unpacked", zip("", "bomb.csv", new byte[1 << 20], 40),
                "larger than", zip("", "xl/worksheets/sheet1.xml", new byte[1 << 20], 140),
                "more than 100,000 rows", ("Date,Amount\n" + "2026-03-14,-1\n".repeat(120_000)).getBytes(UTF_8),
                "quotation mark", "Date,Description,Amount\n2026-03-14,\"Shop,-1\n2026-03-15,Inn,-2\n".getBytes(UTF_8),
                "two ways", "Date;Amount\n2026-03-14;-1,50\n2026-03-15;-1.50".getBytes(UTF_8),
                "more than one order", "Date;Amount\n14/03/2026;-1\n03/15/2026;-1".getBytes(UTF_8),
                "damaged", "%PDF-1.7 cut sh".getBytes(UTF_8));

        files.forEach((message, bytes) -> {
            Outcome outcome = new Upload(home, bytes).preview("");
            assertThat(outcome.status()).as(outcome.text()).isEqualTo(Status.REFUSED);
            assertThat(outcome.text()).contains(message);
        });
    }

    @Test
    void noDamageToAFileMakesAnythingButRowsAQuestionOrItsOwnRefusal() {
        List<String> seeds = Stream.concat(oneStatementAsManyBanksWriteIt(), Stream.of(WALLET))
                .toList();
        var random = new Random(8);
        for (int i = 0; i < 600; i++) {
            byte[] bytes = seeds.get(i % seeds.size()).getBytes(UTF_8);
            for (int edit = random.nextInt(4); edit >= 0; edit--) {
                bytes[random.nextInt(bytes.length)] =
                        random.nextBoolean() ? bytes[random.nextInt(bytes.length)] : (byte) random.nextInt();
            }
            Outcome outcome = new Upload(home, bytes).preview("");
            assertThat(outcome.text()).as(new String(bytes, UTF_8)).doesNotContain("damaged");
            assertThat(outcome.error() == null || outcome.error().code().equals("unreadable_file"))
                    .as(new String(bytes, UTF_8))
                    .isTrue();
        }
    }
}
