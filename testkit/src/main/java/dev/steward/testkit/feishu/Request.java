package dev.steward.testkit.feishu;

import java.util.Map;

/** A request as it arrived, with its query parameters decoded. */
public record Request(String method, String path, Map<String, String> query, String body) {
    public boolean is(Endpoint endpoint) {
        return endpoint.match(this).isPresent();
    }
}
