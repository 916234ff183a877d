package dev.steward.ops.command;

import static java.util.stream.Collectors.joining;

import dev.steward.ops.client.Doc;
import dev.steward.ops.client.Failure;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

public final class ServerCommands {
    private ServerCommands() {}

    /** The launcher starts the server itself. This is here for the help, and for a {@code serve} with arguments. */
    @Command(description = "Run the server in the foreground.")
    public static final class Serve implements Callable<Integer> {
        @Override
        public Integer call() {
            throw new Failure(
                    "Run `steward serve` with no arguments. Settings come from config.yaml and the environment.");
        }
    }

    @Command(description = "Stop the server and its database.")
    public static final class Stop extends Subcommand {
        @Override
        public Integer call() {
            if (login.isPresent()) {
                throw new Failure("This computer is logged in to a server elsewhere. Stop it on its own machine.");
            }
            boolean running = server.isRunning();
            server.stop();
            return show(Doc.of(
                    "status",
                    "answered",
                    "text",
                    running ? "Stopped." : "Steward is not running.",
                    "result",
                    Doc.of("running", false)));
        }
    }

    @Command(description = "Say how the server is. The exit status is 3 if it is not running.")
    public static final class Status extends Subcommand {
        @Override
        public Integer call() {
            if (login.isEmpty() && !server.isRunning()) {
                String text =
                        "Steward is not running on " + server.home() + ". `steward say` or `steward serve` starts it.";
                show(Doc.of("status", "answered", "text", text, "result", Doc.of("running", false)));
                return 3;
            }
            Doc outcome = api().get("/v1/status");
            if (!outcome.has("result")) {
                show(outcome);
                return 1;
            }
            Long pid = login.isPresent()
                    ? null
                    : server.process().map(ProcessHandle::pid).orElse(null);
            Doc status = outcome.at("result");
            Doc.of("running", true, "url", api().url(), "pid", pid)
                    .json()
                    .getAsJsonObject()
                    .asMap()
                    .forEach(status.json().getAsJsonObject()::add);
            return show(outcome, () -> {
                System.out.println(
                        "Steward is running at " + api().url() + (pid == null ? "." : " (process " + pid + ")."));
                row("home", server.home());
                status.at("domains").names().forEach(name -> row(name, status.text("domains/" + name)));
                row("currency", status.text("region/currency"));
                row("zone", status.text("region/zone"));
                List<Doc> models = status.list("models/language");
                row(
                        "model",
                        models.isEmpty()
                                ? "none"
                                : models.stream().map(Doc::text).collect(joining(", then ")) + "; "
                                        + status.text("models/tokens_today") + " of "
                                        + status.text("models/daily_tokens") + " tokens used today");
                List<Doc> jobs = status.list("jobs");
                row(
                        "jobs",
                        jobs.size() + ", of which "
                                + jobs.stream()
                                        .filter(job -> job.is("silent", "true"))
                                        .count() + " silent");
                row("writes", status.is("paused", "true") ? "paused" : "on");
                row(
                        "inbox",
                        "%d to approve, %d to answer, %d on the way"
                                .formatted(
                                        status.list("inbox/approvals").size(),
                                        status.list("inbox/drafts").size(),
                                        status.list("inbox/under_way").size()));
                if (status.is("domains/backup", "none")) {
                    System.out.println(
                            "There is no backup. Make a recovery key with `steward keys recovery --out KEY`, and one is made each night.");
                }
                status.list("inbox/notices").forEach(notice -> System.out.println(notice.text()));
            });
        }

        private static void row(String name, Object value) {
            System.out.printf("  %-9s %s%n", name, value);
        }
    }
}
