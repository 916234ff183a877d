package dev.steward.finance.feishu;

import static dev.steward.finance.Household.assertRefused;
import static dev.steward.finance.Household.entryOf;
import static dev.steward.finance.feishu.Tenant.TODAY;
import static dev.steward.finance.feishu.Tenant.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.finance.Household;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import dev.steward.testkit.feishu.Column;
import dev.steward.testkit.feishu.FeishuSimulator;
import dev.steward.testkit.feishu.Modes;
import dev.steward.testkit.feishu.Table;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ConnectTest extends OnATenant {
    private static Map<String, Object> last(Table table) {
        return table.rows().get(table.rows().size() - 1).cells();
    }

    @Test
    void theProposalShowsMonthlyTotalsAndChangesNothingUntilItIsApproved() {
        Table old = tenant.usual("2026年支出");
        old.add(row("午饭", 30.5, TODAY.minusMonths(1)));
        old.add(row("退款", -10, TODAY.minusMonths(1)));
        old.add(Map.of());
        tenant.usual("2027年支出");
        tenant.usual("2026年支出 副本").add(row("午饭", 30.5, TODAY.minusMonths(1)));

        Outcome proposal = home.call("connect_feishu", "'link':'%s?from=share'", tenant.base.wikiLink());

        assertThat(proposal.text()).contains("2026-12  spending ¥20.50", "餐饮 → Dining", "Leaves out \"2026年支出 副本\"");
        assertThat(Json.write(home.gate.approvals().waiting())).doesNotContain(FeishuSimulator.APP_SECRET);
        assertThat(old.columnNames()).doesNotContain("Steward ID");

        entryOf(home.approve(proposal));
        assertThat(home.total("")).isEqualTo("20.50");
        assertThat(home.database.list("select value::text from kit.preference", found -> found.getString(1)))
                .noneMatch(value -> value.contains(FeishuSimulator.APP_SECRET));
    }

    @Test
    void anEntryIsWrittenInTheTablesOwnTerms() {
        Table table = tenant.usual("2027");
        tenant.connect();

        Outcome logged = home.call(
                "log_expense",
                "'name':'cat food','amount':'45.10','category':'宠物','scope':'family','trip':'Hong Kong'");

        assertThat(last(table))
                .containsEntry("名称", "cat food #Hong_Kong")
                .containsEntry("金额", new BigDecimal("45.1"))
                .containsEntry("日期", Instant.parse("2027-01-05T16:00:00Z").toEpochMilli())
                .containsEntry("分类", "宠物")
                .containsEntry("家庭", true);
        assertThat(last(table).get("Steward ID").toString())
                .startsWith(logged.operation().toString());
        assertThat(logged.receipts().get(0).url()).contains(table.rows().get(0).id());

        home.log("cat food", "5", "'kind':'refund'");
        assertThat(last(table)).containsEntry("金额", new BigDecimal(-5));
    }

    @Test
    void aTableWhereMoneyOutIsNegative() {
        Table table =
                tenant.base.createTable("Money", Column.text("What"), Column.number("Amount"), Column.date("When"));
        Map.of("taxi #Tokyo", -30, "rent", -2000, "tea", -5, "salary", 9000, "taxi refund", 10)
                .forEach((name, amount) -> table.add(Map.of("What", name, "Amount", amount, "When", TODAY)));
        tenant.connect();

        assertThat(home.total("")).isEqualTo("2025.00");
        assertThat(home.total("'kind':'income'")).isEqualTo("9000.00");
        assertThat(home.total("'trip':'tokyo'")).isEqualTo("30.00");
        entryOf(lunch());
        assertThat(last(table)).containsEntry("Amount", new BigDecimal(-45));
    }

    @Test
    void aTableWithAColumnForEachDirection() {
        Table table = tenant.base.createTable(
                "流水",
                Column.date("日期"),
                Column.text("摘要"),
                Column.number("收入"),
                Column.number("支出"),
                Column.number("余额"));
        table.add(Map.of("日期", TODAY, "摘要", "午饭", "支出", 30, "余额", 970));
        tenant.connect();

        entryOf(home.call("log_income", "'name':'salary','amount':100"));

        assertThat(last(table)).containsEntry("收入", new BigDecimal(100)).doesNotContainKeys("支出", "余额");
        assertThat(home.total("")).isEqualTo("30.00");
    }

    @Test
    void anOptionThatSaysNothingIsKnownByItsRowsAndTheOwnerCanCorrectAnyGuess() {
        Table table = tenant.base.createTable(
                "2027",
                Column.text("项目"),
                Column.number("金额"),
                Column.number("实付"),
                Column.date("日期"),
                Column.multiSelect("类型", "五脏庙", "跑跑", "早餐"));
        Stream.of("午饭", "晚饭", "麦当劳")
                .forEach(name -> table.add(Map.of("项目", name, "金额", 50, "实付", 40, "日期", TODAY, "类型", List.of("五脏庙"))));

        assertRefused(tenant.propose("'columns':['amount=实收']"), "invalid_argument");
        tenant.connect("'columns':['amount=实付'],'options':['跑跑=transport']");
        tenant.connect();

        assertThat(home.total("'category':'五脏庙'"))
                .isEqualTo(home.total("'category':'dining'"))
                .isEqualTo("120.00");
        home.log("taxi", "20");
        assertThat(last(table)).containsEntry("类型", List.of("跑跑")).containsEntry("实付", new BigDecimal(20));
    }

    @Test
    void aSideTableIsCountedAndGetsNoNewEntriesAndWhatWasLeftOutStaysOut() {
        tenant.fill(tenant.usual("2026"), 3, TODAY.minusDays(6));
        Table main = tenant.usual("2027 支出");
        tenant.usual("2027 装修").add(row("瓷砖", 100, TODAY));
        tenant.usual("信用卡账单").add(row("瓷砖", 100, TODAY));
        tenant.connect("'tables':['2026','2027 支出','2027 装修'],'columns':['family=none']");
        tenant.connect();

        home.log("lunch", "45", "'scope':'family'");

        assertThat(last(main)).containsEntry("名称", "lunch").doesNotContainKey("家庭");
        assertThat(home.total("")).isEqualTo("175.00");
    }

    @Test
    void theKindIsFoundInItsColumnOrElseInTheCategoryAndNeverInThePaymentMethod() {
        Table kinds = tenant.base.createTable(
                "2026",
                Column.text("名称"),
                Column.number("金额"),
                Column.date("日期"),
                Column.select("类型", "支出", "收入", "转账", "还款", "借出", "借入"));
        kinds.add(Map.of("名称", "卡债", "金额", 500, "日期", TODAY.minusMonths(1), "类型", "还款"));
        Table plain = tenant.base.createTable(
                "2027",
                Column.text("Item"),
                Column.number("Amount"),
                Column.date("Date"),
                Column.select("Payment method", "Cash", "Credit card", "Debit card"),
                Column.select("Category", "Dining", "Salary", "Refund"));
        Map.of("Dining", 50, "Salary", 9000, "Refund", 20)
                .forEach((category, amount) -> plain.add(Map.of(
                        "Item",
                        "x",
                        "Amount",
                        amount,
                        "Date",
                        TODAY,
                        "Category",
                        category,
                        "Payment method",
                        "Credit card")));
        tenant.connect();

        assertThat(home.total("")).isEqualTo("30.00");
        assertThat(home.total("'kind':'income'")).isEqualTo("9000.00");

        kinds.dropColumn("类型");
        assertThat(home.total("")).isEqualTo("30.00");
        assertThat(home.query("").get("stale").asBoolean()).isTrue();
    }

    @Test
    void aFundTableSaysWhichWayTheMoneyWentAndATableInAnotherCurrencyIsNotAddedUp() {
        tenant.fill(tenant.usual("2027"), 2, TODAY);
        tenant.base
                .createTable("2027 东京", Column.text("名称"), Column.currency("金额", "JPY"), Column.date("日期"))
                .add(Map.of("名称", "拉面", "金额", 1200, "日期", TODAY));
        Table fund = tenant.base.createTable(
                "家庭基金", Column.text("说明"), Column.number("金额"), Column.date("日期"), Column.select("方向", "转入", "转出"));
        Map.of("转入", 1000, "转出", 300)
                .forEach((way, amount) -> fund.add(Map.of("说明", way, "金额", amount, "日期", TODAY, "方向", way)));
        tenant.connect();

        assertThat(home.query("'scope':'family'").get("family_fund").asText()).isEqualTo("700.00");
        assertThat(home.total("")).isEqualTo("20.00");
        assertThat(warnings()).singleElement().asString().contains("not in CNY");
    }

    @Test
    void whatHasNoColumnOrTableOutlastsTheMirror() {
        tenant.usual("2027");
        tenant.connect();
        JsonNode lunch = home.log("lunch", "45", "'note':'with Tom','account':'Visa'");
        Outcome salary = home.call("log_income", "'name':'salary','amount':100");
        assertThat(salary.text()).contains("kept in Steward's database");
        assertThat(salary.receipts().get(0).ledger()).isEqualTo("local");

        home.database.update(
                "delete from finance.entry where id in (select entry from finance.feishu_row); delete from finance.feishu_row");

        assertThat(home.query("").get("entries")).containsExactly(lunch);
        entryOf(home.approve(home.call("disconnect", "")));
        assertThat(home.total("'kind':'income'")).isEqualTo("100.00");
        assertThat(home.total("")).isEqualTo("0.00");
    }

    @Test
    void anEmptyBaseGetsALedgerWithAPlaceForEverything() {
        tenant.base.createTable("Table", Column.text("Text"));
        tenant.connect();

        home.log("loan to Tom", "500", "'kind':'transfer','note':'until May'");

        assertThat(last(tenant.base.table("2027")))
                .containsEntry("Kind", "Transfer")
                .containsEntry("Note", "until May");
    }

    @Test
    void aBaseInAnotherCurrencyIsTakenAtItsWordOnlyWhileNothingIsRecorded() {
        tenant.base
                .createTable("2027", Column.text("Item"), Column.currency("Cost", "JPY"), Column.date("Date"))
                .add(Map.of("Item", "ramen", "Cost", 1200, "Date", TODAY));
        Outcome logged = lunch();
        assertRefused(tenant.propose(""), "other_currency");
        entryOf(home.undo(logged));

        assertThat(tenant.connect()).contains("JPY", "1,200");
        assertThat(home.query("").get("currency").asText()).isEqualTo("JPY");
    }

    @Test
    void eachMissingStepGetsItsOwnFix() {
        tenant.usual("2027");
        assertRefused(home.call("connect_feishu", "'link':'https://example.feishu.cn/docx/abc'"), "invalid_argument");
        assertRefused(tenant.propose("'app_secret':'wrong'"), "feishu_bad_credentials");
        tenant.base.share(false);
        assertThat(tenant.propose("").text()).contains("Add document app");
        tenant.base.share(true);
        tenant.feishu.revokeScope("base:field:read");
        assertThat(tenant.propose("").text()).contains("base:field:read", "/app/" + FeishuSimulator.APP_ID + "/auth");
        tenant.feishu.grantScope("base:field:read");
        tenant.feishu.revokeScope("base:field:create");
        assertThat(home.approve(tenant.propose("")).text()).contains("Not connected", "base:field:create");
        assertRefused(home.call(Household.HOST, "connect_feishu", ""), "insufficient_scope");

        home.settings.remove("feishu_app_id");
        home.restart();
        assertThat(tenant.propose("").text()).contains("create a custom app", "base:record:retrieve");
    }

    @Test
    void nextYearsTableIsOfferedInDecemberAndAnEntryWaitsForAMissingOne() {
        Table table = tenant.usual("2027 支出");
        tenant.connect();
        Outcome waiting = home.call("log_expense", "'name':'dinner','amount':80,'date':'2026-12-31'");
        assertThat(waiting.status()).isEqualTo(Status.PENDING);
        assertThat(waiting.error().code()).isEqualTo("feishu_year_missing");
        assertThat(home.query("").at("/waiting/total").asText()).isEqualTo("80.00");

        tenant.pass(Duration.ofDays(335));
        assertThat(tenant.notices()).singleElement().asString().contains("2028");
        assertThat(tenant.connect()).contains("It will lack: 翻倍");

        entryOf(tenant.later(waiting));
        assertThat(tenant.base.table("2026 支出").rows()).hasSize(1);
        assertThat(tenant.base.table("2028 支出").options("分类")).isEqualTo(table.options("分类"));
        assertThat(tenant.notices()).isEmpty();
    }

    @Test
    void aFullTableIsFollowedByTheNext() {
        Table table = tenant.usual("2027");
        tenant.feishu.modes().rejectedToken(Modes.RejectedToken.SPENT);
        tenant.fill(table, 5, TODAY);
        table.limitRows(5);
        tenant.connect();

        Outcome waiting = lunch();
        assertThat(waiting.error().code()).isEqualTo("feishu_table_full");
        tenant.connect();

        entryOf(tenant.later(waiting));
        assertThat(tenant.base.table("2027 (2)").rows()).hasSize(1);
        assertThat(home.total("")).isEqualTo("95.00");
    }

    @Test
    void aWriteThatWaitedWhileTheBaseWasConnectedDoesNotLandInTheOldLedger() {
        tenant.usual("2027");
        Outcome waiting = home.call(Household.HOST, "log_expense", "'name':'laptop','amount':5000");
        tenant.connect();

        Outcome approved = home.approve(waiting);

        assertThat(approved.text()).contains("Another ledger was connected");
        assertThat(home.database.list("select name from finance.entry", row -> row.getString(1)))
                .isEmpty();
    }

    @Test
    void localEntriesMoveOverOnceAndWhole() {
        Table table = tenant.usual("2027");
        table.add(row("tea", 8, TODAY));
        home.log("tea", "8");
        home.log("shoes", "300", "'note':'red'");
        home.log("shoes", "100", "'kind':'refund'");
        entryOf(home.call("log_income", "'name':'salary','amount':100"));
        JsonNode shoes = home.query("'name':'shoes'").get("entries");
        tenant.connect();

        assertThat(home.approve(home.call("move_entries", "")).receipts()).hasSize(3);

        assertThat(home.call("move_entries", "").text()).contains("the base has them already");
        assertThat(home.query("'name':'shoes'").get("entries")).isEqualTo(shoes);
        assertThat(home.total("'kind':'income'")).isEqualTo("100.00");
        assertThat(table.rows()).hasSize(3);
    }

    @ParameterizedTest
    @EnumSource(Modes.Replay.class)
    void theDoctorReportsWhatAReplayDoesAndLeavesNoRow(Modes.Replay replay) {
        tenant.usual("2027");
        tenant.connect();
        tenant.feishu.modes().replay(replay).visibility(Modes.Visibility.ID_READS_LAG);

        Outcome checked = home.call("check_ledger", "");

        entryOf(checked);
        assertThat(checked.text().contains("made a second row")).isEqualTo(replay == Modes.Replay.SECOND_ROW);
        assertThat(tenant.rows()).isZero();
    }
}
