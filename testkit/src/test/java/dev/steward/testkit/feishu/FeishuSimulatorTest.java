package dev.steward.testkit.feishu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.steward.testkit.feishu.Modes.EmptyResult;
import dev.steward.testkit.feishu.Modes.Paging;
import dev.steward.testkit.feishu.Modes.Replay;
import dev.steward.testkit.feishu.Modes.TokenMemory;
import dev.steward.testkit.feishu.Modes.Visibility;
import java.math.BigDecimal;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** JSON is written with single quotes here, for legibility. */
class FeishuSimulatorTest {
    private static final JsonMapper JSON =
            JsonMapper.builder().enable(JsonReadFeature.ALLOW_SINGLE_QUOTES).build();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final String BASES = "/open-apis/bitable/v1/apps";
    private static final String LUNCH = "{'fields':{'Name':'Lunch','Amount':23.40}}";
    private static final Instant START = Instant.parse("2026-03-10T04:00:00Z");
    private static final LocalDate TODAY = LocalDate.of(2026, 3, 10);

    private record Answer(int status, JsonNode body) {
        String outcome() {
            return status + "/" + body.path("code").asText();
        }

        JsonNode data() {
            assertThat(outcome()).as("%s", body).isEqualTo("200/0");
            return body.path("data");
        }
    }

    private final ManualClock clock = new ManualClock(START);
    private final FeishuSimulator feishu = FeishuSimulator.start(clock);
    private final Base base = feishu.createBase("Ledger", "Asia/Beijing");
    private final Table table = base.createTable(
            "2026",
            Column.text("Name"),
            Column.currency("Amount", "CNY"),
            Column.date("Date"),
            Column.select("Category", "Food"),
            Column.checkbox("Family"),
            Column.formula("Double", cells -> ((BigDecimal) cells.get("Amount")).multiply(BigDecimal.valueOf(2))),
            Column.modifiedTime("Modified"));
    private final String tablePath = BASES + "/" + base.token() + "/tables/" + table.id();
    private final String clientToken = "?client_token=" + UUID.randomUUID();
    private String accessToken = "";

    @BeforeEach
    void signIn() throws Exception {
        String credentials =
                "{'app_id':'%s','app_secret':'%s'}".formatted(FeishuSimulator.APP_ID, FeishuSimulator.APP_SECRET);
        accessToken = send("POST", "/open-apis/auth/v3/tenant_access_token/internal", credentials)
                .body
                .path("tenant_access_token")
                .asText();
    }

    @AfterEach
    void stop() {
        feishu.close();
    }

    @Test
    void accessTokenIsRenewedInItsLastHalfHourAndLastsTwoHours() throws Exception {
        String first = accessToken;
        clock.advance(Duration.ofMinutes(90));
        signIn();
        assertThat(accessToken).isEqualTo(first);
        clock.advance(Duration.ofMinutes(1));
        signIn();
        assertThat(accessToken).isNotEqualTo(first);

        accessToken = first;
        assertThat(search("{}").outcome()).isEqualTo("200/0");
        clock.advance(Duration.ofMinutes(29));
        assertThat(search("{}").outcome()).isEqualTo("400/99991663");
    }

    @Test
    void cellsAreReadInAnotherShapeThanTheyAreWritten() throws Exception {
        clock.advance(Duration.ofMillis(999));
        String id = idOf(post("", "{'fields':{'Name':'Taxi','Amount':23.40,'Category':'Travel'}}"));

        assertThat(get(id).at("/records/0/fields")).isEqualTo(JSON.readTree("""
                {'Name':[{'type':'text','text':'Taxi'}], 'Amount':23.4, 'Category':'Travel',
                 'Double':{'type':2,'value':[46.8]}, 'Modified':1773115200000}"""));
        assertThat(table.options("Category")).containsExactly("Food", "Travel");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'Nope':1}          | 200/1254045
            {'Amount':'1'}      | 200/1254061
            {'Date':1773115200} | 200/1254064
            {'Double':1}        | 400/1254015
            """)
    void oneBadRecordRefusesTheWholeBatch(String fields, String outcome) throws Exception {
        String batch = "{'records':[{'fields':{'Category':'New'}},{'fields':" + fields + "}]}";

        assertThat(post("/batch_create", batch).outcome()).isEqualTo(outcome);
        assertThat(table.rows()).isEmpty();
        assertThat(table.options("Category")).containsExactly("Food");
    }

    @Test
    void updatesArePartialAndDeletesAreFinal() throws Exception {
        String id = idOf(post("", LUNCH));
        send("PUT", tablePath + "/records/" + id, "{'fields':{'Amount':null}}").data();
        post("/batch_update", "{'records':[{'record_id':'" + id + "','fields':{'Family':true}}]}")
                .data();
        assertThat(table.rows())
                .containsExactly(
                        new Row(id, Map.of("Name", "Lunch", "Family", true, "Modified", START.toEpochMilli())));

        post("/batch_delete", "{'records':['" + id + "']}").data();
        assertThat(send("DELETE", tablePath + "/records/" + id, "").outcome()).isEqualTo("200/1254043");
    }

    @ParameterizedTest
    @CsvSource({
        "ORIGINAL_RECORD,200/0,1",
        "REPEATED_SUBMISSION,403/1254608,1",
        "TOKEN_CONFLICT,400/1255006,1",
        "SECOND_ROW,200/0,2"
    })
    void replayFollowsTheMode(Replay mode, String outcome, int rows) throws Exception {
        feishu.modes().replay(mode);
        post(clientToken, LUNCH);

        assertThat(post(clientToken, LUNCH).outcome()).isEqualTo(outcome);
        assertThat(table.rows()).hasSize(rows);
    }

    @Test
    void clientTokenOutlivesItsRowUntilItIsForgotten() throws Exception {
        feishu.modes().tokenMemory(TokenMemory.SECONDS);
        assertThat(post("?client_token=lunch", LUNCH).outcome()).isEqualTo("400/1254037");
        table.delete(idOf(post(clientToken, LUNCH)));

        assertThat(post(clientToken, "{'fields':{}}").outcome()).isEqualTo("400/1255006");
        assertThat(post(clientToken, LUNCH).outcome()).isEqualTo("403/1254608");
        clock.advance(Duration.ofSeconds(10));
        assertThat(post(clientToken, LUNCH).outcome()).isEqualTo("200/0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Name     | is             | 'b'                         | b
            Name     | isNot          | 'b'                         | a c
            Amount   | isGreaterEqual | '2.0'                       | b c
            Date     | is             | 'ExactDate','1773115200000' | b
            Date     | isGreater      | 'Yesterday'                 | b
            Date     | isEmpty        | ""                          | c
            Category | contains       | 'Food','Rent'               | a
            Family   | is             | 'false'                     | b c
            """)
    void searchFilters(String column, String operator, String values, String names) throws Exception {
        table.add(Map.of("Name", "a", "Amount", 1, "Date", TODAY.minusDays(1), "Category", "Food", "Family", true));
        table.add(Map.of("Name", "b", "Amount", 2, "Date", TODAY));
        table.add(Map.of("Name", "c", "Amount", 3));

        assertThat(namesIn(search(filter(column, operator, values)))).isEqualTo(names);
    }

    @Test
    void searchRefusesWhatFeishuDoesNotSupport() throws Exception {
        assertThat(search(filter("Date", "isGreaterEqual", "'Today'")).outcome())
                .isEqualTo("200/1254018");
        assertThat(search(filter("Date", "isNot", "'Today'")).outcome()).isEqualTo("200/1254018");
        assertThat(search(filter("Double", "is", "'2'")).outcome()).isEqualTo("200/1254018");
        assertThat(search("{'sort':[{'field_name':'Nope'}]}").outcome()).isEqualTo("200/1254016");
    }

    @ParameterizedTest
    @CsvSource({"STABLE,a", "SHIFTING,b a"})
    void pagingDuringAnEditFollowsTheMode(Paging mode, String secondPage) throws Exception {
        feishu.modes().paging(mode);
        for (String name : List.of("a", "b", "c")) {
            table.add(Map.of("Name", name));
            clock.advance(Duration.ofSeconds(1));
        }
        String newestFirst = "{'sort':[{'field_name':'Modified','desc':true}],'field_names':['Name']}";
        Answer first = post("/search?page_size=2", newestFirst);
        table.add(Map.of("Name", "d"));
        Answer second = post(
                "/search?page_size=2&page_token="
                        + first.data().path("page_token").asText(),
                newestFirst);

        assertThat(namesIn(first)).isEqualTo("c b");
        assertThat(namesIn(second)).isEqualTo(secondPage);
        assertThat(second.data().path("has_more").booleanValue()).isFalse();
    }

    @Test
    void laggingSearchMissesCreatesUpdatesAndDeletes() throws Exception {
        String edited = table.add(Map.of("Name", "old"));
        String deleted = table.add(Map.of("Name", "gone"));
        feishu.modes().visibility(Visibility.SEARCH_LAGS);
        table.edit(edited, Map.of("Name", "new"));
        table.delete(deleted);
        assertThat(get(idOf(post("", LUNCH))).path("records")).hasSize(1);

        clock.advance(Duration.ofSeconds(299));
        assertThat(namesIn(search("{}"))).isEqualTo("old gone");
        clock.advance(Duration.ofSeconds(1));
        assertThat(namesIn(search("{}"))).isEqualTo("new Lunch");
    }

    @Test
    void rowCanBeSeenAndThenMissing() throws Exception {
        feishu.modes().visibility(Visibility.SEEN_THEN_MISSING).emptyResult(EmptyResult.KEY_ABSENT);
        String id = idOf(post("", LUNCH));
        assertThat(get(id).path("records")).hasSize(1);

        clock.advance(Duration.ofSeconds(1));
        assertThat(get(id)).isEqualTo(JSON.readTree("{'absent_record_ids':['" + id + "']}"));
        assertThat(search("{}").data()).isEqualTo(JSON.readTree("{'total':0,'has_more':false}"));
    }

    @ParameterizedTest
    @CsvSource({"LOST_REPLY,1", "DROPPED,0"})
    void droppedConnectionHidesWhetherTheWriteLanded(Fault fault, int rows) {
        feishu.failNext(Endpoint.CREATE, fault);

        assertThatIOException().isThrownBy(() -> post("", LUNCH));
        assertThat(table.rows()).hasSize(rows);
        assertThat(feishu.calls()).isEqualTo(rows);
    }

    @Test
    void lateCommitLandsAtItsOwnTime() throws Exception {
        feishu.failNext(Endpoint.CREATE, Fault.LATE_COMMIT);
        assertThat(post("", LUNCH).outcome()).isEqualTo("504/1255040");
        assertThat(table.rows()).isEmpty();

        clock.advance(Duration.ofHours(1));
        assertThat(table.rows().get(0).cells())
                .containsEntry("Modified", START.plusSeconds(30).toEpochMilli());
    }

    @Test
    void accessNeedsBothScopeAndSharing() throws Exception {
        String node =
                "/open-apis/wiki/v2/spaces/get_node?token=" + base.wikiLink().replaceAll(".*/", "");
        assertThat(send("GET", node, "").data().at("/node/obj_token").asText()).isEqualTo(base.token());
        feishu.revokeScope("base:record:create");
        assertThat(post("", LUNCH).body.toString()).contains("99991672", "base:record:create");

        feishu.grantScope("bitable:app");
        base.share(false);
        assertThat(post("", LUNCH).outcome()).isEqualTo("403/91403");
        assertThat(send("GET", node, "").outcome()).isEqualTo("400/131006");
    }

    @Test
    void quotaCountsErrorsInsideHttp200AndResetsMonthly() throws Exception {
        feishu.monthlyQuota(1);
        table.limitRows(0);
        assertThat(post("", LUNCH).outcome()).isEqualTo("200/1254103");
        assertThat(post("", LUNCH).outcome()).isEqualTo("429/99991403");
        assertThat(feishu.calls()).isEqualTo(1);

        clock.advance(Duration.ofDays(22));
        signIn();
        assertThat(search("{}").outcome()).isEqualTo("200/0");
    }

    @Test
    void rateLimitLiftsWithTheNextSecond() throws Exception {
        feishu.rateLimits(true);
        for (int i = 0; i < 20; i++) {
            search("{}").data();
        }
        assertThat(search("{}").outcome()).isEqualTo("429/99991400");
        clock.advance(Duration.ofSeconds(1));
        assertThat(search("{}").outcome()).isEqualTo("200/0");
    }

    @Test
    void appCanBuildItsOwnBase() throws Exception {
        String path = BASES + "/"
                + send("POST", BASES, "{'name':'New'}")
                        .data()
                        .at("/app/app_token")
                        .asText();
        String definition = "{'table':{'name':'T','fields':[{'field_name':'Name','type':1}]}}";
        String fields = path + "/tables/"
                + send("POST", path + "/tables", definition)
                        .data()
                        .path("table_id")
                        .asText() + "/fields";
        send("POST", fields, "{'field_name':'Kind','type':3,'property':{'options':[{'name':'A'}]}}")
                .data();

        assertThat(feishu.bases().get(1).tables().get(0).rows())
                .hasSize(10)
                .allMatch(row -> row.cells().isEmpty());
        assertThat(send("GET", path, "").data().at("/app/time_zone").asText()).isEqualTo("Asia/Shanghai");
        assertThat(send("GET", path + "/tables", "").data().findValuesAsText("name"))
                .containsExactly("数据表", "T");
        assertThat(send("GET", fields, "")
                        .data()
                        .at("/items/1/property/options/0/name")
                        .asText())
                .isEqualTo("A");
        assertThat(send("POST", path + "/tables", definition).outcome()).isEqualTo("200/1254013");
    }

    private static String filter(String column, String operator, String values) {
        return "{'filter':{'conjunction':'and','conditions':[{'field_name':'%s','operator':'%s','value':[%s]}]}}"
                .formatted(column, operator, values);
    }

    private static String idOf(Answer created) {
        return created.data().at("/record/record_id").asText();
    }

    private static String namesIn(Answer found) {
        return String.join(" ", found.data().findValuesAsText("text"));
    }

    private JsonNode get(String id) throws Exception {
        return post("/batch_get", "{'record_ids':['" + id + "']}").data();
    }

    private Answer search(String body) throws Exception {
        return post("/search", body);
    }

    private Answer post(String suffix, String body) throws Exception {
        return send("POST", tablePath + "/records" + suffix, body);
    }

    private Answer send(String method, String path, String body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(feishu.url().resolve(path))
                .header("Authorization", "Bearer " + accessToken)
                .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                .build();
        HttpResponse<String> response = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
        return new Answer(response.statusCode(), JSON.readTree(response.body()));
    }
}
