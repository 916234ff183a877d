package dev.steward.ops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.ops.client.Doc;
import dev.steward.testkit.feishu.FeishuSimulator;
import dev.steward.testkit.model.ModelSimulator;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The packaged command, run on one home as a user runs it. */
final class Installation implements AutoCloseable {
    private static final Path FOLDER = assemble();

    final Path home;
    final Map<String, String> settings = new HashMap<>(Map.of(
            "STEWARD_PORT",
            "0",
            "STEWARD_CURRENCY",
            "CNY",
            "STEWARD_ZONE",
            "Asia/Shanghai",
            "STEWARD_RATES_URL",
            "http://localhost:9"));
    /** Words to put before the command, such as those that change the user. */
    final List<String> prefix = new ArrayList<>();

    record Result(int status, String out, String err) {
        Doc json() {
            return Doc.parse(out);
        }
    }

    Installation(Path home) {
        this.home = home;
        settings.put("STEWARD_HOME", home.toString());
    }

    /** The release archive, unpacked outside the checkout, where another user can read it. */
    private static Path assemble() {
        try {
            Path folder = Files.createTempDirectory("steward-installation-");
            String script =
                    "tar -xzf ../target/steward-$1.tar.gz -C \"$0\" --strip-components 1 && chmod 755 \"$0\" && \"$0/bin/tune\"";
            assertThat(execute(
                                    List.of(
                                            "sh",
                                            "-c",
                                            script,
                                            folder.toString(),
                                            System.getProperty("steward.version")),
                                    Map.of())
                            .status())
                    .isZero();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(folder)));
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> command(String... arguments) {
        return Stream.of(prefix, List.of(FOLDER.resolve("bin/steward").toString()), List.of(arguments))
                .flatMap(List::stream)
                .toList();
    }

    Result run(String... arguments) {
        return execute(command(arguments), settings);
    }

    /** What a command that must succeed prints. */
    String out(String... arguments) {
        Result result = run(arguments);
        assertThat(result.status()).as(result.toString()).isZero();
        return result.out().strip();
    }

    void use(ModelSimulator model) {
        settings.putAll(Map.of(
                "STEWARD_MODEL_URL", model.url(),
                "STEWARD_MODEL_NAME", "glm-5.3",
                "STEWARD_MODEL_KEY", ModelSimulator.KEY,
                "STEWARD_VISION_MODEL_NAME", "glm-5.3-vision",
                "STEWARD_SPEECH_MODEL_NAME", "glm-asr"));
    }

    void use(FeishuSimulator feishu) {
        settings.putAll(Map.of(
                "STEWARD_FEISHU_URL",
                feishu.url().toString(),
                "STEWARD_FEISHU_APP_ID",
                FeishuSimulator.APP_ID,
                "STEWARD_FEISHU_APP_SECRET",
                FeishuSimulator.APP_SECRET));
    }

    String token(String name) {
        return out("token", "create", name, "--scope", "finance.read,finance.write");
    }

    /** Starts the server if none runs. */
    URI url() {
        out("approvals");
        return URI.create(run("status", "--json").json().text("result/url"));
    }

    ProcessHandle server() {
        return ProcessHandle.of(Long.parseLong(run("status", "--json").json().text("result/pid")))
                .orElseThrow();
    }

    static Result execute(List<String> command, Map<String, String> environment) {
        try {
            var builder = new ProcessBuilder(command).redirectInput(new File("/dev/null"));
            builder.environment().keySet().removeIf(name -> name.startsWith("STEWARD_"));
            builder.environment().putAll(environment);
            builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
            Path err = Files.createTempFile("steward-", ".err");
            Process process = builder.redirectError(err.toFile()).start();
            var result = new Result(-1, new String(process.getInputStream().readAllBytes(), UTF_8), "");
            result = new Result(process.onExit().join().exitValue(), result.out(), Files.readString(err));
            Files.delete(err);
            return result;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        run("stop");
        if (Files.isSymbolicLink(home.resolve("postgres"))) {
            delete(home.resolve("postgres").toRealPath());
            Files.delete(home.resolve("postgres"));
        }
    }

    private static void delete(Path folder) {
        execute(List.of("rm", "-r", folder.toString()), Map.of());
    }
}
