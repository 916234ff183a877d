package dev.steward.policy.gate;

import dev.steward.policy.audit.AuditEntry;
import dev.steward.policy.audit.AuditLog;
import dev.steward.policy.database.Database;
import dev.steward.policy.database.DatabaseException;
import dev.steward.policy.keys.KeyRing;
import dev.steward.policy.operation.Operation;
import dev.steward.policy.operation.Operations;
import dev.steward.policy.operation.Progress;
import dev.steward.policy.operation.State;
import java.nio.file.Path;
import java.time.Clock;

/** The gate's durable state, and the clock that dates it. */
public record Books(Database database, KeyRing keys, AuditLog audit, Operations operations, Clock clock) {
    /** Migrates the gate's tables. {@code keyFolder} holds the master key and the audit log's anchor. */
    public static Books open(Database database, Path keyFolder, Clock clock) {
        database.migrations().migrate("policy");
        KeyRing keys = KeyRing.open(database, keyFolder.resolve("master.key"));
        var audit = new AuditLog(database, keys, clock, keyFolder);
        return new Books(database, keys, audit, new Operations(database, keys, clock), clock);
    }

    Operation move(Operation from, State to, Progress progress, String actor) {
        return audit.inTurn(turn -> operations.move(turn, from, to, progress, actor));
    }

    Operation reload(Operation operation) {
        return operations.find(operation.id()).orElseThrow();
    }

    /** For a call that has already failed, and must still be answered if the log is what failed. */
    void tryToAudit(AuditEntry.Event event) {
        try {
            audit.append(event);
        } catch (DatabaseException e) {
            System.getLogger(Books.class.getName()).log(System.Logger.Level.ERROR, "Not audited: " + event, e);
        }
    }
}
