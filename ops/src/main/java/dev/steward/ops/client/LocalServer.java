package dev.steward.ops.client;

import static java.util.Objects.requireNonNull;

import dev.steward.contract.DeviceKey;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The server of one home folder on this machine. It holds the folder's lock for exactly as long as it lives. */
public record LocalServer(Path home, Map<String, String> settings) {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    public static LocalServer fromEnvironment() {
        Map<String, String> environment = System.getenv();
        String chosen = environment.getOrDefault("STEWARD_HOME", "");
        Path home = chosen.isBlank()
                ? Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".steward")
                : Path.of(chosen).toAbsolutePath();
        return new LocalServer(home, environment);
    }

    public boolean isRunning() {
        try (FileChannel lock = FileChannel.open(home.resolve("run/lock"), StandardOpenOption.READ)) {
            return lock.tryLock(0, Long.MAX_VALUE, true) == null;
        } catch (NoSuchFileException e) {
            return false;
        } catch (IOException e) {
            throw new Failure(home + " cannot be read. Set STEWARD_HOME to a folder of your own.");
        }
    }

    /** The running server, which is first started in the background if there is none. */
    public Api connect() {
        try {
            return isRunning() ? awaitReady(null, null) : start();
        } catch (IOException e) {
            throw new Failure("The server could not be started: " + e.getMessage());
        }
    }

    public Optional<ProcessHandle> process() {
        return Optional.of(description().text("pid"))
                .filter(pid -> !pid.isEmpty())
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)));
    }

    public void stop() {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        Optional<ProcessHandle> signalled = Optional.empty();
        while (isRunning()) {
            if (signalled.isEmpty()) {
                signalled = process().filter(ProcessHandle::destroy);
            }
            pause(deadline, "The server has not stopped. Its log is in " + home.resolve("logs"));
        }
    }

    /** The key that the server gave this machine's command at first start. */
    public DeviceKey key() {
        Doc stored = Secrets.read(home, "device.json")
                .orElseThrow(() -> new Failure("There is no device key in " + home.resolve("keys") + "."));
        return new DeviceKey(stored.text("public_key"), stored.text("private_key"));
    }

    private Api start() throws IOException {
        System.err.println("Starting the server in the background, on " + home + ". `steward stop` stops it.");
        // In a session of its own, it outlives this terminal and does not get its Ctrl-C.
        var builder = new ProcessBuilder(
                "sh",
                "-c",
                "exec \"$(command -v setsid || echo nohup)\" \"$0\" serve",
                System.getProperty("steward.launcher"));
        builder.environment().keySet().removeIf(name -> name.startsWith("STEWARD_"));
        builder.environment().putAll(settings);
        builder.environment().put("STEWARD_HOME", home.toString());
        Path output = Files.createTempFile("steward-start-", ".log");
        try (BufferedReader said = Files.newBufferedReader(output)) {
            Process process = builder.redirectInput(new File("/dev/null"))
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            return awaitReady(process, said);
        } finally {
            Files.delete(output);
        }
    }

    private Api awaitReady(@Nullable Process started, @Nullable BufferedReader said) throws IOException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            boolean ours = started != null && started.isAlive();
            for (String line; said != null && (line = said.readLine()) != null; ) {
                System.err.println(line);
            }
            // Probing the lock while ours is starting could make it think that there is another.
            if (!ours && !isRunning()) {
                throw new Failure("The server did not start. Its logs are in " + home.resolve("logs"));
            }
            Doc description = description();
            if (description.has("url")
                    && (ours
                            ? description.is(
                                    "pid",
                                    String.valueOf(requireNonNull(started).pid()))
                            : process().isPresent())) {
                return Api.bearing(URI.create(description.text("url")), description.text("session"));
            }
            pause(deadline, "The server is not ready. Its logs are in " + home.resolve("logs"));
        }
    }

    private Doc description() {
        try {
            return Doc.parse(Files.readString(home.resolve("run/server.json")));
        } catch (IOException notYet) {
            return Doc.of();
        }
    }

    private static void pause(long deadline, String otherwise) {
        if (System.nanoTime() > deadline) {
            throw new Failure(otherwise);
        }
        LockSupport.parkNanos(Duration.ofMillis(40).toNanos());
    }
}
