package dev.steward.finance;

import static dev.steward.finance.Household.HOST;
import static dev.steward.finance.Household.entryOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.policy.outcome.Status;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CurrencyTest {
    @AutoClose
    private Household home;

    @BeforeEach
    void open(@TempDir Path folder) {
        home = new Household(folder);
        home.rates.set("USD", "7.1234");
    }

    @Test
    void aDaysRateIsFetchedOnceAndKeptInTheReceipt() {
        home.log("book", "10", "'currency':'usd','date':'2027-01-02'");
        JsonNode entry = home.log("pen", "2.50", "'currency':'USD','date':'2027-01-02'");

        assertThat(entry.get("amount").asText()).isEqualTo("17.81");
        assertThat(entry.at("/original/rate").asText()).isEqualTo("7.1234");
        assertThat(home.rates.requests()).isOne();
    }

    @Test
    void aStatedSettlementWins() {
        JsonNode entry = home.log("book", "10", "'currency':'USD','settled_amount':'72.5'");

        assertThat(entry.get("amount").asText()).isEqualTo("72.50");
        assertThat(entry.at("/original/rate").asText()).isEqualTo("7.25");
    }

    @Test
    void withNoRateItIsAskedOnceForTheTripWhichEndsByItself() {
        entryOf(home.call("set_trip", "'name':'Hanoi','currency':'VND','until':'2027-01-10'"));
        assertThat(home.call("log_expense", "'name':'pho','amount':50000")
                        .question()
                        .field())
                .isEqualTo("rate");
        home.log("pho", "50000", "'rate':'0.00028'");

        JsonNode second = home.log("coffee", "25000");
        home.clock.advance(Duration.ofDays(5));
        JsonNode afterwards = home.log("coffee", "25");

        assertThat(second.get("amount").asText()).isEqualTo("7.00");
        assertThat(second.get("trip").asText()).isEqualTo("Hanoi");
        assertThat(afterwards.has("trip") || afterwards.has("original")).isFalse();
    }

    @Test
    void aFullForeignRefundComesToWhatWasPaidWhateverTheRateIsNow() {
        home.log("jacket", "100", "'currency':'USD','date':'2026-12-01'");
        home.rates.set("USD", "7.5");

        home.log("jacket", "100", "'currency':'USD','kind':'refund'");

        assertThat(home.total("")).isEqualTo("0.00");
    }

    @Test
    void theLimitIsOnTheConvertedAmount() {
        assertThat(home.call(HOST, "log_expense", "'name':'phone','amount':300,'currency':'USD'")
                        .status())
                .isEqualTo(Status.NEEDS_APPROVAL);
    }

    @Test
    void aSettingNeverChangesTheCurrencyOfALedger() {
        home.log("lunch", "45");
        home.settings.put("currency", "USD");
        home.restart();
        assertThat(home.query("").get("currency").asText()).isEqualTo("CNY");

        entryOf(home.approve(home.call("set_region", "'currency':'USD'")));

        assertThat(home.total("")).isEqualTo("0.00");
        assertThat(home.query("").get("warnings").toString()).contains("1 entries are not in USD");
    }
}
