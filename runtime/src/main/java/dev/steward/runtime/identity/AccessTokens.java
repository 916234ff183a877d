package dev.steward.runtime.identity;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.policy.gate.Books;
import dev.steward.policy.json.Json;
import dev.steward.policy.keys.KeyRing;
import io.smallrye.jwt.algorithm.SignatureAlgorithm;
import io.smallrye.jwt.build.Jwt;
import io.smallrye.jwt.build.JwtClaimsBuilder;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.jose4j.jwa.AlgorithmConstraints;
import org.jose4j.jwt.NumericDate;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jose4j.jwt.consumer.JwtConsumerBuilder;

/** Short-lived tokens. Each names its holder and nothing more: rights are looked up on every request. */
public final class AccessTokens {
    private static final String ISSUER = "steward";
    private static final String DEVICE_API = "steward-device-api";
    private static final Duration DEVICE_LIFETIME = Duration.ofMinutes(10);
    private static final Duration HOST_LIFETIME = Duration.ofHours(1);

    public record Issued(String accessToken, String tokenType, long expiresIn) {}

    private final Clock clock;
    private final KeyRing keys;

    public AccessTokens(Books books) {
        this.clock = books.clock();
        this.keys = books.keys();
    }

    private SecretKey key() {
        return new SecretKeySpec(HexFormat.of().parseHex(keys.signature("access tokens")), "HmacSHA256");
    }

    /** It works only with a proof by the same key. */
    public Issued forDevice(Devices.Device device, Proofs.Proof proof) {
        return issue(
                Jwt.subject(device.id()).audience(DEVICE_API).claim("cnf", Map.of("jkt", proof.thumbprint())),
                "DPoP",
                DEVICE_LIFETIME);
    }

    public Issued forHost(String grant, String resource) {
        return issue(Jwt.subject(grant).audience(resource), "Bearer", HOST_LIFETIME);
    }

    boolean isBoundTo(String token, Proofs.Proof proof) {
        return claims(token, DEVICE_API)
                .filter(claims -> claims.at("/cnf/jkt").asText().equals(proof.thumbprint()))
                .isPresent();
    }

    Optional<String> grantOf(String token, String resource) {
        return claims(token, resource).map(claims -> claims.path("sub").asText());
    }

    private Issued issue(JwtClaimsBuilder claims, String type, Duration lifetime) {
        Instant now = clock.instant();
        String token = claims.issuer(ISSUER)
                .issuedAt(now)
                .expiresAt(now.plus(lifetime))
                .jws()
                .algorithm(SignatureAlgorithm.HS256)
                .sign(key());
        return new Issued(token, type, lifetime.toSeconds());
    }

    /** With SmallRye's own engine, since its parser reads the machine's clock and not ours. */
    private Optional<JsonNode> claims(String token, String audience) {
        try {
            return Optional.of(Json.tree(new JwtConsumerBuilder()
                    .setJwsAlgorithmConstraints(AlgorithmConstraints.ConstraintType.PERMIT, "HS256")
                    .setVerificationKey(key())
                    .setExpectedIssuer(ISSUER)
                    .setExpectedAudience(audience)
                    .setRequireExpirationTime()
                    .setEvaluationTime(NumericDate.fromMilliseconds(clock.millis()))
                    .build()
                    .processToClaims(token)
                    .getClaimsMap()));
        } catch (InvalidJwtException e) {
            return Optional.empty();
        }
    }
}
