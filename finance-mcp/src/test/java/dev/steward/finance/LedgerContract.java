package dev.steward.finance;

import static dev.steward.finance.Household.HOST;
import static dev.steward.finance.Household.OWNER;
import static dev.steward.finance.Household.SHORTCUT;
import static dev.steward.finance.Household.assertRefused;
import static dev.steward.finance.Household.entryOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.policy.gate.Approvals;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import dev.steward.testkit.Concurrently;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every ledger must do. */
public abstract class LedgerContract {
    @AutoClose
    protected Household home;

    /** Readies the ledger under test, and returns a count of the rows that it really holds. */
    protected abstract Supplier<Integer> open();

    private Supplier<Integer> rows;

    @BeforeEach
    final void openHousehold(@TempDir Path folder) {
        home = new Household(folder);
        rows = open();
    }

    @Test
    void aReceiptHoldsEveryFieldAsItWasReadBack() {
        home.rates.set("JPY", "0.04812");

        JsonNode entry = home.log(
                "ramen ＆ 餃子",
                "1200",
                "'currency':'JPY','date':'2027-01-05','category':'dining','scope':'family','trip':'Tokyo','account':'Visa','note':'=1+1'");

        assertThat(((ObjectNode) entry.deepCopy()).without("id").toString().replace('"', '\''))
                .isEqualTo(
                        "{'kind':'expense','name':'ramen ＆ 餃子','amount':'57.74','currency':'CNY','date':'2027-01-05','category':'dining','scope':'family',"
                                + "'trip':'Tokyo','account':'Visa','note':'=1+1','original':{'amount':'1200','currency':'JPY','rate':'0.04812'}}");
        assertThat(home.query("").get("entries")).containsExactly(entry);
    }

    @Test
    void fiftyCallsWithOneKeyLeaveOneEntryAndReturnOneReceipt() {
        List<Outcome> outcomes = Concurrently.run(
                50, i -> home.call(HOST, "log_expense", "'name':'lunch','amount':45,'idempotency_key':'k'"));

        assertThat(outcomes).extracting(Household::entryOf).containsOnly(entryOf(outcomes.get(0)));
        assertThat(rows.get()).isOne();
    }

    @Test
    void fiftyEqualCallsWithNoKeyLeaveOneEntry() {
        List<Outcome> outcomes =
                Concurrently.run(50, i -> home.call(HOST, "log_expense", "'name':'lunch','amount':45"));

        assertThat(outcomes)
                .filteredOn(outcome -> outcome.status() == Status.RECORDED)
                .hasSize(1);
        assertThat(outcomes)
                .filteredOn(outcome -> outcome.status() == Status.NEEDS_APPROVAL)
                .hasSize(49);
        assertThat(rows.get()).isOne();
    }

    @Test
    void aNewKeyDoesNotSkipTheDuplicateCheck() {
        home.log("Lunch", "45");

        Outcome twin = home.call(HOST, "log_expense", "'name':'ＬＵＮＣＨ ','amount':'45.00','idempotency_key':'new'");

        assertThat(rows.get()).isOne();
        entryOf(home.approve(twin));
        assertThat(rows.get()).isEqualTo(2);
    }

    @Test
    void alwaysAllowingARepeatKeepsAGuardAgainstDoubleTaps() {
        home.log("metro", "4");
        Outcome doubt = home.call("log_expense", "'name':'metro','amount':4");
        entryOf(home.gate.approvals().answer(home.context(OWNER, false), doubt.operation(), Approvals.Answer.ALWAYS));
        home.clock.advance(Duration.ofHours(1));

        home.log("metro", "4");

        assertThat(home.call("log_expense", "'name':'metro','amount':4").status())
                .isEqualTo(Status.QUESTION);
        assertThat(rows.get()).isEqualTo(3);
    }

    @Test
    void aNameThatIsNoSpendingIsAskedAboutUnlessTheKindIsStated() {
        assertThat(home.call("log_expense", "'name':'Credit card payment','amount':200")
                        .question()
                        .field())
                .isEqualTo("kind");
        assertThat(home.call("log_income", "'name':'shoes refund','amount':100")
                        .question()
                        .field())
                .isEqualTo("kind");
        home.log("return train ticket", "80");
        home.log("refund policy book", "20", "'kind':'expense'");

        assertThat(home.total("")).isEqualTo("100.00");
    }

    @Test
    void anAccountHasTheTransfersThatWentToIt() {
        home.log("card repayment", "900", "'kind':'transfer','account':'Chase','to_account':'Amex'");

        assertThat(home.total("'kind':'transfer','account':'amex'")).isEqualTo("900.00");
    }

    @Test
    void spendingIsExpensesLessReturnsAndNeverTransfers() {
        home.log("shoes", "300");
        home.log("shoes", "100", "'kind':'refund'");
        home.log("team dinner", "400");
        home.log("dinner", "300", "'kind':'reimbursement'");
        home.log("card repayment", "5000", "'kind':'transfer','to_account':'Visa'");
        entryOf(home.call("log_income", "'name':'salary','amount':12000"));

        JsonNode report = home.query("'group_by':'category'");

        assertThat(report.get("total").asText()).isEqualTo("300.00");
        assertThat(report.get("income").asText()).isEqualTo("12000.00");
        assertThat(report.get("groups"))
                .extracting(group ->
                        group.get("key").asText() + " " + group.get("total").asText())
                .containsExactly("shopping 200.00", "dining 100.00");
    }

    @Test
    void aRefundTakesItsPurchasesCategoryAndNeverExceedsIt() {
        JsonNode purchase = home.log("kettle", "200", "'category':'gifts','scope':'family'");

        JsonNode refund = home.log("kettle", "150", "'kind':'refund'");

        assertThat(refund.get("offsets")).isEqualTo(purchase.get("id"));
        assertThat(refund.get("category").asText()).isEqualTo("gifts");
        assertThat(refund.get("scope").asText()).isEqualTo("family");
        assertRefused(
                home.call(
                        "log_expense", "'name':'kettle','amount':51,'kind':'refund','offsets':%s", purchase.get("id")),
                "exceeds_purchase");
        assertRefused(home.call("correct_entry", "'id':%s,'amount':149", purchase.get("id")), "exceeds_purchase");
        assertRefused(home.call("remove_entry", "'id':%s", purchase.get("id")), "has_refunds");
        assertThat(home.total("")).isEqualTo("50.00");
    }

    @Test
    void aRefundWithSeveralCandidatesAsksAndWithNoneIsUnlinked() {
        home.log("red shoes", "300");
        home.log("blue shoes", "280");

        Outcome asked = home.call("log_expense", "'name':'shoes','amount':100,'kind':'refund'");

        assertThat(asked.question().field()).isEqualTo("offsets");
        assertThat(asked.question().options()).hasSize(3);
        assertThat(home.log("umbrella", "20", "'kind':'refund'").has("offsets")).isFalse();
    }

    @Test
    void aTokenThatOnlyLogsLearnsOfNoOtherEntry() {
        home.log("secret shoes", "300");
        home.log("more shoes", "280");

        Outcome refund = home.call(SHORTCUT, "log_expense", "'name':'shoes','amount':100,'kind':'refund'");

        assertThat(entryOf(refund).has("offsets")).isFalse();
        assertThat(Json.write(refund)).doesNotContain("secret");
        assertRefused(home.call(SHORTCUT, "query_expenses", ""), "insufficient_scope");
    }

    @Test
    void severalEntriesArePlannedTogetherBeforeAnyIsWritten() {
        String parts = "'entries':[{'name':'milk','amount':200},{'name':'gift','amount':'%s'}],'total':%s";

        assertRefused(home.call("log_entries", parts, "100.001", "300.001"), "invalid_amount");
        assertRefused(home.call("log_entries", parts, "100", "301"), "split_mismatch");
        assertThat(rows.get()).isZero();
        assertThat(home.call("log_entries", parts, "100", "300").receipts()).hasSize(2);
        assertThat(rows.get()).isEqualTo(2);
    }

    @Test
    void aCorrectionAndARemovalCanEachBeUndone() {
        JsonNode lunch = home.log("lunch", "45", "'note':'with Tom'");

        Outcome corrected = home.call("correct_entry", "'id':'last','amount':54,'date':'2027-01-04','note':'none'");
        assertThat(entryOf(corrected).has("note")).isFalse();
        assertThat(corrected.receipts().get(0).before()).isEqualTo(lunch);
        assertThat(home.total("'from':'2027-01-04','to':'2027-01-04'")).isEqualTo("54.00");
        assertThat(entryOf(home.undo(corrected))).isEqualTo(lunch);

        Outcome removed = home.call("remove_entry", "'id':%s", lunch.get("id"));
        assertThat(rows.get()).isZero();
        assertThat(entryOf(home.undo(removed))).isEqualTo(lunch);
        assertThat(home.query("").get("entries")).containsExactly(lunch);
    }

    @Test
    void aCorrectionCanMoveAnEntryToAnotherYearOrMakeItIncome() {
        home.log("tutoring", "450");

        entryOf(home.call("correct_entry", "'id':'last','date':'2026-12-30'"));
        assertThat(home.total("'from':'2026-01-01','to':'2026-12-31'")).isEqualTo("450.00");
        entryOf(home.call("correct_entry", "'id':'last','kind':'income'"));

        assertThat(home.total("")).isEqualTo("0.00");
        assertThat(home.total("'kind':'income'")).isEqualTo("450.00");
        assertThat(rows.get()).isOne();
    }

    @Test
    void anUndoNeverOverwritesALaterChange() {
        Outcome logged = home.call("log_expense", "'name':'lunch','amount':45");
        entryOf(home.call("correct_entry", "'id':'last','amount':54"));

        assertRefused(home.undo(logged), "entry_changed");
        assertThat(home.total("")).isEqualTo("54.00");
    }

    @Test
    void removingAnOlderEntryWaitsForTheOwner() {
        JsonNode lunch = home.log("lunch", "45");
        home.clock.advance(Duration.ofDays(2));

        Outcome waiting = home.call("remove_entry", "'id':%s", lunch.get("id"));

        assertThat(rows.get()).isOne();
        entryOf(home.approve(waiting));
        assertThat(rows.get()).isZero();
    }

    @Test
    void aHostCannotPassTheLimitBySplittingOrCorrecting() {
        entryOf(home.call(HOST, "log_expense", "'name':'lunch','amount':45"));

        assertThat(home.call(HOST, "correct_entry", "'id':'last','amount':2001").status())
                .isEqualTo(Status.NEEDS_APPROVAL);
        assertThat(home.call(HOST, "log_entries", "'entries':[{'name':'a','amount':1500},{'name':'b','amount':1500}]")
                        .status())
                .isEqualTo(Status.NEEDS_APPROVAL);
        assertThat(home.total("")).isEqualTo("45.00");
    }

    @Test
    void familySpendingDrawsOnTheFundWhichCanBeReconciled() {
        entryOf(home.call("update_family_fund", "'top_up':2000"));
        home.log("groceries", "200", "'scope':'family'");
        home.log("lunch", "45");
        assertThat(home.query("'scope':'family'").get("family_fund").asText()).isEqualTo("1800.00");

        entryOf(home.call("update_family_fund", "'balance':1750"));

        assertThat(home.query("'scope':'family'").get("family_fund").asText()).isEqualTo("1750.00");
        assertThat(home.total("")).isEqualTo("245.00");
    }

    @Test
    void anUnknownCategoryIsAskedOnTheReceiptAndTheAnswerIsRemembered() {
        Outcome first = home.call("log_expense", "'name':'zorblax','amount':30");
        assertThat(entryOf(first).has("category")).isFalse();

        entryOf(home.gate.call(first.question().call().with("category", "health"), home.context(OWNER, false)));

        assertThat(home.log("Zorblax", "31").get("category").asText()).isEqualTo("health");
    }

    @Test
    void everyQueryAgreesWithASumOverTheEntries() {
        var random = new Random(7);
        List<JsonNode> logged = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            LocalDate day = LocalDate.of(2027, 1, 6).minusDays(random.nextInt(70));
            logged.add(home.log(
                    List.of("lunch", "taxi", "100%_off").get(i % 3),
                    BigDecimal.valueOf(1 + random.nextInt(30_000), 2).toString(),
                    "'date':'" + day + "'"));
        }
        Map<String, Predicate<JsonNode>> filters = Map.of(
                "'from':'2026-12-01','to':'2026-12-31'",
                        entry -> entry.get("date").asText().startsWith("2026-12"),
                "'category':'transport'", entry -> entry.get("name").asText().equals("taxi"),
                "'name':'_'", entry -> entry.get("name").asText().contains("_"),
                "'min_amount':100,'max_amount':200",
                        entry -> entry.get("amount").asDouble() >= 100
                                && entry.get("amount").asDouble() <= 200);

        filters.forEach((filter, matches) -> {
            List<JsonNode> expected = logged.stream().filter(matches).toList();
            BigDecimal sum = expected.stream()
                    .map(entry -> new BigDecimal(entry.get("amount").asText()))
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
            assertThat(home.query(filter + ",'group_by':'month'")
                            .get("groups")
                            .valueStream()
                            .map(group -> new BigDecimal(group.get("total").asText()))
                            .reduce(BigDecimal::add))
                    .contains(sum);
            assertThat(home.total(filter)).isEqualTo(sum.toString());
            assertThat(pages(filter)).containsExactlyInAnyOrderElementsOf(expected);
        });
    }

    private List<JsonNode> pages(String filter) {
        List<JsonNode> entries = new ArrayList<>();
        String cursor = "";
        do {
            JsonNode page = home.query(filter + ",'limit':4,'cursor':'" + cursor + "'");
            page.get("entries").forEach(entries::add);
            cursor = page.path("next_cursor").asText();
        } while (!cursor.isEmpty());
        return entries;
    }
}
