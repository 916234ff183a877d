package dev.steward.ops.command;

import static java.util.stream.Collectors.joining;

import dev.steward.ops.client.Doc;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;

@Command(
        description =
                "Check files, disk, clock, backup, model, jobs, certificate, audit log and ledger. The exit status is 1 if any fails.")
public final class Doctor extends Subcommand {
    @Override
    public Integer call() {
        Doc checkup = api().get("/v1/checkup");
        if (!checkup.has("result")) {
            show(checkup);
            return 1;
        }
        List<Doc> findings = new ArrayList<>(checkup.list("result/findings"));
        Doc status = api().get("/v1/status").at("result");
        findings.add(
                status.has("public_url")
                        ? PublicUrl.check(status.text("public_url"))
                        : PublicUrl.finding("ok", "It listens on this machine only."));
        findings.add(finding("audit", api().get("/v1/audit/verification")));
        // On a connected base, this writes, replays, reads, changes and removes a row.
        findings.add(finding("ledger", confirmed(api().post("/v1/tools/finance.check_ledger", Doc.of()))));
        String text = findings.stream()
                .map(finding -> "%-5s %-8s %s"
                        .formatted(
                                finding.is("health", "ok")
                                        ? "ok"
                                        : finding.text("health").toUpperCase(Locale.ROOT),
                                finding.text("check"),
                                finding.text("text").replace("\n", "\n" + " ".repeat(15))))
                .collect(joining("\n"));
        show(Doc.of(
                "status",
                "answered",
                "text",
                text,
                "result",
                Doc.of("findings", findings.stream().map(Doc::json).toList())));
        return findings.stream().anyMatch(finding -> finding.is("health", "fail")) ? 1 : 0;
    }

    private static Doc finding(String check, Doc outcome) {
        boolean well = outcome.is("status", "answered") || outcome.is("status", "recorded");
        return Doc.of("check", check, "health", well ? "ok" : "fail", "text", outcome.text("text"));
    }
}
