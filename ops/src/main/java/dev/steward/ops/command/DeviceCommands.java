package dev.steward.ops.command;

import static java.util.Objects.requireNonNullElse;

import dev.steward.contract.DeviceKey;
import dev.steward.ops.client.Api;
import dev.steward.ops.client.Doc;
import dev.steward.ops.client.Failure;
import dev.steward.ops.client.Login;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

public final class DeviceCommands {
    private DeviceCommands() {}

    static void showRecoveryCode(Doc result) {
        if (result.has("recovery_code")) {
            System.out.printf(
                    "%nRecovery code: %s%nPut it on paper, not on this computer. It is shown once, replaces any earlier one, and pairs a device if you lose all the others.%n",
                    result.text("recovery_code"));
        }
    }

    @Command(description = "Show a one-use code that pairs a phone or another computer.")
    public static final class Pair extends Subcommand {
        @Option(names = "--new-recovery-code", description = "Replace the recovery code instead.")
        boolean newRecoveryCode;

        @Override
        public Integer call() {
            String url = api().get("/v1/status").text("result/public_url");
            Doc reach = newRecoveryCode || url.isEmpty() ? Doc.of() : PublicUrl.check(url);
            if (reach.is("health", "fail")) {
                // A router may not let a machine reach its own public address, so this is no proof.
                System.err.println(reach.text("text"));
                if (!prompt("Pair all the same? [y/N] ").map(Subcommand::isYes).orElse(true)) {
                    return 1;
                }
            }
            return showConsented(
                    () -> api().post(newRecoveryCode ? "/v1/recovery-code" : "/v1/pairings", Doc.of()), outcome -> {
                        Doc result = outcome.at("result");
                        if (result.has("code")) {
                            invite(result);
                        }
                        showRecoveryCode(result);
                    });
        }

        private void invite(Doc invitation) {
            Doc status = api().get("/v1/status").at("result");
            System.out.print(QrCode.of(invitation.text("url")));
            System.out.printf(
                    "Code: %1$s (one use, 10 minutes)%nOn a phone: point its camera at the QR code.%nOn another computer: steward login %2$s %1$s%n",
                    invitation.text("code"), invitation.text("server"));
            if (!status.has("public_url")) {
                System.out.println(
                        "That address works on this machine only. Set STEWARD_PUBLIC_URL for others; see docs/security.md.");
            }
            System.out.printf(
                    "The ledger is in %s and its days are those of %s. Change either with `steward set`.%n",
                    status.text("region/currency"), status.text("region/zone"));
        }
    }

    @Command(description = "List the devices that can approve.", subcommands = Revoke.class)
    public static final class Show extends Subcommand {
        @Override
        public Integer call() {
            Doc outcome = api().get("/v1/devices");
            return show(
                    outcome,
                    () -> outcome.list("result/devices")
                            .forEach(device -> System.out.printf(
                                    "%s  %-24s since %.10s%s%n",
                                    shortId(device.text("id").replace("device:", "")),
                                    device.is("local", "true") ? "the server's own command" : device.text("name"),
                                    device.text("created_at"),
                                    device.is("id", outcome.text("result/you")) ? "  (you)" : "")));
        }
    }

    @Command(name = "revoke", description = "End a lost device and its tokens, and list what they wrote lately.")
    static final class Revoke extends Subcommand {
        @Parameters(paramLabel = "NAME", description = "Its name or id.")
        String name = "";

        @Override
        public Integer call() {
            return showConsented(() -> api().delete("/v1/devices/" + Api.segment(name)), outcome -> {
                System.out.println(outcome.text("text"));
                outcome.list("result/tokens").forEach(token -> System.out.println("  token " + token.text("name")));
                outcome.list("result/writes")
                        .forEach(write -> System.out.printf(
                                "  %.16sZ  %s  %s, %s: %s%n",
                                write.text("at"),
                                write.text("operation"),
                                write.text("asked_by"),
                                write.text("state"),
                                write.text("summary").replace("\n", " ")));
                if (outcome.has("result/writes/0")) {
                    System.out.println("To reverse one: steward say \"undo ID\"");
                }
            });
        }
    }

    @Command(description = "Pair this computer with a server elsewhere. Every command then goes there.")
    public static final class LogIn extends Subcommand {
        @Parameters(
                index = "0",
                paramLabel = "URL",
                description = "The server's address, or the link that `steward pair` shows.")
        String url = "";

        @Parameters(
                index = "1",
                arity = "0..1",
                paramLabel = "CODE",
                description = "From `steward pair`, or the recovery code.")
        @Nullable
        String code;

        @Option(names = "--name", description = "What to call this computer.")
        @Nullable
        String name;

        @Override
        public Integer call() {
            if (login.isPresent() || Files.exists(server.home().resolve("keys/device.json"))) {
                throw new Failure(
                        login.isPresent()
                                ? "This computer is logged in to " + login.get().url() + ". Run `steward logout` first."
                                : server.home() + " is a server's home. Set STEWARD_HOME to another folder.");
            }
            Matcher parts = Pattern.compile(
                            "(https://[\\w.-]+|http://(?:localhost|127\\.0\\.0\\.1))(:\\d{1,5})?(?:/pair#(.+)|/)?")
                    .matcher((url.contains("://")
                                    ? url
                                    : (url.matches("(?i)(localhost|127\\.0\\.0\\.1)([:/].*)?") ? "http://" : "https://")
                                            + url)
                            .toLowerCase(Locale.ROOT));
            if (!parts.matches()) {
                throw new Failure(
                        "Give the server's address like https://steward.example.com. Plain HTTP is for this machine only.");
            }
            var wanted = new Login(
                    URI.create(parts.group(1)
                            + requireNonNullElse(parts.group(2), "").replaceFirst("^:443$", "")),
                    DeviceKey.generate());
            String secret = Stream.of(code, recoveryCode, parts.group(3))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .or(() -> Terminal.askSecret("Code from `steward pair`, or the recovery code: "))
                    .orElseThrow(() -> new Failure("Give the code that `steward pair` shows."));
            Doc outcome = wanted.pair(
                    secret,
                    requireNonNullElse(name, System.getProperty("user.name") + "'s " + System.getProperty("os.name")));
            if (!outcome.has("result/access_token")) {
                return outcome.has("status") ? show(outcome) : notSteward(wanted);
            }
            wanted.save(server.home());
            return show(Doc.of(
                    "status",
                    "answered",
                    "text",
                    outcome.text("text"),
                    "result",
                    Doc.of("device", outcome.at("result/device"))));
        }

        private static int notSteward(Login wanted) {
            throw new Failure(wanted.url() + " does not answer as Steward does.");
        }
    }

    @Command(description = "Revoke this computer's key at the server, and forget it.")
    public static final class LogOut extends Subcommand {
        @Override
        public Integer call() throws IOException {
            if (login.isEmpty()) {
                throw new Failure("This computer is not logged in to a server.");
            }
            String text =
                    "Logged out. If this was your last device, pair the next with `steward pair --recovery-code`.";
            try {
                api().delete("/v1/devices/"
                        + Api.segment(api().get("/v1/devices").text("result/you")));
            } catch (Failure unheard) {
                text =
                        "Logged out here. The server did not confirm it: if `steward devices` still lists this computer, revoke it there.";
            }
            Login.forget(server.home());
            return show(Doc.of("status", "answered", "text", text, "result", Doc.of()));
        }
    }
}
