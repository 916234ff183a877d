package dev.steward.runtime.identity;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Callers;
import dev.steward.policy.database.Sql;
import dev.steward.policy.keys.KeyRing;
import dev.steward.runtime.http.Exchange;
import dev.steward.runtime.http.HttpFront;
import java.security.MessageDigest;
import java.util.Optional;

/** Nothing is trusted for coming from loopback. */
public final class Authenticator implements HttpFront.Authentication, Callers {
    public static final String MCP = "/mcp";
    public static final String RESOURCE_METADATA = "/.well-known/oauth-protected-resource";

    private final Devices devices;
    private final Tokens tokens;
    private final Proofs proofs;
    private final AccessTokens accessTokens;
    private final String localSession = KeyRing.newSecret();

    public Authenticator(Devices devices, Tokens tokens, Proofs proofs, AccessTokens accessTokens) {
        this.devices = devices;
        this.tokens = tokens;
        this.proofs = proofs;
        this.accessTokens = accessTokens;
    }

    /** The local command's token. It is left in the home folder, and dies with this process. */
    public String localSession() {
        return localSession;
    }

    @Override
    public Caller authenticate(Exchange exchange) {
        String[] header = exchange.header("Authorization").orElse("").strip().split(" +", 2);
        String secret = header.length > 1 ? header[1] : "";
        if (header[0].equalsIgnoreCase("DPoP")) {
            return device(exchange, secret);
        }
        return Optional.of(secret)
                .filter(given -> header[0].equalsIgnoreCase("Bearer"))
                .flatMap(given -> bearer(exchange, given))
                .orElseThrow(() -> {
                    exchange.response()
                            .putHeader(
                                    "WWW-Authenticate",
                                    "Bearer resource_metadata=\"" + exchange.site() + RESOURCE_METADATA + MCP + "\"");
                    return RUNTIME.refusal("unauthorized");
                });
    }

    private Optional<Caller> bearer(Exchange exchange, String secret) {
        if (MessageDigest.isEqual(secret.getBytes(UTF_8), localSession.getBytes(UTF_8))) {
            return Optional.of(devices.local());
        }
        // A host's token is for the address that it signed in to: /mcp, and no other route.
        Optional<Tokens.Token> token = secret.startsWith(Tokens.PREFIX)
                ? tokens.bearerOf(secret)
                : accessTokens
                        .grantOf(secret, exchange.url().replaceFirst("/$", ""))
                        .flatMap(id -> Tokens.find(tokens.books().database(), id));
        return token.map(Tokens.Token::caller);
    }

    private Caller device(Exchange exchange, String token) {
        Proofs.Proof proof = proofs.read(exchange, token);
        if (!accessTokens.isBoundTo(token, proof)) {
            exchange.response().putHeader("WWW-Authenticate", "DPoP error=\"invalid_token\", algs=\"ES256\"");
            throw RUNTIME.refusal("invalid_token");
        }
        return holder(exchange, proof).caller();
    }

    /** The device that made a proof, which is thereby used up. */
    public Devices.Device holder(Exchange exchange, Proofs.Proof proof) {
        Devices.Device device = devices.holding(proof.key()).orElseThrow(() -> RUNTIME.refusal("unauthorized.revoked"));
        proofs.spend(exchange, proof);
        return device;
    }

    @Override
    public boolean isActive(Sql sql, Caller caller) {
        return switch (caller.origin()) {
            case OWNER -> Devices.isActive(sql, caller.id());
            case TOKEN -> Tokens.find(sql, caller.id()).isPresent();
            // Ending a schedule does not take back a run that was due before.
            case JOB -> true;
        };
    }
}
