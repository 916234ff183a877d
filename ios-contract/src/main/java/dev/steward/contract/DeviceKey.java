package dev.steward.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A device's P-256 key.
 *
 * @param publicKey X.509, in base64
 * @param privateKey PKCS #8, in base64
 */
public record DeviceKey(String publicKey, String privateKey) {
    private static final int COORDINATE_BYTES = 32;

    public static DeviceKey generate() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair pair = generator.generateKeyPair();
            Base64.Encoder base64 = Base64.getEncoder();
            return new DeviceKey(
                    base64.encodeToString(pair.getPublic().getEncoded()),
                    base64.encodeToString(pair.getPrivate().getEncoded()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** In the one spelling that RFC 7638 hashes. X.509 ends with the two coordinates. */
    public String jwk() {
        byte[] encoded = Base64.getDecoder().decode(publicKey);
        int y = encoded.length - COORDINATE_BYTES;
        return "{\"crv\":\"P-256\",\"kty\":\"EC\",\"x\":\"%s\",\"y\":\"%s\"}"
                .formatted(
                        base64url(Arrays.copyOfRange(encoded, y - COORDINATE_BYTES, y)),
                        base64url(Arrays.copyOfRange(encoded, y, encoded.length)));
    }

    /** ECDSA over the SHA-256 of the text: 64 raw bytes, in base64url. */
    public String sign(String text) {
        try {
            Signature signer = Signature.getInstance("SHA256withECDSAinP1363Format");
            signer.initSign(KeyFactory.getInstance("EC")
                    .generatePrivate(new PKCS8EncodedKeySpec(Base64.getDecoder().decode(privateKey))));
            signer.update(text.getBytes(UTF_8));
            return base64url(signer.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("The device key cannot be used", e);
        }
    }

    /** The {@code DPoP} header for one request. */
    public String proof(String method, URI url, @Nullable String accessToken, Instant now) {
        String header = "{\"typ\":\"dpop+jwt\",\"alg\":\"ES256\",\"jwk\":" + jwk() + "}";
        String claims = "{\"jti\":\"%s\",\"htm\":\"%s\",\"htu\":\"%s\",\"iat\":%s%s}"
                .formatted(
                        UUID.randomUUID(),
                        method,
                        url.toASCIIString().replaceFirst("[?#].*", ""),
                        now.getEpochSecond(),
                        accessToken == null ? "" : ",\"ath\":\"" + hash(accessToken) + "\"");
        String signed = base64url(header.getBytes(UTF_8)) + "." + base64url(claims.getBytes(UTF_8));
        return signed + "." + sign(signed);
    }

    /** SHA-256 in base64url: of an access token, its {@code ath}; of a {@link #jwk}, its thumbprint. */
    public static String hash(String text) {
        try {
            return base64url(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String base64url(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    @Override
    public String toString() {
        return jwk();
    }
}
