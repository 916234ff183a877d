package dev.steward.ops.measure;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonParseException;
import dev.steward.ops.client.Api;
import dev.steward.ops.client.Doc;
import dev.steward.ops.client.Failure;
import dev.steward.ops.command.Subcommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Score the reading of labelled messages, on a throw-away empty ledger. The exit status is 1 if any would be written wrongly.")
public final class Eval extends Subcommand {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "JSON lines, as in docs/reading.md.")
    List<Path> files = List.of();

    @Option(names = "--currency", description = "The ledger's. Default CNY.")
    String currency = "CNY";

    @Option(names = "--zone", description = "The owner's. Default Asia/Shanghai.")
    String zone = "Asia/Shanghai";

    @Option(
            names = "--model",
            description = "Really send what the reader declines, to the model that the STEWARD_MODEL_* variables name.")
    boolean model;

    @Override
    public Integer call() throws IOException {
        List<Case> cases = files.stream().flatMap(file -> read(file).stream()).toList();
        Map<Case.Score, Integer> scores = new EnumMap<>(Case.Score.class);
        Arrays.stream(Case.Score.values()).forEach(score -> scores.put(score, 0));
        int consulted = 0;
        try (var rates = new ParRates();
                var scratch = new ScratchServer(currency, zone, settings(rates))) {
            Api api = scratch.connectUnlimited();
            // A token's messages have no history, so each case stands alone.
            Doc token =
                    api.post("/v1/tokens", Doc.of("name", "eval", "scopes", List.of("finance.read", "finance.write")));
            Api stranger = Api.bearing(api.url(), token.text("result/token"));
            List<Doc> previews = cases.parallelStream()
                    .map(labelled -> preview(api, labelled))
                    .toList();
            for (int i = 0; i < cases.size(); i++) {
                Case labelled = cases.get(i);
                Doc outcome = previews.get(i);
                if (model && Case.isDeclined(outcome)) {
                    outcome = consult(stranger, labelled);
                    consulted++;
                }
                Case.Score score = labelled.score(outcome);
                scores.merge(score, 1, Integer::sum);
                if (score != Case.Score.RIGHT) {
                    System.err.println(name(score) + ": " + labelled.label() + "\n    "
                            + outcome.text("text").replace("\n", " "));
                }
            }
        }
        Map<String, Integer> result = new LinkedHashMap<>(Map.of("cases", cases.size()));
        scores.forEach((score, count) -> result.put(name(score), count));
        if (model) {
            result.put("sent_to_the_model", consulted);
        }
        String text = result.entrySet().stream()
                .map(count -> "%-18s %5d  %5.1f%%"
                        .formatted(
                                count.getKey().replace('_', ' '),
                                count.getValue(),
                                100.0 * count.getValue() / cases.size()))
                .collect(joining("\n"));
        show(Doc.of("status", "answered", "text", text, "result", result));
        return scores.getOrDefault(Case.Score.WRONG_WRITE, 0) == 0 ? 0 : 1;
    }

    private Map<String, String> settings(ParRates rates) {
        Map<String, String> settings = new HashMap<>(System.getenv());
        settings.keySet().removeIf(name -> !model || !name.startsWith("STEWARD_MODEL_"));
        if (model && !settings.containsKey("STEWARD_MODEL_NAME")) {
            throw new Failure(
                    "--model needs STEWARD_MODEL_NAME, and the other STEWARD_MODEL_* variables of docs/models.md.");
        }
        settings.put("STEWARD_MODEL_DAILY_TOKENS", String.valueOf(Integer.MAX_VALUE));
        settings.put("STEWARD_RATES_URL", rates.url());
        return settings;
    }

    private static Doc preview(Api api, Case labelled) {
        return api.post(
                "/v1/messages",
                Doc.of("text", labelled.label().text("text"), "sent_at", labelled.sentAt(), "preview", true));
    }

    /** Leaves the ledger empty again, and no question open. */
    private static Doc consult(Api api, Case labelled) {
        Doc outcome =
                api.post("/v1/messages", Doc.of("text", labelled.label().text("text"), "sent_at", labelled.sentAt()));
        if (outcome.has("question/id")) {
            api.post("/v1/messages", Doc.of("text", "no", "reply_to", outcome.text("question/id")));
        }
        if (outcome.has("operation")) {
            api.post("/v1/tools/operations.undo", Doc.of("operation", outcome.text("operation")));
        }
        return outcome;
    }

    private static String name(Case.Score score) {
        return score == Case.Score.RIGHT ? "exactly_right" : score.name().toLowerCase(Locale.ROOT);
    }

    private static List<Case> read(Path file) {
        List<Case> cases = new ArrayList<>();
        int number = 0;
        try {
            for (String line : Files.readAllLines(file)) {
                number++;
                Doc label = Doc.parse(line);
                if (label.has("text") && label.has("expect")) {
                    cases.add(new Case(label));
                } else if (!line.isBlank()) {
                    throw new Failure(file + ", line " + number + ": a case needs \"text\" and \"expect\".");
                }
            }
        } catch (IOException e) {
            throw new Failure(file + " cannot be read as UTF-8 text.");
        } catch (JsonParseException e) {
            throw new Failure(file + ", line " + number + ": not JSON.");
        }
        if (cases.isEmpty()) {
            throw new Failure(file + " has no cases.");
        }
        return cases;
    }
}
