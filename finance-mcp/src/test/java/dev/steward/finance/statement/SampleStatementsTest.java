package dev.steward.finance.statement;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.steward.finance.Household;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Public sample files with their expected rows, when {@code -Dsteward.data} names the folder that has them. */
@EnabledIfSystemProperty(named = "steward.data", matches = ".+")
class SampleStatementsTest {
    @Test
    void eachGivesItsRowsAndThenNothingNew(@TempDir Path folder) throws IOException {
        Path samples = Path.of(System.getProperty("steward.data"), "statements");
        Map<String, List<String>> expected = Files.readAllLines(samples.resolve("expected-rows.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t", 3))
                .collect(groupingBy(
                        cells -> cells[0],
                        TreeMap::new,
                        mapping(cells -> cells[2].replace('\t', ' ').strip(), toList())));
        var softly = new org.assertj.core.api.SoftAssertions();
        try (var home = new Household(folder)) {
            Stream.of("EUR", "GBP", "USD", "AUD", "HKD", "DEM", "PLN")
                    .forEach(currency -> home.rates.set(currency, "7"));
            for (String name : expected.keySet()) {
                var file = new Upload(home, Files.readAllBytes(samples.resolve(name)));
                Outcome preview = file.preview("");
                softly.assertThat(Upload.rows(preview))
                        .as(name + ": " + preview.text())
                        .isEqualTo(expected.get(name));
                Outcome done = file.write("rows=same");
                softly.assertThat(done.status()).as(name + ": " + done.text()).isIn(Status.RECORDED, Status.ANSWERED);
                softly.assertThat(file.write("").text()).as(name).startsWith("Nothing new");
            }
        }
        softly.assertAll();
    }
}
