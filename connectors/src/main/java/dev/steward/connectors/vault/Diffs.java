package dev.steward.connectors.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;

public final class Diffs {
    private Diffs() {}

    /** In the unified format, with no file header. */
    public static String between(String before, String after) {
        var older = new RawText(before.getBytes(UTF_8));
        var newer = new RawText(after.getBytes(UTF_8));
        var output = new ByteArrayOutputStream();
        try (var formatter = new DiffFormatter(output)) {
            formatter.format(new HistogramDiff().diff(RawTextComparator.DEFAULT, older, newer), older, newer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return output.toString(UTF_8);
    }
}
