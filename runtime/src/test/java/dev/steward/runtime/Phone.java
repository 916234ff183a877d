package dev.steward.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.contract.DeviceKey;
import dev.steward.policy.json.Json;
import dev.steward.runtime.Served.Reply;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** A device, which signs each request. */
final class Phone {
    final Served served;
    final DeviceKey key = DeviceKey.generate();
    String token;

    Phone(Served served) {
        this.served = served;
    }

    /** Paired on the word of the local command. */
    static Phone first(Served served) {
        return new Phone(served)
                .paired(served.post(served.owner(), "/v1/pairings", Map.of()).at("/result/code"), "phone");
    }

    Phone another(String name) {
        return new Phone(served).paired(post("/v1/pairings", Map.of()).at("/result/code"), name);
    }

    Phone paired(String code, String name) {
        Reply reply = pair(code, name);
        assertThat(reply.at("/status")).as(reply.at("/text")).isEqualTo("answered");
        token = reply.at("/result/access_token");
        return this;
    }

    Reply pair(String code, String name) {
        return served.post(
                null, "/v1/devices", Map.of("code", code, "name", name), "DPoP", proof("POST", "/v1/devices", null));
    }

    Reply signIn() {
        Reply reply = served.send(null, "POST", "/v1/sessions", "", "DPoP", proof("POST", "/v1/sessions", null));
        token = reply.at("/result/access_token");
        return reply;
    }

    String proof(String method, String path, String accessToken) {
        return key.proof(method, URI.create(served.url + path), accessToken, served.clock.instant());
    }

    Reply send(String method, String path, Object body) {
        return served.send(
                null,
                method,
                path,
                Json.write(body),
                "Authorization",
                "DPoP " + token,
                "DPoP",
                proof(method, path, token),
                "Idempotency-Key",
                UUID.randomUUID().toString());
    }

    Reply post(String path, Object body) {
        return send("POST", path, body);
    }

    Reply say(String text) {
        return post("/v1/messages", Map.of("text", text));
    }

    /** The newest that waits. */
    JsonNode approval() {
        JsonNode approvals = send("GET", "/v1/approvals", "").json().at("/result/approvals");
        return approvals.get(approvals.size() - 1);
    }

    Reply approve(JsonNode approval, String... scopes) {
        Map<String, Object> body = new HashMap<>(
                Map.of("signature", key.sign(approval.get("digest").asText())));
        if (scopes.length > 0) {
            body.put("scopes", scopes);
        }
        return post("/v1/approvals/" + approval.get("operation").asText() + "/approve", body);
    }
}
