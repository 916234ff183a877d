package dev.steward.ops.command;

import static java.util.stream.Collectors.joining;

import dev.steward.ops.client.Doc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Show what was sent to models in the last week, newest last.")
public final class Sent extends Subcommand {
    @Option(names = "--limit", description = "How many requests. Default 3.")
    int limit = 3;

    @Override
    public Integer call() {
        Doc outcome = api().get("/v1/model-requests?limit=" + limit);
        List<String> requests = new ArrayList<>(
                outcome.list("result/requests").stream().map(Sent::describe).toList());
        Collections.reverse(requests);
        return show(
                outcome,
                () -> System.out.println(
                        requests.isEmpty() ? "Nothing has been sent to a model." : String.join("\n\n", requests)));
    }

    /** The tools' declarations are long and always the same, so only {@code --json} has them. */
    private static String describe(Doc request) {
        String heading = "%s  %s at %s (%s), %s tokens%s"
                .formatted(
                        request.text("at").replaceFirst("\\.\\d+", ""),
                        request.text("model"),
                        request.text("host"),
                        request.is("local", "true") ? "local" : "remote",
                        request.text("tokens"),
                        request.has("trouble") ? ", failed: " + request.text("trouble") : "");
        String body = request.text("body");
        String shown = body.startsWith("{")
                ? Doc.parse(body).list("messages").stream().map(Sent::said).collect(joining("\n"))
                : body;
        return heading + "\n"
                + shown.replaceAll("[\\p{Cc}&&[^\\n]]", " ").indent(2).stripTrailing();
    }

    private static String said(Doc message) {
        String content = message.has("content/0/text") ? message.text("content/0/text") : message.text("content");
        return message.text("role") + ": "
                + (content + message.text("tool_calls")).indent(2).strip();
    }
}
