package dev.steward.finance;

import static dev.steward.finance.Household.HOST;
import static dev.steward.finance.Household.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.policy.outcome.Outcome;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BadInputTest {
    @AutoClose
    private Household home;

    @BeforeAll
    void open(@TempDir Path folder) {
        home = new Household(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        'amount':0                            | invalid_amount   | above zero
        'amount':-5                           | invalid_amount   | record a refund
        'amount':'45.555'                     | invalid_amount   | CNY has 2
        'amount':'1.5','currency':'JPY'       | invalid_amount   | JPY has 0
        'amount':1e15                         | invalid_argument | Positive decimal
        'amount':99999999999                  | invalid_amount   | too large
        'amount':'NaN'                        | invalid_argument | Positive decimal
        'amount':[45]                         | invalid_argument | Positive decimal
        'amount':45,'date':'2027-02-30'       | invalid_date     | like 2027-01-31
        'amount':45,'date':'0027-01-01'       | invalid_date     | out of range
        'amount':45,'category':'snackz'       | unknown_category | dining, groceries
        'amount':45,'currency':'XAU'          | unknown_currency | ISO code
        'amount':45,'scope':'work'            | invalid_argument | personal, family
        'amount':45,'approved':true           | unknown_argument | The arguments are
        'amount':45,'rate':7                  | invalid_argument | not in CNY
        'amount':45,'currency':'USD','rate':0 | invalid_amount   | above zero
        """)
    void isRefusedWithANextStepAndWritesNothing(String arguments, String code, String advice) {
        Outcome outcome = home.call(HOST, "log_expense", "'name':'lunch'," + arguments);

        assertRefused(outcome, code);
        assertThat(outcome.text()).contains(advice);
        assertThat(home.query("").get("count").asInt()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'from':'2027-02-01','to':'2027-01-01'",
                "'limit':201",
                "'cursor':'x'",
                "'compare_from':'2026-01-01'",
                "'group_by':'name; drop table'"
            })
    void aBadQueryIsRefused(String arguments) {
        assertThat(home.call(HOST, "query_expenses", arguments).error().code()).startsWith("invalid_");
    }
}
