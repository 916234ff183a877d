package dev.steward.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.locks.LockSupport;

/** A real CalDAV server on loopback, with one user and one calendar. It needs {@code python3 -m radicale}. */
public final class Radicale implements AutoCloseable {
    public static final String USER = "owner";
    public static final String PASSWORD = "calendar-password";

    private final Path folder;
    private final int port;
    private Process process;

    public Radicale(Path folder) throws IOException {
        this.folder = folder;
        try (var probe = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = probe.getLocalPort();
        }
        Files.writeString(folder.resolve("users"), USER + ":" + PASSWORD);
        process = launch();
        clear();
    }

    private Process launch() throws IOException {
        Process started = new ProcessBuilder(
                        "python3",
                        "-m",
                        "radicale",
                        "--config",
                        "",
                        "--server-hosts",
                        "127.0.0.1:" + port,
                        "--auth-type",
                        "htpasswd",
                        "--auth-htpasswd-filename",
                        folder.resolve("users").toString(),
                        "--auth-htpasswd-encryption",
                        "plain",
                        "--auth-delay",
                        "0",
                        "--storage-filesystem-folder",
                        folder.resolve("calendars").toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        while (!Files.readString(folder.resolve("log")).contains("server ready")) {
            if (!started.isAlive()) {
                throw new IOException(Files.readString(folder.resolve("log")));
            }
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
        return started;
    }

    public void restart() throws IOException {
        process = launch();
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    public void clear() {
        send("DELETE", "", "");
        send("MKCALENDAR", "", "");
    }

    /** As another app would. */
    public void put(String name, String ics) {
        HttpResponse<String> reply = send("PUT", name, ics);
        if (reply.statusCode() / 100 != 2) {
            throw new IllegalStateException(reply.body());
        }
    }

    /** The whole calendar, unfolded. */
    public String ics() {
        return send("GET", "", "").body().replace("\r\n", "\n").replace("\n ", "");
    }

    private HttpResponse<String> send(String method, String name, String body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url() + "/" + USER + "/home/" + name))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .header(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString((USER + ":" + PASSWORD).getBytes(UTF_8)))
                .build();
        // Radicale closes each connection without saying so, and a shared client would try it again.
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .build()
                .sendAsync(request, HttpResponse.BodyHandlers.ofString())
                .join();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
