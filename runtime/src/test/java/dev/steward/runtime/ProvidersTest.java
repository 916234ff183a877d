package dev.steward.runtime;

import static dev.steward.runtime.Modelled.UNREADABLE;
import static dev.steward.testkit.model.Move.answers;
import static dev.steward.testkit.model.Move.calls;
import static dev.steward.testkit.model.Move.says;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.json.Json;
import dev.steward.runtime.Served.Reply;
import dev.steward.runtime.model.Models;
import dev.steward.testkit.model.Dialect;
import dev.steward.testkit.model.ModelSimulator;
import dev.steward.testkit.model.Move;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProvidersTest {
    private static final Move QUERY = calls("finance_query_expenses", "{'limit':0}");

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void eachProviderReadsAnswersAndProposes(Dialect dialect) {
        try (var steward = new Modelled(folder, dialect)) {
            steward.say("lunch 45");

            Reply answer = steward.say(
                    UNREADABLE, QUERY.and("finance_query_expenses", "{'group_by':'day'}"), says("Das waren ¥45."));
            assertThat(answer.at("/prose")).as(answer.at("/text")).isEqualTo("Das waren ¥45.");
            assertThat(answer.at("/text")).contains("45.00");
            assertThat(steward.model.requests()).hasSize(2).last().asString().contains("45.00");

            steward.say(
                    "12.50 to the old fiddler haha",
                    calls("finance_log_expense", "{'name':'old fiddler','amount':12.5}"));
            assertThat(steward.served.entries()).containsExactly("old fiddler 12.50", "lunch 45.00");
        }
    }

    @Test
    void anOlderGlmIsToldNotToThink() {
        try (var steward =
                new Modelled(folder, Dialect.GLM, "model_name", "glm-4.7", "model_options", "{\"top_p\": 0.5}")) {
            steward.say(UNREADABLE, says("Hallo."));

            JsonNode request = Json.read(steward.sent(), JsonNode.class);
            assertThat(request.at("/thinking/type").asText()).isEqualTo("disabled");
            assertThat(request.get("top_p").asDouble()).isEqualTo(0.5);
        }
    }

    @Test
    void aReplyThatBrokeOffRunsNoTool() {
        try (var steward = new Modelled(folder, Dialect.GLM)) {
            for (String reason : List.of("length", "sensitive", "network_error", "model_context_window_exceeded")) {
                assertThat(steward.say(UNREADABLE, QUERY.finishing(reason)).at("/text"))
                        .as(reason)
                        .contains("broke off");
            }
        }
    }

    @Test
    void aBusyServiceIsTriedAgainAndAnEmptyAccountIsNot() {
        try (var steward = new Modelled(folder, Dialect.GLM)) {
            assertThat(steward.say(UNREADABLE, answers(429, "{'error':{'code':'1302'}}"), says("Hallo."))
                            .at("/prose"))
                    .isEqualTo("Hallo.");

            Reply broke = steward.say(UNREADABLE, answers(429, "{'error':{'code':'1113'}}"), says("Hallo."));
            assertThat(broke.at("/text")).contains("no balance", "I can still record");
            assertThat(steward.model.requests()).hasSize(1);
            assertThat(steward.served.get(steward.served.owner(), "/v1/inbox").at("/result/notices/0"))
                    .contains("no balance");
        }
    }

    @Test
    void aProvidersErrorIsNotPassedOn() {
        try (var steward = new Modelled(folder, Dialect.OPENAI, "model_key", "sk-wrong-secret")) {
            assertThat(steward.say(UNREADABLE).json().toString())
                    .contains("refused its key")
                    .doesNotContain("sk-wrong");
        }
    }

    @Test
    void aFailingOrSlowModelFallsBackToTheSecond() {
        try (var second = new ModelSimulator(Dialect.ANTHROPIC);
                var steward = new Modelled(
                        folder,
                        Dialect.GLM,
                        "model_seconds",
                        "2",
                        "fallback_model_name",
                        "second",
                        "fallback_model_url",
                        second.url(),
                        "fallback_model_provider",
                        "anthropic",
                        "fallback_model_key",
                        ModelSimulator.KEY)) {
            second.play(says("The second."));

            for (Move failure : List.of(
                    answers(500, "{}"), answers(200, "<html>"), says("Late.").after(Duration.ofMinutes(1)))) {
                assertThat(steward.say(UNREADABLE, failure).at("/prose")).isEqualTo("The second.");
            }
        }
    }

    @Test
    void aKeyDoesNotFollowAModelToAnotherService() {
        Models models = Models.of(new Settings(Map.of(
                "model_name",
                "glm-5.3",
                "model_key",
                "k",
                "vision_model_name",
                "glm-v",
                "speech_model_name",
                "whisper",
                "speech_model_url",
                "http://localhost:9/v1")));

        assertThat(models.vision().orElseThrow().key()).isEqualTo("k");
        assertThat(models.speech().orElseThrow().key()).isNull();
        assertThat(models.speech().orElseThrow().local()).isFalse();
        assertThat(Models.of(new Settings(Map.of(
                                "model_name",
                                "glm-5.3",
                                "fallback_model_name",
                                "claude-x",
                                "fallback_model_key",
                                "other")))
                        .language()
                        .get(1)
                        .url())
                .hasHost("api.anthropic.com");
    }

    @Test
    void aLocalModelCannotFallBackToARemoteOne() {
        var settings = new Settings(Map.of(
                "model_name",
                "small",
                "model_url",
                "http://localhost:9",
                "model_local",
                "true",
                "fallback_model_name",
                "large",
                "fallback_model_url",
                "http://localhost:10"));

        assertThatThrownBy(() -> Models.of(settings)).hasMessageContaining("never falls back");
    }

    @Test
    void theDaysTokensRunOutUntilTheNextDay() {
        try (var steward = new Modelled(folder, Dialect.GLM, "model_daily_tokens", "6000")) {
            List<String> replies = IntStream.range(0, 8)
                    .mapToObj(i -> steward.say(UNREADABLE).at("/text"))
                    .toList();

            assertThat(replies.get(0)).contains("Hello.");
            assertThat(replies.get(7)).contains("today's tokens");
            assertThat(steward.model.requests().size() * ModelSimulator.TOKENS_A_REPLY)
                    .isLessThanOrEqualTo(6000);
            assertThat(steward.say("lunch 45").at("/status")).isEqualTo("recorded");
            steward.served.clock.advance(Duration.ofDays(1));
            assertThat(steward.say(UNREADABLE).at("/text")).contains("Hello.");
        }
    }

    @Test
    void aRecordingBecomesWordsAndNothingMore() {
        try (var steward = new Modelled(folder, Dialect.OPENAI, "speech_model_name", "whisper-1")) {
            steward.model.play(says("lunch 45"));
            String sound = "x".repeat(1_000_000);

            for (String type :
                    List.of("audio/mp4", "audio/webm;codecs=opus", "audio/x-m4a", "audio/wav", "audio/mpeg")) {
                assertThat(steward.served
                                .send(steward.served.owner(), "POST", "/v1/transcriptions", sound, "Content-Type", type)
                                .at("/text"))
                        .as(type)
                        .isEqualTo("lunch 45");
            }
            assertThat(steward.served
                            .send("stranger", "POST", "/v1/transcriptions", sound, "Content-Type", "audio/mp4")
                            .status())
                    .isEqualTo(401);
            assertThat(steward.served
                            .send(
                                    steward.served.owner(),
                                    "POST",
                                    "/v1/transcriptions?private=true",
                                    sound,
                                    "Content-Type",
                                    "audio/mp4")
                            .at("/text"))
                    .contains("only to a local model");
            assertThat(steward.served.entries()).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPictureBecomesADraftThatTheOwnerConfirms(Dialect dialect) {
        try (var steward = new Modelled(folder, dialect, "vision_model_name", "eyes")) {
            Served served = steward.served;
            steward.say("remember that my cat is Miso");
            steward.model.play(calls(
                    "finance_log_expense",
                    "{'name':'Obey Mart','amount':'86.4','date':'2027-01-05','category':'gifts'}"));

            Reply draft = served.send(
                    served.owner(),
                    "POST",
                    "/v1/pictures",
                    "pixels",
                    "Content-Type",
                    "image/png",
                    "Idempotency-Key",
                    "k");
            assertThat(draft.at("/text")).contains("Obey Mart, ¥86.40", "5 January", "Go ahead?");
            assertThat(steward.sent()).contains("cGl4ZWxz").doesNotContain("Miso", "finance_remove_entry");
            assertThat(served.get(served.owner(), "/v1/model-requests").at("/result/requests/0/body"))
                    .contains("(image/png, 6 bytes)");
            assertThat(served.entries()).isEmpty();

            steward.say("yes");
            assertThat(served.entries()).containsExactly("Obey Mart 86.40");
            steward.say(UNREADABLE, says("Hallo."));
            assertThat(steward.sent()).doesNotContain("Obey Mart");
        }
    }
}
