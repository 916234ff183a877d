package dev.steward.ops.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.ops.client.Doc;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Review a day, a week or a month.")
public final class ReviewCommand extends Subcommand {
    @Parameters(index = "0", arity = "0..1", paramLabel = "day|week|month", description = "Default: day.")
    String period = "day";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "DAY",
            description = "Any day of it, like 2027-01-01. Default: today.")
    @Nullable
    String date;

    @Option(
            names = {"--out", "-o"},
            paramLabel = "FILE",
            description = "Write it as one HTML page, with charts.")
    @Nullable
    Path out;

    @Override
    public Integer call() {
        Doc outcome =
                api().post("/v1/tools/finance.review", Doc.of("period", period, "date", date, "html", out != null));
        if (out != null && outcome.has("result/html")) {
            Export.save(new ByteArrayInputStream(outcome.text("result/html").getBytes(UTF_8)), out);
        }
        return show(outcome);
    }
}
