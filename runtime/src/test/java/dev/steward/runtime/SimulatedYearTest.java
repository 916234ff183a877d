package dev.steward.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulatedYearTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    /** 02:30 does not exist on 28 March, and comes twice on 31 October. */
    @Test
    void twoNodesWithRestartsAndDowntimeGiveEachReviewAndEntryOnce(@TempDir Path folder) throws IOException {
        var random = new Random(9);
        try (var served = new Served(folder, "zone", BERLIN.getId(), "currency", "EUR")) {
            Files.writeString(served.home.policy(), "calls_per_minute: 100000");
            for (String order : List.of(
                    "rent 900 every month on the 31st",
                    "metro 3 every day at 2:30am",
                    "remind me every Sunday at 2:30am to rest")) {
                served.say(order);
                served.approve(
                        served.get(served.owner(), "/v1/approvals").json().at("/result/approvals/0"));
            }
            List<Steward> nodes = new ArrayList<>(List.of(served.anotherNode(), served.anotherNode()));
            nodes.forEach(node -> node.jobs().look());
            Instant end = ZonedDateTime.of(2028, 1, 6, 23, 0, 0, 0, BERLIN).toInstant();
            while (served.clock.instant().isBefore(end)) {
                LocalDate today = LocalDate.ofInstant(served.clock.instant(), BERLIN);
                boolean changing = Set.of("03-27", "03-28", "10-30", "10-31")
                        .contains(today.toString().substring(5));
                boolean down = !today.isBefore(LocalDate.of(2027, 5, 30)) && today.isBefore(LocalDate.of(2027, 6, 2));
                served.clock.advance(Collections.min(List.of(
                        Duration.between(served.clock.instant(), end),
                        changing ? Duration.ofMinutes(30) : Duration.ofMinutes(300 + random.nextInt(900)))));
                if (!down) {
                    if (random.nextInt(60) == 0) {
                        nodes.remove(0).close();
                        nodes.add(served.anotherNode());
                        nodes.get(1).jobs().look();
                    }
                    served.runJobs(nodes);
                }
            }
            nodes.forEach(Steward::close);

            List<LocalDate> days = LocalDate.of(2027, 1, 7)
                    .datesUntil(LocalDate.of(2028, 1, 7))
                    .toList();
            assertThat(served.column("select date::text from finance.entry where name = 'metro' order by 1"))
                    .isEqualTo(texts(days, day -> true));
            assertThat(served.column("select date::text from finance.entry where name = 'rent' order by 1"))
                    .isEqualTo(texts(days, day -> day.getDayOfMonth() == day.lengthOfMonth()));
            List<JsonNode> delivered = served.delivered();
            Function<String, List<String>> reviews = period -> delivered.stream()
                    .map(item -> item.at("/outcome/result"))
                    .filter(review -> review.path("period").asText().equals(period))
                    .map(review -> review.get("to").asText())
                    .sorted()
                    .toList();
            assertThat(reviews.apply("day")).isEqualTo(texts(days, day -> true));
            assertThat(reviews.apply("week")).isEqualTo(texts(days, day -> day.getDayOfWeek() == DayOfWeek.SUNDAY));
            assertThat(reviews.apply("month"))
                    .isEqualTo(texts(days, day -> day.getDayOfMonth() == day.lengthOfMonth()));
            assertThat(delivered)
                    .filteredOn(item -> item.get("delivered").asText().equals("reminder"))
                    .hasSize(52);
        }
    }

    private static List<String> texts(List<LocalDate> days, Predicate<LocalDate> filter) {
        return days.stream().filter(filter).map(LocalDate::toString).toList();
    }
}
