package dev.steward.runtime.api;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.caller.Context;
import dev.steward.policy.gate.Gate;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.policy.tool.Arguments;
import dev.steward.runtime.http.Exchange;
import dev.steward.runtime.http.Route;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Hands an uploaded file to the tool that imports it. Every other query parameter answers one of that tool's questions. */
public final class ImportApi {
    private static final int MAX_BYTES = 32 * 1024 * 1024;
    private static final String TOOL = "finance.import_statement";

    private final Gate gate;
    private final Platform platform;

    public ImportApi(Gate gate, Platform platform) {
        this.gate = gate;
        this.platform = platform;
    }

    public List<Route> routes() {
        return List.of(
                Route.post("/v1/imports", Route.Access.CALLER, this::serve).taking(MAX_BYTES));
    }

    /** One at a time, which bounds the memory that files take. */
    private synchronized void serve(Exchange exchange) {
        byte[] bytes = exchange.bytes();
        // From its content, so that a retry under the same key is the same call.
        UUID upload = UUID.nameUUIDFromBytes(bytes);
        Optional<String> arrived = exchange.query("file");
        if (bytes.length == 0 && arrived.isEmpty()) {
            throw RUNTIME.refusal("invalid_request.file");
        }
        ObjectNode arguments = Json.object()
                .put("file", arrived.orElse(upload.toString()))
                .put(
                        "password",
                        exchange.header("Statement-Password")
                                .map(ImportApi::decoded)
                                .orElse(null))
                .put(
                        "answers",
                        Stream.of(exchange.rawQuery().split("&"))
                                .filter(answer -> !answer.matches("(preview|file)=.*"))
                                .map(ImportApi::decoded)
                                .collect(joining("&")))
                .put(Arguments.KEY, exchange.header("Idempotency-Key").orElse(null));
        File file = platform.spool().resolve("upload-" + upload).toFile();
        try {
            Files.write(file.toPath(), bytes);
            Context context = exchange.context(platform);
            Outcome outcome =
                    gate.call(new ToolCall(TOOL, arguments), exchange.flag("preview") ? context.previewing() : context);
            if (outcome.result() instanceof ObjectNode result && result.has("rows")) {
                ObjectNode preview = Json.object().put("status", "preview").put("text", outcome.text());
                exchange.reply(
                        200,
                        preview.<ObjectNode>set("rows", result.remove("rows")).set("result", result));
            } else {
                exchange.reply(outcome);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            file.delete();
        }
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return text;
        }
    }
}
