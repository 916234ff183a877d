package dev.steward.ops;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.ops.client.Api;
import dev.steward.ops.client.Doc;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.UUID;

/** Loads the classes that a call needs, while the installer records them in a class-data archive. */
final class WarmUp {
    private WarmUp() {}

    static void run() {
        try (var listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            new Thread(() -> answerOnce(listener)).start();
            Api.bearing(URI.create("http://127.0.0.1:" + listener.getLocalPort()), "")
                    .post("/", Doc.of("key", UUID.randomUUID()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void answerOnce(ServerSocket listener) {
        try (Socket socket = listener.accept()) {
            socket.getOutputStream()
                    .write("HTTP/1.1 200 OK\r\nContent-Length: 2\r\nConnection: close\r\n\r\n{}".getBytes(UTF_8));
            socket.getInputStream().readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
