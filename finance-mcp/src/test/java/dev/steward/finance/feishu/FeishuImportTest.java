package dev.steward.finance.feishu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.finance.statement.ImportContract;
import dev.steward.finance.statement.Upload;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import dev.steward.testkit.feishu.Endpoint;
import dev.steward.testkit.feishu.Fault;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FeishuImportTest extends ImportContract {
    @AutoClose
    private Tenant tenant;

    @Override
    protected void connect() {
        tenant = new Tenant(home);
        tenant.usual("2027");
        tenant.connect();
    }

    @Test
    void itSaysWhatItWillCostAndCostsAboutThat() {
        Outcome waiting = new Upload(home, rows(1_200)).propose("");
        assertThat(waiting.text()).contains("1,200 new rows and about 15 API calls");

        assertThat(tenant.callsOf(() -> home.approve(waiting))).isBetween(12L, 20L);
        assertThat(tenant.rows()).isEqualTo(1_200);
    }

    @Test
    void aLostReplyInTheMiddleDoublesNoRow() {
        Outcome waiting = new Upload(home, rows(1_200)).propose("");
        tenant.feishu.failNext(Endpoint.BATCH_CREATE, Fault.LOST_REPLY);
        tenant.feishu.failNext(Endpoint.BATCH_CREATE, Fault.DROPPED);

        assertThat(tenant.later(home.approve(waiting)).status()).isEqualTo(Status.RECORDED);
        assertThat(tenant.rows()).isEqualTo(1_200);
    }
}
