package dev.steward.life.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Refusal;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AppleExportTest {
    @TempDir
    Path folder;

    private static String record(String type, String source, String unit, String value, String start, String end) {
        return "<Record type='HK%s' sourceName='%s' device='&lt;&lt;HKDevice&gt;&gt;' unit='%s' value='%s' startDate='2027-01-%s:00 +0800' endDate='2027-01-%s:00 +0800'><MetadataEntry key='k' value='v'/></Record>"
                .formatted(type, source, unit, value, start, end);
    }

    private static String steps(String source, int count, String start, String end) {
        return record("QuantityTypeIdentifierStepCount", source, "count", String.valueOf(count), start, end);
    }

    private static String sleep(String source, String stage, String start, String end) {
        return record(
                "CategoryTypeIdentifierSleepAnalysis", source, "", "HKCategoryValueSleepAnalysis" + stage, start, end);
    }

    private String days(String... records) throws IOException {
        String doctype =
                "<!DOCTYPE HealthData [\n<!-- HealthKit Export Version: 12 -->\n<!ELEMENT HealthData (ExportDate,Me,(Record|Workout)*)>\n<!ATTLIST HealthData locale CDATA #REQUIRED\n<!ELEMENT Me EMPTY>\n]>";
        Path file = Files.writeString(
                folder.resolve("export.xml"),
                "\uFEFF<?xml version='1.0' encoding='UTF-8'?>" + doctype + "<HealthData>" + String.join("\n", records)
                        + "</HealthData>");
        return Json.write(AppleExport.read(file).days()).replace("\"", "");
    }

    @Test
    @EnabledIfSystemProperty(named = "steward.data", matches = ".+")
    void thePublicSampleGivesItsCounts() throws IOException {
        Path samples = Path.of(System.getProperty("steward.data"), "statements");
        JsonNode expected = Files.readAllLines(samples.resolve("expected-other.jsonl")).stream()
                .map(line -> Json.read(line, JsonNode.class))
                .filter(sample -> sample.has("records"))
                .findAny()
                .orElseThrow();

        Figures read = AppleExport.read(samples.resolve(expected.get("file").asText()));

        assertThat(read.counts())
                .isEqualTo(Json.convert(
                        expected.<ObjectNode>deepCopy().retain("records", "workouts"), Figures.Counts.class));
        assertThat(read.days().get(LocalDate.of(2024, 1, 2))).containsEntry(Metric.SLEEP, new BigDecimal("7.5"));
    }

    @Test
    void aWalkThatPhoneAndWatchBothSawCountsOnceAndOneThatEitherSawCountsToo() throws IOException {
        assertThat(days(
                        steps("phone", 900, "04 08:00", "04 08:10"),
                        steps("phone", 500, "04 18:00", "04 18:10"),
                        steps("watch", 600, "04 08:00", "04 08:06"),
                        steps("watch", 400, "04 08:06", "04 08:11"),
                        steps("watch", 200, "04 23:50", "05 00:10")))
                .isEqualTo("{2027-01-04:{steps:1600},2027-01-05:{steps:100}}");
    }

    @Test
    void aNightCountsEachMinuteAsleepOnceForTheMorningItEndsOn() throws IOException {
        assertThat(days(
                        sleep("phone", "InBed", "04 22:00", "05 08:00"),
                        sleep("watch", "AsleepCore", "04 23:00", "05 03:00"),
                        sleep("watch", "Awake", "05 03:00", "05 03:30"),
                        sleep("watch", "AsleepREM", "05 03:30", "05 06:30"),
                        sleep("ring", "AsleepUnspecified", "05 01:00", "05 02:00")))
                .isEqualTo("{2027-01-05:{sleep:7}}");
    }

    @Test
    void aWorkoutCountsWithoutItsPauses() throws IOException {
        assertThat(
                        days(
                                "<Workout workoutActivityType='Hiking' duration='60' durationUnit='min' startDate='2027-01-04 09:00:00 +0800' endDate='2027-01-04 13:00:00 +0800'/>"))
                .isEqualTo("{2027-01-04:{exercise:60}}");
    }

    @Test
    void aMealThatIsAlsoInACorrelationCountsOnce() throws IOException {
        String meal =
                record("QuantityTypeIdentifierDietaryEnergyConsumed", "app", "kJ", "2092", "04 12:00", "04 12:00");

        assertThat(days(meal, "<Correlation>" + meal + "</Correlation>")).isEqualTo("{2027-01-04:{food:500}}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "PK",
                "<html/>",
                "<HealthData>",
                "<!DOCTYPE HealthData [<!ENTITY e SYSTEM 'export.xml'>]><HealthData><Record type='&e;'/></HealthData>"
            })
    void whatIsNoExportIsRefused(String content) throws IOException {
        Path file = Files.writeString(folder.resolve("export.xml"), content);

        assertThatThrownBy(() -> AppleExport.read(file)).isInstanceOf(Refusal.class);
    }
}
