package dev.steward.finance.statement;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.steward.finance.statement.read.Choices;
import dev.steward.finance.statement.read.Profile;
import dev.steward.finance.statement.read.Reading;
import dev.steward.finance.statement.read.Row;
import dev.steward.finance.statement.read.Statement;
import dev.steward.finance.statement.read.Statements;
import dev.steward.policy.outcome.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One small file for each way in which a layout can mislead the table reader. */
class BankLayoutsTest {
    private static final List<Profile> BUILT_IN = Profile.all(Path.of("no-such-folder"));

    static List<Statement> read(byte[] file, Map<String, String> answers) {
        var choices = new Choices(answers, key -> Optional.empty());
        return Statements.read(file, new Reading(Currency.getInstance("USD"), BUILT_IN, choices, ""));
    }

    private static String rows(byte[] file) {
        return String.join(
                "; ",
                read(file, Map.of()).stream()
                        .flatMap(statement -> statement.rows().stream())
                        .map(BankLayoutsTest::shown)
                        .toList());
    }

    private static String shown(Row row) {
        return (row.skip == null ? row.flow : row.skip) + " " + row.amount + " "
                + (row.party.isEmpty() ? row.detail : row.party);
    }

    static Stream<Arguments> layouts() {
        return Stream.of(
                argumentSet(
                        "what was paid, not the price before a coupon",
                        "交易创建时间,订单标题,收/支,支付方式,订单金额,实付金额\n2026-03-14 12:00:00,面馆,支出,月付,¥15.00,¥12.50",
                        "OUT 12.50 面馆"),
                argumentSet(
                        "a tip is no currency, and a friend's payment is no repayment",
                        "Datetime,Type,Note,Amount (total),Amount (tip),Ending Balance\n2026-03-14,Payment,Pizza,- $12.50,0,\n2026-03-15,Payment,Thank you,+ $80.00,0,",
                        "OUT 12.50 Pizza; IN 80.00 Thank you"),
                argumentSet(
                        "a status under a vague heading",
                        "Auftragskonto;Buchungstag;Valutadatum;Verwendungszweck;Betrag;Info\nDE1;14.03.26;14.03.26;Lidl;-5,00;Umsatz vorgemerkt",
                        "PENDING 5.00 Lidl"),
                argumentSet(
                        "a fee is on top of what is sent, and already off what arrives",
                        "Direction,Created on,Source fee amount,Source name,Source amount (after fees),Target name,Target amount (after fees)\nOUT,2026-03-14,0.50,Me,10.00,Cafe,11.00\nIN,2026-03-15,6.00,Acme,94.00,Me,94.00",
                        "OUT 10.50 Cafe; IN 94.00 Acme"),
                argumentSet(
                        "a reversal in the debit column",
                        "Date,Description,Debit,Credit\n2026-03-14,Inn,40.00,\n2026-03-14,Tea,4.00,\n2026-03-15,Inn,-40.00,\n2026-03-16,Acme,,-9.00",
                        "OUT 40.00 Inn; OUT 4.00 Tea; IN 40.00 Inn; IN 9.00 Acme"),
                argumentSet(
                        "a shop named like a balance",
                        "Date,Description,Amount\n2026-03-14,NEW BALANCE,-90.00\n,New Balance,-90.00",
                        "OUT 90.00 NEW BALANCE"),
                argumentSet(
                        "a card known by its repayment",
                        "Date,Description,Amount\n2026-03-14,Zorblax,5.00\n2026-03-15,Quux,6.00\n2026-03-16,INTERNET PAYMENT - THANK YOU,-50.00",
                        "OUT 5.00 Zorblax; OUT 6.00 Quux; NEUTRAL 50.00 INTERNET PAYMENT - THANK YOU"),
                argumentSet(
                        "a bare comma in the last column, but not in an amount",
                        "Date,Amount,Memo\n2026-03-14,-12.50,Pret, 1 High St\n2026-03-15,-1,234.50,Rent 2",
                        "OUT 12.50 Pret, 1 High St; UNREADABLE 1 234.50"),
                argumentSet(
                        "a second and wider table",
                        "Buchungstag;Text;Umsatz in EUR\noffen;Lidl;-5,00\n14.03.2026;Miete;-900,00\n\nVisa\nBuchungstag;Vorgang;Referenz;Text;Umsatz in EUR\n15.03.2026;Kauf;1;Kino;-9,99",
                        "PENDING 5.00 Lidl; OUT 900.00 Miete; OUT 9.99 Kino"),
                argumentSet(
                        "two sides and no headings",
                        "03/14/2026,Cafe,12.50,,987.50\n03/15/2026,Acme,,20.00,1007.50",
                        "OUT 12.50 Cafe; IN 20.00 Acme"),
                argumentSet(
                        "no headings, and balances before the amount",
                        "20260314\t100,00\t87,50\t-12,50\tCafe\n20260315\t87,50\t107,50\t20,00\tAcme",
                        "OUT 12.50 Cafe; IN 20.00 Acme"),
                argumentSet(
                        "balances in another style than amounts",
                        "dateOp;label;amount;accountbalance\n2026-03-14;Loyer;-1 234,56;987.50",
                        "OUT 1234.56 Loyer"),
                argumentSet(
                        "the payer of what comes in",
                        "Buchungsdatum;Zahlungspflichtige*r;Zahlungsempfänger*in;Betrag (€)\n14.03.26;Ich;REWE;-12,5\n15.03.26;Acme;Ich;20",
                        "OUT 12.5 REWE; IN 20 Acme"),
                argumentSet("Finnish", "Kirjauspäivä;Määrä;Otsikko\n2026/03/14;-12,50;Kauppa", "OUT 12.50 Kauppa"),
                argumentSet(
                        "a Dutch counterparty in MT940",
                        ":20:1\n:25:NL01\n:60F:C260301EUR100,00\n:61:260314D12,50NTRFX\n:86:/CNTP/NL02/BANKNL2A/Jumbo///REMI/USTD//Pas/",
                        "OUT 12.50 Jumbo"));
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void isReadWithNoQuestion(String file, String expected) {
        assertThat(rows(file.getBytes(UTF_8))).isEqualTo(expected);
    }

    @Test
    void twoSidesWithNoHeadingsAreNotGuessedAtAgainstCustom() {
        byte[] file = "03/14/2026,Acme,20.00,\n03/15/2026,Cafe,,2.50\n03/16/2026,Inn,,9.00".getBytes(UTF_8);

        assertThatThrownBy(() -> rows(file)).isInstanceOf(Refusal.class);
    }

    @Test
    void aPdfsCaptionsGiveDirectionsAndItsDailyBalancesAreLeftOut() throws IOException {
        byte[] file = pdf("""
                March 1, 2026 to March 31, 2026
                Deposits and additions
                Date|Description|Amount
                03/14|Acme|20.00
                Total deposits||20.00
                Electronic withdrawals
                Date|Description|Amount
                03/15|Zorblax|5.00
                Daily ending balance
                Date|Amount
                03/14|120.00""");

        assertThat(rows(file)).isEqualTo("IN 20.00 Acme; OUT 5.00 Zorblax");
        assertThat(read(file, Map.of()).get(0).notes())
                .singleElement()
                .satisfies(note -> assertThat(note.in(Locale.ENGLISH)).contains("line 10", "summary"));
    }

    @Test
    void aPdfsHeadingsMayWrapAndComeAfterPagesOfProse() throws IOException {
        byte[] file = pdf(
                "Terms and conditions\n".repeat(100) + "Date of\nTransaction|Description|Amount\n2026-03-14|Inn|-5.00");

        assertThat(rows(file)).isEqualTo("OUT 5.00 Inn");
    }

    private static byte[] pdf(String table) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var document = new PDDocument()) {
            var page = new PDPage();
            document.addPage(page);
            try (var content = new PDPageContentStream(document, page)) {
                content.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 5);
                int y = 780;
                for (String line : table.lines().toList()) {
                    String[] cells = line.split("\\|", -1);
                    for (int column = 0; column < cells.length; column++) {
                        content.beginText();
                        content.newLineAtOffset(40 + 150 * column, y);
                        content.showText(cells[column]);
                        content.endText();
                    }
                    y -= 7;
                }
            }
            document.save(bytes);
        }
        return bytes.toByteArray();
    }
}
