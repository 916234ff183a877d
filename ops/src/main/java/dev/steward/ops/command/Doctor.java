package dev.steward.ops.command;

import dev.steward.ops.client.Doc;
import picocli.CommandLine.Command;

@Command(description = "Check the audit log, and try a write, a replay, a read and a removal on a connected base.")
public final class Doctor extends Subcommand {
    @Override
    public Integer call() {
        Doc audit = api().get("/v1/audit/verification");
        if (!json || !audit.is("status", "answered")) {
            if (show(audit) != 0) {
                return 1;
            }
        }
        Doc outcome = confirmed(api().post("/v1/tools/finance.check_ledger", Doc.of()));
        return outcome.is("status", "pending") ? Math.max(1, show(outcome)) : show(outcome);
    }
}
