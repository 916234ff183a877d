package dev.steward.ops.command;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.steward.ops.client.Doc;
import dev.steward.ops.client.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Write the ledger as CSV, XLSX or Beancount.")
public final class Export extends Subcommand {
    @Option(names = "--format", description = "csv, xlsx or beancount. Default: by the file's ending, or csv.")
    @Nullable
    String format;

    @Option(
            names = {"--out", "-o"},
            paramLabel = "FILE",
            description = "Default: standard output.")
    @Nullable
    Path out;

    @Option(names = "--from", paramLabel = "DAY", description = "Like 2027-01-01.")
    @Nullable
    String from;

    @Option(names = "--to", paramLabel = "DAY")
    @Nullable
    String to;

    @Override
    public Integer call() throws IOException {
        String name = String.valueOf(out).toLowerCase(Locale.ROOT);
        String chosen = requireNonNullElse(
                format, name.endsWith(".xlsx") ? "xlsx" : name.matches(".*\\.bean(count)?") ? "beancount" : "csv");
        if (out == null && chosen.equalsIgnoreCase("xlsx") && Terminal.isPresent()) {
            throw new Failure("A workbook is not for a terminal. Name a file with --out.");
        }
        Doc outcome = api().post("/v1/tools/finance.export", Doc.of("format", chosen, "from", from, "to", to));
        if (!outcome.has("result/file")) {
            return show(outcome);
        }
        try (InputStream content = api().download("/v1/files/" + outcome.text("result/file"))) {
            if (out == null) {
                content.transferTo(System.out);
                System.out.flush();
                System.err.println(outcome.text("text"));
                return 0;
            }
            save(content, out);
        }
        return show(outcome);
    }

    /** Private to its owner, and never half of a file in place of an earlier export. */
    static void save(InputStream content, Path file) {
        try {
            Path draft =
                    Files.createTempFile(requireNonNull(file.toAbsolutePath().getParent()), ".", ".part");
            try (OutputStream output = Files.newOutputStream(draft)) {
                content.transferTo(output);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new Failure(file + " cannot be written. Check that its folder exists and is yours.");
        }
    }
}
