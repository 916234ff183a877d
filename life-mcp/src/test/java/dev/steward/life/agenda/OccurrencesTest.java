package dev.steward.life.agenda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.policy.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OccurrencesTest {
    private static final ZoneId HOME = ZoneId.of("Asia/Shanghai");

    private static List<String> starts(String ics) {
        return new Occurrences(new Times(Part.parse(ics), HOME))
                .between(Instant.parse("1990-01-01T00:00:00Z"), Instant.parse("2030-01-01T00:00:00Z")).stream()
                        .map(Occurrences.Occurrence::start)
                        .map(start -> start.allDay()
                                ? start.local().toLocalDate().toString()
                                : start.zoned().format(DateTimeFormatter.ISO_OFFSET_DATE_TIME))
                        .toList();
    }

    private static String event(String zone, String lines) {
        return "BEGIN:VCALENDAR\nVERSION:2.0\n" + zone + "BEGIN:VEVENT\n" + lines.replace(" + ", "\n")
                + "\nEND:VEVENT\nEND:VCALENDAR\n";
    }

    @Test
    @EnabledIfSystemProperty(named = "steward.data", matches = ".+")
    void thePublicSamplesGiveTheirOccurrences() throws IOException {
        Path samples = Path.of(System.getProperty("steward.data"), "statements");
        List<JsonNode> calendars = Files.readAllLines(samples.resolve("expected-other.jsonl")).stream()
                .map(line -> Json.read(line, JsonNode.class))
                .filter(sample -> sample.has("first"))
                .toList();
        for (JsonNode sample : calendars) {
            List<String> found =
                    starts(Files.readString(samples.resolve(sample.get("file").asText())));
            assertThat(found).startsWith(Json.convert(sample.get("first"), String[].class));
            assertThat(found.size() == sample.get("occurrences").asInt()
                            || sample.get("occurrences").isTextual())
                    .isTrue();
        }
        assertThat(calendars).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DTSTART;TZID=Europe/Berlin:20270327T023000 + RRULE:FREQ=DAILY;COUNT=2                       | 2027-03-27T02:30:00+01:00 2027-03-28T03:30:00+02:00
            DTSTART;TZID=Asia/Tokyo:20270101T080000 + RRULE:FREQ=DAILY;UNTIL=20270101T230000Z           | 2027-01-01T08:00:00+09:00 2027-01-02T08:00:00+09:00
            DTSTART;TZID="Pacific Standard Time":20270701T080000                                        | 2027-07-01T08:00:00-07:00
            DTSTART;TZID=/mozilla.org/20050126_1/Europe/London:20270701T080000                          | 2027-07-01T08:00:00+01:00
            DTSTART:20270101T080000 + RRULE:FREQ=DAILY;COUNT=3 + EXDATE:20270102T000000Z,20270103T000000Z | 2027-01-01T08:00:00+08:00
            DTSTART;VALUE=DATE:20240229 + RRULE:FREQ=YEARLY + RDATE;VALUE=DATE:20290301                 | 2024-02-29 2028-02-29 2029-03-01
            DTSTART;VALUE=DATE:20270131 + RRULE:FREQ=MONTHLY;COUNT=3                                    | 2027-01-31 2027-03-31 2027-05-31
            """)
    void rulesAndZonesAreThoseOfTheStandard(String lines, String expected) {
        assertThat(String.join(" ", starts(event("", lines)))).isEqualTo(expected);
    }

    @Test
    void aZoneOfTheFilesOwnIsReadFromItsDefinition() {
        String zone = """
                BEGIN:VTIMEZONE
                TZID:Own
                BEGIN:STANDARD
                DTSTART:16010101T030000
                TZOFFSETFROM:+0200
                TZOFFSETTO:+0100
                RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10
                END:STANDARD
                BEGIN:DAYLIGHT
                DTSTART:16010101T020000
                TZOFFSETFROM:+0100
                TZOFFSETTO:+0200
                RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3
                END:DAYLIGHT
                END:VTIMEZONE
                """;

        assertThat(starts(event(zone, "DTSTART;TZID=Own:20270327T090000 + RRULE:FREQ=DAILY;COUNT=2")))
                .containsExactly("2027-03-27T09:00:00+01:00", "2027-03-28T09:00:00+02:00");
    }

    @Test
    void anyTitleComesBackAsItWasWritten() {
        var random = new Random(3);
        List<String> pieces = List.of("a", ",", ";", "\\", "n", ":", "\"", "看", "😀", " b", "END:VEVENT");
        for (int i = 0; i < 300; i++) {
            String title = "x"
                    + random.ints(random.nextInt(80), 0, pieces.size())
                            .mapToObj(pieces::get)
                            .collect(joining());
            String sent = new Part("VCALENDAR", new Part.Property("VERSION", "2.0"))
                    .adding(new Part("VEVENT", Part.Property.text("SUMMARY", title)))
                    .ics();

            assertThat(Part.parse(new String(sent.getBytes(UTF_8), UTF_8))
                            .entries()
                            .get(0)
                            .text("SUMMARY"))
                    .contains(title);
        }
    }
}
