package dev.steward.testkit.feishu;

import static java.time.temporal.ChronoUnit.MINUTES;
import static java.time.temporal.ChronoUnit.SECONDS;

import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The calls the simulator serves, each with the narrow scope it needs and its documented rate. */
public enum Endpoint {
    TOKEN("POST", "/open-apis/auth/v3/tenant_access_token/internal", "", Integer.MAX_VALUE, SECONDS),
    WIKI_NODE("GET", "/open-apis/wiki/v2/spaces/get_node", "wiki:node:read", 100, MINUTES),
    CREATE_BASE("POST", Routes.BASES, "base:app:create", 20, MINUTES),
    GET_BASE("GET", Routes.BASE, "base:app:read", 20, SECONDS),
    LIST_TABLES("GET", Routes.BASE + "/tables", "base:table:read", 20, SECONDS),
    CREATE_TABLE("POST", Routes.BASE + "/tables", "base:table:create", 10, SECONDS),
    LIST_FIELDS("GET", Routes.TABLE + "/fields", "base:field:read", 20, SECONDS),
    CREATE_FIELD("POST", Routes.TABLE + "/fields", "base:field:create", 10, SECONDS),
    CREATE("POST", Routes.RECORDS, "base:record:create", 50, SECONDS),
    BATCH_CREATE("POST", Routes.RECORDS + "/batch_create", "base:record:create", 50, SECONDS),
    BATCH_GET("POST", Routes.RECORDS + "/batch_get", "base:record:read", 20, SECONDS),
    SEARCH("POST", Routes.RECORDS + "/search", "base:record:retrieve", 20, SECONDS),
    UPDATE("PUT", Routes.RECORD, "base:record:update", 50, SECONDS),
    BATCH_UPDATE("POST", Routes.RECORDS + "/batch_update", "base:record:update", 50, SECONDS),
    DELETE("DELETE", Routes.RECORD, "base:record:delete", 50, SECONDS),
    BATCH_DELETE("POST", Routes.RECORDS + "/batch_delete", "base:record:delete", 50, SECONDS);

    private final String method;
    private final Pattern path;
    final String scope;
    final int callsPerWindow;
    final ChronoUnit window;

    Endpoint(String method, String path, String scope, int callsPerWindow, ChronoUnit window) {
        this.method = method;
        this.path = Pattern.compile(path);
        this.scope = scope;
        this.callsPerWindow = callsPerWindow;
        this.window = window;
    }

    Optional<Matcher> match(Request request) {
        return method.equals(request.method())
                ? Optional.of(path.matcher(request.path())).filter(Matcher::matches)
                : Optional.empty();
    }

    boolean isBitable() {
        return scope.startsWith("base:");
    }

    private static final class Routes {
        static final String BASES = "/open-apis/bitable/v1/apps";
        static final String BASE = BASES + "/(?<base>[^/]+)";
        static final String TABLE = BASE + "/tables/(?<table>[^/]+)";
        static final String RECORDS = TABLE + "/records";
        static final String RECORD = RECORDS + "/(?<record>[^/]+)";
    }
}
