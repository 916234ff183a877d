package dev.steward.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.regex.Matcher;

/** A request matched to its endpoint, with the things its path names. */
record Call(Tenant tenant, Endpoint endpoint, Request request, Matcher path) {
    static Call route(Tenant tenant, Request request) {
        return Arrays.stream(Endpoint.values())
                .flatMap(endpoint ->
                        endpoint.match(request).map(path -> new Call(tenant, endpoint, request, path)).stream())
                .findFirst()
                .orElseThrow(() -> new Refusal(Reply.html(404, "404 page not found")));
    }

    Base base() {
        String token = path.group("base");
        Base base = tenant.findBase(Base::token, token).orElseThrow(() -> ApiError.DOCUMENT_MISSING.because(token));
        ApiError.DOCUMENT_FORBIDDEN.unless(base.isShared(), "the base is not shared with the app");
        return base;
    }

    Table table() {
        String id = path.group("table");
        return base().findTable(Table::id, id).orElseThrow(() -> ApiError.TABLE_NOT_FOUND.because(id));
    }

    String recordId() {
        return path.group("record");
    }

    /** Empty when the parameter is absent. */
    String query(String name) {
        return request.query().getOrDefault(name, "");
    }

    JsonNode body() {
        JsonNode body = Json.read(request.body());
        ApiError.BAD_JSON.unless(body.isObject(), "the body must be an object");
        return body;
    }
}
