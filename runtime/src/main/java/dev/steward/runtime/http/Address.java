package dev.steward.runtime.http;

import dev.steward.kit.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Where the server listens, and the names that it answers to. */
public record Address(int port, Optional<URI> publicUrl) {
    private static final int DEFAULT_PORT = 8045;
    private static final String LOOPBACK = "127.0.0.1";
    private static final Set<String> LOOPBACK_NAMES = Set.of(LOOPBACK, "localhost", "[::1]");

    /** Fails at once if the port is taken, before anything slow has started. Port 0 picks a free one. */
    public static Address claim(Settings settings) {
        int wanted = settings.get(
                        "port", text -> new InetSocketAddress(Integer.parseInt(text)).getPort(), "a number up to 65535")
                .orElse(DEFAULT_PORT);
        try (var probe = new ServerSocket(wanted, 1, InetAddress.getAllByName(LOOPBACK)[0])) {
            return new Address(probe.getLocalPort(), settings.url("public_url"));
        } catch (IOException e) {
            throw new Settings.Invalid(
                    "Port %d is in use, or not yours to use. Stop what holds it, or set STEWARD_PORT to another."
                            .formatted(wanted));
        }
    }

    public URI local() {
        return URI.create("http://" + LOOPBACK + ":" + port);
    }

    public Map<String, String> quarkusProperties() {
        return Map.of("quarkus.http.host", LOOPBACK, "quarkus.http.port", String.valueOf(port));
    }

    /** A page whose own name was pointed at this machine sends that name. A tunnel may change the port. */
    boolean isOwnHost(String header) {
        String host = header.replaceFirst(":\\d+$", "").toLowerCase(Locale.ROOT);
        return LOOPBACK_NAMES.contains(host)
                || publicUrl.filter(url -> host.equalsIgnoreCase(url.getHost())).isPresent();
    }

    /** A page from anywhere else, another local port included, may not call. */
    boolean isOwnOrigin(String origin) {
        return LOOPBACK_NAMES.stream().anyMatch(name -> origin.equals("http://" + name + ":" + port))
                || publicUrl
                        .filter(url -> origin.equalsIgnoreCase(url.getScheme() + "://" + url.getAuthority()))
                        .isPresent();
    }
}
