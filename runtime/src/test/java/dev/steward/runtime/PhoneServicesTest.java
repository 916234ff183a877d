package dev.steward.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.steward.policy.json.Json;
import dev.steward.runtime.Served.Reply;
import dev.steward.testkit.TestKeys;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.spec.X509EncodedKeySpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The timeline, pushes and files that the server keeps for the web app. */
class PhoneServicesTest {
    private static final int POINT = 65;

    private final List<byte[]> pushed = new CopyOnWriteArrayList<>();
    private final KeyPair browserKey = TestKeys.newPair();
    private final byte[] browserSecret = "sixteen bytes...".getBytes(UTF_8);
    private volatile int pushStatus = 201;
    private HttpServer pushService;
    private String pushUrl;
    private Served served;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        pushService = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        pushService.createContext("/", request -> {
            boolean signed =
                    request.getRequestHeaders().getFirst("Authorization").startsWith("vapid t=");
            pushed.add(request.getRequestBody().readAllBytes());
            request.sendResponseHeaders(signed ? pushStatus : 401, -1);
            request.close();
        });
        pushService.start();
        pushUrl = "http://localhost:" + pushService.getAddress().getPort();
        served = new Served(folder, "push_services", pushUrl);
    }

    @AfterEach
    void close() {
        served.close();
        pushService.stop(0);
    }

    private byte[] browserPoint() {
        byte[] encoded = browserKey.getPublic().getEncoded();
        return Arrays.copyOfRange(encoded, encoded.length - POINT, encoded.length);
    }

    private Reply subscribe(Phone phone, String endpoint) {
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        return phone.post(
                "/v1/phone/push",
                Map.of(
                        "endpoint",
                        endpoint,
                        "p256dh",
                        base64.encodeToString(browserPoint()),
                        "auth",
                        base64.encodeToString(browserSecret)));
    }

    /** As a browser does it, by RFC 8291. */
    private String decrypted(byte[] body) throws GeneralSecurityException {
        byte[] salt = Arrays.copyOf(body, 16);
        byte[] senderPoint = Arrays.copyOfRange(body, 21, 21 + POINT);
        byte[] sender = browserKey.getPublic().getEncoded();
        System.arraycopy(senderPoint, 0, sender, sender.length - POINT, POINT);
        KeyAgreement agreement = KeyAgreement.getInstance("ECDH");
        agreement.init(browserKey.getPrivate());
        agreement.doPhase(KeyFactory.getInstance("EC").generatePublic(new X509EncodedKeySpec(sender)), true);
        byte[] info = ByteBuffer.allocate(15 + 2 * POINT)
                .put("WebPush: info\0".getBytes(UTF_8))
                .put(browserPoint())
                .put(senderPoint)
                .put((byte) 1)
                .array();
        byte[] secret = hmac(salt, hmac(hmac(browserSecret, agreement.generateSecret()), info));
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(
                Cipher.DECRYPT_MODE,
                new SecretKeySpec(hmac(secret, "Content-Encoding: aes128gcm\0\1".getBytes(UTF_8)), 0, 16, "AES"),
                new GCMParameterSpec(128, hmac(secret, "Content-Encoding: nonce\0\1".getBytes(UTF_8)), 0, 12));
        return new String(cipher.doFinal(body, 21 + POINT, body.length - 21 - POINT), UTF_8).trim();
    }

    private static byte[] hmac(byte[] key, byte[] data) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        return mac.doFinal(data);
    }

    private void aMinutePasses() {
        served.clock.advance(Duration.ofMinutes(1));
        served.steward.pushes().announce();
    }

    private List<JsonNode> timeline(int pageSize) {
        List<JsonNode> items = new ArrayList<>();
        String from = "";
        do {
            JsonNode page = served.get(served.owner(), "/v1/timeline?limit=" + pageSize + from)
                    .json()
                    .get("result");
            page.get("items").forEach(items::add);
            from = page.has("next") ? "&before=" + page.get("next").asText() : "";
        } while (!from.isEmpty());
        return items;
    }

    @Test
    void anApprovalIsPushedOnceWithNoAmountOrName() throws GeneralSecurityException {
        String host = served.token("host", "finance.write");
        Phone phone = Phone.first(served);
        subscribe(phone, pushUrl + "/abc");
        phone.say("car 90000");
        aMinutePasses();
        assertThat(pushed).as("what the phone itself asked").isEmpty();

        served.post(host, "/v1/tools/finance.log_expense", Map.of("name", "ring", "amount", 7777));
        aMinutePasses();
        aMinutePasses();

        assertThat(pushed).hasSize(1);
        assertThat(Json.read(decrypted(pushed.get(0)), JsonNode.class))
                .isEqualTo(Json.tree(Map.of("kind", "approval", "waiting", 2)));
    }

    @Test
    void whatNobodyAskedForWaitsOutThePhonesNightAndKeepsToTheCap() throws GeneralSecurityException {
        Phone phone = Phone.first(served);
        subscribe(phone, pushUrl + "/abc");
        // It is 04:30 there.
        phone.post("/v1/phone/zone", Map.of("zone", "Europe/London"));
        Consumer<String> overspend = category -> {
            served.clock.advance(Duration.ofSeconds(1));
            served.post(served.owner(), "/v1/tools/finance.set_budget", Map.of("category", category, "amount", 1));
            served.post(
                    served.owner(),
                    "/v1/tools/finance.log_expense",
                    Map.of("name", category, "category", category, "amount", 2));
            served.steward.upkeep();
            aMinutePasses();
        };

        List.of("dining", "health").forEach(overspend);
        assertThat(pushed).isEmpty();
        served.clock.advance(Duration.ofHours(4));
        aMinutePasses();
        assertThat(pushed).hasSize(1);
        assertThat(decrypted(pushed.get(0))).isEqualTo("{\"kind\":\"budget\"}");

        List.of("travel", "gifts", "other").forEach(overspend);
        assertThat(pushed).hasSize(3);
        assertThat(served.delivered()).hasSize(5);
    }

    @Test
    void aSubscriptionEndsWhenItsServiceSaysSoAndLeadsNowhereElse() {
        Phone phone = Phone.first(served);
        assertThat(subscribe(phone, pushUrl + "0/abc").status()).isEqualTo(400);
        assertThat(subscribe(phone, pushUrl + "/abc").at("/result/push")).isEqualTo("true");

        pushStatus = 410;
        served.say("car 90000");
        aMinutePasses();

        assertThat(phone.send("GET", "/v1/phone", "").at("/result/push")).isEqualTo("false");
    }

    @Test
    void theTimelineHasEachMessageAndEachOtherWriteOnceAtAnyPageSize() {
        String host = served.token("host", "finance.write");
        var random = new Random(7);
        List<String> expected = new ArrayList<>();
        for (int i = 1; i <= 30; i++) {
            served.clock.advance(Duration.ofSeconds(random.nextInt(2)));
            switch (random.nextInt(3)) {
                case 0 -> expected.add(served.say("lunch " + i).at("/operation"));
                case 1 ->
                    expected.add(served.post(host, "/v1/tools/finance.log_expense", Map.of("name", "tea", "amount", i))
                            .at("/operation"));
                default -> served.say("private: pills " + i + " yuan");
            }
        }

        for (int pageSize : List.of(1, 4, 100)) {
            assertThat(timeline(pageSize))
                    .extracting(item -> item.at("/outcome/operation").asText())
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    @Test
    void theTimelineFollowsAnApprovalAndAnUndo() throws IOException {
        served.say("car 90000");
        served.approve(served.get(served.owner(), "/v1/approvals").json().at("/result/approvals/0"));
        assertThat(timeline(10).get(0).at("/outcome/status").asText()).isEqualTo("recorded");

        served.clock.advance(Duration.ofSeconds(1));
        served.say("undo");
        assertThat(timeline(10))
                .extracting(item -> item.get("undone").asBoolean())
                .containsExactly(false, true);
    }

    @Test
    void theOwnersDevicesShareOneConversation() {
        Phone phone = Phone.first(served);
        phone.say("lunch");
        served.say("45");
        assertThat(served.entries()).containsExactly("lunch 45.00");

        phone.say("undo");
        assertThat(served.entries()).isEmpty();
    }

    @Test
    void theWalletRecipeRecordsATapAndKeepsAnIncompleteOneAsADraft() {
        String shortcut = served.token("Wallet", "finance.log");

        assertThat(served.say(shortcut, Map.of("text", "paid ¥38.00 at Starbucks"))
                        .at("/text"))
                .startsWith("Recorded Starbucks, ¥38.00, Dining");
        assertThat(served.say(shortcut, Map.of("text", "paid ¥1,280.50 at Zorblax Ltd"))
                        .at("/receipts/0/entry/amount"))
                .isEqualTo("1280.50");
        for (String incomplete : List.of("paid ¥12.00 at", "paid ¥0.00 at Metro", "paid at Zorblax Ltd")) {
            assertThat(served.say(shortcut, Map.of("text", incomplete)).at("/status"))
                    .as(incomplete)
                    .isEqualTo("question");
        }
    }

    @Test
    void onlyTheAppsOwnFilesAreServedUnderAStrictPolicy() {
        assertThat(served.get(null, "/")
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .startsWith("default-src 'none'")
                .doesNotContain("unsafe", "http", "*");
        assertThat(served.get(null, "/worker.js").json().asText()).contains("\"/app/main.js\"", "\"/lib/preact.js\"");
        for (String path :
                List.of("/app/../application.properties", "/app/%2e%2e/openapi.yaml", "/lib/", "/app/core")) {
            assertThat(served.get(null, path).status()).as(path).isEqualTo(404);
        }
    }
}
