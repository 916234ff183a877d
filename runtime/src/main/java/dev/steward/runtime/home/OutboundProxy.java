package dev.steward.runtime.home;

import static java.util.stream.Collectors.joining;

import dev.steward.kit.settings.Settings;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Sends outbound calls through the proxy that {@code outbound_proxy} or {@code HTTPS_PROXY} names. Loopback never goes through it. */
public final class OutboundProxy {
    private OutboundProxy() {}

    /** The system properties that Java's clients, and the mail library, take a proxy from. */
    public static Map<String, String> properties(Settings settings, Map<String, String> environment) {
        Function<String, String> variable =
                name -> environment.getOrDefault(name, environment.getOrDefault(name.toUpperCase(Locale.ROOT), ""));
        Map<String, String> values =
                Map.of("outbound_proxy", settings.get("outbound_proxy").orElse(variable.apply("https_proxy")));
        Optional<URI> proxy = new Settings(values)
                .get(
                        "outbound_proxy",
                        text -> text.equals("none") ? Optional.<URI>empty() : Optional.of(address(text)),
                        "like http://proxy.example.com:3128, with no password, or none. By default it is HTTPS_PROXY")
                .flatMap(found -> found);
        Map<String, String> properties = new HashMap<>();
        proxy.ifPresent(url -> {
            for (String scheme : List.of("http", "https")) {
                properties.put(scheme + ".proxyHost", url.getHost());
                properties.put(scheme + ".proxyPort", String.valueOf(url.getPort() < 0 ? 80 : url.getPort()));
            }
            properties.put(
                    "http.nonProxyHosts",
                    Stream.of(variable.apply("no_proxy").split("[,\\s]+"))
                            .filter(host -> !host.isEmpty())
                            .map(host -> host.replaceFirst("^\\*?\\.", ""))
                            .map(host -> "|" + host + "|*." + host)
                            .collect(joining("", "localhost|127.*|[::1]", "")));
        });
        return properties;
    }

    private static URI address(String text) {
        URI url = Settings.webAddress(text.contains("://") ? text : "http://" + text);
        if (url.getUserInfo() != null) {
            throw new IllegalArgumentException();
        }
        return url;
    }
}
