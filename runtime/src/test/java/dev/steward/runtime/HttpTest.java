package dev.steward.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.policy.tool.Tool;
import dev.steward.runtime.Served.Reply;
import dev.steward.runtime.http.Route;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class HttpTest {
    @AutoClose
    private Served served;

    @BeforeAll
    void open(@TempDir Path folder) {
        served = new Served(folder);
    }

    @AfterEach
    void nothingWasWritten() {
        assertThat(served.entries()).isEmpty();
    }

    private static String path(Route route) {
        return route.path().replaceAll(":\\w+", UUID.randomUUID().toString());
    }

    /** All but what it takes to sign in. A new open route must be named here. */
    private List<Route> guarded() {
        return served.steward.routes().stream()
                .filter(route -> route.access() != Route.Access.STATIC)
                .filter(route -> !route.path().startsWith("/.well-known/")
                        && !route.path().startsWith("/oauth/"))
                .filter(route ->
                        !Set.of("POST /v1/devices", "POST /v1/sessions").contains(route.method() + " " + route.path()))
                .toList();
    }

    @Test
    void noRouteAnswersWithoutAValidToken() {
        String revoked = served.token("revoked", "finance.write");
        served.send(served.owner(), "DELETE", "/v1/tokens/revoked", "");

        for (Route route : guarded()) {
            served.clock.advance(Duration.ofMinutes(1));
            for (String token : Arrays.asList(null, "guess", revoked)) {
                assertThat(served.send(token, route.method(), path(route), "{}").status())
                        .as(route.path())
                        .isEqualTo(401);
            }
        }
    }

    @Test
    void aTokenReachesOnlyTheRoutesThatEndAtTheGate() {
        String token = served.token("everything", served.steward.gate().scopes().toArray(String[]::new));

        assertThat(guarded())
                .filteredOn(route ->
                        served.send(token, route.method(), path(route), "{}").status() != 403)
                .extracting(Route::path)
                .containsOnly(
                        "/mcp", "/v1/messages", "/v1/imports", "/v1/pictures", "/v1/transcriptions", "/v1/tools/:name");
    }

    @Test
    void noToolAnswersWithoutOneOfItsScopes() {
        for (String scope : served.steward.gate().scopes()) {
            String token = served.token(scope, scope);
            for (Tool<?> tool : served.steward.gate().tools()) {
                Reply reply = served.post(token, "/v1/tools/" + tool.name(), Map.of());
                assertThat(reply.at("/error/code").equals("insufficient_scope"))
                        .as(scope + " on " + tool.name())
                        .isEqualTo(!tool.scopes().contains(scope));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {"text": "lunch 45"                       | malformed_json
        ["lunch 45"]                              | malformed_json
        {"text": "lunch 4", "text": "lunch 45"}   | malformed_json
        {"text": 45}                              | invalid_request
        {"text": " "}                             | invalid_request
        {"text": "lunch 45", "sent_at": "noon"}   | invalid_request
        {"text": "lunch 45", "preview": "maybe"}  | invalid_request
        {"text": "lunch 45", "origin": "owner"}   | invalid_request
        """)
    void aBadBodyGetsAClearError(String body, String code) {
        Reply reply = served.send(served.owner(), "POST", "/v1/messages", body, "Idempotency-Key", "k");

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.at("/error/code")).isEqualTo(code);
        assertThat(reply.json().toString()).doesNotContain("Exception", "java.", "jackson");
    }

    @Test
    void aMessageNeedsAKey() {
        assertThat(served.post(served.owner(), "/v1/messages", Map.of("text", "lunch 45"))
                        .at("/error/code"))
                .isEqualTo("key_required");
    }

    @Test
    void aBodyPastTheLimitsIsRefused() {
        assertThat(served.say("x".repeat(Route.MAX_BODY_BYTES)).status()).isEqualTo(413);
        assertThat(served.send(served.owner(), "POST", "/v1/messages", "{\"text\":" + "[".repeat(10_000))
                        .at("/error/code"))
                .isEqualTo("malformed_json");
    }

    @Test
    void aForeignOriginOrHostIsRefused() throws IOException {
        assertThat(served.post(served.owner(), "/mcp", Map.of(), "Origin", "https://example.com")
                        .status())
                .isEqualTo(403);

        try (var socket = new Socket(InetAddress.getLoopbackAddress(), served.url.getPort())) {
            socket.getOutputStream()
                    .write(
                            "GET /v1/status HTTP/1.1\r\nHost: example.com\r\nAuthorization: Bearer %s\r\nConnection: close\r\n\r\n"
                                    .formatted(served.owner())
                                    .getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 403");
        }
    }
}
