package dev.steward.ops.measure;

import dev.steward.ops.client.Api;
import dev.steward.ops.client.LocalServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A real server on a home of its own, which is gone afterwards. */
final class ScratchServer implements AutoCloseable {
    private final LocalServer server;

    ScratchServer(String currency, String zone, Map<String, String> more) throws IOException {
        Map<String, String> settings =
                new HashMap<>(Map.of("STEWARD_PORT", "0", "STEWARD_CURRENCY", currency, "STEWARD_ZONE", zone));
        settings.put("STEWARD_JAVA_OPTIONS", System.getenv().getOrDefault("STEWARD_JAVA_OPTIONS", ""));
        settings.putAll(more);
        server = new LocalServer(Files.createTempDirectory("steward-scratch-"), settings);
    }

    /** Only the limits are raised. Every check still runs. */
    Api connectUnlimited() throws IOException {
        Files.writeString(
                server.home().resolve("policy.yaml"),
                "calls_per_minute: 100000000\napprove_above: 100000000\ndaily_total: 100000000000\n");
        return connect();
    }

    Api connect() {
        return server.connect();
    }

    @Override
    public void close() throws IOException {
        server.stop();
        Path postgres = server.home().resolve("postgres");
        if (Files.exists(postgres)) {
            delete(postgres.toRealPath());
        }
        delete(server.home());
    }

    void discard() {
        try {
            close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
