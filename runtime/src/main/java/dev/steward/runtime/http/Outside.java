package dev.steward.runtime.http;

import static java.util.Objects.requireNonNullElse;

import dev.steward.kit.settings.Settings;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.SSLOptions;
import io.vertx.ext.web.Router;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionException;

/** The second listener, beyond loopback. It speaks TLS, or else only to the named proxy. */
public record Outside(Address address, URI listen, Optional<PemKeyCertOptions> certificate) {
    private static final System.Logger LOG = System.getLogger(Outside.class.getName());
    private static final Duration RENEWAL_CHECK = Duration.ofHours(1);
    private static final int IDLE_SECONDS = 120;

    public static Optional<Outside> of(Settings settings, Address address) {
        Optional<URI> listen = settings.get("listen", Outside::socket, "an address and a port, like 0.0.0.0:8443");
        Optional<PemKeyCertOptions> certificate = settings.get("tls_certificate")
                .map(chain -> new PemKeyCertOptions()
                        .setCertPath(chain)
                        .setKeyPath(settings.get("tls_key").orElse(chain)));
        if (listen.isEmpty() && certificate.isPresent()) {
            throw new Settings.Invalid("A certificate needs STEWARD_LISTEN, like 0.0.0.0:8443.");
        }
        if (listen.isPresent() && certificate.isEmpty() && address.proxies().isEmpty()) {
            throw new Settings.Invalid(
                    "It does not listen beyond loopback in plain HTTP. Set STEWARD_TLS_CERTIFICATE and"
                            + " STEWARD_TLS_KEY, or name the proxy that speaks HTTPS for it in STEWARD_PROXY.");
        }
        if (listen.isPresent() && address.publicUrl().isEmpty()) {
            throw new Settings.Invalid(
                    "STEWARD_LISTEN needs STEWARD_PUBLIC_URL, the https address that devices will use.");
        }
        return listen.map(socket -> new Outside(address, socket, certificate));
    }

    private static URI socket(String text) {
        URI socket = URI.create("//" + text);
        if (socket.getPort() < 0 || socket.getPort() > 65_535) {
            throw new IllegalArgumentException();
        }
        return socket;
    }

    public HttpServer start(Vertx vertx, Router router) {
        var options = new HttpServerOptions().setIdleTimeout(IDLE_SECONDS).setHttp2ClearTextEnabled(false);
        certificate.ifPresent(pem -> options.setSsl(true).setKeyCertOptions(pem));
        HttpServer server = vertx.createHttpServer(options).requestHandler(request -> {
            if (certificate.isPresent()
                    || address.isProxy(request.remoteAddress().hostAddress())) {
                router.handle(request);
            } else {
                request.connection().close();
            }
        });
        try {
            server.listen(listen.getPort(), listen.getHost())
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        } catch (CompletionException e) {
            throw new Settings.Invalid(
                    "It cannot listen on %s: %s. Check STEWARD_LISTEN, and that the certificate and its key are PEM files."
                            .formatted(
                                    listen.getAuthority(),
                                    requireNonNullElse(e.getCause(), e).getMessage()));
        }
        certificate.ifPresent(pem -> vertx.setPeriodic(
                RENEWAL_CHECK.toMillis(),
                timer -> server.updateSSLOptions(new SSLOptions().setKeyCertOptions(pem.copy()), true)
                        .onFailure(e -> LOG.log(
                                System.Logger.Level.WARNING,
                                "The certificate cannot be read again; the last one stays in use",
                                e))));
        return server;
    }
}
