package dev.steward.runtime.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.client.ClientMetadata;
import com.nimbusds.oauth2.sdk.util.JSONObjectUtils;
import dev.steward.policy.json.Json;
import dev.steward.policy.keys.KeyRing;
import dev.steward.policy.tool.Arguments;
import dev.steward.runtime.http.Address;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Hosts, as they describe themselves. Nothing is stored: a registered client's id is its description, sealed.
 *
 * @param documents null on a server that cannot reach them, where every host must register
 */
public record Clients(KeyRing keys, @Nullable Function<URI, Optional<byte[]>> documents) {
    private static final String PLACE = "oauth client";
    private static final int MOST_REDIRECTS = 8;
    private static final int LONGEST_REDIRECT = 200;
    private static final int LONGEST_NAME = 40;

    /** @param publisher the site that describes it, if it did not simply register */
    record Client(
            String name, List<URI> redirects, @Nullable String publisher) {
        /** Exactly, except that a program on the owner's computer listens on whichever port is free. */
        boolean redirectsTo(URI wanted) {
            UnaryOperator<String> portless =
                    url -> url.replaceFirst("^(http://(?:localhost|127\\.0\\.0\\.1|\\[::1])):\\d{1,5}(?=/|$)", "$1");
            return redirects.stream()
                    .anyMatch(listed -> portless.apply(listed.toString()).equals(portless.apply(wanted.toString())));
        }
    }

    /** Empty unless it lists an address that a code may be sent to. */
    static Optional<Client> parse(String json, @Nullable String publisher) {
        try {
            ClientMetadata metadata = ClientMetadata.parse(JSONObjectUtils.parse(json));
            String name =
                    Arguments.plain(requireNonNullElse(metadata.getName(), "")).replace('"', '\'');
            List<URI> redirects = requireNonNullElse(metadata.getRedirectionURIs(), Set.<URI>of()).stream()
                    .filter(Clients::isSafe)
                    .limit(MOST_REDIRECTS)
                    .toList();
            String shown = name.isEmpty()
                    ? "MCP host"
                    : name.substring(
                            0,
                            name.offsetByCodePoints(0, Math.min(LONGEST_NAME, name.codePointCount(0, name.length()))));
            return Optional.of(new Client(shown, redirects, publisher)).filter(client -> !redirects.isEmpty());
        } catch (ParseException | RuntimeException malformed) {
            return Optional.empty();
        }
    }

    private static boolean isSafe(URI redirect) {
        String scheme = String.valueOf(redirect.getScheme());
        return redirect.getHost() != null
                && redirect.getUserInfo() == null
                && redirect.getFragment() == null
                && redirect.toString().length() <= LONGEST_REDIRECT
                && (scheme.equals("https")
                        || scheme.equals("cursor")
                        || (scheme.equals("http") && Address.isLoopbackName(redirect.getHost())));
    }

    String register(Client client) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(keys.seal(PLACE, client));
    }

    Optional<Client> find(String id) {
        return isDocument(id) ? published(id) : registered(id);
    }

    boolean mayExist(String id) {
        return isDocument(id) || registered(id).isPresent();
    }

    /** A name with a path, on the usual port. */
    private static boolean isDocument(String id) {
        return id.matches("https://(?:[a-z0-9-]{1,63}\\.){1,8}[a-z][a-z0-9-]{1,62}/[\\w./~%=&?-]{1,300}");
    }

    private Optional<Client> published(String id) {
        try {
            URI url = URI.create(id);
            return Optional.ofNullable(documents)
                    .flatMap(web -> web.apply(url))
                    .map(bytes -> new String(bytes, UTF_8))
                    .filter(json -> Json.read(json, JsonNode.class)
                            .path("client_id")
                            .asText()
                            .equals(id))
                    .flatMap(json -> parse(json, url.getHost()));
        } catch (IllegalArgumentException | UncheckedIOException malformed) {
            return Optional.empty();
        }
    }

    private Optional<Client> registered(String id) {
        try {
            return Optional.of(keys.unseal(PLACE, Base64.getUrlDecoder().decode(id), Client.class));
        } catch (RuntimeException notOurs) {
            return Optional.empty();
        }
    }
}
