package dev.steward.finance.feishu;

import static dev.steward.finance.feishu.Tenant.TODAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.testkit.feishu.Modes;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallBudgetTest extends OnATenant {
    @ParameterizedTest
    @ValueSource(ints = {0, 2_000, 15_000})
    void anExpenseCostsThreeCallsAndAQueryTwoAtAnySize(int rows) {
        tenant.fill(tenant.usual("2026"), rows, TODAY.minusDays(6));
        tenant.usual("2027");
        tenant.connect();

        assertThat(tenant.callsOf(() -> home.log("lunch", "45"))).isEqualTo(3);
        assertThat(tenant.callsOf(() -> home.log("taxi", "45", "'date':'2026-12-30'")))
                .isEqualTo(3);
        tenant.pass(Duration.ofHours(3));
        assertThat(tenant.callsOf(() -> home.log("dinner", "45"))).isEqualTo(3);
        assertThat(tenant.callsOf(() -> home.query(""))).isEqualTo(2);
        assertThat(tenant.callsOf(() -> home.query("'from':'2027-01-01'"))).isEqualTo(2);
    }

    @Test
    void aMonthOfOrdinaryUseTakesLessThanAQuarterOfTheFreeQuota() {
        tenant.fill(tenant.usual("2026"), 2_000, TODAY.minusDays(6));
        tenant.fill(tenant.usual("2027"), 2_000, TODAY);
        tenant.connect();
        tenant.feishu.modes().visibility(Modes.Visibility.SEARCH_LAGS);
        List<String> things =
                List.of("breakfast", "metro", "lunch", "coffee", "shoes", "taxi", "dinner", "medicine", "gift", "tea");

        long calls = tenant.callsOf(() -> IntStream.range(0, 31 * things.size()).forEach(i -> {
            home.log(things.get(i % things.size()), String.valueOf(1 + i));
            if (i % 2 == 0) {
                home.query("'from':'2027-01-01','group_by':'category'");
            }
            tenant.run(Duration.ofMinutes(144), Duration.ofMinutes(72));
        }));

        System.out.println("Feishu calls in a month: " + calls);
        assertThat(calls).isLessThan(2_500);
    }
}
