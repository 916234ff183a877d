package dev.steward.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Frankfurter on loopback. Like the ECB, it has no rate for a weekend, and answers with the Friday's. */
public final class RatesSimulator implements AutoCloseable {
    private final HttpServer server;
    private final Map<String, String> rates = new ConcurrentHashMap<>();
    private final AtomicInteger requests = new AtomicInteger();

    public RatesSimulator() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::answer);
        server.start();
    }

    public String url() {
        return "http://localhost:" + server.getAddress().getPort();
    }

    public void set(String base, String rate) {
        rates.put(base, rate);
    }

    public int requests() {
        return requests.get();
    }

    private void answer(HttpExchange exchange) throws IOException {
        requests.incrementAndGet();
        String[] query = exchange.getRequestURI().getQuery().split("[=&]", -1);
        LocalDate day = LocalDate.parse(exchange.getRequestURI().getPath().substring(1));
        day = day.minusDays(Math.max(0, day.getDayOfWeek().getValue() - DayOfWeek.FRIDAY.getValue()));
        String rate = rates.get(query[1]);
        byte[] reply = (rate == null
                        ? "{\"message\":\"not found\"}"
                        : "{\"amount\":1.0,\"base\":\"%s\",\"date\":\"%s\",\"rates\":{\"%s\":%s}}"
                                .formatted(query[1], day, query[3], rate))
                .getBytes(UTF_8);
        exchange.sendResponseHeaders(rate == null ? 404 : 200, reply.length);
        exchange.getResponseBody().write(reply);
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
