package dev.steward.runtime.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.steward.policy.json.Json;
import org.jspecify.annotations.Nullable;

/** JSON-RPC envelopes, for what is said before or beside the SDK. */
final class JsonRpcs {
    static final int PARSE_ERROR = -32700;
    static final int INVALID_REQUEST = -32600;
    static final int METHOD_NOT_FOUND = -32601;
    static final int INVALID_PARAMS = -32602;
    static final int INTERNAL_ERROR = -32603;
    static final int HEADER_MISMATCH = -32020;

    private JsonRpcs() {}

    static ObjectNode request(String id, String method, JsonNode params) {
        return envelope(TextNode.valueOf(id)).put("method", method).set("params", params);
    }

    static ObjectNode result(JsonNode id, JsonNode result) {
        return envelope(id).set("result", result);
    }

    static ObjectNode error(@Nullable JsonNode id, int code, String message) {
        return envelope(id).set("error", Json.object().put("code", code).put("message", message));
    }

    private static ObjectNode envelope(@Nullable JsonNode id) {
        return Json.object().put("jsonrpc", "2.0").set("id", id);
    }
}
