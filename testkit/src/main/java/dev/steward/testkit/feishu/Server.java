package dev.steward.testkit.feishu;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** The network: sockets, latency, outages and the record of what arrived. */
final class Server {
    private static final int BACKLOG = 1024;
    private static final int REQUESTS_KEPT = 10_000;

    static {
        // Headers and body leave in separate packets, which Nagle's algorithm would hold 40 ms apart.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final Gateway gateway;
    private final HttpServer http;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Deque<Request> requests = new ArrayDeque<>();
    private volatile Duration latency = Duration.ZERO;
    private volatile boolean down;

    Server(int port, Gateway gateway) {
        this.gateway = gateway;
        try {
            http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), BACKLOG);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot listen on port " + port, e);
        }
        http.createContext("/", this::handle);
        http.setExecutor(threads);
        http.start();
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + http.getAddress().getPort());
    }

    void latency(Duration latency) {
        this.latency = latency;
    }

    void down(boolean down) {
        this.down = down;
    }

    synchronized List<Request> requests() {
        return List.copyOf(requests);
    }

    synchronized void clearRequests() {
        requests.clear();
    }

    void stop() {
        http.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        Request request = read(exchange);
        remember(request);
        awaitLatency();
        String authorization = exchange.getRequestHeaders().getFirst("Authorization");
        Reply reply = down ? Reply.NONE : gateway.answer(request, authorization);
        if (reply.equals(Reply.NONE)) {
            throw new IOException("HttpServer drops the connection of a handler that throws");
        }
        send(reply, exchange);
    }

    private synchronized void remember(Request request) {
        if (requests.size() == REQUESTS_KEPT) {
            requests.removeFirst();
        }
        requests.addLast(request);
    }

    private void awaitLatency() throws InterruptedIOException {
        try {
            TimeUnit.NANOSECONDS.sleep(latency.toNanos());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The simulator is stopping");
        }
    }

    private static Request read(HttpExchange exchange) throws IOException {
        URI uri = exchange.getRequestURI();
        Map<String, String> query = new HashMap<>();
        for (String parameter : Objects.toString(uri.getRawQuery(), "").split("&", -1)) {
            String[] pair = parameter.split("=", 2);
            if (pair.length == 2) {
                query.put(URLDecoder.decode(pair[0], UTF_8), URLDecoder.decode(pair[1], UTF_8));
            }
        }
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        return new Request(exchange.getRequestMethod(), uri.getPath(), Map.copyOf(query), body);
    }

    private static void send(Reply reply, HttpExchange exchange) throws IOException {
        byte[] body = reply.body().getBytes(UTF_8);
        try (exchange) {
            reply.headers().forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
