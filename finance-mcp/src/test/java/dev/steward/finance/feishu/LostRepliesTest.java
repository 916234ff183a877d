package dev.steward.finance.feishu;

import static dev.steward.finance.Household.entryOf;
import static dev.steward.finance.feishu.Tenant.TODAY;
import static dev.steward.finance.feishu.Tenant.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import dev.steward.testkit.feishu.Endpoint;
import dev.steward.testkit.feishu.Fault;
import dev.steward.testkit.feishu.Modes;
import dev.steward.testkit.feishu.Table;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LostRepliesTest extends OnATenant {
    private Table table;
    private Table old;

    @BeforeEach
    void connect() {
        old = tenant.usual("2026");
        table = tenant.usual("2027");
        tenant.connect();
    }

    @Test
    void everyFaultEndsInOneRowUnderOneToken() {
        tenant.feishu
                .modes()
                .visibility(Modes.Visibility.SEARCH_LAGS)
                .uncertainWrite(Modes.UncertainWrite.WRITTEN_LATER);
        for (Fault fault : Fault.values()) {
            int before = table.rows().size();
            tenant.feishu.clearRequests();
            tenant.feishu.failNext(Endpoint.BATCH_CREATE, fault);

            Outcome first = home.call("log_expense", "'name':'%s','amount':45", fault);

            assertThat(first.status())
                    .as(fault.name())
                    .isEqualTo(fault == Fault.EXPIRED_TOKEN ? Status.RECORDED : Status.PENDING);
            home.restart();
            entryOf(tenant.later(first));
            assertThat(table.rows()).as(fault.name()).hasSize(before + 1);
            long tokens = tenant.feishu.requests().stream()
                    .flatMap(request -> Stream.ofNullable(request.query().get("client_token")))
                    .distinct()
                    .count();
            assertThat(tokens)
                    .as(fault.name())
                    .isEqualTo(fault == Fault.RATE_LIMITED || fault == Fault.TOO_FAST ? 2 : 1);
        }
    }

    @Test
    void aWriteOfUnknownOutcomeOutlastsAColumn() {
        tenant.feishu.failNext(Endpoint.BATCH_CREATE, Fault.DROPPED);
        Outcome unknown = lunch();
        table.dropColumn("分类");

        entryOf(tenant.later(unknown));
        assertThat(table.rows()).hasSize(1);
    }

    @Test
    void aSpentQuotaHoldsAnEntryUntilTheMonthEnds() {
        tenant.feishu.monthlyQuota(tenant.feishu.calls());
        Outcome waiting = lunch();
        assertThat(waiting.status()).isEqualTo(Status.PENDING);
        assertThat(waiting.text()).contains("used up");
        assertThat(lunch().status()).isEqualTo(Status.QUESTION);

        tenant.pass(Duration.ofDays(26));

        entryOf(tenant.later(waiting));
        assertThat(table.rows()).hasSize(1);
    }

    @Test
    void aRowTypedByHandWhileOursWaitedIsShownAsADouble() {
        tenant.feishu.down(true);
        Outcome waiting = lunch();
        tenant.pass(Duration.ofMinutes(1));
        table.add(row("lunch", 45, TODAY));
        tenant.feishu.heal();

        entryOf(tenant.later(waiting));

        assertThat(warnings()).singleElement().asString().contains("twice");
    }

    @Test
    void theOwnerCanSettleWhatNoSearchWill() {
        tenant.feishu.failNext(Endpoint.BATCH_CREATE, Fault.LOST_REPLY);
        Outcome unknown = lunch();
        table.delete(table.rows().get(0).id());

        assertThat(tenant.later(unknown).status()).isEqualTo(Status.NEEDS_REVIEW);
        assertThat(home.undo(unknown).error().code()).isEqualTo("settled");
        assertThat(home.gate.approvals().underWay()).isEmpty();
        assertThat(table.rows()).isEmpty();
    }

    @Test
    void entriesForTwoTablesAreReportedPartByPart() {
        old.limitRows(1);
        Outcome partly = home.call(
                "log_entries",
                "'entries':[{'name':'a','amount':1,'date':'2026-12-30'},{'name':'b','amount':2,'date':'2026-12-31'},{'name':'c','amount':3}]");

        assertThat(partly.status()).isEqualTo(Status.NEEDS_REVIEW);
        assertThat(partly.receipts()).hasSize(1);
        assertThat(partly.text()).contains("Recorded c", "\"2026\" is full");
        assertThat(old.rows()).isEmpty();

        assertThat(tenant.callsOf(() -> tenant.later(partly))).isLessThanOrEqualTo(2);
        old.limitRows(2);
        assertThat(tenant.later(partly).receipts()).hasSize(3);
        assertThat(tenant.rows()).isEqualTo(3);
    }

    @Test
    void anUpdateOfUnknownOutcomeIsSentAgainOnlyToAnUntouchedRow() {
        home.log("lunch", "45");
        tenant.feishu.failNext(Endpoint.UPDATE, Fault.DROPPED);
        entryOf(tenant.later(home.call("correct_entry", "'id':'last','amount':54")));

        tenant.feishu.failNext(Endpoint.UPDATE, Fault.DROPPED);
        Outcome unknown = home.call("correct_entry", "'id':'last','amount':60");
        table.edit(table.rows().get(0).id(), Map.of("金额", 70));

        assertThat(tenant.later(unknown).error().code()).isEqualTo("diverged");
        assertThat(home.total("")).isEqualTo("70.00");
    }

    @Test
    void whicheverRowOfADoubleTheOwnerRemovesTheEntryStaysWhole() {
        tenant.feishu.modes().replay(Modes.Replay.SECOND_ROW).visibility(Modes.Visibility.SEARCH_LAGS);
        tenant.feishu.failNext(Endpoint.BATCH_CREATE, Fault.LOST_REPLY);
        Outcome done = tenant.later(home.call("log_expense", "'name':'lunch','amount':45,'note':'with Tom'"));
        assertThat(tenant.notices()).singleElement().asString().contains("twice");
        assertThat(table.rows()).hasSize(2);

        table.delete(done.receipts().get(0).recordId());
        tenant.pass(Duration.ofMinutes(6));

        assertThat(home.query("").get("entries")).containsExactly(entryOf(done));
        assertThat(tenant.notices()).isEmpty();
    }
}
