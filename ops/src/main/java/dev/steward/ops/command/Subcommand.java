package dev.steward.ops.command;

import dev.steward.ops.client.Api;
import dev.steward.ops.client.Doc;
import dev.steward.ops.client.Failure;
import dev.steward.ops.client.LocalServer;
import dev.steward.ops.client.Login;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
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

    @Option(
            names = "--recovery-code",
            arity = "0..1",
            interactive = true,
            paramLabel = "CODE",
            description = "Act without a paired device's consent. With no CODE, it is asked for.")
    @Nullable
    String recoveryCode;

    protected final LocalServer server = LocalServer.fromEnvironment();
    protected final Optional<Login> login = Login.in(server.home());
    private @Nullable Api api;

    protected Api api() {
        if (api == null) {
            api = login.map(Login::connect).orElseGet(server::connect);
            api = recoveryCode == null ? api : api.sending("Steward-Recovery-Code", recoveryCode);
        }
        return api;
    }

    /** Makes a request that may need a paired device's consent. At a terminal, it waits for that. */
    protected Doc consented(Supplier<Doc> request) {
        Doc outcome = request.get();
        if (outcome.is("status", "needs_approval") && isAttended()) {
            String id = outcome.text("operation");
            System.err.println("Waiting for you to approve " + shortId(id) + " on a paired device…");
            while (api().get("/v1/approvals").list("result/approvals").stream()
                    .anyMatch(approval -> approval.is("operation", id))) {
                LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
            }
            outcome = request.get();
        }
        return outcome;
    }

    /** For a command whose result is no use until it is there: what still waits is told, with status 1. */
    protected int showConsented(Supplier<Doc> request, Consumer<Doc> plain) {
        Doc outcome = consented(request);
        if (outcome.is("status", "needs_approval")) {
            show(outcome, () -> System.err.println(outcome.text("text")));
            return 1;
        }
        return show(outcome, () -> plain.accept(outcome));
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
            outcome = isYes(answer.get()) ? sign(approval) : deny(approval);
        }
        return outcome;
    }

    protected static boolean isYes(String answer) {
        return answer.matches("(?i)y|yes|是");
    }

    protected Doc waiting(String id) {
        return pick(api().get("/v1/approvals").list("result/approvals"), "operation", id, "steward approvals");
    }

    protected Doc sign(Doc approval) {
        return sign(approval, null);
    }

    protected Doc sign(Doc approval, @Nullable List<String> scopes) {
        String signature = login.map(Login::key).orElseGet(server::key).sign(approval.text("digest"));
        return api().post(
                        "/v1/approvals/" + approval.text("operation") + "/approve",
                        Doc.of("signature", signature, "scopes", scopes));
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
