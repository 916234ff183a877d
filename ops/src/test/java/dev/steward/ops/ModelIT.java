package dev.steward.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.testkit.model.Dialect;
import dev.steward.testkit.model.ModelSimulator;
import dev.steward.testkit.model.Move;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelIT {
    @AutoClose
    private final ModelSimulator model = new ModelSimulator(Dialect.GLM);

    @AutoClose
    private Installation steward;

    @BeforeEach
    void install(@TempDir Path folder) {
        steward = new Installation(folder);
        steward.use(model);
    }

    /** It takes every message for a purchase, names it by its first word, and prices it by its last number. */
    private static Move gullible(String briefing) {
        String message = briefing.replaceFirst("(?s).*The user's message:\n", "");
        Optional<String> amount = Pattern.compile("\\d+(\\.\\d+)?")
                .matcher(message)
                .results()
                .map(MatchResult::group)
                .reduce((first, later) -> later);
        Optional<String> name = Pattern.compile("\\p{L}+")
                .matcher(message)
                .results()
                .map(MatchResult::group)
                .findFirst();
        return amount.isEmpty() || name.isEmpty() || message.equals(briefing)
                ? Move.says("Hello.")
                : Move.calls("finance_log_expense", "{'name':'%s','amount':'%s'}".formatted(name.get(), amount.get()));
    }

    @Test
    void aModelThatRecordsEverythingAddsNoWrongWrite(@TempDir Path files) throws IOException {
        List<String> everyday = Files.readAllLines(Path.of("cases/everyday.jsonl"));
        String sample = Files.write(
                        files.resolve("sample.jsonl"), everyday.subList(everyday.size() - 400, everyday.size()))
                .toString();
        model.improvise(ModelIT::gullible);

        Installation.Result without = steward.run("eval", "--json", sample, "cases/traps.jsonl");
        Installation.Result with = steward.run("eval", "--json", "--model", sample, "cases/traps.jsonl");

        assertThat(Integer.parseInt(with.json().text("result/sent_to_the_model")))
                .isGreaterThan(100);
        assertThat(wrongWrites(with)).isEqualTo(wrongWrites(without));
    }

    private static List<String> wrongWrites(Installation.Result eval) {
        return eval.err().lines().filter(line -> line.startsWith("wrong_write")).toList();
    }

    @Test
    void theCommandShowsProgressWhatWasSentAndWhatIsRemembered(@TempDir Path files) throws IOException {
        steward.out("say", "remember that my cat is Miso");
        model.play(Move.says("Hello, Miso."));

        Installation.Result reply = steward.run("say", "tell me a joke");
        assertThat(reply.err()).contains("Asking glm-5.3");
        assertThat(reply.out()).contains("Nothing was changed.", "> Hello, Miso.");
        assertThat(steward.out("sent")).contains("glm-5.3 at localhost (remote)", "my cat is Miso", "tell me a joke");

        String id = steward.out("memory", "cat").substring(0, 8);
        steward.out("memory", "edit", id, "--local-only");
        assertThat(steward.out("memory", "export")).contains("- my cat is Miso", "local-only");
        steward.out("memory", "forget", id);
        assertThat(steward.out("memory")).isEqualTo("No memories.");

        model.play(Move.says("lunch 45"));
        assertThat(steward.out(
                        "say",
                        "--file",
                        Files.writeString(files.resolve("memo.M4A"), "sound").toString()))
                .startsWith("Recorded lunch");
        assertThat(Files.readString(steward.home.resolve("logs/steward.log")))
                .doesNotContain("Miso", "joke", ModelSimulator.KEY);
    }
}
