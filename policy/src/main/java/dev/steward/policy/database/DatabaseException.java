package dev.steward.policy.database;

import java.sql.SQLException;

public class DatabaseException extends RuntimeException {
    DatabaseException(SQLException cause) {
        super(cause.getMessage(), cause);
    }

    /** The commit was sent and no answer came: the transaction may have taken effect. */
    public static final class CommitUnknown extends DatabaseException {
        CommitUnknown(SQLException cause) {
            super(cause);
        }
    }
}
