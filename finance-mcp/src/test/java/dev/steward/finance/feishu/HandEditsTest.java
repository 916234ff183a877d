package dev.steward.finance.feishu;

import static dev.steward.finance.Household.entryOf;
import static dev.steward.finance.feishu.Tenant.TODAY;
import static dev.steward.finance.feishu.Tenant.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.finance.Household;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import dev.steward.testkit.feishu.Column;
import dev.steward.testkit.feishu.Modes;
import dev.steward.testkit.feishu.Row;
import dev.steward.testkit.feishu.Table;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HandEditsTest extends OnATenant {
    private Table table;

    private void connect(int rows) {
        table = tenant.usual("2027");
        tenant.fill(table, rows, TODAY);
        tenant.connect();
    }

    @ParameterizedTest
    @EnumSource(Modes.Visibility.class)
    void aQueryFollowsRandomEditsAndNeverLosesOurOwnWrites(Modes.Visibility visibility) {
        connect(300);
        tenant.feishu.modes().visibility(visibility);
        var random = new Random(visibility.name().hashCode());
        for (int round = 0; round < 25; round++) {
            for (int edits = random.nextInt(4); edits > 0; edits--) {
                String id =
                        table.rows().get(random.nextInt(table.rows().size())).id();
                switch (random.nextInt(3)) {
                    case 0 -> table.add(row("new", 1 + random.nextInt(99), TODAY));
                    case 1 -> table.edit(id, Map.of("金额", 1 + random.nextInt(99)));
                    default -> table.delete(id);
                }
            }
            tenant.pass(visibility == Modes.Visibility.IMMEDIATE ? Duration.ZERO : Duration.ofMinutes(6));
            home.log("ours " + round, "7");
            tenant.pass(Duration.ofSeconds(random.nextInt(3)));
            switch (random.nextInt(3)) {
                case 0 -> entryOf(home.call("remove_entry", "'id':'last'"));
                case 1 -> entryOf(home.call("correct_entry", "'id':'last','amount':9"));
                default -> tenant.pass(Duration.ofSeconds(1));
            }

            BigDecimal sum = table.rows().stream()
                    .map(found -> (BigDecimal) found.cells().get("金额"))
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
            assertThat(new BigDecimal(home.total(""))).as("round %s", round).isEqualByComparingTo(sum);
        }
    }

    @Test
    void aRowTypedByHandIsADuplicateAndOneRemovedByHandIsNot() {
        connect(0);
        String id = table.add(row("Lunch", 45, TODAY));
        Outcome doubt = lunch();
        assertThat(doubt.status()).isEqualTo(Status.QUESTION);
        home.undo(doubt);

        table.delete(id);
        entryOf(lunch());
    }

    @Test
    void aHandEditChangesItsFieldAndKeepsTheRest() {
        connect(0);
        home.rates.set("USD", "7");
        home.log("hotel", "100", "'currency':'USD','note':'two nights','category':'shopping'");

        table.edit(table.rows().get(0).id(), Map.of("金额", 712, "分类", "宠物"));

        JsonNode entry = home.query("").at("/entries/0");
        assertThat(Stream.of("/amount", "/original/rate", "/category", "/note")
                        .map(field -> entry.at(field).asText()))
                .containsExactly("712.00", "7.12", "宠物", "two nights");
    }

    @Test
    void theDailyReviewShowsWhatWasDoneByHandAndAFailedReadIsNoEmptyDay() {
        connect(0);
        Stream.of("lunch", "taxi", "coffee").forEach(name -> home.log(name, "45"));
        entryOf(home.call(
                "remove_entry", "'id':'%s'", home.log("dinner", "45").get("id").asText()));
        tenant.pass(Duration.ofMinutes(1));
        table.edit(table.rows().get(0).id(), Map.of("金额", 54));
        table.delete(table.rows().get(1).id());
        table.add(row("noodles", 20, TODAY));

        String text = home.call("review", "'period':'day'").text();
        assertThat(text).contains("Spent ¥119.00");
        assertThat(text.substring(text.indexOf("by hand")))
                .contains("lunch, ¥54.00", "¥45.00", "Removed taxi", "Typed or changed: noodles")
                .doesNotContain("coffee", "dinner");

        tenant.feishu.close();
        Household.assertRefused(home.call("review", "'period':'day','date':'2027-01-05'"), "ledger_unreachable");
    }

    @Test
    void aCopiedRowIsADoubleUntilItIsEdited() {
        connect(0);
        home.log("lunch", "45", "'note':'with Tom'");
        Map<String, Object> cells = new HashMap<>(table.rows().get(0).cells());
        cells.keySet().removeAll(Set.of("翻倍", "Steward modified"));
        String copy = table.add(cells);
        assertThat(warnings()).singleElement().asString().contains("twice", copy);

        table.edit(copy, Map.of("金额", 50));

        assertThat(warnings()).isEmpty();
        assertThat(home.query("").findValuesAsText("note")).containsExactly("with Tom");
        assertThat(home.total("")).isEqualTo("95.00");
    }

    @Test
    void anUnreadableRowIsReportedAndNeverZero() {
        table = tenant.base.createTable("2027", Column.text("名称"), Column.text("金额"), Column.date("日期"));
        table.add(Map.of("名称", "房租", "金额", "￥1,280.50元", "日期", TODAY));
        table.add(Map.of("日期", TODAY));
        String vague = table.add(Map.of("名称", "打车", "金额", "三十多", "日期", TODAY));
        String undated = table.add(Map.of("名称", "午饭", "金额", "45"));
        tenant.connect();

        assertThat(home.total("")).isEqualTo("1280.50");
        assertThat(warnings())
                .hasSize(2)
                .anyMatch(text -> text.contains(vague))
                .anyMatch(text -> text.contains(undated));
    }

    @Test
    void aRenamedColumnKeepsWorkingAndARemovedOneIsNoZero() {
        connect(3);
        JsonNode lunch = home.log("lunch", "45");
        table.renameColumn("金额", "多少钱");
        entryOf(home.call("correct_entry", "'id':%s,'amount':54", lunch.get("id")));
        table.renameColumn("名称", "干啥");
        table.dropColumn("Steward modified");
        home.log("tea", "6");
        assertThat(home.total("")).isEqualTo("90.00");

        table.dropColumn("多少钱");

        assertThat(home.total("")).isEqualTo("90.00");
        assertThat(home.query("").get("stale").asBoolean()).isTrue();
        assertThat(home.call("log_expense", "'name':'taxi','amount':9").error().code())
                .isEqualTo("feishu_columns_changed");
    }

    @Test
    void noOptionIsEverCreated() {
        connect(3);
        table.renameOption("分类", "交通", "出行");
        tenant.pass(Duration.ofHours(1));
        List<String> options = table.options("分类");

        home.log("taxi", "20");
        assertThat(home.log("cinema", "50").has("category")).isFalse();

        assertThat(table.rows()).extracting(found -> found.cells().get("分类")).endsWith(new Object[] {"出行", null});
        assertThat(table.options("分类")).isEqualTo(options);
    }

    @Test
    void aRowChangedByHandWhileOurChangeWaitedIsLeftAlone() {
        connect(1);
        Row typed = table.rows().get(0);
        Outcome waiting = home.call("remove_entry", "'id':%s", home.query("").at("/entries/0/id"));
        table.edit(typed.id(), Map.of("金额", 11));

        assertThat(home.approve(waiting).status()).isEqualTo(Status.NEEDS_REVIEW);
        assertThat(table.rows()).hasSize(1);
    }

    @Test
    void aCorrectionOfARowTypedByHandTouchesOnlyItsCell() {
        connect(0);
        table.add(Map.of(
                "名称",
                "午饭 #东京 #出差",
                "金额",
                30,
                "日期",
                Instant.parse("2027-01-06T04:15:00Z").toEpochMilli()));
        Map<String, Object> before = table.rows().get(0).cells();

        entryOf(home.call(
                "correct_entry", "'id':%s,'scope':'family'", home.query("").at("/entries/0/id")));

        assertThat(table.rows().get(0).cells()).containsAllEntriesOf(before).containsEntry("家庭", true);
    }

    @Test
    void aCorrectionThatWouldTakeARowTypedByHandOutOfItsTableWaitsForTheOwner() {
        connect(1);

        Outcome waiting = home.call(
                "correct_entry", "'id':%s,'kind':'transfer'", home.query("").at("/entries/0/id"));

        assertThat(waiting.status()).isEqualTo(Status.NEEDS_APPROVAL);
        assertThat(table.rows()).hasSize(1);
    }

    @Test
    void aYearWithNoTableIsNoPlainZero() {
        connect(1);
        tenant.pass(Duration.ofDays(365));

        assertThat(warnings()).singleElement().asString().contains("no table for 2028");
    }

    @Test
    void aRowInTheWrongYearsTableCountsOnItsOwnDay() {
        Table old = tenant.usual("2026");
        connect(0);
        old.add(row("元旦", 88, TODAY.withDayOfMonth(1)));

        assertThat(home.total("'from':'2027-01-01','to':'2027-01-31'")).isEqualTo("88.00");
    }

    @Test
    void anUnreachableOrSuddenlyEmptyFeishuIsAnsweredWithTheAgeOfTheData() {
        connect(3);
        tenant.pass(Duration.ofHours(5));
        tenant.feishu.down(true);
        assertThat(warnings()).singleElement().asString().contains("6 January, 12:30");

        tenant.feishu.heal();
        tenant.feishu.modes().emptyResult(Modes.EmptyResult.ROWS_HIDDEN);
        assertThat(warnings()).singleElement().asString().contains("6 January, 12:30", "advanced permissions");
        assertThat(home.total("")).isEqualTo("30.00");

        tenant.feishu.modes().emptyResult(Modes.EmptyResult.NULL);
        table.rows().forEach(found -> table.delete(found.id()));
        assertThat(home.total("")).isEqualTo("0.00");
    }
}
