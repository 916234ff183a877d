package dev.steward.ops.command;

import dev.steward.ops.client.Doc;
import dev.steward.ops.client.Failure;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Send a message, such as \"lunch 45\". Starts the server if none runs.")
public final class Say extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "TEXT")
    List<String> words = List.of();

    @Option(names = "--preview", description = "Show how it is read, and write nothing.")
    boolean preview;

    @Option(names = "--reply-to", paramLabel = "ID", description = "Answer a question from the inbox.")
    @Nullable
    String replyTo;

    @Override
    public Integer call() {
        for (String word : words) {
            if (word.matches("--[a-z].*")) {
                throw new Failure("Unknown option " + word + ". See `steward say --help`.");
            }
        }
        if (login.isEmpty() && !Files.exists(server.home().resolve("keys")) && Terminal.isPresent()) {
            settleCurrency();
        }
        String question = replyTo == null
                ? null
                : pick(api().get("/v1/inbox").list("result/drafts"), "question/id", replyTo, "steward inbox")
                        .text("question/id");
        if (preview) {
            System.err.println("Preview: nothing is written.");
        }
        return show(api().post(
                        "/v1/messages",
                        Doc.of("text", String.join(" ", words), "preview", preview, "reply_to", question)));
    }

    /** At first start, where the machine's zone and locale did not settle it. */
    private void settleCurrency() {
        Doc region = api().get("/v1/status").at("result/region");
        while (region.is("guessed", "true")) {
            String currency = prompt("Which currency is your ledger in? [" + region.text("currency") + "] ")
                    .orElse("");
            Doc outcome = api().post("/v1/tools/finance.set_region", Doc.of("currency", currency));
            if (!outcome.is("status", "refused") || currency.isEmpty()) {
                return;
            }
            System.err.println(outcome.text("text"));
        }
    }
}
