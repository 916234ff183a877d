package dev.steward.ops.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.exceptionfactory.jagged.x25519.X25519KeyFactory;
import com.exceptionfactory.jagged.x25519.X25519KeyPairGenerator;
import dev.steward.ops.client.Doc;
import dev.steward.ops.client.Failure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

public final class CareCommands {
    private CareCommands() {}

    @Command(description = "Make an encrypted backup, while serving. One is also made each night.")
    public static final class Backup extends Subcommand {
        @Option(
                names = {"--out", "-o"},
                paramLabel = "FILE",
                description = "Default: the server's backup folder.")
        @Nullable
        Path out;

        @Override
        public Integer call() throws IOException {
            Doc outcome = api().post("/v1/backups?fetch=" + (out != null), Doc.of());
            if (out == null || !outcome.has("result/file")) {
                return show(outcome);
            }
            try (InputStream content = api().download("/v1/files/" + outcome.text("result/file"))) {
                Export.save(content, out);
            }
            return show(Doc.of("status", "answered", "text", "Backed up to " + out + ".", "result", Doc.of()));
        }
    }

    @Command(description = "Restore a backup into an empty home. It starts with writes and jobs paused.")
    public static final class Restore extends Subcommand {
        @Parameters(paramLabel = "FILE")
        String file = "";

        @Option(
                names = "--key",
                required = true,
                paramLabel = "KEY",
                description = "The file that `steward keys recovery` wrote.")
        String key = "";

        @Option(names = "--drill", description = "Restore to a scratch place, check everything, and change nothing.")
        boolean drill;

        @Option(
                names = "--revoke",
                split = ",",
                paramLabel = "NAME",
                description = "A device or token that should not come back.")
        List<String> revoked = new ArrayList<>();

        @Override
        public Integer call() throws IOException, InterruptedException {
            List<String> command = new ArrayList<>(List.of(
                    System.getProperty("steward.launcher"),
                    "offline",
                    drill ? "drill" : isAttended() ? "ask" : "restore",
                    file,
                    key));
            command.addAll(revoked);
            var builder = new ProcessBuilder(command).inheritIO();
            if (!json) {
                return builder.start().waitFor();
            }
            Process process = builder.redirectOutput(ProcessBuilder.Redirect.PIPE)
                    .redirectErrorStream(true)
                    .start();
            String text = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            return show(
                    process.waitFor() == 0
                            ? Doc.of("status", "answered", "text", text, "result", Doc.of())
                            : Doc.of(
                                    "status",
                                    "refused",
                                    "text",
                                    text,
                                    "error",
                                    Doc.of("code", "not_restored", "message", text)));
        }
    }

    @Command(
            description = "Make the recovery key for backups, or rotate the server's keys.",
            subcommands = {Recovery.class, Rotate.class})
    public static final class Keys {}

    @Command(
            name = "recovery",
            description = "Make the key that backups are encrypted to. The server keeps only its public half.")
    static final class Recovery extends Subcommand {
        @Option(
                names = {"--out", "-o"},
                required = true,
                paramLabel = "KEY",
                description = "Where to write it. A key that is there already is used.")
        Path out = Path.of("");

        @Override
        public Integer call() throws IOException, GeneralSecurityException {
            if (!Files.exists(out)) {
                var pair = new X25519KeyPairGenerator().generateKeyPair();
                String text = "# Steward's recovery key. Keep it away from the server.\n# public key: "
                        + pair.getPublic() + "\n" + pair.getPrivate() + "\n";
                Export.save(new ByteArrayInputStream(text.getBytes(UTF_8)), out);
            }
            String secret = new String(Files.readAllBytes(out), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("AGE-SECRET-KEY-1"))
                    .findFirst()
                    .orElseThrow(() -> new Failure(out + " exists, and is no recovery key. Name another file."));
            String key = new X25519KeyFactory()
                    .translateKey(new SecretKeySpec(secret.strip().getBytes(UTF_8), "X25519"))
                    .toString();
            return showConsented(
                    () -> api().post("/v1/keys/recovery", Doc.of("key", key)),
                    outcome -> System.out.println(outcome.text("text") + "\nMove " + out
                            + " off this machine, into a password manager or onto paper. No backup opens without it."));
        }
    }

    @Command(
            name = "rotate",
            description =
                    "Replace the keys that encrypt and sign, while serving. Hosts that signed in must do so again.")
    static final class Rotate extends Subcommand {
        @Override
        public Integer call() {
            return showConsented(
                    () -> api().post("/v1/keys/rotation", Doc.of()),
                    outcome -> System.out.println(outcome.text("text")));
        }
    }
}
