package dev.steward.ops.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.steward.ops.client.Doc;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;

/** A rates service at which every currency is worth one of any other, so that a score does not depend on the network. */
final class ParRates implements AutoCloseable {
    private final HttpServer server;

    ParRates() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            URI asked = exchange.getRequestURI();
            String quote = asked.getQuery().replaceFirst(".*symbols=", "");
            byte[] reply = Doc.of("date", asked.getPath().substring(1), "rates", Doc.of(quote, 1))
                    .toString()
                    .getBytes(UTF_8);
            exchange.sendResponseHeaders(200, reply.length);
            exchange.getResponseBody().write(reply);
            exchange.close();
        });
        server.start();
    }

    String url() {
        return "http://localhost:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
