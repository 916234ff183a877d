package dev.steward.ops.command;

import static java.util.stream.Collectors.joining;

import dev.steward.ops.client.Api;
import dev.steward.ops.client.Doc;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Bearer tokens for MCP hosts and Shortcuts. No token can approve.",
        subcommands = {TokenCommands.Create.class, TokenCommands.Show.class, TokenCommands.Revoke.class})
public final class TokenCommands {
    @Command(name = "create", description = "Print a new token.")
    static final class Create extends Subcommand {
        @Parameters(paramLabel = "NAME")
        String name = "";

        @Option(
                names = "--scope",
                required = true,
                split = ",",
                paramLabel = "SCOPE",
                description = "finance.read, finance.write or finance.log.")
        List<String> scopes = new ArrayList<>();

        @Option(
                names = "--device",
                paramLabel = "NAME",
                description = "The device that it is for. Revoking that ends the token too.")
        @Nullable
        String device;

        @Override
        public Integer call() {
            return showConsented(
                    () -> api().post("/v1/tokens", Doc.of("name", name, "scopes", scopes, "device", device)),
                    outcome -> System.out.println(outcome.text("result/token")));
        }
    }

    @Command(name = "list", description = "List the tokens that work, and the hosts that have signed in.")
    static final class Show extends Subcommand {
        @Override
        public Integer call() {
            Doc outcome = api().get("/v1/tokens");
            return show(outcome, () -> {
                for (Doc token : outcome.list("result/tokens")) {
                    String scopes = token.list("scopes").stream().map(Doc::text).collect(joining(","));
                    System.out.printf(
                            "%-20s %-40s since %.10s%n", token.text("name"), scopes, token.text("created_at"));
                }
            });
        }
    }

    @Command(name = "revoke", description = "End a token at once.")
    static final class Revoke extends Subcommand {
        @Parameters(paramLabel = "NAME")
        String name = "";

        @Override
        public Integer call() {
            return show(api().delete("/v1/tokens/" + Api.segment(name)));
        }
    }
}
