package dev.steward.runtime.identity;

import static dev.steward.runtime.http.Exchange.RUNTIME;

import dev.steward.contract.DeviceKey;
import dev.steward.policy.gate.Books;
import dev.steward.policy.outcome.Refusal;
import dev.steward.runtime.http.Exchange;
import java.security.PublicKey;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jose4j.jwa.AlgorithmConstraints;
import org.jose4j.jwk.PublicJsonWebKey;
import org.jose4j.jwt.JwtClaims;
import org.jose4j.jwt.MalformedClaimException;
import org.jose4j.jwt.NumericDate;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jose4j.jwt.consumer.JwtConsumerBuilder;
import org.jose4j.jwt.consumer.JwtContext;
import org.jose4j.keys.resolvers.EmbeddedJwkVerificationKeyResolver;
import org.jose4j.lang.JoseException;
import org.jspecify.annotations.Nullable;

/** DPoP (RFC 9449): each request is signed, once, by the key of the device that sends it. */
public record Proofs(Books books) {
    /** How far a device's clock may be from ours. */
    private static final Duration TOLERANCE = Duration.ofMinutes(2);

    public record Proof(PublicKey key, String thumbprint, String id) {}

    /** Checks all but that it is new. */
    public Proof read(Exchange exchange, @Nullable String accessToken) {
        List<String> headers = exchange.headers("DPoP");
        try {
            JwtContext jwt = new JwtConsumerBuilder()
                    .setJwsAlgorithmConstraints(AlgorithmConstraints.ConstraintType.PERMIT, "ES256")
                    .setVerificationKeyResolver(new EmbeddedJwkVerificationKeyResolver())
                    .setExpectedType(true, "dpop+jwt")
                    .setRequireJwtId()
                    .setRequireIssuedAt()
                    .setSkipDefaultAudienceValidation()
                    .setEvaluationTime(
                            NumericDate.fromMilliseconds(books.clock().millis()))
                    .build()
                    .process(headers.size() == 1 ? headers.get(0) : "");
            JwtClaims claims = jwt.getJwtClaims();
            Instant now = books.clock().instant();
            long skew = claims.getIssuedAt().getValue() - now.getEpochSecond();
            if (skew < -TOLERANCE.toSeconds() || skew > TOLERANCE.toSeconds()) {
                throw refuse(exchange, "invalid_dpop_proof.time", now.truncatedTo(ChronoUnit.SECONDS));
            }
            if (!exchange.method().equals(claims.getStringClaimValue("htm"))
                    || !exchange.url().equals(claims.getStringClaimValue("htu"))
                    || (accessToken != null
                            && !DeviceKey.hash(accessToken).equals(claims.getStringClaimValue("ath")))) {
                throw refuse(exchange, "invalid_dpop_proof.request", exchange.method(), exchange.url());
            }
            PublicJsonWebKey key = jwt.getJoseObjects().get(0).getJwkHeader();
            return new Proof(key.getPublicKey(), key.calculateBase64urlEncodedThumbprint("SHA-256"), claims.getJwtId());
        } catch (InvalidJwtException | MalformedClaimException | JoseException e) {
            throw refuse(exchange, "invalid_dpop_proof");
        }
    }

    /** By its id, since a signature can be rewritten into another valid one. Only a known device's are stored. */
    public void spend(Exchange exchange, Proof proof) {
        int stored = books.database()
                .update(
                        "insert into runtime.proof values (?, ?) on conflict do nothing",
                        books.keys().derivedId("proof", proof.thumbprint(), proof.id()),
                        books.clock().instant());
        if (stored == 0) {
            throw refuse(exchange, "invalid_dpop_proof.replayed");
        }
    }

    /** Those that their age alone would now refuse, with a margin for another node's clock. */
    public void forgetOld() {
        books.database()
                .update(
                        "delete from runtime.proof where at < ?",
                        books.clock().instant().minus(TOLERANCE.multipliedBy(5)));
    }

    private static Refusal refuse(Exchange exchange, String key, Object... arguments) {
        exchange.response().putHeader("WWW-Authenticate", "DPoP error=\"invalid_dpop_proof\", algs=\"ES256\"");
        return RUNTIME.refusal(key, arguments);
    }
}
