package dev.steward.connectors.feishu;

/** A call to Feishu failed. Only {@link Reason#UNKNOWN} and {@link Reason#REPEATED} leave open whether it wrote. */
public final class FeishuException extends RuntimeException {
    public enum Reason {
        /** No connection was made, or no token could be had. */
        UNREACHABLE,
        BUSY,
        QUOTA_SPENT,
        BAD_CREDENTIALS,
        ADDRESS_NOT_ALLOWED,
        /** The detail names the scope. */
        SCOPE_MISSING,
        NOT_SHARED,
        /** Advanced permissions keep rows from the app. */
        HIDDEN,
        BASE_MISSING,
        TABLE_MISSING,
        TABLE_FULL,
        /** A column or an option is no longer as it was last listed. */
        COLUMNS_CHANGED,
        ROW_MISSING,
        /** Feishu will not take this request as it is. */
        REJECTED,
        /** Feishu has seen this client token, and does not say what came of it. */
        REPEATED,
        UNKNOWN;

        /** Most errors arrive with HTTP 200, so only the code tells. One that is not listed proves nothing. */
        static Reason of(int code) {
            return switch (code) {
                case 99991400, 1254290 -> BUSY;
                case 99991403 -> QUOTA_SPENT;
                case 10003, 10014, 10015, 99991661, 99991663, 99991671 -> BAD_CREDENTIALS;
                case 99991401 -> ADDRESS_NOT_ALLOWED;
                case 99991672 -> SCOPE_MISSING;
                case 91403, 131006 -> NOT_SHARED;
                case 1254302, 1254304 -> HIDDEN;
                case 91402, 131005, 1254003, 1254040 -> BASE_MISSING;
                case 1254004, 1254041 -> TABLE_MISSING;
                case 1254103 -> TABLE_FULL;
                case 1254015, 1254016, 1254018, 1254024, 1254044, 1254045 -> COLUMNS_CHANGED;
                case 1254006, 1254043 -> ROW_MISSING;
                case 1254000, 1254001, 1254013, 1254014, 1254030, 1254037, 1254104, 1254306 -> REJECTED;
                case 1254608, 1255006 -> REPEATED;
                default -> code >= 1254060 && code <= 1254069 ? COLUMNS_CHANGED : UNKNOWN;
            };
        }
    }

    private final Reason reason;

    public FeishuException(Reason reason, String detail) {
        super(detail, null, false, false);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }

    public String detail() {
        return String.valueOf(getMessage());
    }

    public boolean mayHaveWritten() {
        return reason == Reason.UNKNOWN || reason == Reason.REPEATED;
    }
}
