package dev.steward.ops.command;

import dev.steward.ops.client.Doc;
import dev.steward.ops.client.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Choose where the ledger is kept, or print an MCP host's configuration.",
        subcommands = {
            ConnectCommands.Feishu.class,
            ConnectCommands.Local.class,
            HostCommands.Claude.class,
            HostCommands.ClaudeCode.class,
            HostCommands.Codex.class,
            HostCommands.Cursor.class,
            HostCommands.VsCode.class
        })
public final class ConnectCommands {
    @Command(
            name = "feishu",
            description = "Keep it in a Feishu or Lark base. Run it again to take up new tables, columns and years.")
    static final class Feishu extends Subcommand {
        @Parameters(arity = "0..1", paramLabel = "LINK", description = "The base's address, from the browser.")
        @Nullable
        String link;

        @Option(names = "--table", paramLabel = "NAME", description = "Connect the tables named so, and no others.")
        List<String> tables = new ArrayList<>();

        @Option(
                names = "--column",
                paramLabel = "ROLE=NAME",
                description = "Correct a column, as in amount=Paid or note=none.")
        List<String> columns = new ArrayList<>();

        @Option(
                names = "--option",
                paramLabel = "NAME=MEANING",
                description = "Correct an option, as in Grub=dining, Pets=own or Back=refund.")
        List<String> options = new ArrayList<>();

        @Option(names = "--create", description = "Make a new table for the ledger.")
        boolean create;

        @Option(names = "--move", description = "Move the local ledger's entries over.")
        boolean move;

        @Option(names = "--new-app", description = "Ask for the app's id and secret again.")
        boolean newApp;

        @Override
        public Integer call() {
            if (move && link == null) {
                return move();
            }
            Map<String, String> settings = server.settings();
            Doc outcome = newApp
                    ? askForApp()
                            .orElseThrow(() -> new Failure(
                                    "Set STEWARD_FEISHU_APP_ID and STEWARD_FEISHU_APP_SECRET, or use a terminal."))
                    : propose(settings.get("STEWARD_FEISHU_APP_ID"), settings.get("STEWARD_FEISHU_APP_SECRET"));
            if (outcome.is("error/code", "feishu_app_missing") && isAttended()) {
                System.err.println(outcome.text("text"));
                outcome = askForApp().orElse(outcome);
            }
            outcome = confirmed(outcome);
            int status = show(outcome);
            return move && outcome.is("status", "recorded") ? move() : status;
        }

        private Optional<Doc> askForApp() {
            return Terminal.ask("App ID: ")
                    .flatMap(id -> Terminal.askSecret("App Secret: ").map(secret -> propose(id, secret)));
        }

        private Doc propose(@Nullable String appId, @Nullable String appSecret) {
            Doc arguments = Doc.of(
                    "link", link,
                    "app_id", appId,
                    "app_secret", appSecret,
                    "url", server.settings().get("STEWARD_FEISHU_URL"),
                    "tables", tables,
                    "columns", columns,
                    "options", options,
                    "create", create);
            return api().post("/v1/tools/finance.connect_feishu", arguments);
        }

        /** A large ledger moves in parts. */
        private int move() {
            Doc outcome;
            int status;
            do {
                outcome = confirmed(api().post("/v1/tools/finance.move_entries", Doc.of()));
                status = show(outcome);
            } while (outcome.is("status", "recorded"));
            return status;
        }
    }

    @Command(name = "local", description = "Keep it in Steward's own database again.")
    static final class Local extends Subcommand {
        @Override
        public Integer call() {
            return show(confirmed(api().post("/v1/tools/finance.disconnect", Doc.of())));
        }
    }
}
