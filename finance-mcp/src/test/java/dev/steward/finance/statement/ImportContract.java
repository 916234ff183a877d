package dev.steward.finance.statement;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.finance.Household;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an import does, on either ledger. */
public abstract class ImportContract {
    private static final String WALLET = "交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注\n";
    private static final String BANK = "交易日期,摘要,交易地点,交易金额,币种\n";
    private static final String RIDE = "2027-01-02 08:00:10,商户消费,地铁,/,支出,¥4.00,零钱,支付成功,1,/,/\n";
    private static final String NOODLES = "2027-01-03 12:00:00,商户消费,老张面馆,/,支出,¥45.00,招商银行(1111),支付成功,2,A2,/\n";

    @AutoClose
    protected Household home;

    @BeforeEach
    final void openHome(@TempDir Path folder) {
        home = new Household(folder);
        connect();
    }

    protected void connect() {}

    /** Lets the ledger's searches catch up. */
    protected Outcome imported(String file, String answers) {
        home.clock.advance(Duration.ofMinutes(10));
        Outcome outcome = new Upload(home, file).write(answers);
        assertThat(outcome.status()).as(outcome.text()).isIn(Status.RECORDED, Status.ANSWERED);
        return outcome;
    }

    protected Outcome imported(String file) {
        return imported(file, "");
    }

    private List<String> entries() {
        return home.query("'limit':200")
                .get("entries")
                .valueStream()
                .map(entry ->
                        entry.get("name").asText() + " " + entry.get("amount").asText())
                .toList();
    }

    @Test
    void nothingIsWrittenBeforeTheApproval() {
        assertThat(new Upload(home, WALLET + RIDE).propose("").status()).isEqualTo(Status.NEEDS_APPROVAL);
        assertThat(entries()).isEmpty();
    }

    @Test
    void identicalRowsStayAsManyAndARepeatedOrResavedFileAddsOnlyWhatIsNew() {
        imported(WALLET + RIDE + RIDE);
        assertThat(imported(WALLET + RIDE + RIDE).text()).startsWith("Nothing new");

        String resaved = "2027/1/2 8:00,商户消费,地铁,/,支出,4,零钱,已全额退款,1E+27,/,/\n";
        imported(WALLET + resaved.repeat(3) + RIDE.replace("01-02", "01-04"));

        assertThat(entries()).hasSize(4);
    }

    @Test
    void aRefundNetsAgainstItsPurchaseOnce() {
        imported(WALLET + "2027-01-04 09:00:00,老张面馆-退款,老张面馆,/,收入,¥45.00,零钱,已全额退款,3,/,/\n"
                + NOODLES.replace("支付成功", "已全额退款"));

        assertThat(home.total("")).isEqualTo("0.00");
        assertThat(home.query("'kind':'refund'").at("/entries/0").has("offsets"))
                .isTrue();
    }

    @Test
    void aTypedEntryKeepsItsNameAndCategoryAndStandsForOneRow() {
        home.log("lunch with Wen", "45", "'date':'2027-01-03'");
        imported(WALLET + NOODLES + NOODLES.replace("12:00", "19:00"));

        assertThat(entries()).containsExactlyInAnyOrder("lunch with Wen 45.00", "老张面馆 45.00");
    }

    @Test
    void aLooseMatchIsAQuestion() {
        home.log("lunch", "45", "'date':'2027-01-01'");

        assertThat(new Upload(home, WALLET + NOODLES).propose("").question().field())
                .isEqualTo("row_1");
        imported(WALLET + NOODLES, "row_1=new");
        assertThat(entries()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatAWalletAndItsCardBothShowCountsOnce(boolean walletFirst) {
        String wallet = WALLET + NOODLES + RIDE
                + "2027-01-04 09:00:00,零钱提现,招商银行(1111),/,/,¥100.10,招商银行(1111),提现已到账,4,/,服务费¥0.10\n";
        String bank =
                BANK + "2027-01-05,消费,财付通-老张面馆,-45.00,人民币\n2027-01-02,消费,便利店,-4.00,人民币\n2027-01-04,入账,财付通,100.00,人民币\n";

        imported(walletFirst ? wallet : bank);
        imported(walletFirst ? bank : wallet);

        assertThat(home.total("")).isEqualTo("53.10");
        assertThat(home.total("'kind':'income'")).isEqualTo("0.00");
        assertThat(home.total("'kind':'transfer'")).isEqualTo("100.00");
    }

    @Test
    void aCardRepaymentOnTwoStatementsIsOneTransfer() {
        imported(BANK + "2027-01-03,信用卡还款,手机银行,-900.00,人民币\n");
        imported("Date,Description,Debit,Credit\n2027-01-04,PAYMENT - THANK YOU,,900.00\n");

        assertThat(home.query("'kind':'transfer'").get("count").asInt()).isOne();
        assertThat(home.total("")).isEqualTo("0.00");
    }

    @Test
    void aCardsSettlementReplacesAnEstimateAndUndoPutsItBack() {
        home.rates.set("JPY", "0.05");
        home.log("ramen", "1200", "'currency':'JPY','date':'2027-01-02'");

        Outcome done = imported("交易日期,交易摘要,交易金额,交易货币,入账金额,入账货币\n2027/01/04,（消费）ICHIRAN,1200,日元,61.20,人民币\n");
        assertThat(entries()).containsExactly("ramen 61.20");

        home.approve(home.undo(done));
        assertThat(entries()).containsExactly("ramen 60.00");
    }

    @Test
    void anImportNeverUndoesACorrectionOrARemoval() {
        imported(WALLET + RIDE + NOODLES);
        JsonNode listed = home.query("").get("entries");
        home.call(
                "correct_entry",
                "'id':'%s','name':'lunch','amount':50",
                listed.at("/0/id").asText());
        home.call("remove_entry", "'id':'%s'", listed.at("/1/id").asText());

        imported(WALLET + RIDE + NOODLES);
        assertThat(entries()).containsExactly("lunch 50.00");
    }

    @Test
    void itIsUndoneAsAWholeAndCanThenBeImportedAgain() {
        home.log("tea", "9");
        Outcome done = imported(WALLET + RIDE + NOODLES);

        assertThat(home.approve(home.undo(done)).text()).contains("Entries removed: 2");
        assertThat(entries()).containsExactly("tea 9.00");
        imported(WALLET + RIDE + NOODLES);
        assertThat(entries()).hasSize(3);
    }

    @Test
    void ofTwoThatWaitTheSecondMustBeWorkedOutAgain() {
        Outcome wallet = new Upload(home, WALLET + NOODLES).propose("");
        Outcome card = new Upload(home, BANK + "2027-01-03,消费,财付通-老张面馆,-45.00,人民币\n").propose("");
        home.approve(wallet);

        Household.assertRefused(home.approve(card), "entry_changed");
        assertThat(entries()).hasSize(1);
    }

    @Test
    void anAnswerIsRememberedAndASortedMerchantKeepsItsCategory() {
        imported("Date,Description,Amount\n01/01/2027,Zorblax,-1\n02/01/2027,Zorblax,-2\n", "date_order=day_first");
        home.call("sort_entries", "'name':'zorblax','category':'health'");

        assertThat(imported("Date,Description,Amount\n03/01/2027,Zorblax,-4\n").text())
                .contains("The day comes first");
        assertThat(home.total("'category':'health','from':'2027-01-01','to':'2027-01-03'"))
                .isEqualTo("7.00");
    }

    protected static String rows(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "2027-01-0%d,Shop %d,-1.00\n".formatted(1 + i % 5, i % 300))
                .collect(joining("", "Date,Description,Amount\n", ""));
    }
}
