package dev.steward.finance.statement;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.steward.finance.statement.read.Row;
import dev.steward.finance.statement.read.Statement;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Refusal;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Any text must give rows, a question or a refusal that says why. Its name keeps it out of the default tests:
 *
 * <pre>
 * JAZZER_FUZZ=1 ./mvnw -B -pl finance-mcp -am test -Dtest=StatementFuzzer -Dsurefire.failIfNoSpecifiedTests=false \
 *     -Djazzer.internal.basedir=target -Djazzer.instrument='dev.steward.finance.statement.**'
 * </pre>
 */
class StatementFuzzer {
    /** A library opens these, and may well find them damaged. */
    private static final Pattern CONTAINER = Pattern.compile("^PK\3\4|^\u00D0\u00CF\u0011\u00E0|%PDF-");

    private static final Map<String, String> ANSWERS =
            Map.of("date_order", "day_first", "decimal", "comma", "positive", "spent", "year", "2026");

    static Stream<byte[]> seeds() {
        Stream<String> standards = Stream.of(
                "{4:\n:20:1\n:25:DE1\n:60F:C251231EUR100,00\n:61:2512310102DR30,NTRFX//1\n:86:105?20Rent?32Acme\n:62F:C260102EUR70,00\n-}",
                "<Document><BkToCstmrStmt><Stmt><Bal><Cd>OPBD</Cd><Amt>9</Amt></Bal><Bal><Cd>CLBD</Cd><Amt>4</Amt></Bal><Ntry><Amt Ccy='EUR'>5.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><BookgDt><Dt>2026-03-14</Dt></BookgDt></Ntry></Stmt></BkToCstmrStmt></Document>");
        return Stream.of(
                        standards,
                        ReadingStatementsTest.oneStatementAsManyBanksWriteIt(),
                        BankLayoutsTest.layouts().map(layout -> (String) layout.get()[0]))
                .flatMap(files -> files)
                .map(file -> file.getBytes(UTF_8));
    }

    @MethodSource("seeds")
    @FuzzTest(maxDuration = "2m")
    void textGivesRowsAQuestionOrAReason(byte[] file) {
        if (!CONTAINER.matcher(new String(file, ISO_8859_1)).find() && asks(file, Map.of())) {
            asks(file, ANSWERS);
        }
    }

    private static boolean asks(byte[] file, Map<String, String> answers) {
        try {
            BankLayoutsTest.read(file, answers)
                    .forEach(statement -> statement.rows().forEach(StatementFuzzer::check));
            return false;
        } catch (Ask question) {
            assertThat(question.in(Locale.ENGLISH).text()).isNotBlank();
            return true;
        } catch (Refusal refusal) {
            // The reader turns every exception that it did not expect into this one.
            assertThat(refusal.text().in(Locale.ENGLISH))
                    .doesNotStartWith(
                            Statement.STATEMENT.text("unreadable_file.damaged").in(Locale.ENGLISH));
            return false;
        }
    }

    private static void check(Row row) {
        assertThat(row.flow == Row.Flow.SKIPPED).isEqualTo(row.skip != null);
        if (row.skip == null) {
            assertThat(row.date).isNotNull();
            assertThat(row.amount).isPositive();
        }
    }
}
