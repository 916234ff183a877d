package dev.steward.testkit.feishu;

import dev.steward.testkit.feishu.Modes.UncertainWrite;
import java.util.Map;

/** A way for one request to fail. Where a constant does not say whether the write lands, {@link UncertainWrite} does. */
public enum Fault {
    /** Committed, then the connection is dropped. */
    LOST_REPLY,
    /** The connection is dropped before the commit. */
    DROPPED,
    /** 504/1255040 now; committed once {@link Modes#lateCommitDelay} has passed. */
    LATE_COMMIT,
    /** 429/99991400, asking for a wait of one second; not committed. */
    RATE_LIMITED,
    /** 200/1254290; not committed. */
    TOO_FAST,
    /** 200/1255001; not committed. */
    SERVER_ERROR,
    /** 200/1255001; committed. */
    SERVER_ERROR_AFTER_COMMIT,
    /** Committed, then 200 without a body. */
    EMPTY_REPLY,
    /** 99991663, and every access token issued so far stops working; not committed. */
    EXPIRED_TOKEN,
    /** A proxy's 502 page. */
    HTML_ERROR,
    /** 200/1254291. */
    WRITE_CONFLICT,
    /** 400/1254607. */
    UNFINISHED,
    /** 504/1255040. */
    TIMEOUT,
    /** The connection is dropped. */
    DISCONNECT,
    /** 200/1255001. */
    INTERNAL_ERROR;

    UncertainWrite outcome(Modes modes) {
        return switch (this) {
            case DROPPED, RATE_LIMITED, TOO_FAST, SERVER_ERROR, EXPIRED_TOKEN -> UncertainWrite.NOT_WRITTEN;
            case LOST_REPLY, SERVER_ERROR_AFTER_COMMIT, EMPTY_REPLY -> UncertainWrite.WRITTEN;
            case LATE_COMMIT -> UncertainWrite.WRITTEN_LATER;
            case HTML_ERROR, WRITE_CONFLICT, UNFINISHED, TIMEOUT, DISCONNECT, INTERNAL_ERROR -> modes.uncertainWrite;
        };
    }

    Reply reply(Endpoint endpoint, Modes modes) {
        return switch (this) {
            case LOST_REPLY, DROPPED, DISCONNECT -> Reply.NONE;
            case LATE_COMMIT, TIMEOUT -> ApiError.TIMEOUT.reply();
            case RATE_LIMITED -> Reply.rateLimited(endpoint.callsPerWindow, 1);
            case TOO_FAST -> ApiError.TOO_FAST.reply();
            case SERVER_ERROR, SERVER_ERROR_AFTER_COMMIT, INTERNAL_ERROR -> ApiError.INTERNAL_ERROR.reply();
            case EMPTY_REPLY -> new Reply(200, Map.of(), "");
            case EXPIRED_TOKEN -> modes.expiredTokenStatus.reply();
            case HTML_ERROR -> Reply.html(502, "502 Bad Gateway");
            case WRITE_CONFLICT -> ApiError.WRITE_CONFLICT.reply();
            case UNFINISHED -> ApiError.UNFINISHED.reply();
        };
    }
}
