package dev.steward.ops;

import static java.util.stream.Collectors.toSet;

import dev.steward.ops.client.Failure;
import dev.steward.ops.command.ApprovalCommands;
import dev.steward.ops.command.Audit;
import dev.steward.ops.command.CareCommands;
import dev.steward.ops.command.ConnectCommands;
import dev.steward.ops.command.DeviceCommands;
import dev.steward.ops.command.Doctor;
import dev.steward.ops.command.Export;
import dev.steward.ops.command.HealthImport;
import dev.steward.ops.command.Import;
import dev.steward.ops.command.InboxCommands;
import dev.steward.ops.command.McpBridge;
import dev.steward.ops.command.MemoryCommands;
import dev.steward.ops.command.Open;
import dev.steward.ops.command.ReviewCommand;
import dev.steward.ops.command.Say;
import dev.steward.ops.command.Sent;
import dev.steward.ops.command.ServerCommands;
import dev.steward.ops.command.SetRegion;
import dev.steward.ops.command.Sort;
import dev.steward.ops.command.TokenCommands;
import dev.steward.ops.measure.Demo;
import dev.steward.ops.measure.Eval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "steward",
        description = "Your ledger's agent. Try: steward say \"lunch 45\"",
        synopsisSubcommandLabel = "COMMAND",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Main.Version.class)
public final class Main {
    private static final Map<String, Class<?>> COMMANDS = new LinkedHashMap<>();

    static {
        COMMANDS.put("say", Say.class);
        COMMANDS.put("open", Open.class);
        COMMANDS.put("demo", Demo.class);
        COMMANDS.put("inbox", InboxCommands.Show.class);
        COMMANDS.put("approvals", ApprovalCommands.Show.class);
        COMMANDS.put("approve", ApprovalCommands.Approve.class);
        COMMANDS.put("deny", ApprovalCommands.Deny.class);
        COMMANDS.put("settle", InboxCommands.Settle.class);
        COMMANDS.put("review", ReviewCommand.class);
        COMMANDS.put("import", Import.class);
        COMMANDS.put("import-health", HealthImport.class);
        COMMANDS.put("sort", Sort.class);
        COMMANDS.put("export", Export.class);
        COMMANDS.put("memory", MemoryCommands.class);
        COMMANDS.put("sent", Sent.class);
        COMMANDS.put("connect", ConnectCommands.class);
        COMMANDS.put("doctor", Doctor.class);
        COMMANDS.put("set", SetRegion.class);
        COMMANDS.put("token", TokenCommands.class);
        COMMANDS.put("mcp", McpBridge.class);
        COMMANDS.put("pair", DeviceCommands.Pair.class);
        COMMANDS.put("devices", DeviceCommands.Show.class);
        COMMANDS.put("login", DeviceCommands.LogIn.class);
        COMMANDS.put("logout", DeviceCommands.LogOut.class);
        COMMANDS.put("pause", ApprovalCommands.Pause.class);
        COMMANDS.put("resume", ApprovalCommands.Resume.class);
        COMMANDS.put("audit", Audit.class);
        COMMANDS.put("backup", CareCommands.Backup.class);
        COMMANDS.put("restore", CareCommands.Restore.class);
        COMMANDS.put("keys", CareCommands.Keys.class);
        COMMANDS.put("completion", Completion.class);
        COMMANDS.put("serve", ServerCommands.Serve.class);
        COMMANDS.put("stop", ServerCommands.Stop.class);
        COMMANDS.put("status", ServerCommands.Status.class);
        COMMANDS.put("eval", Eval.class);
    }

    private Main() {}

    public static void main(String... arguments) {
        if (Arrays.equals(arguments, new String[] {"warm-up"})) {
            WarmUp.run();
            arguments = new String[] {"status"};
        }
        System.exit(run(commandFirst(arguments)));
    }

    private static int run(String... arguments) {
        // Reading a command's annotations takes time, so only the one that was asked for is read.
        return commands(
                        arguments.length > 0 && COMMANDS.containsKey(arguments[0])
                                ? Set.of(arguments[0])
                                : COMMANDS.keySet())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(Main::explain)
                .setExecutionExceptionHandler((e, command, parsed) -> {
                    System.err.println(e instanceof Failure ? e.getMessage() : "steward: " + e);
                    return 1;
                })
                .execute(arguments);
    }

    private static CommandLine commands(Set<String> names) {
        var line = new CommandLine(new Main());
        names.forEach(name -> line.addSubcommand(
                name, new CommandLine(COMMANDS.get(name)).setUnmatchedOptionsArePositionalParams(name.equals("say"))));
        return line;
    }

    /** Words that are no command are most likely a message, unless they are one slip away from a command. */
    private static int explain(CommandLine.ParameterException e, String[] arguments) {
        CommandLine command = e.getCommandLine();
        if (command.getParent() == null && arguments.length > 0 && !arguments[0].startsWith("-")) {
            String typed = arguments[0];
            String meant = COMMANDS.keySet().stream()
                    .filter(name -> typed.length() > 2
                            && (name.startsWith(typed)
                                    || typed.startsWith(name)
                                    || letters(name).equals(letters(typed))))
                    .findFirst()
                    .orElse("say \"" + String.join(" ", arguments) + "\"");
            System.err.println("There is no command \"" + typed + "\". Did you mean `steward " + meant
                    + "`? `steward --help` lists them.");
        } else {
            System.err.println(e.getMessage());
            command.usage(System.err);
        }
        return CommandLine.ExitCode.USAGE;
    }

    private static Set<Integer> letters(String word) {
        return word.chars().boxed().collect(toSet());
    }

    /** {@code steward --json say …} means {@code steward say … --json}, and {@code help say} means {@code say --help}. */
    private static String[] commandFirst(String[] arguments) {
        List<String> words = new ArrayList<>(List.of(arguments));
        if (words.indexOf("help") == 0) {
            words.remove(0);
            words.add("--help");
        }
        while (words.size() > 1
                && Set.of("--json", "--yes", "-y").contains(words.get(0))
                && words.stream().anyMatch(COMMANDS::containsKey)) {
            words.add(words.remove(0));
        }
        return words.toArray(String[]::new);
    }

    @Command(description = "Print completion for bash and zsh. Use it as: source <(steward completion)")
    static final class Completion implements Runnable {
        @Override
        public void run() {
            System.out.print(picocli.AutoComplete.bash("steward", commands(COMMANDS.keySet())));
        }
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Steward " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
