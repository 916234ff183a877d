package dev.steward.ops.command;

import dev.steward.ops.client.Doc;
import java.util.List;
import picocli.CommandLine.Command;

/** Each host's own way to say where Steward is. None holds a secret: the host signs in, or starts the bridge. */
public final class HostCommands {
    private HostCommands() {}

    abstract static class Host extends Subcommand {
        abstract String where();

        abstract String configuration(String url);

        @Override
        public Integer call() {
            Doc status = api().get("/v1/status");
            String url = (status.has("result/public_url") ? status.text("result/public_url") : api().url()) + "/mcp";
            String configuration = configuration(url);
            return show(
                    Doc.of("status", "answered", "text", configuration, "result", Doc.of("url", url, "where", where())),
                    () -> {
                        System.err.println(where());
                        System.out.println(configuration);
                    });
        }

        static String thenSignIn(String step) {
            return step + " When it opens a browser to sign in, approve the id shown there with `steward approve ID`.";
        }
    }

    @Command(name = "claude", description = "For Claude Desktop.")
    static final class Claude extends Host {
        @Override
        String where() {
            return "Add this to claude_desktop_config.json. For claude.ai, add your public URL's /mcp as a custom connector instead.";
        }

        @Override
        String configuration(String url) {
            String command = System.getenv().getOrDefault("STEWARD_COMMAND", System.getProperty("steward.launcher"));
            Doc environment = Doc.of("STEWARD_HOME", server.home(), "JAVA_HOME", System.getProperty("java.home"));
            Doc bridge = Doc.of("command", command, "args", List.of("mcp", "--name", "claude"), "env", environment);
            return Doc.of("mcpServers", Doc.of("steward", bridge)).pretty();
        }
    }

    @Command(name = "claude-code", description = "For Claude Code.")
    static final class ClaudeCode extends Host {
        @Override
        String where() {
            return thenSignIn("Run this, then /mcp in Claude Code.");
        }

        @Override
        String configuration(String url) {
            return "claude mcp add --transport http --scope user steward " + url;
        }
    }

    @Command(name = "codex", description = "For Codex.")
    static final class Codex extends Host {
        @Override
        String where() {
            return thenSignIn("Add this to ~/.codex/config.toml, and run `codex mcp login steward`.");
        }

        @Override
        String configuration(String url) {
            return "[mcp_servers.steward]\nurl = \"" + url + "\"";
        }
    }

    @Command(name = "cursor", description = "For Cursor.")
    static final class Cursor extends Host {
        @Override
        String where() {
            return thenSignIn("Add this to ~/.cursor/mcp.json.");
        }

        @Override
        String configuration(String url) {
            return Doc.of("mcpServers", Doc.of("steward", Doc.of("url", url))).pretty();
        }
    }

    @Command(name = "vscode", aliases = "vs-code", description = "For VS Code.")
    static final class VsCode extends Host {
        @Override
        String where() {
            return thenSignIn("Add this to .vscode/mcp.json.");
        }

        @Override
        String configuration(String url) {
            return Doc.of("servers", Doc.of("steward", Doc.of("type", "http", "url", url)))
                    .pretty();
        }
    }
}
