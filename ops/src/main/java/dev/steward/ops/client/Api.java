package dev.steward.ops.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParseException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The device API. Every reply is an outcome, whatever its HTTP status. */
public record Api(URI url, Credentials credentials) {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    /** The headers that say who sends a request. */
    @FunctionalInterface
    public interface Credentials {
        Map<String, String> of(String method, URI url);
    }

    public static Api bearing(URI url, String token) {
        return new Api(url, (method, target) -> Map.of("Authorization", "Bearer " + token));
    }

    public Api sending(String header, String value) {
        return new Api(url, (method, target) -> {
            Map<String, String> headers = new HashMap<>(credentials.of(method, target));
            headers.put(header, value);
            return headers;
        });
    }

    public Doc get(String path) {
        return send("GET", path, null, Map.of());
    }

    public Doc delete(String path) {
        return send("DELETE", path, null, Map.of());
    }

    /** Carries a new idempotency key, so that sending it again after a broken connection is safe. */
    public Doc post(String path, Doc body) {
        return post(path, "application/json", body.toString().getBytes(UTF_8));
    }

    public Doc post(String path, String type, byte[] body) {
        return send(
                "POST",
                path,
                Body.of(type, body),
                Map.of("Idempotency-Key", UUID.randomUUID().toString()));
    }

    public Doc post(String path, Doc body, Map<String, String> headers) {
        return send("POST", path, Body.of("application/json", body.toString().getBytes(UTF_8)), headers);
    }

    /** Sends a file of any size, without holding it in memory. */
    public Doc upload(String path, Path file) {
        return send(
                "POST",
                path,
                http -> {
                    http.setRequestProperty("Content-Type", "application/octet-stream");
                    http.setFixedLengthStreamingMode(Files.size(file));
                    Files.copy(file, http.getOutputStream());
                },
                Map.of());
    }

    @FunctionalInterface
    private interface Body {
        void send(HttpURLConnection http) throws IOException;

        static Body of(String type, byte[] bytes) {
            return http -> {
                http.setRequestProperty("Content-Type", type);
                http.getOutputStream().write(bytes);
            };
        }
    }

    /** When a connection breaks, Java sends the request again with the same proof, and only a new one learns its outcome. */
    private Doc send(String method, String path, @Nullable Body body, Map<String, String> headers) {
        Doc outcome = sendOnce(method, path, body, headers);
        return outcome.is("error/code", "invalid_dpop_proof") ? sendOnce(method, path, body, headers) : outcome;
    }

    private Doc sendOnce(String method, String path, @Nullable Body body, Map<String, String> headers) {
        try {
            HttpURLConnection http = open(method, path);
            headers.forEach(http::setRequestProperty);
            if (body != null) {
                http.setDoOutput(true);
                body.send(http);
            }
            try (InputStream reply = http.getResponseCode() < 400 ? http.getInputStream() : http.getErrorStream()) {
                if (reply != null && "text/event-stream".equals(http.getContentType())) {
                    return lastEvent(reply);
                }
                return Doc.parse(reply == null ? "{}" : new String(reply.readAllBytes(), UTF_8));
            }
        } catch (IOException | JsonParseException e) {
            throw new Failure("No answer from " + url + " (" + e.getMessage()
                    + "). If this was a write, look before you repeat it.");
        }
    }

    /** The events before the outcome are progress, and go to standard error. */
    private static Doc lastEvent(InputStream events) throws IOException {
        var lines = new BufferedReader(new InputStreamReader(events, UTF_8));
        for (String line; (line = lines.readLine()) != null; ) {
            Doc event = Doc.parse(line.startsWith("data:") ? line.substring("data:".length()) : "");
            if (event.has("status")) {
                return event;
            }
            if (event.has("text")) {
                System.err.println(event.text("text"));
            }
        }
        throw new IOException("the reply broke off");
    }

    public InputStream download(String path) throws IOException {
        return open("GET", path).getInputStream();
    }

    public static String segment(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    public HttpURLConnection open(String method, String path) throws IOException {
        URI target = URI.create(url + path);
        var http = (HttpURLConnection)
                (url.getScheme().equals("https")
                        ? target.toURL().openConnection()
                        : target.toURL().openConnection(Proxy.NO_PROXY));
        http.setRequestMethod(method);
        http.setInstanceFollowRedirects(false);
        http.setConnectTimeout((int) Duration.ofSeconds(15).toMillis());
        http.setReadTimeout((int) TIMEOUT.toMillis());
        credentials.of(method, target).forEach(http::setRequestProperty);
        http.setRequestProperty("Accept", "application/json, text/event-stream");
        http.setRequestProperty("Accept-Language", Locale.getDefault().getLanguage());
        return http;
    }
}
