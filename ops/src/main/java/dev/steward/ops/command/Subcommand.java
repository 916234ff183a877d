package dev.steward.ops.command;

import dev.steward.ops.client.Api;
import dev.steward.ops.client.Doc;
import dev.steward.ops.client.Failure;
import dev.steward.ops.client.LocalServer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What every subcommand shares: two options, the server, and one way to show an outcome. */
public abstract class Subcommand implements Callable<Integer> {
    private static final int MOST_LINKS = 10;

    @Option(names = "--json", description = "Print the outcome as JSON.")
    protected boolean json;

    @Option(
            names = {"--yes", "-y"},
            description = "Take what a prompt proposes.")
    protected boolean yes;

    protected final LocalServer server = LocalServer.fromEnvironment();
    private @Nullable Api api;

    protected Api api() {
        if (api == null) {
            api = server.connect();
        }
        return api;
    }

    /** Prints an outcome. The exit status is 1 if it was refused or needs review, and otherwise 0. */
    protected int show(Doc outcome) {
        return show(outcome, () -> {
            System.out.println(outcome.text("text"));
            List<Doc> receipts = outcome.list("receipts");
            receipts.stream()
                    .filter(receipt -> receipt.has("url") && receipts.size() <= MOST_LINKS)
                    .forEach(receipt -> System.out.println(receipt.text("url")));
            showQuestion(outcome);
        });
    }

    /** @param plain prints a result that has no text of its own */
    protected int show(Doc outcome, Runnable plain) {
        boolean failed =
                outcome.is("status", "refused") || outcome.is("status", "needs_review") || !outcome.has("status");
        if (json) {
            System.out.println(outcome);
        } else if (outcome.is("status", "refused")) {
            System.err.println(outcome.text("text"));
        } else {
            plain.run();
        }
        return failed ? 1 : 0;
    }

    private static void showQuestion(Doc outcome) {
        if (outcome.has("question") && !outcome.is("status", "question")) {
            System.out.println(outcome.text("question/text"));
        }
        List<Doc> options = outcome.list("question/options");
        boolean numbered =
                options.stream().noneMatch(option -> option.text("value").matches("[\\d.]+"));
        List<String> labels = IntStream.range(0, options.size())
                .mapToObj(i -> (numbered ? (i + 1) + ". " : "") + options.get(i).text("label"))
                .toList();
        if (!labels.isEmpty()) {
            System.out.println("  "
                    + String.join(labels.stream().allMatch(label -> label.length() < 20) ? "   " : "\n  ", labels));
        }
    }

    /** What the owner types at a terminal. Empty if there is none to ask. */
    protected Optional<String> prompt(String question) {
        return isAttended() ? Terminal.ask(question) : Optional.empty();
    }

    protected boolean isAttended() {
        return !json && !yes && Terminal.isPresent();
    }

    /**
     * Shows an outcome that may wait for approval, and signs for it if the owner agrees now.
     * With nobody to ask and no {@code --yes}, it is left waiting.
     */
    protected Doc confirmed(Doc outcome) {
        while (outcome.is("status", "needs_approval")) {
            Doc approval = waiting(outcome.text("operation"));
            if (!json && (yes || isAttended())) {
                System.err.println(ApprovalCommands.describe(approval));
            }
            Optional<String> answer = yes ? Optional.of("y") : prompt("Go ahead? [y/N] ");
            if (answer.isEmpty()) {
                break;
            }
            outcome = answer.get().matches("(?i)y|yes|是") ? sign(approval) : deny(approval);
        }
        return outcome;
    }

    protected Doc waiting(String id) {
        return pick(api().get("/v1/approvals").list("result/approvals"), "operation", id, "steward approvals");
    }

    protected Doc sign(Doc approval) {
        return api().post(
                        "/v1/approvals/" + approval.text("operation") + "/approve",
                        Doc.of("signature", server.sign(approval.text("digest"))));
    }

    protected Doc deny(Doc approval) {
        return api().post("/v1/approvals/" + approval.text("operation") + "/deny", Doc.of());
    }

    /** The one item whose id starts with what was typed. */
    protected static Doc pick(List<Doc> items, String idPath, String typed, String listingCommand) {
        List<Doc> found = items.stream()
                .filter(item -> typed.length() >= 4 && item.text(idPath).startsWith(typed))
                .toList();
        if (found.size() != 1) {
            throw new Failure((found.isEmpty() ? "Nothing waits under" : "More than one id starts with") + " \"" + typed
                    + "\". See `" + listingCommand + "`.");
        }
        return found.get(0);
    }

    protected static String shortId(String id) {
        return id.substring(0, Math.min(8, id.length()));
    }
}
