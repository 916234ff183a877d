package dev.steward.ops.command;

import static java.util.stream.Collectors.joining;

import dev.steward.ops.client.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

public final class ApprovalCommands {
    private ApprovalCommands() {}

    static String describe(Doc approval) {
        return "%s  %s, asked by %s\n  %s\n  %s"
                .formatted(
                        Subcommand.shortId(approval.text("operation")),
                        approval.text("tool"),
                        approval.text("asked_by"),
                        approval.text("summary").replace("\n", "\n  "),
                        approval.text("reason"));
    }

    @Command(description = "List what waits for your approval.")
    public static final class Show extends Subcommand {
        @Override
        public Integer call() {
            Doc outcome = api().get("/v1/approvals");
            List<Doc> approvals = outcome.list("result/approvals");
            return show(
                    outcome,
                    () -> System.out.println(
                            approvals.isEmpty()
                                    ? "Nothing waits for approval."
                                    : approvals.stream()
                                            .map(ApprovalCommands::describe)
                                            .collect(joining("\n"))));
        }
    }

    @Command(description = "Sign a waiting action with this computer's key. A destructive one takes two confirmations.")
    public static final class Approve extends Subcommand {
        @Parameters(paramLabel = "ID", description = "The operation's id, or its first characters.")
        String id = "";

        @Option(
                names = "--scope",
                split = ",",
                paramLabel = "SCOPE",
                description = "For a host that signs in: grant only these.")
        @Nullable
        List<String> scopes;

        @Override
        public Integer call() {
            Doc approval = waiting(id);
            if (!json) {
                System.err.println(describe(approval));
            }
            // The id of a sign-in can come from a stranger's link, so what it grants is read first.
            if (approval.is("rule", "consent")
                    && prompt("Go ahead? [y/N] ")
                            .filter(answer -> !isYes(answer))
                            .isPresent()) {
                return show(deny(approval));
            }
            Doc outcome = sign(approval, scopes);
            // --yes may confirm the same action again, but not a doubt that came up after the owner looked.
            yes &= approval.is("confirmations_left", "2");
            return show(confirmed(outcome));
        }
    }

    @Command(description = "Refuse a waiting action.")
    public static final class Deny extends Subcommand {
        @Parameters(paramLabel = "ID")
        String id = "";

        @Override
        public Integer call() {
            Doc outcome = deny(waiting(id));
            if (!outcome.is("error/code", "denied")) {
                return show(outcome);
            }
            System.out.println(json ? outcome : "Denied. Nothing was written.");
            return 0;
        }
    }

    @Command(description = "Refuse all writes until `resume`.")
    public static final class Pause extends Subcommand {
        @Override
        public Integer call() {
            return show(api().post("/v1/pause", Doc.of()));
        }
    }

    @Command(description = "Take writes again.")
    public static final class Resume extends Subcommand {
        @Override
        public Integer call() {
            return showConsented(() -> api().delete("/v1/pause"), outcome -> System.out.println(outcome.text("text")));
        }
    }
}
