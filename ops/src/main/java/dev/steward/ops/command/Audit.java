package dev.steward.ops.command;

import dev.steward.ops.client.Doc;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Show the newest entries of the audit log.", subcommands = Audit.Verify.class)
public final class Audit extends Subcommand {
    @Option(names = "--limit", paramLabel = "N", description = "How many: 50, at most 10000.")
    int limit = 50;

    @Override
    public Integer call() {
        Doc outcome = api().get("/v1/audit?limit=" + limit);
        return show(outcome, () -> {
            for (Doc entry : outcome.list("result/entries")) {
                UnaryOperator<String> named =
                        id -> outcome.has("result/names/" + id) ? outcome.text("result/names/" + id) : id;
                String line = "%6s  %.19sZ  %-16s %-26s %-14s %-8s  %s"
                        .formatted(
                                entry.text("seq"),
                                entry.text("at"),
                                named.apply(entry.text("event/caller")),
                                entry.text("event/tool"),
                                entry.text("event/result"),
                                shortId(entry.text("event/operation")),
                                named.apply(entry.text("event/rule")));
                System.out.println(line.stripTrailing());
            }
        });
    }

    @Command(name = "verify", description = "Check the whole chain, and name the first altered or missing entry.")
    static final class Verify extends Subcommand {
        @Override
        public Integer call() {
            return show(api().get("/v1/audit/verification"));
        }
    }
}
