package dev.steward.policy.caller;

import dev.steward.policy.database.Sql;

/** Looks a caller up again, because rights can be revoked while an operation waits. */
@FunctionalInterface
public interface Callers {
    boolean isActive(Sql sql, Caller caller);
}
