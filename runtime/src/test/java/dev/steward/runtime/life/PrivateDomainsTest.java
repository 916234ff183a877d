package dev.steward.runtime.life;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.runtime.Served.Reply;
import dev.steward.testkit.model.Dialect;
import dev.steward.testkit.model.ModelSimulator;
import dev.steward.testkit.model.Move;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Health and the journal. */
class PrivateDomainsTest extends WriteContract {
    private static final String UNREADABLE = "wie war das nochmal mit dem Zeug von neulich";
    private static final String EXPORT = """
            <HealthData><Record type="HKQuantityTypeIdentifierBodyMass" sourceName="PLANTED" unit="lb" value="165"
              startDate="2027-01-04 08:00:00 +0800" endDate="2027-01-04 08:00:00 +0800"/></HealthData>""";

    private Path folder;
    private ModelSimulator model;

    @BeforeEach
    void open(@TempDir Path temporary) {
        folder = temporary;
        model = new ModelSimulator(Dialect.OPENAI);
        serve(folder);
    }

    @AfterEach
    void end() {
        model.close();
    }

    private void serveWithAModel(String... more) {
        served.close();
        serve(
                folder.resolve("again"),
                Stream.concat(
                                Stream.of(
                                        "model_url",
                                        model.url(),
                                        "model_name",
                                        "simulated",
                                        "model_key",
                                        ModelSimulator.KEY),
                                Stream.of(more))
                        .toArray(String[]::new));
    }

    @Override
    Stream<Write> writes() {
        return Stream.of(new Write("journal.write", "'text':'a day'"), new Write("health.log", "'weight':72"));
    }

    @Override
    Object stored() {
        return served.column("select id from kit.logbook");
    }

    @Override
    long effects() {
        return served.column("select id from kit.logbook").size();
    }

    @Test
    void commonPhrasingsAreReadWithNoModelAndAreNoExpenses() {
        """
        体重 140                 | 单位是？
        斤                       | 已记录 体重 70 公斤
        体重 72                  | 已记录 体重 72 公斤
        weight 159               | Recorded weight 72.1 kg
        weighed 165 lbs yesterday | Recorded weight 74.8 kg, Tuesday 5 January
        weight 7200 kg           | That cannot be right
        run 5k                   | Recorded run, distance 5 km
        ran 3 miles in 28 min    | Recorded ran, exercise 28 min, distance 4.83 km
        swam for an hour         | Recorded swam, exercise 60 min
        跑步半小时                | 已记录 跑步，运动 30 分钟
        slept 7h30 last night    | Recorded sleep 7.5 h, Wednesday 6 January
        slept 11pm to 7am last night | Recorded sleep 8 h, Wednesday 6 January
        睡了6个半小时             | 已记录 睡眠 6.5 小时
        今天走了8000步            | 已记录 走，步数 8000 步
        10k steps                | Recorded steps 10000
        noodles 600 kcal         | Recorded noodles, food 600 kcal
        meal: salad              | Recorded salad
        sleep this month         | sleep  ·······█  6.5 h, the daily average for the month
        体重趋势                  | 体重  ·······█  73.5 公斤
        weight January 2027      | weight  ·······█  73.5 kg
        """.lines()
                .map(line -> line.split("\\s*\\| ", 2))
                .forEach(row -> assertThat(say(row[0]).at("/text")).as(row[0]).startsWith(row[1]));

        assertThat(served.entries()).isEmpty();
    }

    @Test
    void purchasesThatSoundLikeThemAreNotTaken() {
        Stream.of(
                        "yoga 80",
                        "running shoes 500",
                        "gym 2k",
                        "健身 2000",
                        "journal 25",
                        "日记本 18",
                        "ate noodles 30",
                        "run 5k tomorrow",
                        "weights 300",
                        "sleep mask 20",
                        "gym 1 hour 50 yuan",
                        "gym 2 hours 40")
                .forEach(this::say);

        assertThat(effects()).isZero();
    }

    @Test
    void aShortcutSendsDailyFiguresThatReplaceEachOtherAndReadsNothing() {
        String shortcut = served.token("shortcut", "health.log");
        say("run 30 min");
        tool(shortcut, "health.log", "'steps':4000,'exercise_minutes':32,'whole_day':true");
        Reply evening = tool(shortcut, "health.log", "'steps':'9000','weight':0,'whole_day':true");

        assertThat(evening.json().toString()).contains("9000").doesNotContain("4000");
        assertThat(tool("health.trends", "").json().at("/result/trends").findValuesAsText("figure"))
                .containsExactly("32 min", "9000");
        assertThat(tool(shortcut, "health.trends", "").at("/error/code")).isEqualTo("insufficient_scope");
    }

    @Test
    void anExportIsImportedOnceFromItsZipCanBeUndoneAndLeavesNoFile() throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("apple_health_export/export_cda.xml"));
            zip.write(("<ClinicalDocument/>" + " ".repeat(1000)).getBytes(UTF_8));
            zip.putNextEntry(new ZipEntry("apple_health_export/导出.xml"));
            zip.write(EXPORT.getBytes(UTF_8));
        }

        assertThat(upload(bytes.toByteArray())).contains("\"recorded\"");
        assertThat(upload(EXPORT.getBytes(UTF_8))).contains("nothing that is not here already");
        assertThat(upload(EXPORT.substring(0, 80).getBytes(UTF_8)))
                .contains("unreadable_file")
                .doesNotContain("PLANTED");
        assertThat(say("weight").at("/text")).contains("74.8 kg");
        assertThat(say("undo").at("/status")).isEqualTo("recorded");
        assertThat(effects()).isZero();
        assertThat(served.home.folder().resolve("spool")).isEmptyDirectory();
    }

    private String upload(byte[] file) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(served.url + "/v1/tools/health.import/file"))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Authorization", "Bearer " + served.owner())
                .POST(HttpRequest.BodyPublishers.ofByteArray(file))
                .build();
        return HttpClient.newHttpClient()
                .sendAsync(request, HttpResponse.BodyHandlers.ofString())
                .join()
                .body();
    }

    @Test
    void plantedStringsReachNoRemoteModelNoHostAndNoLog() throws IOException {
        var log = new ByteArrayOutputStream();
        var handler = new StreamHandler(log, new SimpleFormatter());
        Logger root = Logger.getLogger("");
        root.addHandler(handler);
        Path vault = Files.createDirectories(folder.resolve("vault/Journal")).getParent();
        Files.writeString(vault.resolve("Journal/2027-01-06.md"), "PLANTED page");
        serveWithAModel("vault", vault.toString());
        String host = served.token("host", served.steward.gate().scopes().toArray(String[]::new));

        say("45");
        List<String> operations = Stream.of(
                        "journal: PLANTED, remind me tomorrow at 9 reminder",
                        "日记：PLANTED 花了30",
                        "meal: PLANTED",
                        "PLANTED 600 kcal")
                .map(text -> say(text).at("/operation"))
                .toList();
        Stream.of(
                        "Journal. PLANTED today, paid 300",
                        "日记 今天PLANTED花了200块",
                        "journal yesterday: PLANTED 300 paid",
                        "journal\nPLANTED for 2 hours",
                        "昨天的日记：PLANTED")
                .forEach(this::say);
        assertThat(say("journal PLANTED at 3 again").at("/status")).isEqualTo("question");
        served.post(served.owner(), "/v1/pause", Map.of());
        say("Dear diary, PLANTED while paused");
        served.send(served.owner(), "DELETE", "/v1/pause", "");
        assertThat(say("show my journal").at("/text") + say("health").at("/text"))
                .contains("PLANTED 花了30", "PLANTED, food 600 kcal");
        List<String> seen = new ArrayList<>();
        for (String tool : List.of(
                "journal.read",
                "health.trends",
                "briefing.today",
                "notes.lint",
                "people.list",
                "memory.search",
                "schedules.list",
                "finance.query_expenses")) {
            seen.add(tool(host, tool, "").json().toString());
            model.play(
                    Move.calls(tool, "{}")
                            .and("notes_search", "{'query':'planted'}")
                            .and("operations_get", "{'operation':'" + operations.get(0) + "'}"),
                    Move.says("Ja."));
            say(UNREADABLE + " that");
            seen.addAll(model.requests());
        }
        operations.forEach(operation -> seen.add(tool(host, "operations.get", "'operation':'" + operation + "'")
                .json()
                .toString()));
        seen.add(served.say(host, Map.of("text", "show my journal")).json().toString());
        served.runJobs();
        served.pass(Duration.ofDays(1));
        served.steward.upkeep();
        seen.addAll(model.requests());
        root.removeHandler(handler);
        handler.flush();

        assertThat(effects()).isEqualTo(9);
        assertThat(String.join("\n", seen) + log.toString(UTF_8))
                .contains(UNREADABLE)
                .doesNotContain("PLANTED");
        assertThat(served.delivered())
                .singleElement()
                .satisfies(item -> assertThat(item.at("/outcome/text").asText()).contains("only a local model"));
    }

    @Test
    void aLocalModelsFindsWaitInTheInboxUntilTheyAreTicked() throws IOException {
        Path vault = Files.createDirectories(folder.resolve("vault/journal")).getParent();
        Files.writeString(vault.resolve("journal/2027-01-06.md"), "Maybe a roof garden.");
        serveWithAModel("model_local", "true", "vault", vault.toString());
        say("journal: saw Wen. Must fix the tap.");
        model.play(
                Move.says(
                        "```json\n{\"tasks\":[\"fix the tap\",{\"tool\":\"x\"}],\"people\":[\"Wen\",\"Nobody\"],\"ideas\":[\"roof garden\"],\"more\":[\"x\"]}\n```"));
        served.runJobs();
        served.pass(Duration.ofDays(1));

        JsonNode drafts = served.get(served.owner(), "/v1/inbox").json().at("/result/drafts");
        assertThat(model.requests())
                .singleElement()
                .asString()
                .contains("fix the tap", "roof garden")
                .doesNotContain("\"function\"");
        assertThat(drafts).hasSize(3);
        assertThat(vault.toFile().list()).containsExactly("journal");

        drafts.forEach(draft -> served.say(
                served.owner(),
                Map.of(
                        "text",
                        draft.at("/question/text").asText().contains("Wen") ? "yes" : "no",
                        "reply_to",
                        draft.at("/question/id").asText())));
        assertThat(vault.resolve("people/Wen.md")).content(UTF_8).contains("last_contact: 2027-01-06");
        assertThat(vault.resolve("inbox")).doesNotExist();
        assertThat(served.get(served.owner(), "/v1/inbox").json().at("/result/drafts"))
                .isEmpty();
    }

    @Test
    void whatIsNotConfiguredOrSharedIsNotListed() {
        Supplier<String> listing = () -> served.post(
                        served.token("host", served.steward.gate().scopes().toArray(String[]::new)),
                        "/mcp",
                        Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/list"))
                .json()
                .toString();
        assertThat(listing.get())
                .contains("finance_")
                .doesNotContain("notes_", "people_", "agenda_", "briefing_", "health_", "journal_");

        serveWithAModel("health_shared", "true");

        assertThat(listing.get()).contains("health_log", "health_trends").doesNotContain("journal_", "health_import");
    }
}
