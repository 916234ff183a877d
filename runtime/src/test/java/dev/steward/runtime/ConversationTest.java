package dev.steward.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.runtime.Served.Reply;
import dev.steward.testkit.Concurrently;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversationTest {
    @AutoClose
    private Served served;

    @BeforeEach
    void open(@TempDir Path folder) {
        served = new Served(folder);
    }

    private JsonNode drafts() {
        return served.get(served.owner(), "/v1/inbox").json().at("/result/drafts");
    }

    @Test
    void aMessageBecomesAReceiptInItsOwnLanguage() {
        assertThat(served.talk("lunch 45")).startsWith("Recorded lunch, ¥45.00, Dining, 6 January.");
        assertThat(served.talk("昨天打车32块5")).isEqualTo("已记录 打车，¥32.50，交通，1月5日。");
    }

    @Test
    void theNextMessageAnswersAQuestion() {
        assertThat(served.talk("午饭", "45")).startsWith("已记录 午饭，¥45.00");
        assertThat(drafts()).isEmpty();
    }

    @Test
    void aRefusedAnswerLeavesTheQuestionOpen() {
        served.talk("lunch", "0", "45");

        assertThat(served.entries()).containsExactly("lunch 45.00");
    }

    @Test
    void anUnrelatedMessageIsReadOnItsOwnAndTheDraftWaitsInTheInbox() {
        served.talk("lunch", "taxi 30");
        assertThat(served.entries()).containsExactly("taxi 30.00");

        served.say(served.owner(), Map.of("text", "45", "reply_to", drafts().at("/0/question/id")));

        assertThat(served.entries()).containsExactly("lunch 45.00", "taxi 30.00");
        assertThat(drafts()).isEmpty();
    }

    @Test
    void aQueuedMessageLandsOnItsOwnDayAndAnswersNothing() {
        served.talk("lunch");

        Reply bare = served.say(served.owner(), Map.of("text", "45", "sent_at", "2027-01-05T23:59:00+08:00"));
        Reply taxi = served.say(served.owner(), Map.of("text", "taxi 30", "sent_at", "2027-01-05T23:59:30+08:00"));

        assertThat(bare.at("/question/field")).isEqualTo("name");
        assertThat(taxi.at("/receipts/0/entry/date")).isEqualTo("2027-01-05");
    }

    @Test
    void aTokenAnswersOnlyItsOwnQuestions() {
        String token = served.token("shortcut", "finance.log");
        String question = served.say("lunch").at("/question/id");

        assertThat(served.say(token, Map.of("text", "45", "reply_to", question)).at("/error/code"))
                .isEqualTo("unknown_question");
        assertThat(served.say(token, Map.of("text", "45")).at("/question/field"))
                .isEqualTo("name");
        assertThat(served.entries()).isEmpty();
    }

    @Test
    void aRetriedUndoRemovesOneEntry() {
        served.talk("lunch 45", "taxi 30");

        for (int i = 0; i < 3; i++) {
            assertThat(served.post(served.owner(), "/v1/messages", Map.of("text", "undo"), "Idempotency-Key", "k")
                            .at("/text"))
                    .startsWith("Removed taxi");
        }

        assertThat(served.entries()).containsExactly("lunch 45.00");
    }

    @Test
    void fiftyCopiesOfOneMessageReturnOneReceipt() {
        List<String> ids = Concurrently.run(
                50,
                i -> served.post(served.owner(), "/v1/messages", Map.of("text", "lunch 45"), "Idempotency-Key", "k")
                        .at("/receipts/0/record_id"));

        assertThat(Set.copyOf(ids)).singleElement().asString().isNotEmpty();
        assertThat(served.entries()).hasSize(1);
    }

    @Test
    void aDuplicateIsSettledByTheOwnersReply() {
        assertThat(served.talk("lunch 45", "lunch 45")).contains("already in the ledger");
        served.talk("no");
        assertThat(served.entries()).hasSize(1);

        served.talk("lunch 45", "yes");

        assertThat(served.entries()).hasSize(2);
    }

    @Test
    void aQuestionAboutOneEntryHoldsBackTheOthers() {
        served.talk("lunch 45, taxi about 30");
        assertThat(served.entries()).isEmpty();

        served.talk("32");

        assertThat(served.entries()).containsExactlyInAnyOrder("lunch 45.00", "taxi 32.00");
    }

    @Test
    void theLastEntryCanBeCorrectedAndRemovedInWords() {
        served.talk("lunch 45", "taxi 30", "change that to 32", "刚才那笔是昨天的", "change lunch to 54");
        assertThat(served.entries()).containsExactly("lunch 54.00", "taxi 32.00");

        served.talk("delete that last one");

        assertThat(served.entries()).containsExactly("lunch 54.00");
    }

    @Test
    void aRevisedAmountCorrectsItsEntry() {
        served.talk("lunch 45", "咖啡28", "lunch was actually 54", "咖啡其实是30");

        assertThat(served.entries()).containsExactlyInAnyOrder("lunch 54.00", "咖啡 30.00");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            taxi 88 | sorry, it was 98 not 88 | taxi 98.00
            taxi 43 | taxi was 34, not 43     | taxi 34.00
            taxi 43 | 34 not 43               | taxi 34.00
            咖啡30   | 不是30是35，而且是昨天的    | 咖啡 35.00
            """)
    void theRightAmountBesideTheWrongOneCorrectsIt(String first, String second, String entry) {
        served.talk(first, second);

        assertThat(served.entries()).containsExactly(entry);
    }

    @Test
    void aSecondPriceForWhatWasJustWrittenGetsAQuestion() {
        assertThat(served.talk("metro 6", "the metro was 7")).startsWith("Change metro, ¥6.00");
        served.talk("yes");
        served.clock.advance(Duration.ofHours(2));
        served.talk("the metro was 5");

        assertThat(served.entries()).containsExactlyInAnyOrder("metro 7.00", "metro 5.00");
    }

    @Test
    void whatWasRemovedCanBePutBack() {
        served.talk("lunch 45", "咖啡28", "刚才那笔不要了");
        assertThat(served.entries()).containsExactly("lunch 45.00");

        served.talk("删错了，恢复");
        assertThat(served.entries()).containsExactlyInAnyOrder("lunch 45.00", "咖啡 28.00");
        assertThat(served.talk("put it back")).contains("nothing to put back");
    }

    @Test
    void aSearchFindsAThingByItsOtherNamesAndAPersonByTheirs() {
        served.talk("打车30", "uber 20", "cabbage 5", "lunch with Tom 45");

        assertThat(served.talk("how much on taxis")).contains("¥50.00");
        assertThat(served.talk("how much on uber")).contains("¥20.00");
        assertThat(served.talk("list Tom")).contains("lunch with Tom").doesNotContain("cabbage");
    }

    @Test
    void aQuestionMayListThingsOrLeaveSomeOut() {
        served.talk("rent 1500", "coffee 30", "打车20", "cabbage 5", "fish and chips 60", "fish 40", "zorbing 7");

        assertThat(served.talk("how much on coffee and taxis")).contains("¥50.00");
        assertThat(served.talk("这个月餐饮和交通花了多少")).contains("¥110.00");
        assertThat(served.talk("how much on fish and chips")).contains("¥60.00");
        assertThat(served.talk("how much this month apart from rent")).contains("without \"rent\"", "¥162.00");
        assertThat(served.talk("这个月除了房租和餐饮以外花了多少")).contains("¥72.00");
        assertThat(served.talk("how much on dining excluding coffee")).contains("¥60.00");
    }

    @Test
    void theLargestAreListedByAmountAndARefundIsNotAmongThem() {
        served.talk("shoes 400", "kettle refund 900", "rent 1500", "lunch 45", "coffee 30");

        assertThat(served.talk("top 2 expenses this month"))
                .containsSubsequence("rent", "shoes")
                .doesNotContain("lunch", "kettle");
        assertThat(served.talk("这个月最大的一笔支出是什么")).containsSubsequence("金额最大", "rent", "shoes", "lunch");
    }

    @Test
    void aQuestionKeepsItsAccountAndItsDirection() {
        served.talk("salary 1200", "lunch 45 cash", "coffee 30");

        assertThat(served.talk("how much did I spend in cash")).contains("¥45.00");
        assertThat(served.talk("how much came in this month? I may take February off"))
                .startsWith("Income, January 2027: ¥1,200.00");
    }

    @Test
    void aRefundSaysWhetherItIsLinked() {
        assertThat(served.talk("电影80", "电影票退了40")).contains("冲抵");
        assertThat(served.talk("kettle refund 60")).contains("not linked");
        assertThat(served.talk("外套退了")).contains("退回了多少钱");
    }

    @Test
    void aNameKeepsItsFamiliarPrefix() {
        assertThat(served.talk("小李还我30")).contains("小李");
    }

    @Test
    void aVagueDayIsOfferedNoDayOutsideIt() {
        assertThat(served.say("taxi 30 sometime last month").json().at("/question/options"))
                .isEmpty();
    }

    @Test
    void aNameThatFitsAPurchaseAndItsRefundGetsAQuestion() {
        assertThat(served.talk("shoes 400", "shoes refund 100", "change the shoes to 50"))
                .contains("Which entry?");
        assertThat(served.entries()).containsExactlyInAnyOrder("shoes 400.00", "shoes 100.00");
    }

    @Test
    void anEntryIsFoundByANameThatHoldsACount() {
        served.talk("3 bananas 9", "bananas 5", "delete 3 bananas");

        assertThat(served.entries()).containsExactly("bananas 5.00");
    }

    @Test
    void moneyFromSomeoneWhoBorrowedGetsAQuestion() {
        assertThat(served.talk("lent Tom 500", "Tom paid me back 500")).contains("What kind of payment");
        assertThat(served.talk("借给小李300", "小李还我300")).contains("属于哪一种");
        assertThat(served.talk("Ann paid me back 40")).contains("reimbursement");
    }

    @Test
    void aCardRepaymentNamesTheCardWithoutTheVerb() {
        assertThat(served.talk("还信用卡5000")).contains("到信用卡");
    }

    @Test
    void aPartOfTheSpendingIsNotSetAgainstTheIncome() {
        served.talk("salary 12000", "shoes 400", "lunch 45");

        assertThat(served.talk("how much this month")).contains("leaves ¥11,555.00");
        assertThat(served.talk("list expenses over 200")).contains("¥400.00").doesNotContain("leaves");
    }

    @Test
    void aTripGivesBareAmountsItsCurrency() {
        served.rates.set("JPY", "0.05");

        assertThat(served.talk("Trip Tokyo in JPY until Sunday", "ramen 1200"))
                .contains("¥60.00 (JPY 1,200 at 0.05)", "trip Tokyo");
        assertThat(served.talk("how much on the Tokyo trip")).contains("trip Tokyo", "¥60.00");
    }

    @Test
    void anotherOffsetGetsOneQuestionAboutItsCurrency() {
        served.rates.set("JPY", "0.05");
        Function<String, Reply> inTokyo =
                text -> served.say(served.owner(), Map.of("text", text, "sent_at", "2027-01-06T13:30:00+09:00"));

        assertThat(inTokyo.apply("ramen 1200").at("/question/options/0/value")).isEqualTo("JPY");
        assertThat(inTokyo.apply("yen").at("/status")).isEqualTo("recorded");
        assertThat(inTokyo.apply("metro 200").at("/status")).isEqualTo("recorded");

        assertThat(served.entries()).containsExactly("metro 10.00", "ramen 60.00");
    }

    @Test
    void aSettingMakesItAskForTheScope(@TempDir Path folder) {
        try (var asking = new Served(folder, "ask_scope", "true")) {
            assertThat(asking.say("lunch 45").at("/question/field")).isEqualTo("scope");
            assertThat(asking.say("family").at("/receipts/0/entry/scope")).isEqualTo("family");
        }
    }

    @Test
    void aPreviewWritesAndKeepsNothing() {
        assertThat(served.post(served.owner(), "/v1/messages", Map.of("text", "lunch 45", "preview", true))
                        .at("/entries/0/amount"))
                .isEqualTo("45.00");
        assertThat(served.post(served.owner(), "/v1/messages", Map.of("text", "lunch", "preview", true))
                        .at("/status"))
                .isEqualTo("question");

        assertThat(served.entries()).isEmpty();
        assertThat(drafts()).isEmpty();
    }
}
