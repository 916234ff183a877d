package dev.steward.ops.command;

import dev.steward.ops.client.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Import the export.zip of Apple's Health app. `steward say \"health trend\"` shows what is there.")
public final class HealthImport extends Subcommand {
    @Parameters(paramLabel = "FILE")
    Path file = Path.of("");

    @Option(names = "--preview", description = "Say what it would add, and write nothing.")
    boolean preview;

    @Override
    public Integer call() {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new Failure(file + " cannot be read.");
        }
        return show(confirmed(api().upload("/v1/tools/health.import/file?preview=" + preview, file)));
    }
}
