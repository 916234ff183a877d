package dev.steward.runtime.http;

import dev.steward.connectors.web.AddressBlock;
import dev.steward.kit.settings.Settings;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where the server listens, and the names that it answers to. There is always plain HTTP on loopback.
 *
 * @param proxies whose word is taken for a caller's address
 */
public record Address(int port, Optional<URI> publicUrl, List<AddressBlock> proxies) {
    private static final int DEFAULT_PORT = 8045;
    private static final String LOOPBACK = "127.0.0.1";
    private static final Set<String> LOOPBACK_NAMES = Set.of(LOOPBACK, "localhost", "[::1]");

    /** Fails at once if the port is taken, before anything slow has started. Port 0 picks a free one. */
    public static Address claim(Settings settings) {
        int wanted = settings.get(
                        "port", text -> new InetSocketAddress(Integer.parseInt(text)).getPort(), "a number up to 65535")
                .orElse(DEFAULT_PORT);
        Optional<URI> publicUrl =
                settings.get("public_url", Address::site, "an address like https://steward.example.com, with no path");
        List<AddressBlock> proxies = settings.get(
                        "proxy",
                        list -> Arrays.stream(list.split(","))
                                .map(AddressBlock::parse)
                                .toList(),
                        "IP addresses or ranges, like 127.0.0.1 or 172.18.0.0/16")
                .orElse(List.of());
        try (var probe = new ServerSocket(wanted, 1, InetAddress.getAllByName(LOOPBACK)[0])) {
            return new Address(probe.getLocalPort(), publicUrl, proxies);
        } catch (IOException e) {
            throw new Settings.Invalid(
                    "Port %d is in use, or not yours to use. Stop what holds it, or set STEWARD_PORT to another."
                            .formatted(wanted));
        }
    }

    private static URI site(String text) {
        URI url = Settings.webAddress(text.toLowerCase(Locale.ROOT).replaceFirst("^(https://[^/]*):443(/|$)", "$1"));
        if (!url.getPath().isEmpty() || !(url.getScheme().equals("https") || LOOPBACK_NAMES.contains(url.getHost()))) {
            throw new IllegalArgumentException();
        }
        return url;
    }

    public URI local() {
        return URI.create("http://" + LOOPBACK + ":" + port);
    }

    public Map<String, String> quarkusProperties() {
        return Map.of("quarkus.http.host", LOOPBACK, "quarkus.http.port", String.valueOf(port));
    }

    public static boolean isLoopbackName(@Nullable String host) {
        return host != null && LOOPBACK_NAMES.contains(host);
    }

    /**
     * The address that a caller knows us by, or none if it is not ours: a page whose own name was pointed at this
     * machine sends that name. A tunnel may change the port, and a proxy the name.
     */
    Optional<URI> siteOf(HttpServerRequest request) {
        String authority = String.valueOf(request.getHeader("Host")).toLowerCase(Locale.ROOT);
        String host = authority.replaceFirst(":\\d{1,5}$", "");
        boolean loopback = LOOPBACK_NAMES.contains(host);
        boolean relayed = request.isSSL() || request.getHeader("X-Forwarded-For") != null;
        return publicUrl
                .filter(url -> loopback ? relayed : host.equals(url.getHost()))
                .or(() -> loopback ? Optional.of(URI.create("http://" + authority)) : Optional.empty());
    }

    /** A page from anywhere else, another local port included, may not call. */
    boolean isOwnOrigin(String origin) {
        return LOOPBACK_NAMES.stream().anyMatch(name -> origin.equals("http://" + name + ":" + port))
                || publicUrl
                        .filter(url -> origin.equalsIgnoreCase(url.toString()))
                        .isPresent();
    }

    boolean isDirectFromThisMachine(HttpServerRequest request) {
        return request.remoteAddress().hostAddress().equals(LOOPBACK) && request.getHeader("X-Forwarded-For") == null;
    }

    boolean isProxy(String peer) {
        return proxies.stream()
                .anyMatch(proxy -> proxy.contains(
                        AddressBlock.parse(peer.replaceFirst("%.*", "")).first()));
    }

    /** Whom a request is counted against. A proxy appends the address that it saw; the rest of the header is hearsay. */
    String callerOf(HttpServerRequest request) {
        String peer = request.remoteAddress().hostAddress();
        List<String> forwarded = request.headers().getAll("X-Forwarded-For");
        String caller = isProxy(peer) && !forwarded.isEmpty()
                ? forwarded.get(forwarded.size() - 1).replaceFirst(".*,", "").strip()
                : peer;
        // One subscriber has a whole IPv6 network.
        return caller.replaceFirst("^((?:\\p{XDigit}+:){4}).*", "$1");
    }
}
