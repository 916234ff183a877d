package dev.steward.testkit.feishu;

import java.util.Map;

/** Feishu's error codes, each with the HTTP status it arrives in. */
enum ApiError {
    BAD_PARAMETER(400, 10003),
    APP_UNUSABLE(200, 10014),
    WRONG_SECRET(200, 10015),
    DOCUMENT_MISSING(400, 91402),
    DOCUMENT_FORBIDDEN(403, 91403),
    NODE_MISSING(400, 131005),
    NODE_FORBIDDEN(400, 131006),
    BAD_JSON(200, 1254000),
    BAD_BODY(200, 1254001),
    DUPLICATE_TABLE(200, 1254013),
    DUPLICATE_FIELD(200, 1254014),
    TYPE_MISMATCH(400, 1254015),
    BAD_SORT(200, 1254016),
    BAD_FILTER(200, 1254018),
    BAD_FIELD_NAMES(200, 1254024),
    BAD_CLIENT_TOKEN(400, 1254037),
    TABLE_NOT_FOUND(200, 1254041),
    RECORD_NOT_FOUND(200, 1254043),
    FIELD_NOT_FOUND(200, 1254045),
    BAD_TEXT(200, 1254060),
    BAD_NUMBER(200, 1254061),
    BAD_SELECT(200, 1254062),
    BAD_MULTI_SELECT(200, 1254063),
    BAD_DATE(200, 1254064),
    BAD_CHECKBOX(200, 1254065),
    BAD_PERSON(200, 1254066),
    BAD_LINK(200, 1254067),
    BAD_URL(200, 1254068),
    TABLE_FULL(200, 1254103),
    BATCH_TOO_LARGE(200, 1254104),
    TOO_FAST(200, 1254290),
    WRITE_CONFLICT(200, 1254291),
    UNFINISHED(400, 1254607),
    REPEATED_SUBMISSION(403, 1254608),
    INTERNAL_ERROR(200, 1255001),
    TOKEN_CONFLICT(400, 1255006),
    TIMEOUT(504, 1255040),
    RATE_LIMITED(429, 99991400),
    QUOTA_SPENT(429, 99991403),
    ACCESS_TOKEN_MISSING(400, 99991661),
    ACCESS_TOKEN_INVALID(400, 99991663),
    ACCESS_TOKEN_MALFORMED(400, 99991671),
    SCOPE_MISSING(400, 99991672);

    private final int status;
    private final int code;

    ApiError(int status, int code) {
        this.status = status;
        this.code = code;
    }

    Reply reply() {
        return reply(name());
    }

    private Reply reply(String message) {
        return Reply.json(status, Map.of("code", code, "msg", message));
    }

    Refusal because(String reason) {
        return new Refusal(reply(name() + ": " + reason));
    }

    void unless(boolean acceptable, String reason) {
        if (!acceptable) {
            throw because(reason);
        }
    }
}
