package dev.steward.policy.audit;

import dev.steward.policy.database.Database;
import dev.steward.policy.database.Sql;
import dev.steward.policy.json.Json;
import dev.steward.policy.keys.KeyRing;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An append-only chain of keyed hashes.
 *
 * <p>A chain grows one link at a time, so transactions that append to it take turns, across all nodes. The gate leans
 * on that: what it checks inside one (a duplicate, a limit, the pause) still holds when it commits.
 */
public final class AuditLog {
    private static final long LOCK = 8045;
    private static final int PAGE = 5_000;

    private final Database database;
    private final KeyRing keys;
    private final Clock clock;
    private final Anchor anchor;

    /** Waiting here holds no connection, so a crowd cannot starve the one whose turn it is. */
    private final Lock queue = new ReentrantLock(true);

    public AuditLog(Database database, KeyRing keys, Clock clock, Path anchorFolder) {
        this.database = database;
        this.keys = keys;
        this.clock = clock;
        // A home can be pointed at another database, whose log has another head.
        this.anchor =
                new Anchor(anchorFolder.resolve("audit-" + keys.digest("anchor").substring(0, 8) + ".head"));
    }

    /** A transaction that holds the chain's head. */
    public final class Turn implements Sql {
        private final Sql transaction;
        private Anchor.Head head;

        private Turn(Sql transaction) {
            this.transaction = transaction;
            Anchor.Head stored = transaction
                    .first(
                            "select pg_advisory_xact_lock(?); select seq, mac from policy.audit order by seq desc limit 1",
                            row -> new Anchor.Head(row.getLong(1), row.getString(2)),
                            LOCK)
                    .orElse(Anchor.Head.START);
            // If the newest entries were cut off, going on from the anchor keeps the gap in sight for good.
            this.head = anchor.head().orLater(stored);
        }

        @Override
        public <T> T withConnection(Work<Connection, T> work) {
            return transaction.withConnection(work);
        }

        @Override
        public void send(String sql, @Nullable Object... parameters) {
            transaction.send(sql, parameters);
        }

        public void append(AuditEntry.Event event) {
            Instant at = clock.instant().truncatedTo(ChronoUnit.MILLIS);
            head = new Anchor.Head(head.seq() + 1, mac(head, at, event));
            send(
                    """
                    insert into policy.audit (seq, at, caller, tool, result, rule, operation, digest, mac)
                    values (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                    head.seq(),
                    at,
                    event.caller(),
                    event.tool(),
                    event.result(),
                    event.rule(),
                    event.operation(),
                    event.digest(),
                    head.mac());
        }
    }

    /** Runs {@code work} and the entries that it appends as one transaction. */
    public <T> T inTurn(Function<Turn, T> work) {
        record Done<T>(T result, Anchor.Head head) {}
        Done<T> done;
        queue.lock();
        try {
            done = database.transaction(transaction -> {
                var turn = new Turn(transaction);
                T result = work.apply(turn);
                return new Done<>(result, turn.head);
            });
        } finally {
            queue.unlock();
        }
        anchor.advance(done.head());
        return done.result();
    }

    public void append(AuditEntry.Event event) {
        inTurn(turn -> {
            turn.append(event);
            return event;
        });
    }

    /** Writes the head to the home folder, if it has moved. */
    public void saveAnchor() {
        anchor.save();
    }

    /** The newest entries, oldest first. */
    public List<AuditEntry> latest(int count) {
        return database.list(
                "select * from (select * from policy.audit order by seq desc limit ?) newest order by seq",
                AuditLog::entry,
                count);
    }

    /** @param entries how many are sound, counting from the first */
    public record Verification(long entries, @Nullable Fault fault) {
        public enum Fault {
            ALTERED,
            MISSING
        }
    }

    /** Walks the whole chain and stops at the first entry that is not as it was written. */
    public Verification verify() {
        Anchor.Head anchored = anchor.head();
        Anchor.Head head = Anchor.Head.START;
        for (List<AuditEntry> page = after(0); !page.isEmpty(); page = after(head.seq())) {
            for (AuditEntry entry : page) {
                if (entry.seq() != head.seq() + 1) {
                    return new Verification(head.seq(), Verification.Fault.MISSING);
                }
                boolean replacesAnchored =
                        entry.seq() == anchored.seq() && !entry.mac().equals(anchored.mac());
                if (replacesAnchored || !entry.mac().equals(mac(head, entry.at(), entry.event()))) {
                    return new Verification(head.seq(), Verification.Fault.ALTERED);
                }
                head = new Anchor.Head(entry.seq(), entry.mac());
            }
        }
        return new Verification(head.seq(), head.seq() < anchored.seq() ? Verification.Fault.MISSING : null);
    }

    private List<AuditEntry> after(long seq) {
        return database.list(
                "select * from policy.audit where seq > ? order by seq limit ?", AuditLog::entry, seq, PAGE);
    }

    private String mac(Anchor.Head previous, Instant at, AuditEntry.Event event) {
        return keys.digest("audit", previous.mac(), previous.seq() + 1, at, Json.write(event));
    }

    private static AuditEntry entry(ResultSet row) throws SQLException {
        var event = new AuditEntry.Event(
                row.getString("caller"),
                row.getString("tool"),
                row.getString("result"),
                row.getString("rule"),
                row.getObject("operation", UUID.class),
                row.getString("digest"));
        return new AuditEntry(row.getLong("seq"), Sql.instant(row, "at"), event, row.getString("mac"));
    }
}
