package dev.steward.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.contract.DeviceKey;
import dev.steward.policy.gate.Approval;
import dev.steward.policy.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContractTest {
    private static final JsonNode VECTORS = vectors();
    private static final DeviceKey KEY = new DeviceKey(
            VECTORS.at("/key/public_der_base64").asText(),
            VECTORS.at("/key/private_pkcs8_base64").asText());

    private static JsonNode vectors() {
        try {
            return Json.MAPPER.readTree(ContractTest.class.getResourceAsStream("/vectors.json"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void theDocumentHasEveryRouteOfTheDeviceApiAndNoOther(@TempDir Path folder) {
        List<String> documented = new ArrayList<>();
        Contract.DOCUMENT
                .get("paths")
                .forEachEntry((path, operations) -> operations.forEachEntry((method, operation) ->
                        documented.add(method.toUpperCase(Locale.ROOT) + " " + path.replaceAll("\\{(\\w+)}", ":$1"))));

        try (var served = new Served(folder)) {
            assertThat(served.steward.routes().stream()
                            .filter(route -> route.path().startsWith("/v1/"))
                            .map(route -> route.method() + " " + route.path()))
                    .containsExactlyInAnyOrderElementsOf(documented);
            served.say("lunch");
            served.say("taxi 30");
            Stream.of(
                            "status",
                            "timeline",
                            "phone",
                            "model-requests",
                            "inbox",
                            "audit",
                            "audit/verification",
                            "tokens",
                            "devices")
                    .forEach(path -> assertThat(
                                    served.get(served.owner(), "/v1/" + path).at("/status"))
                            .isEqualTo("answered"));
        }
    }

    @Test
    void aReplyThatBreaksTheDocumentIsNoticed() {
        assertThatThrownBy(() -> Contract.check(
                        "GET", "/v1/tokens", Json.tree(Map.of("status", "answered", "text", "", "result", Map.of()))))
                .hasMessageContaining("tokens");
    }

    @Test
    void theKeyHasTheFormsOfTheVectors() {
        assertThat(KEY.jwk()).isEqualTo(VECTORS.at("/key/jwk").asText());
        assertThat(DeviceKey.hash(KEY.jwk()))
                .isEqualTo(VECTORS.at("/key/thumbprint").asText());
        assertThat(HexFormat.of().formatHex(Base64.getDecoder().decode(KEY.publicKey())))
                .endsWith(VECTORS.at("/key/public_x963_hex").asText());
    }

    @Test
    void everyFormOfAnApprovalsSignatureVerifies() throws GeneralSecurityException {
        PublicKey key = KeyFactory.getInstance("EC")
                .generatePublic(new X509EncodedKeySpec(Base64.getDecoder().decode(KEY.publicKey())));
        for (JsonNode vector : VECTORS.get("approvals")) {
            Approval given = Json.convert(vector.get("approval"), Approval.class);

            assertThat(Approval.of(
                            given.operation(),
                            given.tool(),
                            given.askedBy(),
                            given.rule(),
                            given.reason(),
                            given.summary(),
                            given.action(),
                            given.confirmationsLeft(),
                            given.expiresAt()))
                    .isEqualTo(given);
            assertThat(vector.get("signatures"))
                    .hasSize(4)
                    .allMatch(signature ->
                            given.isSignedBy(key, Base64.getUrlDecoder().decode(signature.asText())));
        }
    }

    /** The vector's token was never issued, so a proof that passes is told by the token being what is refused. */
    @ParameterizedTest
    @ValueSource(strings = {"low_s", "high_s"})
    void bothFormsOfAProofVerify(String form, @TempDir Path folder) {
        try (var served = new Served(folder, "public_url", "https://steward.example.com")) {
            Served.Reply reply = served.send(
                    null,
                    "POST",
                    "/v1/messages",
                    "{}",
                    "X-Forwarded-For",
                    "192.0.2.1",
                    "Authorization",
                    "DPoP " + VECTORS.at("/proof/access_token").asText(),
                    "DPoP",
                    VECTORS.at("/proof/" + form).asText());

            assertThat(reply.at("/error/code")).as(reply.at("/text")).isEqualTo("invalid_token");
        }
    }
}
