package dev.steward.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.contract.DeviceKey;
import dev.steward.policy.json.Json;
import dev.steward.runtime.Served.Reply;
import dev.steward.testkit.Concurrently;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SignInTest {
    private static final String REDIRECT = "https://host.example/callback";
    private static final String VERIFIER = "v".repeat(43);

    @AutoClose
    private Served served;

    private Phone phone;
    private String client;

    @BeforeEach
    void open(@TempDir Path folder) {
        served = new Served(folder);
        phone = Phone.first(served);
        client = register("<b>Host</b>", REDIRECT, "http://localhost:1234/callback")
                .at("/client_id");
    }

    private Reply register(String name, String... redirects) {
        return served.post(null, "/oauth/register", Map.of("client_name", name, "redirect_uris", redirects));
    }

    private static String form(Map<String, String> defaults, String... changes) {
        Map<String, String> fields = new HashMap<>(defaults);
        IntStream.range(0, changes.length / 2).forEach(i -> fields.put(changes[2 * i], changes[2 * i + 1]));
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(joining("&"));
    }

    private Reply authorize(String... changes) {
        Map<String, String> request = Map.of(
                "response_type",
                "code",
                "client_id",
                client,
                "redirect_uri",
                REDIRECT,
                "state",
                "s t",
                "scope",
                "finance.read finance.write offline_access",
                "code_challenge",
                DeviceKey.hash(VERIFIER),
                "code_challenge_method",
                "S256",
                "resource",
                served.url + "/mcp");
        return served.get(null, "/oauth/authorize?" + form(request, changes));
    }

    private Reply follow(Reply redirect) {
        return served.get(
                null, location(redirect).substring(served.url.toString().length()));
    }

    private static String location(Reply reply) {
        return reply.headers().firstValue("Location").orElse("");
    }

    private String code(String... scopes) {
        Reply begun = authorize();
        phone.approve(phone.approval(), scopes);
        return location(follow(begun)).replaceFirst(".*code=([^&]*).*", "$1");
    }

    private Reply redeem(String code, String... changes) {
        return token(form(
                Map.of(
                        "grant_type",
                        "authorization_code",
                        "code",
                        code,
                        "client_id",
                        client,
                        "redirect_uri",
                        REDIRECT,
                        "code_verifier",
                        VERIFIER),
                changes));
    }

    private Reply refresh(Reply granted) {
        return token(form(Map.of(
                "grant_type", "refresh_token", "refresh_token", granted.at("/refresh_token"), "client_id", client)));
    }

    private Reply token(String form) {
        return served.send(null, "POST", "/oauth/token", form);
    }

    private Reply log(Reply granted, int amount) {
        Map<String, Object> call =
                Map.of("name", "finance_log_expense", "arguments", Map.of("name", "thing", "amount", amount));
        return served.post(
                granted.at("/access_token"),
                "/mcp",
                Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", call));
    }

    @Test
    void theBrowserWaitsUntilADeviceHasConsentedToTheScopesThatItPicks() {
        Reply begun = authorize();
        JsonNode consent = phone.approval();
        assertThat(follow(begun).json().asText())
                .contains(consent.get("operation").asText().substring(0, 8), "&lt;b>Host")
                .doesNotContain("<b>");
        assertThat(consent.get("summary").asText()).contains("host.example", "finance.read, finance.write");
        assertThat(phone.approve(consent, "finance.log").at("/error/code")).isEqualTo("invalid_scope");

        phone.approve(consent, "finance.read");

        String back = location(follow(begun));
        assertThat(back)
                .startsWith(REDIRECT + "?")
                .contains("state=s+t", "iss=" + URLEncoder.encode(served.url.toString(), UTF_8));
        Reply granted = redeem(back.replaceFirst(".*code=([^&]*).*", "$1"));
        assertThat(granted.at("/scope")).isEqualTo("finance.read");
        assertThat(log(granted, 5).at("/result/structuredContent/error/code")).isEqualTo("insufficient_scope");
        assertThat(phone.approve(consent).at("/error/code")).isEqualTo("already_decided");
    }

    @Test
    void aDenialGoesBackToTheHostAndAFaultyRequestGoesNowhere() {
        Reply begun = authorize("redirect_uri", "http://localhost:50000/callback");
        phone.post("/v1/approvals/" + phone.approval().get("operation").asText() + "/deny", Map.of());
        assertThat(location(follow(begun)))
                .startsWith("http://localhost:50000/callback?")
                .contains("error=access_denied", "iss=");

        assertThat(Stream.of(
                        authorize("redirect_uri", REDIRECT + "/other"),
                        authorize("redirect_uri", "https://host.example:8443/callback"),
                        authorize("redirect_uri", "http://localhost:1234@evil.example/callback"),
                        authorize("client_id", "made-up"),
                        authorize("code_challenge_method", "plain"),
                        authorize("code_challenge", ""),
                        authorize("response_type", "token"),
                        authorize("resource", "https://other.example/mcp"),
                        register("x", "http://host.example/callback", "javascript://x/%0aalert(1)"),
                        served.get(
                                null,
                                "/oauth/authorize?request_uri=urn:x&client_id=" + client + "&redirect_uri=" + REDIRECT),
                        served.send(null, "POST", "/oauth/register", "{\"redirect_uris\":[null]}"),
                        served.send(null, "POST", "/oauth/register", "[")))
                .allMatch(reply -> reply.status() == 400 && location(reply).isEmpty());
        assertThat(phone.approval()).isNull();
    }

    @Test
    void aCodeNeedsItsClientRedirectAndVerifierAndItsSecondUseEndsTheGrant() {
        String code = code();
        assertThat(Stream.of(
                        redeem(code, "redirect_uri", "http://localhost:1234/callback"),
                        redeem(code, "code_verifier", "w".repeat(43)),
                        redeem(code, "code_verifier", ""),
                        redeem(code, "client_id", register("other", REDIRECT).at("/client_id")),
                        redeem(code.substring(0, 37) + "0".repeat(64))))
                .allMatch(reply -> reply.at("/error").equals("invalid_grant"));
        assertThat(redeem(code, "resource", "https://other.example/mcp").at("/error"))
                .isEqualTo("invalid_target");
        Reply granted = redeem(code);
        assertThat(granted.status()).isEqualTo(200);

        assertThat(redeem(code).at("/error")).isEqualTo("invalid_grant");

        assertThat(log(granted, 5).status()).isEqualTo(401);
        assertThat(served.entries()).isEmpty();
    }

    @Test
    void aHostsTokenIsForMcpAloneAndForAnHour() {
        Reply granted = redeem(code());
        String token = granted.at("/access_token");
        assertThat(served.say(token, Map.of("text", "lunch 45")).status()).isEqualTo(401);
        phone.token = token;
        assertThat(phone.say("lunch 45").status()).isEqualTo(401);

        served.clock.advance(Duration.ofHours(1));

        assertThat(log(granted, 5).headers().firstValue("WWW-Authenticate"))
                .hasValueSatisfying(value -> assertThat(value).contains("resource_metadata="));
        log(refresh(granted), 6);
        assertThat(served.entries()).containsExactly("thing 6.00");
    }

    @Test
    void aReplacedRefreshTokenIsForgivenForAMomentAndThenEndsTheGrant() {
        Reply first = redeem(code());
        List<Reply> burst = Concurrently.run(5, i -> refresh(first));
        assertThat(burst)
                .extracting(reply -> reply.at("/refresh_token"))
                .containsOnly(burst.get(0).at("/refresh_token"))
                .doesNotContain(first.at("/refresh_token"), "");

        assertThat(Stream.of(refresh(burst.get(0)), refresh(first)))
                .extracting(Reply::status)
                .containsOnly(200);

        served.clock.advance(Duration.ofMinutes(3));

        assertThat(Stream.of(refresh(first), refresh(burst.get(0))))
                .allMatch(reply -> reply.at("/error").equals("invalid_grant"));
        assertThat(log(burst.get(0), 5).status()).isEqualTo(401);
    }

    @Test
    void aHostThatIsRevokedWhileItsWriteWaitsWritesNothing() {
        Reply granted = redeem(code());
        assertThat(log(granted, 3000).at("/result/structuredContent/status")).isEqualTo("needs_approval");

        phone.send("DELETE", "/v1/tokens/" + phone.send("GET", "/v1/tokens", "").at("/result/tokens/0/id"), "");

        assertThat(phone.approve(phone.approval()).at("/error/code")).isEqualTo("revoked");
        assertThat(refresh(granted).at("/error")).isEqualTo("invalid_grant");
        assertThat(served.entries()).isEmpty();
    }

    @Test
    void aClientMayBeDescribedByADocumentThatNamesItself() {
        client = "https://host.example/client.json";
        served.documents.put(
                client,
                Json.write(Map.of("client_id", client, "client_name", "Host", "redirect_uris", List.of(REDIRECT))));
        served.documents.put(client + "2", served.documents.get(client));

        assertThat(authorize("client_id", client + "2").status()).isEqualTo(400);
        assertThat(log(redeem(code()), 5).at("/result/structuredContent/status"))
                .isEqualTo("recorded");
    }
}
