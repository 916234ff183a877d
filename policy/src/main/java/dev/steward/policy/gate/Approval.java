package dev.steward.policy.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.steward.policy.json.Json;
import dev.steward.policy.operation.Operation;
import dev.steward.policy.operation.Progress;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.PublicKey;
import java.security.Signature;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What the owner is shown, and signs.
 *
 * @param action the exact action, as JSON text
 * @param confirmationsLeft how many signatures it still needs, counting this one
 * @param digest SHA-256, in hex, of {@link #statement}: a device signs these 64 characters with ECDSA P-256
 */
public record Approval(
        UUID operation,
        String tool,
        String askedBy,
        String rule,
        String reason,
        String summary,
        String action,
        int confirmationsLeft,
        @Nullable Instant expiresAt,
        String digest) {

    static Approval of(Operation operation) {
        Progress.Hold hold = requireNonNull(operation.progress().hold());
        var order = operation.order();
        return of(
                operation.id(),
                operation.tool(),
                order.caller().name(),
                hold.rule(),
                hold.explanation(),
                order.summary(),
                Json.write(order.action()),
                Math.max(1, hold.signatures()),
                hold.expiresAt());
    }

    public static Approval of(
            UUID id,
            String tool,
            String askedBy,
            String rule,
            String reason,
            String summary,
            String action,
            int left,
            @Nullable Instant expiresAt) {
        String digest = sha256(
                statement(id, tool, askedBy, rule, reason, summary, action, left, Objects.toString(expiresAt, "")));
        return new Approval(id, tool, askedBy, rule, reason, summary, action, left, expiresAt, digest);
    }

    /** A heading, then each field in the record's order on a line of its own, after its length in bytes. */
    private static String statement(Object... fields) {
        return Arrays.stream(fields)
                .map(String::valueOf)
                .map(field -> field.getBytes(UTF_8).length + ":" + field + "\n")
                .collect(joining("", "steward-approval-v1\n", ""));
    }

    private static String sha256(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Takes the 64 raw bytes that WebCrypto gives, or DER, with either value of S. */
    public boolean isSignedBy(PublicKey key, byte[] signature) {
        try {
            Signature verifier =
                    Signature.getInstance(signature.length == 64 ? "SHA256withECDSAinP1363Format" : "SHA256withECDSA");
            verifier.initVerify(key);
            verifier.update(digest.getBytes(UTF_8));
            return verifier.verify(signature);
        } catch (GeneralSecurityException malformed) {
            return false;
        }
    }
}
