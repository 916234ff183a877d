package dev.steward.ops.command;

import dev.steward.ops.client.Doc;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Change the ledger's currency or your time zone.")
public final class SetRegion extends Subcommand {
    @Option(names = "--currency", paramLabel = "CODE", description = "Like CNY or USD.")
    @Nullable
    String currency;

    @Option(names = "--zone", paramLabel = "ZONE", description = "Like Asia/Shanghai.")
    @Nullable
    String zone;

    @Override
    public Integer call() {
        return show(confirmed(api().post("/v1/tools/finance.set_region", Doc.of("currency", currency, "zone", zone))));
    }
}
