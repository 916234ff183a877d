package dev.steward.ops.command;

import dev.steward.ops.client.Doc;
import dev.steward.ops.client.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Send a message, such as \"lunch 45\". Starts the server if none runs.")
public final class Say extends Subcommand {
    private static final Map<String, String> MEDIA = Map.of(
            "jpg",
            "image/jpeg",
            "jpeg",
            "image/jpeg",
            "png",
            "image/png",
            "webp",
            "image/webp",
            "m4a",
            "audio/mp4",
            "mp3",
            "audio/mpeg",
            "wav",
            "audio/wav",
            "ogg",
            "audio/ogg",
            "webm",
            "audio/webm",
            "flac",
            "audio/flac");
    private static final int MAX_MEDIA_BYTES = 10 * 1024 * 1024;

    @Parameters(arity = "0..*", paramLabel = "TEXT")
    List<String> words = List.of();

    @Option(names = "--preview", description = "Show how it is read, and write nothing.")
    boolean preview;

    @Option(names = "--reply-to", paramLabel = "ID", description = "Answer a question from the inbox.")
    @Nullable
    String replyTo;

    @Option(names = "--private", description = "Keep it out of the conversation, and from any remote model.")
    boolean secret;

    @Option(
            names = "--file",
            paramLabel = "FILE",
            description = "In place of TEXT: a recording, or a picture of a receipt.")
    @Nullable
    Path file;

    @Override
    public Integer call() {
        if (words.isEmpty() == (file == null)) {
            throw new Failure("Give either a message, like `steward say \"lunch 45\"`, or --file.");
        }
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
        Doc outcome = file == null ? send(String.join(" ", words), question) : send(file, question);
        return show(isRoutine(outcome) ? confirmed(outcome) : outcome);
    }

    /** A schedule always needs a signature. Whatever else waits has raised a doubt, which --yes should not pass over. */
    private boolean isRoutine(Doc outcome) {
        return outcome.is("status", "needs_approval")
                && !outcome.has("marks")
                && waiting(outcome.text("operation")).is("rule", "approval");
    }

    private Doc send(String text, @Nullable String question) {
        return api().post(
                        "/v1/messages",
                        Doc.of(
                                "text",
                                text,
                                "preview",
                                preview,
                                "reply_to",
                                question,
                                "private",
                                secret,
                                "stream",
                                true));
    }

    private Doc send(Path media, @Nullable String question) {
        String type = MEDIA.get(media.toString().replaceFirst(".*\\.", "").toLowerCase(Locale.ROOT));
        if (type == null || preview || media.toFile().length() > MAX_MEDIA_BYTES) {
            throw new Failure("--file takes one of " + String.join(", ", new TreeSet<>(MEDIA.keySet()))
                    + ", of at most 10 MB, and no --preview.");
        }
        byte[] bytes;
        try {
            bytes = Files.readAllBytes(media);
        } catch (IOException e) {
            throw new Failure(media + " cannot be read.");
        }
        if (type.startsWith("image/")) {
            return api().post("/v1/pictures?stream=true&private=" + secret, type, bytes);
        }
        Doc heard = api().post("/v1/transcriptions?private=" + secret, type, bytes);
        if (!heard.is("status", "answered")) {
            return heard;
        }
        if (heard.text("text").isEmpty()) {
            throw new Failure("No words were heard in " + media + ".");
        }
        System.err.println("Heard: " + heard.text("text"));
        return send(heard.text("text"), question);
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
