package dev.steward.ops.command;

import dev.steward.ops.client.Api;
import dev.steward.ops.client.Doc;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(description = "Open the app in this computer's browser, and pair that the first time.")
public final class Open extends Subcommand {
    /** What the app calls itself when it is on the server's own machine. */
    private static final String BROWSER = "this computer's browser";

    @Override
    public Integer call() {
        boolean paired = login.isEmpty()
                && api().get("/v1/devices").list("result/devices").stream()
                        .anyMatch(device -> device.is("name", BROWSER));
        if (paired) {
            String link = site(api());
            return show(Doc.of("status", "answered", "text", link, "result", Doc.of("url", link)), () -> launch(link));
        }
        return showConsented(() -> api().post("/v1/pairings", Doc.of()), outcome -> {
            launch(link(api(), outcome));
            DeviceCommands.showRecoveryCode(outcome.at("result"));
        });
    }

    public static String link(Api api, Doc invitation) {
        return site(api) + "pair#" + invitation.text("result/code");
    }

    /** A passkey needs a name, and takes no address. */
    private static String site(Api api) {
        return api.url().toString().replace("//127.0.0.1", "//localhost") + "/";
    }

    /** The link is printed either way, for a machine with no browser. */
    public static void launch(String link) {
        System.out.println(link);
        String opener = System.getenv()
                .getOrDefault("BROWSER", System.getProperty("os.name").startsWith("Mac") ? "open" : "xdg-open");
        try {
            new ProcessBuilder(opener, link)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            System.err.println("No browser could be started. Open that link in one.");
        }
    }
}
