package dev.steward.finance;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.review.Review;
import dev.steward.finance.statement.Upload;
import dev.steward.kit.domain.Reading;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanningTest {
    private Household home;

    @BeforeEach
    void open(@TempDir Path folder) {
        home = new Household(folder);
    }

    @AfterEach
    void close() {
        home.close();
    }

    private Outcome say(String text) {
        Context context = home.context(Household.OWNER, false);
        Reading reading = home.finance.reader().read(text, context);
        assertThat(reading).as(text).isInstanceOf(Reading.Call.class);
        return home.gate.call(((Reading.Call) reading).call(), context);
    }

    private List<String> delivered() {
        return home.platform.deliveries().before(Instant.parse("2100-01-01T00:00:00Z"), 100, Locale.ENGLISH).stream()
                .map(each -> each.outcome().text())
                .toList();
    }

    private void evening(int day) {
        home.finance
                .jobs()
                .get(0)
                .work()
                .accept(ZonedDateTime.of(2027, 1, day, 21, 0, 0, 0, ZoneId.of("Asia/Shanghai")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            set dining budget to 1000 a month         | Dining budget: ¥1,000.00 a month from January 2027.
            groceries budget 2000 with rollover       | Groceries budget: ¥2,000.00 a month from January 2027, and what is left carries over.
            monthly budget 8000                       | Overall budget: ¥8,000.00 a month
            budget 500 for transport in February      | Transport budget: ¥500.00 for February 2027 alone.
            餐饮预算1000                              | Dining budget: ¥1,000.00 a month
            把交通预算设为每月300                     | Transport budget: ¥300.00 a month
            remove the shopping budget                | Shopping budget: none from January 2027.
            取消购物预算                              | Shopping budget: none
            roll over the shopping budget             | Shopping budget: ¥100.00 a month from January 2027, and what is left
            how much is left of my shopping budget?   | ¥100.00 left of ¥100.00
            预算还剩多少                              | ¥100.00 left of ¥100.00
            budgets                                   | ¥100.00 left of ¥100.00
            save 20000 for Japan by December          | Goal Japan: ¥20,000.00 by 31 December.
            savings goal new laptop 9000              | laptop: ¥9,000.00
            存钱目标 日本 20000                       | Goal 日本: ¥20,000.00
            put 500 towards bike                      | Goal bike: ¥500.00 saved of ¥3,000.00.
            为bike存了500                             | Goal bike: ¥500.00 saved of ¥3,000.00.
            delete the bike goal                      | Goal bike removed.
            review                                    | Review of 6 January.
            review last week                          | Review of 28 December 2026
            monthly review                            | Review of January 2027.
            上个月回顾                                | Review of December 2026.
            accept review of 5 January                | Review of 5 January accepted.
            确认回顾                                  | Review of 6 January accepted.
            put 500 towards the bike goal             | Goal bike: ¥500.00 saved of ¥3,000.00.
            add 500 to my bike goal                   | Goal bike: ¥500.00 saved of ¥3,000.00.
            set dining budget to 900 from February    | ¥900.00 a month from February 2027.
            paid 300 for a football goal              | Recorded
            weekly groceries 85 on Saturday           | Recorded weekly groceries
            每日优鲜58                                | Recorded 每日优鲜
            budget hotel 200                          | Recorded budget hotel
            monthly pass 200                          | Recorded monthly pass
            review course 300                         | Recorded review course
            """)
    void commonPhrasingsAreReadWithNoModel(String said, String reply) {
        home.call("set_budget", "'category':'shopping','amount':100");
        home.call("set_goal", "'name':'bike','target':3000");
        assertThat(say(said).text()).contains(reply);
    }

    @Test
    void aReceiptSaysWhatIsLeftOnlyWhenItIsLittleAndOnlyToThoseWhoMayRead() {
        say("set dining budget to 100");
        assertThat(say("lunch 79").text()).doesNotContain("budget");
        assertThat(say("coffee 6").text()).contains("Dining budget, January 2027: ¥15.00 left of ¥100.00.");
        assertThat(say("taxi 6").text()).doesNotContain("budget");
        assertThat(home.call(Household.HOST, "log_expense", "'name':'dinner','amount':20")
                        .text())
                .contains("¥5.00 over ¥100.00");
        assertThat(home.call(Household.SHORTCUT, "log_expense", "'name':'pizza','amount':20")
                        .text())
                .doesNotContain("budget");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "raise the dining budget by 200",
                "dining budget 500 this week",
                "今天餐饮预算100",
                "set dining budget to 200 a week"
            })
    void whatIsNoMonthsLimitIsRefused(String said) {
        assertThatThrownBy(() -> say(said)).hasMessage("invalid_argument");
    }

    @Test
    void aMonthOfItsOwnOutlastsChangesToTheUsualBudget() {
        Stream.of(
                        "set dining budget to 1000",
                        "dining budget 3000 this month",
                        "dining budget 500 in March",
                        "roll over the dining budget",
                        "set dining budget to 1200 from February")
                .forEach(this::say);
        assertThat(Stream.of(1, 2, 3, 4)
                        .map(month -> home.call("query_plans", "'month':'2027-0%d-01'", month)
                                .result()
                                .at("/budgets/0/monthly")
                                .asText()))
                .containsExactly("3000.00", "1200.00", "500.00", "1200.00");
    }

    @Test
    void eachThresholdIsAnnouncedOnce() {
        say("set dining budget to 100");
        for (String message : List.of("lunch 50", "coffee 30", "tea 5", "dinner 40", "delete dinner", "pizza 40")) {
            home.clock.advance(Duration.ofSeconds(1));
            say(message);
            home.finance.upkeep();
        }
        assertThat(delivered())
                .containsExactly(
                        "Dining budget, January 2027: ¥25.00 over ¥100.00.",
                        "Dining budget, January 2027: ¥20.00 left of ¥100.00.");
    }

    @Test
    void anEmptyDayHasNoCardAndALateEntryBringsItsDayBack() {
        evening(5);
        assertThat(delivered()).isEmpty();

        home.log("lunch", "45");
        home.log("zzz", "9", "'date':'2027-01-05'");
        evening(6);
        assertThat(delivered()).hasSize(2).anyMatch(text -> text.contains("zzz") && text.contains("Uncategorised: 1"));

        String seen =
                home.call("review", "'period':'day'").result().at("/day/seen").asText();
        say("accept review");
        home.log("taxi", "30");
        assertThat(home.call("review", "'period':'day'")
                        .result()
                        .at("/day/state")
                        .asText())
                .isEqualTo("reopened");
        Household.assertRefused(home.call("accept_review", "'seen':'%s'", seen), "entry_changed");

        home.clock.advance(Duration.ofDays(1));
        evening(7);
        assertThat(delivered()).hasSize(2).first().asString().contains("taxi", "not accepted");
    }

    @Test
    void aMonthNamesWhatIsUnusualNewOrDearerAndItsPageKeepsMarkupAsText() {
        for (int month = 10; month <= 12; month++) {
            for (int day = 1; day <= 3; day++) {
                home.log("lunch", "40", "'date':'2026-%d-0%d'".formatted(month, day));
                home.log("repairs", "20", "'category':'housing','date':'2026-%d-0%d'".formatted(month, day));
            }
            home.log("rent", "3000", "'date':'2026-%d-01'".formatted(month));
            home.log("netflix", "60", "'date':'2026-%d-01'".formatted(month));
        }
        Map.of("rent", "3000", "netflix", "68", "spotify", "15", "<script>dinner</script>", "400")
                .forEach(home::log);
        say("salary 10000");

        assertThat(say("monthly review").text())
                .startsWith("Review of January 2027. Spent ¥3,483.00, earned ¥10,000.00, saved 65%.")
                .contains(
                        "Dining: ¥400.00 (usually ¥120.00)",
                        "6 January (was ¥60.00)",
                        "spotify, ¥15.00, Subscriptions, 6 January (new)")
                .contains("Unusual:\n  <script>dinner</script>, ¥400.00, Dining, 6 January (usually ¥40.00)\nNew");
        assertThat(home.call("review", "'period':'month','html':true")
                        .result()
                        .get("html")
                        .asText())
                .contains("&lt;script&gt;dinner", "width: 100%")
                .doesNotContain("<script");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void reviewAndBudgetFiguresEqualAPlainSum(long seed) {
        var random = new Random(seed);
        LocalDate start = LocalDate.of(2026, 10, 1);
        List<String> categories = List.of("dining", "transport");
        for (YearMonth month = YearMonth.from(start);
                month.getYear() < 2027 || month.getMonthValue() == 1;
                month = month.plusMonths(1)) {
            home.call("set_budget", "'category':'dining','amount':900,'rollover':true,'month':'%s'", month.atDay(1));
        }
        Map<String, Entry> entries = new HashMap<>();
        for (int i = 0; i < 80; i++) {
            Kind kind = random.nextBoolean()
                    ? Kind.EXPENSE
                    : List.of(Kind.values()).get(random.nextInt(Kind.values().length));
            String more = "'kind':'%s','date':'%s'".formatted(Json.name(kind), start.plusDays(random.nextInt(98)))
                    + (kind.isSpending() && random.nextInt(5) > 0
                            ? ",'category':'" + categories.get(random.nextInt(2)) + "'"
                            : "")
                    + (kind.isReturn() ? ",'offsets':'none'" : "");
            JsonNode entry = home.log(
                    "x" + i, BigDecimal.valueOf(1 + random.nextInt(30_000), 2).toString(), more);
            String id = entry.get("id").asText();
            entry = random.nextInt(6) == 0
                    ? Household.entryOf(home.call("correct_entry", "'id':'%s','amount':777", id))
                    : entry;
            entries.put(id, Json.convert(entry, Entry.class));
            if (random.nextInt(8) == 0) {
                Household.entryOf(home.call("remove_entry", "'id':'%s'", id));
                entries.remove(id);
            }
        }
        BiFunction<Predicate<Entry>, Function<Entry, BigDecimal>, BigDecimal> sum = (filter, amount) ->
                entries.values().stream().filter(filter).map(amount).reduce(BigDecimal.ZERO, BigDecimal::add);

        for (int i = 0; i < 30; i++) {
            Review review = Json.convert(
                    home.call(
                                    "review",
                                    "'period':'%s','date':'%s'",
                                    List.of("day", "week", "month").get(i % 3),
                                    start.plusDays(random.nextInt(98)))
                            .result(),
                    Review.class);
            Predicate<Entry> within = entry ->
                    !entry.date().isBefore(review.from()) && !entry.date().isAfter(review.to());
            assertThat(review.spending()).isEqualByComparingTo(sum.apply(within, Entry::spending));
            assertThat(review.income())
                    .isEqualByComparingTo(sum.apply(within.and(entry -> entry.kind() == Kind.INCOME), Entry::amount));
            for (Review.Category category : review.analysis() == null
                    ? List.<Review.Category>of()
                    : review.analysis().categories()) {
                assertThat(category.total())
                        .isEqualByComparingTo(sum.apply(
                                within.and(entry ->
                                        category.key().equals(requireNonNullElse(entry.category(), "uncategorised"))),
                                Entry::spending));
            }
        }
        BigDecimal left = BigDecimal.ZERO;
        for (int i = 0; i < 4; i++) {
            YearMonth month = YearMonth.from(start).plusMonths(i);
            left = left.max(BigDecimal.ZERO)
                    .add(BigDecimal.valueOf(900))
                    .subtract(sum.apply(
                            entry -> "dining".equals(entry.category())
                                    && YearMonth.from(entry.date()).equals(month),
                            Entry::spending));
            assertThat(new BigDecimal(home.call("query_plans", "'month':'%s'", month.atDay(1))
                            .result()
                            .at("/budgets/0/left")
                            .asText()))
                    .isEqualByComparingTo(left);
        }
    }

    @Test
    void aRecurringEntryAndItsStatementRowCountOnceWhicheverComesFirst() {
        Caller job = Caller.job(UUID.randomUUID(), "a schedule", Set.of("finance.log"));
        home.call(job, "log_expense", "'name':'rent','amount':3000,'date':'2026-12-01'");
        new Upload(home, "Date,Payee,Amount\n2026-11-28,HUAXIN LTD,-3000.00\n2026-12-30,HUAXIN LTD,-3000.00\n")
                .write("positive=received");
        assertThat(home.total("")).isEqualTo("6000.00");

        assertThat(home.call(job, "log_expense", "'name':'rent','amount':3000,'date':'2027-01-01'")
                        .status())
                .isEqualTo(Status.NEEDS_APPROVAL);
    }
}
