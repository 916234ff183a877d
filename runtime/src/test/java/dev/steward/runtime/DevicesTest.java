package dev.steward.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.runtime.Served.Reply;
import dev.steward.testkit.Concurrently;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DevicesTest {
    @AutoClose
    private Served served;

    @BeforeEach
    void open(@TempDir Path folder) {
        served = new Served(folder);
    }

    private Reply invite() {
        return served.post(served.owner(), "/v1/pairings", Map.of());
    }

    private Reply lunch(String authorization, String proof) {
        return served.post(
                null,
                "/v1/messages",
                Map.of("text", "lunch 45"),
                "Authorization",
                authorization,
                "DPoP",
                proof,
                "Idempotency-Key",
                UUID.randomUUID().toString());
    }

    private Reply sofa(String token) {
        return served.post(token, "/v1/tools/finance.log_expense", Map.of("name", "sofa", "amount", 3000));
    }

    private static String base64url(String text) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8));
    }

    @Test
    void aCodeWorksOnceHoweverItIsTypedAndALostReplyCostsNone() {
        String code = invite().at("/result/code");
        Phone phone = new Phone(served)
                .paired(code.toLowerCase(Locale.ROOT).replace('-', ' ').replace('0', 'o'), "phone");

        assertThat(phone.pair(code, "phone").at("/result/device/name")).isEqualTo("phone");
        assertThat(new Phone(served).pair(code, "thief").at("/error/code")).isEqualTo("bad_code");
        assertThat(phone.say("lunch 45").at("/status")).isEqualTo("recorded");
    }

    @Test
    void aCodeEndsWithTimeOrFiveWrongTriesAndOnlyOneOfManyGetsIt() {
        String stale = invite().at("/result/code");
        served.clock.advance(Duration.ofMinutes(11));
        assertThat(new Phone(served).pair(stale, "late").status()).isEqualTo(403);

        String spoilt = invite().at("/result/code");
        IntStream.range(0, 5).forEach(i -> new Phone(served).pair("guess", "thief"));
        assertThat(new Phone(served).pair(spoilt, "phone").status()).isEqualTo(403);

        String code = invite().at("/result/code");
        assertThat(Concurrently.run(
                        10, i -> new Phone(served).pair(code, "phone").status()))
                .containsOnlyOnce(200);
    }

    @Test
    void aTokenWorksOnlyWithAFreshProofOfItsOwnKeyForThatRequest() {
        Phone phone = Phone.first(served);
        Phone other = phone.another("tablet");
        String token = phone.token;
        String path = "/v1/messages";
        String used = phone.proof("POST", path, token);
        served.send(null, "POST", path, "{}", "Authorization", "DPoP " + token, "DPoP", used);
        String claims = phone.proof("POST", path, token).split("\\.", -1)[1];
        String unsigned = base64url("{\"typ\":\"dpop+jwt\",\"alg\":\"none\",\"jwk\":" + phone.key.jwk() + "}") + "."
                + claims + ".";
        String untyped =
                base64url("{\"typ\":\"JWT\",\"alg\":\"ES256\",\"jwk\":" + phone.key.jwk() + "}") + "." + claims;
        String forged = base64url("{\"alg\":\"none\"}") + "." + token.split("\\.", -1)[1] + ".";

        assertThat(Stream.of(
                        lunch("Bearer " + token, phone.proof("POST", path, token)),
                        lunch("DPoP " + token, ""),
                        lunch("DPoP " + token, other.proof("POST", path, token)),
                        lunch("DPoP " + token, used),
                        lunch("DPoP " + token, phone.proof("GET", path, token)),
                        lunch("DPoP " + token, phone.proof("POST", "/v1/pause", token)),
                        lunch("DPoP " + token, phone.proof("POST", path, other.token)),
                        lunch("DPoP " + token, phone.proof("POST", path, null)),
                        lunch(
                                "DPoP " + token,
                                phone.key.proof(
                                        "POST",
                                        URI.create("https://example.com" + path),
                                        token,
                                        served.clock.instant())),
                        lunch(
                                "DPoP " + token,
                                phone.key.proof(
                                        "POST",
                                        URI.create(served.url + path),
                                        token,
                                        served.clock.instant().minusSeconds(121))),
                        lunch("DPoP " + token, unsigned),
                        lunch("DPoP " + token, untyped + "." + phone.key.sign(untyped)),
                        lunch("DPoP " + forged, phone.proof("POST", path, forged))))
                .extracting(Reply::status)
                .containsOnly(401);
        served.clock.advance(Duration.ofMinutes(10));
        assertThat(phone.say("lunch 45").at("/error/code")).isEqualTo("invalid_token");
        assertThat(served.entries()).isEmpty();

        phone.signIn();
        assertThat(phone.say("lunch 45").at("/status")).isEqualTo("recorded");
    }

    @Test
    void anApprovalFitsOneActionAndOneDeviceAndRunsOnce() {
        String host = served.token("host", "finance.write");
        Phone phone = Phone.first(served);
        Phone other = phone.another("tablet");
        sofa(host);
        JsonNode sofa = phone.approval();
        served.post(host, "/v1/tools/finance.log_expense", Map.of("name", "sofa", "amount", 30_000));
        ObjectNode swapped = phone.approval().<ObjectNode>deepCopy().set("digest", sofa.get("digest"));
        String path = "/v1/approvals/" + sofa.get("operation").asText() + "/approve";

        assertThat(phone.approve(swapped).at("/error/code")).isEqualTo("bad_signature");
        assertThat(other.post(
                                path,
                                Map.of(
                                        "signature",
                                        phone.key.sign(sofa.get("digest").asText())))
                        .at("/error/code"))
                .isEqualTo("bad_signature");
        assertThat(served.entries()).isEmpty();
        assertThat(phone.approve(sofa).at("/status")).isEqualTo("recorded");
        assertThat(phone.approve(sofa).at("/replay")).isEqualTo("true");

        JsonNode dearer = phone.approval();
        served.clock.advance(Duration.ofDays(4));
        phone.signIn();
        assertThat(phone.approve(dearer).at("/error/code")).isEqualTo("expired");
        assertThat(served.entries()).containsExactly("sofa 3000.00");
    }

    @Test
    void revokingALostPhoneEndsItsKeyItsTokensAndWhatTheyAskedFor() {
        Phone phone = Phone.first(served);
        Phone laptop = phone.another("laptop");
        String own = phone.post(
                        "/v1/tokens", Map.of("name", "own", "scopes", List.of("finance.log"), "device", "laptop"))
                .at("/result/token");
        String given = laptop.post(
                        "/v1/tokens", Map.of("name", "given", "scopes", List.of("finance.log"), "device", "phone"))
                .at("/result/token");
        String code = phone.post("/v1/pairings", Map.of()).at("/result/code");
        phone.say("lunch 45");
        sofa(own);

        Reply revoked = laptop.send("DELETE", "/v1/devices/phone", "");

        assertThat(revoked.json().at("/result/writes").findValuesAsText("state"))
                .containsExactly("awaiting_owner", "verified");
        assertThat(Stream.of(phone.say("tea 5"), phone.signIn(), sofa(own), sofa(given)))
                .extracting(Reply::status)
                .containsOnly(401);
        assertThat(new Phone(served).pair(code, "thief").at("/error/code")).isEqualTo("bad_code");
        assertThat(phone.pair(laptop.post("/v1/pairings", Map.of()).at("/result/code"), "again")
                        .status())
                .isEqualTo(401);
        assertThat(laptop.approve(laptop.approval()).at("/error/code")).isEqualTo("revoked");
        assertThat(served.entries()).containsExactly("lunch 45.00");
    }

    @Test
    void oncePairedTheLocalCommandNeedsConsentForEachStepThatWouldRaiseItsRights() throws IOException {
        String host = served.token("host", "finance.write");
        String earlier = invite().at("/result/recovery_code");
        Phone phone = Phone.first(served);
        phone.post("/v1/pause", Map.of());
        Map<String, Object> wanted = Map.of("name", "agent", "scopes", List.of("finance.write"));

        assertThat(Stream.of(
                        invite(),
                        served.post(served.owner(), "/v1/recovery-code", Map.of()),
                        served.send(served.owner(), "DELETE", "/v1/devices/phone", ""),
                        served.send(served.owner(), "DELETE", "/v1/pause", ""),
                        served.post(served.owner(), "/v1/tokens", wanted)))
                .allMatch(reply -> reply.at("/status").equals("needs_approval")
                        && !reply.json().has("result"));
        assertThat(served.post(served.owner(), "/v1/pairings", Map.of(), "Steward-Recovery-Code", earlier)
                        .at("/error/code"))
                .isEqualTo("bad_code");
        assertThat(served.approve(phone.approval()).at("/error/code")).isEqualTo("device_required");

        phone.send("DELETE", "/v1/pause", "");
        phone.send("GET", "/v1/approvals", "")
                .json()
                .at("/result/approvals")
                .valueStream()
                .filter(approval -> approval.get("tool").asText().equals("tokens.create"))
                .forEach(phone::approve);
        assertThat(served.post(served.owner(), "/v1/tokens", Map.of("name", "agent", "scopes", List.of("finance.read")))
                        .at("/status"))
                .isEqualTo("needs_approval");
        assertThat(served.post(served.owner(), "/v1/tokens", wanted).at("/result/token"))
                .startsWith("stw_");
        assertThat(served.post(served.owner(), "/v1/tokens", wanted).at("/status"))
                .isEqualTo("needs_approval");

        sofa(host);
        assertThat(served.approve(phone.send("GET", "/v1/approvals", "").json().at("/result/approvals/0"))
                        .status())
                .isEqualTo(403);
        assertThat(served.entries()).isEmpty();
    }

    @Test
    void theRecoveryCodeStandsInForADevice() throws IOException {
        String host = served.token("host", "finance.write");
        Reply invitation = invite();
        String recovery = invitation.at("/result/recovery_code");
        assertThat(served.post(served.owner(), "/v1/recovery-code", Map.of()).at("/error/code"))
                .isEqualTo("not_paired");
        Phone lost = new Phone(served).paired(invitation.at("/result/code"), "lost");
        sofa(host);

        assertThat(served.approve(lost.approval(), "Steward-Recovery-Code", recovery)
                        .at("/status"))
                .isEqualTo("recorded");
        lost.send("DELETE", "/v1/devices/lost", "");
        assertThat(invite().at("/status")).isEqualTo("needs_approval");
        Phone replacement = new Phone(served).paired(recovery, "new");
        replacement.post("/v1/recovery-code", Map.of());
        assertThat(new Phone(served).pair(recovery, "thief").status()).isEqualTo(403);
    }

    @Test
    void aCallerCannotReadUndoOrResumeAnothersOperation() {
        String writer = served.token("writer", "finance.write");
        String done = served.post(writer, "/v1/tools/finance.log_expense", Map.of("name", "tea", "amount", 5))
                .at("/operation");
        String asked = served.say(writer, Map.of("text", "tea 5")).at("/question/id");

        for (String scope : List.of("finance.read", "finance.write")) {
            String token = served.token(scope, scope);
            assertThat(Stream.of(
                            served.post(token, "/v1/tools/operations.get", Map.of("operation", done)),
                            served.post(token, "/v1/tools/operations.undo", Map.of("operation", done)),
                            served.say(token, Map.of("text", "yes", "reply_to", asked))))
                    .allMatch(reply -> reply.at("/status").equals("refused")
                            && !reply.json().toString().contains("tea"));
        }
        assertThat(served.entries()).containsExactly("tea 5.00");
    }
}
