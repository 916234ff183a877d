package dev.steward.ops.command;

import dev.steward.ops.client.Doc;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

public final class InboxCommands {
    private InboxCommands() {}

    @Command(
            description =
                    "List all that waits: approvals, open questions, writes on their way, and recent reviews and reminders.")
    public static final class Show extends Subcommand {
        @Override
        public Integer call() {
            Doc outcome = api().get("/v1/inbox");
            List<String> lines = new ArrayList<>();
            Instant lately = Instant.now().minus(Duration.ofDays(2));
            section(
                    lines,
                    "From the last two days:",
                    json
                            ? List.of()
                            : api().get("/v1/timeline?limit=200").list("result/items").stream()
                                    .filter(item -> item.has("delivered")
                                            && Instant.parse(item.text("at")).isAfter(lately))
                                    .toList(),
                    item -> item.is("delivered", "review")
                            ? item.text("outcome/text").split("\n", 2)[0] + " (steward review)"
                            : item.text("outcome/text"));
            section(lines, "To know:", outcome.list("result/notices"), Doc::text);
            section(
                    lines,
                    "To approve or deny (steward approve ID):",
                    outcome.list("result/approvals"),
                    ApprovalCommands::describe);
            section(
                    lines,
                    "To answer, or drop with \"no\" (steward say --reply-to ID TEXT):",
                    outcome.list("result/drafts"),
                    draft -> shortId(draft.text("question/id")) + "  \""
                            + draft.text("text").replaceAll("\\p{Cc}", " ") + "\"  " + draft.text("question/text"));
            section(
                    lines,
                    "Statements that came by mail (steward import ID, or --dismiss):",
                    outcome.list("result/files"),
                    file -> shortId(file.text("id")) + "  " + file.text("name") + ", from " + file.text("from") + "\n"
                            + file.text("preview").indent(10));
            section(
                    lines,
                    "On the way to the ledger (steward settle ID stops one):",
                    outcome.list("result/under_way"),
                    write -> shortId(write.text("operation")) + "  " + write.text("text"));
            return show(
                    outcome,
                    () -> System.out.println(lines.isEmpty() ? "Nothing waits for you." : String.join("\n", lines)));
        }

        private static void section(
                List<String> lines, String heading, List<Doc> items, Function<Doc, String> describe) {
            if (!items.isEmpty()) {
                lines.add(heading);
                items.forEach(item -> lines.add(describe.apply(item).indent(2).stripTrailing()));
            }
        }
    }

    @Command(description = "Stop waiting for a write that is blocked, or whose outcome is unknown.")
    public static final class Settle extends Subcommand {
        @Parameters(paramLabel = "ID")
        String id = "";

        @Override
        public Integer call() {
            Doc write = pick(api().get("/v1/inbox").list("result/under_way"), "operation", id, "steward inbox");
            Doc outcome = api().post("/v1/tools/operations.undo", Doc.of("operation", write.text("operation")));
            System.out.println(json ? outcome : outcome.text("text"));
            return outcome.is("error/code", "too_late") ? 1 : 0;
        }
    }
}
