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
    private static final String BEARER = "Bearer ";

    private final Devices devices;
    private final Tokens tokens;
    private final String localSession = KeyRing.newSecret();

    public Authenticator(Devices devices, Tokens tokens) {
        this.devices = devices;
        this.tokens = tokens;
    }

    /** The local command's token. It is left in the home folder, and dies with this process. */
    public String localSession() {
        return localSession;
    }

    @Override
    public Caller authenticate(Exchange exchange) {
        return exchange.header("Authorization")
                .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(header -> header.substring(BEARER.length()).strip())
                .flatMap(secret -> MessageDigest.isEqual(secret.getBytes(UTF_8), localSession.getBytes(UTF_8))
                        ? Optional.of(devices.local())
                        : tokens.bearerOf(secret))
                .orElseThrow(() -> {
                    exchange.response().putHeader("WWW-Authenticate", "Bearer");
                    return RUNTIME.refusal("unauthorized");
                });
    }

    @Override
    public boolean isActive(Sql sql, Caller caller) {
        return caller.isOwner() ? devices.isActive(sql, caller.id()) : tokens.isActive(sql, caller.id());
    }
}
