package dev.steward.testkit.feishu;

import java.util.HashMap;
import java.util.Map;

record Reply(int status, Map<String, String> headers, String body) {
    /** The connection is dropped instead. */
    static final Reply NONE = new Reply(0, Map.of(), "");

    static Reply success(Map<String, ?> data) {
        return json(200, Map.of("code", 0, "msg", "success", "data", data));
    }

    static Reply json(int status, Map<String, ?> body) {
        return new Reply(status, Map.of("Content-Type", "application/json; charset=utf-8"), Json.write(body));
    }

    static Reply html(int status, String text) {
        return new Reply(status, Map.of("Content-Type", "text/html"), "<html><body>" + text + "</body></html>");
    }

    static Reply rateLimited(int limit, long waitSeconds) {
        Reply reply = ApiError.RATE_LIMITED.reply();
        Map<String, String> headers = new HashMap<>(reply.headers);
        headers.put("x-ogw-ratelimit-limit", String.valueOf(limit));
        headers.put("x-ogw-ratelimit-reset", String.valueOf(waitSeconds));
        return new Reply(reply.status, headers, reply.body);
    }

    Reply withStatus(int newStatus) {
        return new Reply(newStatus, headers, body);
    }

    boolean isHttpSuccess() {
        return status == 200;
    }
}
