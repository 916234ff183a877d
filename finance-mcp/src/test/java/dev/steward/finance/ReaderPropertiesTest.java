package dev.steward.finance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import com.ibm.icu.text.RuleBasedNumberFormat;
import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Reading;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Refusal;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReaderPropertiesTest {
    private static final int TRIES = Integer.getInteger("steward.tries", 8_000);

    @AutoClose
    private Household home;

    private PhraseReader reader;
    private List<String> cues;
    private List<String> numberWords;

    @BeforeAll
    void open(@TempDir Path folder) {
        home = new Household(folder);
        reader = home.finance.reader();
        cues = phrases("cues_en", "cues_zh");
        numberWords = phrases("kit_en", "kit_zh");
    }

    @Test
    void anyJumbleOfItsOwnWordsIsReadWithoutThrowing() {
        var random = new Random(1);
        List<String> pieces = List.of(
                "45",
                "0",
                "3.5",
                "1,280",
                "2027",
                "31",
                "99999999999999999999999999",
                "一",
                "两百",
                "万",
                "twelve",
                "hundred",
                "lunch",
                "打车",
                ",",
                "，",
                ".",
                ":",
                "-",
                "/",
                "#",
                "(",
                "\n",
                "🍜",
                "\uD83D",
                "\u0000",
                "İ",
                "deadbeef");
        int calls = 0;
        for (int i = 0; i < TRIES; i++) {
            String text = jumble(random, List.of(cues, numberWords, pieces, pieces), random.nextBoolean() ? " " : "");
            calls += read(text).isPresent() ? 1 : 0;
            for (String field : List.of("amount", "date", "name", "kind", "currency")) {
                assertThatCode(() -> reader.answer(
                                field, text, Json.object().put("name", "lunch"), home.context(Household.OWNER, true)))
                        .as(text)
                        .doesNotThrowAnyException();
            }
        }
        assertThat(calls).isGreaterThan(TRIES / 20);
    }

    @Test
    void aWrittenAmountIsANumberOfTheTextOrWorkedOutFromTwo() {
        var random = new Random(2);
        List<String> words = cues.stream()
                .filter(cue -> !cue.matches(".*([\\d一二两三四五六七八九十百千万零]|one|two|first|second).*"))
                .toList();
        int written = 0;
        for (int i = 0; i < TRIES; i++) {
            List<BigDecimal> numbers = List.of(
                    BigDecimal.valueOf(2 + random.nextInt(9)),
                    BigDecimal.valueOf(13 + random.nextInt(900)),
                    BigDecimal.valueOf(101 + random.nextInt(9000), 2));
            String text = jumble(
                    random,
                    List.of(
                            words,
                            words,
                            numbers.stream().map(BigDecimal::toString).toList(),
                            List.of("lunch", "咖啡", "shoes", "，")),
                    " ");
            List<BigDecimal> stated = numbers.stream()
                    .filter(number -> text.contains(number.toString()))
                    .toList();

            for (JsonNode amount : read(text)
                    .filter(call -> call.open().isEmpty())
                    .map(call -> call.call().arguments().findValues("amount"))
                    .orElse(List.of())) {
                written++;
                assertThat(stated.stream()
                                .flatMap(a -> Stream.concat(
                                        Stream.of(a),
                                        stated.stream()
                                                .flatMap(b -> Stream.of(a.multiply(b), a.subtract(b), a.add(b))))))
                        .as(text + " as " + amount)
                        .anyMatch(number -> number.abs().compareTo(new BigDecimal(amount.asText()).abs()) == 0);
            }
        }
        assertThat(written).isGreaterThan(TRIES / 50);
    }

    @Test
    void anAmountReadsTheSameInDigitsFullWidthAndWords() {
        var random = new Random(3);
        var english = new RuleBasedNumberFormat(Locale.ENGLISH, RuleBasedNumberFormat.SPELLOUT);
        var chinese = new RuleBasedNumberFormat(Locale.CHINESE, RuleBasedNumberFormat.SPELLOUT);
        for (int i = 0; i < 2_000; i++) {
            long amount = 1L + random.nextInt((int) Math.pow(10, 1 + random.nextInt(7)));
            String wide = String.valueOf(amount)
                    .chars()
                    .mapToObj(digit -> Character.toString(digit - '0' + '０'))
                    .collect(joining());
            for (String text : List.of(
                    "lunch " + amount,
                    "lunch ¥%,d".formatted(amount),
                    "午饭" + wide,
                    "lunch " + english.format(amount) + " yuan",
                    "午饭" + chinese.format(amount, "%spellout-cardinal") + "元")) {
                assertThat(read(text)
                                .map(call ->
                                        call.call().arguments().path("amount").asText()))
                        .as(text)
                        .contains(String.valueOf(amount));
            }
        }
    }

    private Optional<Reading.Call> read(String text) {
        try {
            return reader.read(text, home.context(Household.OWNER, true)) instanceof Reading.Call call
                    ? Optional.of(call)
                    : Optional.empty();
        } catch (Refusal refusal) {
            return Optional.empty();
        } catch (RuntimeException e) {
            throw new AssertionError(text, e);
        }
    }

    private static String jumble(Random random, List<List<String>> sources, String separator) {
        return random.ints(1 + random.nextInt(9), 0, sources.size())
                .mapToObj(sources::get)
                .map(source -> source.get(random.nextInt(source.size())))
                .collect(joining(separator));
    }

    private static List<String> phrases(String... lexicons) {
        return Arrays.stream(lexicons)
                .flatMap(name -> new BufferedReader(new InputStreamReader(
                                ReaderPropertiesTest.class.getResourceAsStream("/lexicon/" + name + ".txt"), UTF_8))
                        .lines())
                .filter(line -> !line.startsWith("#") && line.contains(":"))
                .flatMap(line -> Arrays.stream(line.split(":", 2)[1].split(",")))
                .map(String::strip)
                .toList();
    }
}
