package dev.steward.finance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.kit.domain.Reading;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Refusal;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Amounts and dates from the test data of Recognizers-Text and JioNLP, each set in a bookkeeping message. */
@EnabledIfSystemProperty(named = "steward.data", matches = ".+")
class PublicExpressionsTest {
    @AutoClose
    private Household home;

    private final List<String> misread = new ArrayList<>();
    private final List<String> asked = new ArrayList<>();
    private int right;

    @BeforeEach
    void open(@TempDir Path folder) {
        home = new Household(folder);
    }

    @Test
    void amounts() throws IOException {
        // A bare dollar is always asked about in a CNY ledger, so those cases are read in a USD one.
        for (JsonNode labelled : cases("amounts")) {
            String currency = labelled.path("currency").asText("");
            home.call(
                    "set_region",
                    "'currency':'%s'",
                    labelled.path("unit").asText().equals("dollar") ? "USD" : "CNY");
            read(
                    (isChinese(labelled) ? "午饭 " : "lunch ")
                            + labelled.get("span").asText(),
                    home.context(Household.OWNER, true).sentAt(),
                    arguments -> new BigDecimal(arguments.path("amount").asText("0"))
                                            .compareTo(new BigDecimal(
                                                    labelled.get("amount").asText()))
                                    == 0
                            && (currency.isEmpty()
                                    || arguments.path("currency").asText("CNY").equals(currency)));
        }
        judge("amounts");
    }

    @Test
    void dates() throws IOException {
        for (JsonNode labelled : cases("dates")) {
            OffsetDateTime now =
                    LocalDateTime.parse(labelled.get("now").asText()).atOffset(ZoneOffset.ofHours(8));
            String span = labelled.get("span").asText();
            read(
                    isChinese(labelled) ? span + " 午饭45元" : "lunch 45 yuan " + span,
                    now,
                    arguments -> arguments.path("amount").asText().equals("45")
                            && arguments
                                    .path("date")
                                    .asText(now.toLocalDate().toString())
                                    .equals(labelled.get("date").asText()));
        }
        judge("dates");
    }

    private void read(String text, OffsetDateTime now, Predicate<JsonNode> isRight) {
        Reading reading;
        try {
            reading = home.finance.reader().read(text, new Context(Household.OWNER, now, Locale.ENGLISH, true, true));
        } catch (Refusal refusal) {
            reading = new Reading.NoWrite(refusal.text());
        }
        if (!(reading instanceof Reading.Call call) || !call.open().isEmpty()) {
            asked.add(text + (reading instanceof Reading.Call ? "" : " (declined)"));
        } else if (isRight.test(call.call().arguments())) {
            right++;
        } else {
            misread.add(text + " on " + now.toLocalDate() + " as " + call.call().arguments());
        }
    }

    private void judge(String what) {
        System.out.printf(
                "%s: %d right, %d asked, %d misread%nAsked: %s%n", what, right, asked.size(), misread.size(), asked);
        assertThat(misread).isEmpty();
        assertThat(right).isGreaterThanOrEqualTo(9 * asked.size());
    }

    private static boolean isChinese(JsonNode labelled) {
        return labelled.get("lang").asText().equals("zh");
    }

    private static List<JsonNode> cases(String name) throws IOException {
        return Files.readAllLines(Path.of(System.getProperty("steward.data"), "language", name + ".jsonl")).stream()
                .map(line -> Json.read(line, JsonNode.class))
                .toList();
    }
}
