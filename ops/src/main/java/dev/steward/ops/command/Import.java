package dev.steward.ops.command;

import static java.util.stream.Collectors.joining;

import dev.steward.ops.client.Api;
import dev.steward.ops.client.Doc;
import dev.steward.ops.client.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Import a bank's or a wallet's statement: CSV, Excel, PDF, OFX, QIF, CAMT.053, MT940, or a ZIP of those. It shows what it would do, and asks before it writes.")
public final class Import extends Subcommand {
    private static final int MAX_BYTES = 32 * 1024 * 1024;

    @Parameters(paramLabel = "FILE", description = "Or the id of one that came by mail, from `steward inbox`.")
    String file = "";

    @Option(names = "--preview", description = "List its rows, and write nothing.")
    boolean preview;

    @Option(
            names = "--password",
            arity = "0..1",
            interactive = true,
            description = "Of a ZIP or a PDF. With no value, it is asked for.")
    String password = "";

    @Option(names = "--currency", description = "For a file that names none. Default: the ledger's.")
    @Nullable
    String currency;

    @Option(
            names = "--answer",
            paramLabel = "FIELD=VALUE",
            description = "Answer one of its questions ahead, as in date_order=day_first.")
    Map<String, String> answers = new LinkedHashMap<>();

    @Option(names = "--dismiss", description = "Take a file that came by mail out of the inbox.")
    boolean dismiss;

    @Override
    public Integer call() {
        Path path = Path.of(file);
        boolean mailed = !Files.exists(path) && file.matches("[0-9a-f]{8}[0-9a-f-]*");
        if (mailed) {
            answers.put(
                    "file",
                    pick(api().get("/v1/inbox").list("result/files"), "id", file, "steward inbox")
                            .text("id"));
        }
        if (dismiss) {
            return show(api().post(
                            "/v1/tools/finance.dismiss_statement", Doc.of("file", answers.getOrDefault("file", file))));
        }
        if (currency != null) {
            answers.put("currency", currency);
        }
        byte[] bytes = mailed ? new byte[0] : read(path);
        Doc outcome = send(bytes);
        while (outcome.is("status", "question") && answer(outcome.at("question"))) {
            outcome = send(bytes);
        }
        if (outcome.is("status", "question")) {
            show(outcome);
            hint(outcome.at("question"));
            return 1;
        }
        return preview ? showRows(outcome) : show(watched(outcome));
    }

    private static byte[] read(Path path) {
        try {
            if (Files.size(path) > MAX_BYTES) {
                throw new Failure(path + " is larger than 32 MB. Export a shorter period.");
            }
            return Files.readAllBytes(path);
        } catch (IOException e) {
            throw new Failure(path + " cannot be read.");
        }
    }

    private Doc send(byte[] bytes) {
        String query = answers.entrySet().stream()
                .map(answer -> "&" + Api.segment(answer.getKey()) + "=" + Api.segment(answer.getValue()))
                .collect(joining());
        return api().sending("Statement-Password", Api.segment(password))
                .post("/v1/imports?preview=" + preview + query, "application/octet-stream", bytes);
    }

    /** {@code --yes} answers none of these: each is a fact that only the owner knows. */
    private boolean answer(Doc question) {
        if (json || !Terminal.isPresent()) {
            return false;
        }
        if (question.is("field", "password")) {
            password = Terminal.askSecret(question.text("text") + " ").orElse("");
            return !password.isEmpty();
        }
        List<Doc> options = question.list("options");
        String listed = IntStream.range(0, options.size())
                .mapToObj(i -> "\n  " + (i + 1) + ". " + options.get(i).text("label"))
                .collect(joining());
        String typed =
                Terminal.ask(question.text("text") + listed + "\n> ").orElse("").strip();
        boolean numbered = typed.matches("[1-9]") && Integer.parseInt(typed) <= options.size();
        answers.put(
                question.text("field"),
                numbered ? options.get(Integer.parseInt(typed) - 1).text("value") : typed);
        return !typed.isEmpty();
    }

    private void hint(Doc question) {
        String values = question.list("options").stream()
                .map(option -> option.text("value"))
                .collect(joining("|"));
        if (!json) {
            System.err.println("Run it again with "
                    + (question.is("field", "password")
                            ? "--password"
                            : "--answer " + question.text("field") + "=" + (values.isEmpty() ? "VALUE" : values)));
        }
    }

    private int showRows(Doc outcome) {
        return show(outcome, () -> {
            outcome.list("rows")
                    .forEach(row -> System.out.printf(
                            "%-10s  %-7s %12s %-3s  %-16s  %s%n",
                            row.text("date"),
                            row.text("class"),
                            row.text("amount"),
                            row.text("currency"),
                            row.text(row.has("reason") ? "reason" : "fate").replace('_', ' '),
                            row.text("name")));
            System.out.println(outcome.text("text"));
        });
    }

    /** The approval's reply comes when all is written, so progress is asked for on the side. */
    private Doc watched(Doc outcome) {
        var watcher = new Thread(() -> {
            for (String last = ""; ; LockSupport.parkNanos(Duration.ofSeconds(1).toNanos())) {
                String now = api().get("/v1/status").text("result/domains/import");
                if (!now.isEmpty() && !now.equals(last)) {
                    System.err.println(now);
                }
                last = now;
            }
        });
        watcher.setDaemon(true);
        watcher.setUncaughtExceptionHandler((thread, unreachable) -> {});
        if (outcome.is("status", "needs_approval")) {
            watcher.start();
        }
        return confirmed(outcome);
    }
}
