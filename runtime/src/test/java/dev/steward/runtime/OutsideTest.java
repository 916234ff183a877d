package dev.steward.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.kit.settings.Settings;
import dev.steward.runtime.http.Address;
import dev.steward.runtime.http.HttpFront;
import dev.steward.runtime.http.Outside;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutsideTest {
    private static final String METADATA = "/.well-known/oauth-authorization-server";

    @TempDir
    Path folder;

    private static Optional<Outside> outside(Map<String, String> values) {
        Map<String, String> all = new HashMap<>(
                Map.of("port", "0", "public_url", "https://steward.example.com", "listen", "127.0.0.1:0"));
        all.putAll(values);
        return Outside.of(new Settings(all), Address.claim(new Settings(all)));
    }

    private HttpResponse<String> fetch(Outside outside, HttpClient client, String scheme)
            throws IOException, InterruptedException {
        Vertx vertx = Vertx.vertx();
        try (var served =
                new Served(folder.resolve(UUID.randomUUID().toString()), "public_url", "https://steward.example.com")) {
            Router router = Router.router(vertx);
            served.steward.mount(router);
            int port = outside.start(vertx, router).actualPort();
            var request = HttpRequest.newBuilder(URI.create(scheme + "://localhost:" + port + METADATA))
                    .header("X-Forwarded-For", "192.0.2.1");
            return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } finally {
            vertx.close();
        }
    }

    @Test
    void itDoesNotListenInPlainHttpForAnyoneButTheNamedProxy() throws Exception {
        assertThatThrownBy(() -> outside(Map.of())).hasMessageContaining("plain HTTP");
        assertThatThrownBy(() -> outside(Map.of("proxy", "0.0.0.0/0"))).hasMessageContaining("STEWARD_PROXY");
        assertThatThrownBy(() -> outside(Map.of("proxy", "127.0.0.1", "public_url", "http://steward.example.com")))
                .hasMessageContaining("STEWARD_PUBLIC_URL");
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

        assertThat(fetch(outside(Map.of("proxy", "127.0.0.0/8")).orElseThrow(), client, "http")
                        .body())
                .contains("\"issuer\":\"https://steward.example.com\"");
        assertThatThrownBy(() -> fetch(outside(Map.of("proxy", "192.0.2.7")).orElseThrow(), client, "http"))
                .isInstanceOf(IOException.class);
    }

    @Test
    void itServesAGivenCertificate() throws Exception {
        Path store = folder.resolve("store.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-alias",
                        "k",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=localhost",
                        "-storepass",
                        "secret",
                        "-keystore",
                        store.toString())
                .start()
                .waitFor();
        KeyStore keys = KeyStore.getInstance(store.toFile(), "secret".toCharArray());
        BiFunction<String, byte[], String> pem = (kind, bytes) -> "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
                .formatted(kind, Base64.getMimeEncoder().encodeToString(bytes));
        Path chain = Files.writeString(
                folder.resolve("chain.pem"),
                pem.apply("CERTIFICATE", keys.getCertificate("k").getEncoded()));
        Path key = Files.writeString(
                folder.resolve("key.pem"),
                pem.apply(
                        "PRIVATE KEY", keys.getKey("k", "secret".toCharArray()).getEncoded()));
        var trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(keys);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        HttpClient client = HttpClient.newBuilder().sslContext(tls).build();

        assertThat(fetch(
                                outside(Map.of("tls_certificate", chain.toString(), "tls_key", key.toString()))
                                        .orElseThrow(),
                                client,
                                "https")
                        .statusCode())
                .isEqualTo(200);
        assertThatThrownBy(() -> fetch(
                        outside(Map.of("tls_certificate", chain.toString())).orElseThrow(), client, "https"))
                .hasMessageContaining("PEM");
    }

    @Test
    void strangersAreLimitedByTheAddressThatTheProxySawAndTheOwnerIsNot() {
        try (var served = new Served(folder, "proxy", "127.0.0.1")) {
            Phone phone = Phone.first(served);
            IntStream.range(0, HttpFront.STRANGERS_CALLS_A_MINUTE)
                    .forEach(i -> served.send(
                            "guess",
                            "GET",
                            i % 2 == 0 ? METADATA : "/v1/status",
                            "",
                            "X-Forwarded-For",
                            "10.0.0." + i + ", 192.0.2.1"));

            assertThat(served.send(null, "GET", METADATA, "", "X-Forwarded-For", "192.0.2.1")
                            .status())
                    .isEqualTo(429);
            assertThat(served.send("guess", "GET", "/v1/status", "", "X-Forwarded-For", "192.0.2.1")
                            .status())
                    .isEqualTo(429);
            assertThat(served.send(served.owner(), "GET", "/v1/status", "", "X-Forwarded-For", "192.0.2.1")
                            .status())
                    .isEqualTo(200);
            assertThat(served.send(
                                    null,
                                    "POST",
                                    "/v1/sessions",
                                    "",
                                    "X-Forwarded-For",
                                    "192.0.2.1",
                                    "DPoP",
                                    phone.proof("POST", "/v1/sessions", null))
                            .status())
                    .isEqualTo(200);
            assertThat(served.send(null, "POST", "/oauth/token", "", "X-Forwarded-For", "192.0.2.1")
                            .status())
                    .isEqualTo(429);
            assertThat(served.send(null, "POST", "/oauth/register", " ".repeat(20_000), "X-Forwarded-For", "192.0.2.2")
                            .status())
                    .isEqualTo(413);
        }
    }
}
