package dev.steward.runtime.home;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.json.Json;
import dev.steward.policy.keys.PrivateFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** {@code STEWARD_HOME}, held by this process alone for as long as it lives. */
public final class Home {
    /** The command probes the lock for an instant to see whether a server runs, so one refusal proves nothing. */
    private static final int LOCK_TRIES = 10;

    /** The file that a restore keeps in the folder until it has finished. */
    public static final String RESTORING = "restoring";

    private static final long MOST_LOG_BYTES = 5 << 20;

    private final Path folder;

    @SuppressWarnings("UnusedVariable") // Collecting it would release the lock.
    private final FileLock lock;

    private Home(Path folder, FileLock lock) {
        this.folder = folder;
        this.lock = lock;
    }

    public static Path location(Map<String, String> environment) {
        String chosen = environment.getOrDefault("STEWARD_HOME", "");
        return chosen.isBlank()
                ? Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".steward")
                : Path.of(chosen).toAbsolutePath().normalize();
    }

    /** Creates what is missing, privately. What is already there keeps its mode. */
    public static Home open(Path folder) {
        try {
            Files.createDirectories(requireNonNull(folder.getParent()));
            for (String name : List.of("", "keys", "logs", "run", "spool")) {
                Files.createDirectories(
                        folder.resolve(name),
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            }
            if (Files.exists(folder.resolve("keys/login.json"))) {
                throw new Settings.Invalid(
                        folder + " is logged in to another server. Run `steward logout`, or set another STEWARD_HOME.");
            }
            var home = new Home(folder, lock(folder));
            home.seed("config.yaml");
            home.seed("policy.yaml");
            try (Stream<Path> unfetched = Files.list(home.spool())) {
                for (Path file : unfetched.toList()) {
                    Files.delete(file);
                }
            }
            home.describeServer(Map.of());
            return home;
        } catch (IOException e) {
            throw new Settings.Invalid("%s cannot be its home (%s). Set STEWARD_HOME to a folder that you can write."
                    .formatted(folder, e.getClass().getSimpleName()));
        }
    }

    private static FileLock lock(Path folder) throws IOException {
        FileChannel channel =
                FileChannel.open(folder.resolve("run/lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        for (int tries = 0; tries < LOCK_TRIES; tries++) {
            FileLock lock = channel.tryLock();
            if (lock != null) {
                return lock;
            }
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
        channel.close();
        throw new Settings.Invalid("Another server is already running on " + folder
                + ". Use it, stop it with `steward stop`, or set another STEWARD_HOME.");
    }

    private void seed(String name) throws IOException {
        if (!Files.exists(folder.resolve(name))) {
            try (InputStream template = Home.class.getResourceAsStream("/home/" + name)) {
                PrivateFile.write(
                        folder.resolve(name),
                        new String(requireNonNull(template).readAllBytes(), UTF_8));
            }
        }
    }

    /** Tells the command on this machine where the server is, and gives it a token that lasts until the server stops. */
    public void announce(URI url, String session) {
        describeServer(Map.of("url", url, "session", session));
    }

    private void describeServer(Map<String, Object> details) {
        ObjectNode description = Json.convert(details, ObjectNode.class);
        PrivateFile.write(
                folder.resolve("run/server.json"),
                description.put("pid", ProcessHandle.current().pid()).toString());
    }

    /** A file is the request, since only whoever can write this folder may make it. */
    public void whenAskedToUnpair(Runnable unpair) {
        Path request = keys().resolve("unpair");
        try {
            if (Files.exists(request)) {
                unpair.run();
                Files.delete(request);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path config() {
        return folder.resolve("config.yaml");
    }

    public Path policy() {
        return folder.resolve("policy.yaml");
    }

    public Path keys() {
        return folder.resolve("keys");
    }

    public Path skills() {
        return folder.resolve("skills");
    }

    public Path cache() {
        return folder.resolve("run/cache");
    }

    public Path folder() {
        return folder;
    }

    private Path spool() {
        return folder.resolve("spool");
    }

    public Path log(String name) {
        return folder.resolve("logs").resolve(name);
    }

    /** PostgreSQL appends to its log, so a copy can be taken and the file emptied while it runs. */
    public void rotatePostgresLog() {
        Path log = log("postgres.log");
        try {
            if (log.toFile().length() > MOST_LOG_BYTES) {
                Files.copy(log, log("postgres.log.1"), StandardCopyOption.REPLACE_EXISTING);
                Files.write(log, new byte[0]);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path postgres() {
        return folder.resolve("postgres");
    }
}
