package dev.steward.ops.command;

import dev.steward.ops.client.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "List what Steward remembers, or search it. To add to it: steward say \"remember that …\"",
        subcommands = {MemoryCommands.Edit.class, MemoryCommands.Forget.class, MemoryCommands.Export.class})
public final class MemoryCommands extends Subcommand {
    @Parameters(paramLabel = "WORDS", arity = "0..*")
    List<String> words = List.of();

    @Override
    public Integer call() {
        return show(api().post("/v1/tools/memory.search", Doc.of("query", String.join(" ", words))));
    }

    @Command(name = "edit", description = "Reword a memory, or say where it may go.")
    static final class Edit extends Subcommand {
        @Parameters(index = "0", paramLabel = "ID")
        String id = "";

        @Parameters(index = "1..*", paramLabel = "TEXT")
        List<String> words = List.of();

        @Option(names = "--local-only", negatable = true, description = "Keep it from remote models.")
        @Nullable
        Boolean localOnly;

        @Override
        public Integer call() {
            return show(api().post(
                            "/v1/tools/memory.edit",
                            Doc.of("id", id, "text", String.join(" ", words), "local_only", localOnly)));
        }
    }

    @Command(name = "forget", description = "Remove a memory. `steward say undo` brings it back.")
    static final class Forget extends Subcommand {
        @Parameters(paramLabel = "ID")
        String id = "";

        @Override
        public Integer call() {
            return show(api().post("/v1/tools/memory.forget", Doc.of("id", id)));
        }
    }

    @Command(name = "export", description = "Print all memories as Markdown.")
    static final class Export extends Subcommand {
        @Override
        public Integer call() {
            return show(api().post("/v1/tools/memory.export", Doc.of()));
        }
    }
}
