package dev.steward.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchedulesTest {
    private Served served;

    @BeforeEach
    void open(@TempDir Path folder) {
        served = new Served(folder, "reviews", "none");
        served.steward.jobs().look();
    }

    @AfterEach
    void close() {
        served.close();
    }

    private String sign() throws IOException {
        return served.approve(served.get(served.owner(), "/v1/approvals").json().at("/result/approvals/0"))
                .at("/text");
    }

    private void order(String text) throws IOException {
        assertThat(served.say(text).at("/status")).isEqualTo("needs_approval");
        sign();
        served.runJobs();
    }

    private List<String> delivered() {
        return served.delivered().stream()
                .map(item -> item.at("/outcome/text").asText())
                .toList();
    }

    /** It is Wednesday 6 January 2027, 12:30. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            rent 3000 on the 1st of every month          | record rent, ¥3,000.00, Housing, every month on the 1st at 09:00. First: Monday 1 February 2027.
            every month on the 31st, pay rent 3000       | record rent, ¥3,000.00, Housing, every month on the last day at 09:00. First: Sunday 31 January 2027.
            recurring netflix 68 monthly                 | record netflix, ¥68.00, Subscriptions, every month on the 6th at 09:00. First: Saturday 6 February 2027.
            salary 12000 at the end of every month       | record salary (income), ¥12,000.00, Salary, every month on the last day
            metro 6 every weekday                        | every Monday, Tuesday, Wednesday, Thursday, and Friday at 09:00. First: Thursday 7 January
            cleaner 200 every other Friday until March   | every 2 weeks on Friday at 09:00, until Wednesday 31 March 2027. First: Friday 8 January
            insurance 4200 every year on March 5         | every year on 5 Mar at 09:00. First: Friday 5 March 2027.
            water bill 90 every 3 months on the 15th     | every 3 months on the 15th at 09:00. First: Friday 15 January
            每月1号房租3000                              | 记录 房租，¥3,000.00，住房，每月1号 09:00。首次：2027年2月1日星期一。
            每月5号车贷2500                              | 每月5号 09:00
            每月底工资12000                              | 每月最后一天 09:00
            每周一三五健身50                             | 每星期一、星期三和星期五 09:00
            every Friday at 6, this week's dining        | answer "this week's dining", every Friday at 18:00. First: Friday 8 January 2027.
            every morning at 7:30 how much yesterday     | answer "how much yesterday", every day at 07:30
            每周五晚上6点，本周餐饮                      | 回答“本周餐饮”，每星期五 18:00
            remind me to call the bank tomorrow at 10    | remind you "call the bank", on Thursday 7 January 2027 at 10:00.
            remind me in 2 hours to move the car         | remind you "move the car", on Wednesday 6 January 2027 at 14:30.
            remind me at 9am to pay rent 3000            | remind you "pay rent 3000", on Thursday 7 January 2027 at 09:00.
            remind me on Monday about the tax form       | remind you "the tax form", on Monday 11 January 2027 at 09:00.
            remind me tonight at 8 to water the plants   | remind you "water the plants", on Wednesday 6 January 2027 at 20:00.
            remind me every month on the 25th to pay off the card | remind you "pay off the card", every month on the 25th
            明天早上八点半提醒我交电费                   | 提醒你“交电费”，2027年1月7日星期四 08:30
            半小时后提醒我关火                           | 提醒你“关火”，2027年1月6日星期三 13:00
            每天晚上10点15提醒我记账                     | 提醒你“记账”，每天 22:15
            """)
    void commonPhrasingsAreReadWithNoModel(String said, String read) {
        Served.Reply reply = served.say(served.owner(), Map.of("text", said, "preview", true));
        assertThat(reply.at("/text")).contains(read);
    }

    @Test
    void aRecurringEntryIsWrittenOnlyOnceSignedAndWhateverItsSize() throws IOException {
        served.say("rent 30000 every month on the 7th");
        served.pass(Duration.ofDays(1));
        assertThat(served.entries()).isEmpty();

        assertThat(sign()).startsWith("Scheduled: record rent");
        served.runJobs();
        assertThat(served.entries()).containsExactly("rent 30000.00");
    }

    @Test
    void aChangeNeedsANewSignatureAndDoesNotWriteTheDayAgain() throws IOException {
        order("rent 3000 every month on the 7th");
        served.pass(Duration.ofDays(1));
        order("rent 3200 every month on the 7th at 6pm");
        served.pass(Duration.ofDays(1));
        assertThat(served.entries()).containsExactly("rent 3000.00");

        served.say("rent 9000 every month on the 7th");
        served.pass(Duration.ofDays(31));
        assertThat(served.entries()).containsExactly("rent 3200.00", "rent 3000.00");

        assertThat(served.say("stop recurring rent").at("/status")).isEqualTo("recorded");
        assertThat(served.say("undo").at("/status")).isEqualTo("needs_approval");
        served.pass(Duration.ofDays(31));
        assertThat(served.entries()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "how much did I spend each month this year",
                "今年每个月花了多少",
                "每月回顾",
                "老板今天叫我买咖啡花了30",
                "daily coffee 4.50 this morning",
                "每日坚果30"
            })
    void whatOnlySoundsLikeAScheduleIsNone(String said) {
        assertThat(served.say(said).at("/status")).isIn("answered", "recorded", "question");
    }

    @Test
    void aPrivateReminderIsTheOwnersAloneAndCancellingOneEndsNoEntry() throws IOException {
        order("private: remind me on Friday about the clinic");
        order("rent 3000 every month on the 7th");
        String host = served.token("host", "schedules.read", "schedules.write");

        assertThat(served.post(host, "/v1/tools/schedules.list", Map.of())
                        .json()
                        .toString())
                .doesNotContain("clinic");
        assertThat(served.say("my schedules").json().get("marks").toString()).contains("local_only");
        assertThat(served.say("cancel the clinic reminder").json().get("marks").toString())
                .contains("local_only");
        assertThat(served.say("cancel the rent reminder").at("/error/code")).isEqualTo("unknown_schedule");
    }

    @Test
    void whatWasAlreadyTypedIsPutToTheOwner() throws IOException {
        order("rent 3000 every month on the 6th at 6pm");
        served.say("rent 3000");
        served.pass(Duration.ofHours(6));

        assertThat(served.entries()).hasSize(1);
        assertThat(served.get(served.owner(), "/v1/approvals").at("/result/approvals/0/rule"))
                .isEqualTo("duplicate");
    }

    @Test
    void aJobThatCannotRunIsShownToldOnceAndMadeUp() throws IOException {
        order("rent 3000 every month on the 7th");
        served.post(served.owner(), "/v1/pause", Map.of());
        for (int i = 0; i < 3; i++) {
            served.pass(Duration.ofDays(1));
            served.steward.jobs().tellOfSilence();
        }
        JsonNode status = served.get(served.owner(), "/v1/status").json().get("result");
        assertThat(status.at("/jobs/0/silent").asBoolean()).isTrue();
        assertThat(delivered()).containsExactly(status.at("/inbox/notices/0").asText());
        assertThat(delivered().get(0)).contains("rent", "7 January", "paused");

        served.send(served.owner(), "DELETE", "/v1/pause", "");
        served.pass(Duration.ofHours(3));
        assertThat(served.post(served.owner(), "/v1/tools/finance.query_expenses", Map.of())
                        .at("/result/entries/0/date"))
                .isEqualTo("2027-01-07");
        JsonNode job = served.get(served.owner(), "/v1/status").json().at("/result/jobs/0");
        assertThat(job.get("silent").asBoolean()).isFalse();
        assertThat(job.get("last_success").asText()).startsWith("2027-01-09");
    }

    @Test
    void catchingUpIsBoundedAndSaysWhatItLeftOut() throws IOException {
        order("metro 6 every day");
        order("remind me every day at 8 to stretch");
        served.pass(Duration.ofDays(40));

        assertThat(served.post(served.owner(), "/v1/tools/finance.query_expenses", Map.of())
                        .at("/result/count"))
                .isEqualTo("31");
        assertThat(delivered())
                .hasSize(2)
                .contains("stretch")
                .anyMatch(text -> text.contains("9 entries, from Thursday 7 January 2027 to Friday 15 January 2027"));
    }

    @Test
    void aQuestionIsAnsweredForItsOwnWeekAndAReminderEndsAfterItsRun() throws IOException {
        order("every Friday at 6, this week's dining");
        order("remind me tomorrow at 10 to call the bank");
        served.say("lunch 45");
        served.pass(Duration.ofDays(3));
        served.pass(Duration.ofDays(7));

        assertThat(delivered()).hasSize(3).contains("call the bank");
        assertThat(served.delivered().stream()
                        .map(item -> item.at("/outcome/result/total").asText()))
                .containsSubsequence("0.00", "45.00");
        assertThat(served.say("my schedules").at("/text"))
                .endsWith("Next: Friday 22 January 2027.")
                .hasLineCount(1);
        assertThat(served.say("cancel the dining schedule").at("/text")).startsWith("Ended the schedule");
    }

    @Test
    void aHostSchedulesNoWriteAndSeesNoEntryWithoutItsScope() throws IOException {
        order("rent 3000 every month on the 7th");
        String host = served.token("host", "schedules.read", "schedules.write");

        for (String question : List.of("lunch 45", "undo", "what do you remember", "set dining budget to 5")) {
            assertThat(served.post(host, "/v1/tools/schedules.create", Map.of("ask", question, "every", "day"))
                            .at("/error/code"))
                    .isEqualTo("not_understood");
        }
        assertThat(served.post(host, "/v1/tools/schedules.create", Map.of("remind", "x", "every", "day"))
                        .at("/status"))
                .isEqualTo("needs_approval");
        assertThat(served.post(host, "/v1/tools/schedules.list", Map.of())
                        .json()
                        .at("/result/schedules"))
                .isEmpty();
        assertThat(served.post(host, "/v1/tools/schedules.remove", Map.of("id", "rent"))
                        .at("/error/code"))
                .isEqualTo("unknown_schedule");
    }
}
