package dev.steward.policy.operation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.steward.policy.audit.AuditEntry;
import dev.steward.policy.audit.AuditLog;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.database.Database;
import dev.steward.policy.database.Sql;
import dev.steward.policy.json.Json;
import dev.steward.policy.keys.KeyRing;
import dev.steward.policy.outcome.Problem;
import dev.steward.policy.tool.Store;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;

/** The operations table. Every change of state passes through here, and commits together with its audit entry. */
public final class Operations {
    /** Longer than any one call to a store may take; each note in the journal renews it. */
    public static final Duration LEASE = Duration.ofSeconds(60);

    public static final int MOST_COMPANIONS = 4;

    private static final Duration LONGEST_RETRY_DELAY = Duration.ofMinutes(30);

    /** Someone else changed the operation first. */
    public static final class Overtaken extends RuntimeException {
        Overtaken() {
            super(null, null, false, false);
        }
    }

    private final Database database;
    private final KeyRing keys;
    private final Clock clock;

    public Operations(Database database, KeyRing keys, Clock clock) {
        this.database = database;
        this.keys = keys;
        this.clock = clock;
    }

    public Optional<Operation> find(UUID id) {
        return find(database, id);
    }

    public Optional<Operation> find(Sql sql, UUID id) {
        String alias = "(select operation from policy.operation_alias where id = ?)";
        return select(sql, "id = coalesce(" + alias + ", ?)", id, id).stream().findAny();
    }

    /** Oldest first. The sum keeps the planner from walking all operations in that order. */
    public List<Operation> unfinished(Sql sql) {
        return select(sql, "not finished order by seq + 0");
    }

    /** What a new write must know: the operation that its id leads to already, if any, and those that are unfinished. */
    public record Neighbours(Optional<Operation> same, List<Operation> unfinished) {}

    public Neighbours around(Sql sql, UUID id) {
        Map<Boolean, List<Operation>> found =
                sql.list("""
            select *, true as named from policy.operation where id = coalesce((select operation from policy.operation_alias where id = ?), ?)
            union all select *, false from policy.operation where not finished""", row -> Map.entry(row.getBoolean("named"), operation(row)), id, id).stream()
                        .collect(partitioningBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toList())));
        return new Neighbours(requireNonNull(found.get(true)).stream().findAny(), requireNonNull(found.get(false)));
    }

    /** The actions that a store has accepted and not finished. */
    public <A extends Record> List<A> underWay(Store<A> store) {
        return Operation.actions(
                unfinished(database).stream().filter(other -> other.state().isUnderWay()), store);
    }

    /** The operations that recovery should attempt now. */
    public List<Operation> due() {
        return select(
                database,
                "not finished and state <> ? and retry_at <= ? order by seq + 0 limit 100",
                State.AWAITING_OWNER,
                clock.instant());
    }

    public Optional<Operation> undoOf(UUID id) {
        return select(database, "undoes = ? and state not in (?, ?)", id, State.FAILED, State.CANCELLED).stream()
                .findAny();
    }

    /** A caller's newest write that stands or still may: no undo, no companion, and not undone. The owner's devices count as one. */
    public Optional<Operation> latest(Caller caller) {
        List<Operation> last = select(database, """
                starts_with(caller, ?) and undoes is null and state not in ('failed', 'cancelled')
                and not exists (select from policy.operation undo where undo.undoes = o.id and undo.state = 'verified')
                order by seq desc limit ?""", caller.family(), MOST_COMPANIONS + 1);
        Set<UUID> companions = last.stream()
                .flatMap(operation -> companionsOf(operation).stream())
                .collect(toSet());
        return last.stream()
                .filter(operation -> !companions.contains(operation.id()))
                .findFirst();
    }

    /** A write that goes with another takes its key from that one, which is all that links them. */
    public static String companionKey(UUID operation, int position) {
        return "beside " + operation + " " + position;
    }

    /** The ids that they have, if there are any. */
    public List<UUID> companionsOf(Operation operation) {
        return IntStream.range(0, MOST_COMPANIONS)
                .mapToObj(i ->
                        keys.derivedId("operation", operation.order().caller().id(), companionKey(operation.id(), i)))
                .toList();
    }

    /** Newest first. */
    public List<Operation> since(Instant start, List<String> callers) {
        return select(database, "caller = any (?) and created_at >= ? order by seq desc limit 200", callers, start);
    }

    /** Everyone's, newest first. */
    public List<Operation> before(Instant end, int limit) {
        return select(database, "created_at < ? order by created_at desc fetch first ? rows with ties", end, limit);
    }

    public List<Operation> findAll(Collection<UUID> ids) {
        return select(database, "id = any (?::uuid[])", ids);
    }

    /** Those of {@code ids} that have been reversed. */
    public Set<UUID> undoneAmong(Collection<UUID> ids) {
        return Set.copyOf(database.list(
                "select undoes from policy.operation where undoes = any (?::uuid[]) and state = ?",
                row -> row.getObject(1, UUID.class),
                ids,
                State.VERIFIED));
    }

    public Operation insert(AuditLog.Turn turn, UUID id, Operation.Order order, State state, Progress progress) {
        Instant now = clock.instant();
        var operation = new Operation(id, order, state, progress, 0, now, now, now.plus(LEASE));
        turn.send(
                """
                insert into policy.operation (id, caller, store, fingerprint, undoes, sealed_order, state,
                    sealed_progress, created_at, updated_at, leased_until, retry_at)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                id,
                order.caller().id(),
                order.store(),
                order.fingerprint(),
                order.undoes(),
                keys.seal("order " + id, order),
                state,
                keys.seal("progress " + id, progress),
                now,
                now,
                operation.leasedUntil(),
                operation.leasedUntil());
        audit(turn, operation, order.caller().id());
        return operation;
    }

    /** Makes another key lead to {@code operation}. */
    public void alias(Sql sql, UUID id, Operation operation) {
        sql.update("insert into policy.operation_alias (id, operation) values (?, ?)", id, operation.id());
    }

    /**
     * The one way that an operation changes state. Entering {@code APPLYING} takes the lease; any other move frees it.
     *
     * @param actor who the audit log names
     * @throws Overtaken if the operation is no longer as {@code from} shows it
     */
    public Operation move(AuditLog.Turn turn, Operation from, State to, Progress progress, String actor) {
        if (!from.state().next().contains(to)) {
            throw new IllegalStateException("An operation cannot go from " + from.state() + " to " + to);
        }
        Operation moved = save(turn, from, to, progress, to == State.APPLYING);
        audit(turn, moved, actor);
        return moved;
    }

    /** Takes or renews the lease, in the same state. */
    public Operation lease(Sql sql, Operation operation, Progress progress) {
        return save(sql, operation, operation.state(), progress, true);
    }

    /** Their audit entries stay. So does one that a later undo refers to. */
    public void forget(Instant before) {
        database.update("""
            with old as (
                select id from policy.operation o where finished and updated_at < ?
                    and not exists (select from policy.operation u where u.undoes = o.id)),
            aliases as (delete from policy.operation_alias where operation in (select id from old))
            delete from policy.operation where id in (select id from old)""", before);
    }

    /** Something changed for the better, so what waits on {@code store} need not sit out its delay. */
    public void retrySoon(Store<?> store) {
        database.update(
                "update policy.operation set retry_at = greatest(leased_until, ?) where not finished and store = ?",
                clock.instant(),
                store.name());
    }

    private Operation save(Sql sql, Operation from, State state, Progress progress, boolean leased) {
        Instant now = clock.instant();
        Instant leasedUntil = leased ? now.plus(LEASE) : now;
        int changed = sql.update(
                """
                update policy.operation
                set state = ?, sealed_progress = ?, updated_at = ?, leased_until = ?, retry_at = ?, version = version + 1
                where id = ? and version = ?""",
                state,
                keys.seal("progress " + from.id(), progress),
                now,
                leasedUntil,
                leased ? leasedUntil : now.plus(retryDelay(progress.attempts())),
                from.id(),
                from.version());
        if (changed == 0) {
            throw new Overtaken();
        }
        return new Operation(
                from.id(), from.order(), state, progress, from.version() + 1, from.createdAt(), now, leasedUntil);
    }

    private static Duration retryDelay(int attempts) {
        return Duration.ofSeconds(Math.min(1L << Math.min(attempts, 20), LONGEST_RETRY_DELAY.toSeconds()));
    }

    private static void audit(AuditLog.Turn turn, Operation operation, String actor) {
        Progress progress = operation.progress();
        String rule = progress.hold() != null
                ? progress.hold().rule()
                : Optional.ofNullable(progress.report())
                        .map(Progress.Report::problem)
                        .map(Problem::code)
                        .orElse(null);
        turn.append(new AuditEntry.Event(
                actor,
                operation.tool(),
                Json.name(operation.state()),
                rule,
                operation.id(),
                operation.order().fingerprint()));
    }

    private List<Operation> select(Sql sql, String condition, Object... parameters) {
        return sql.list("select * from policy.operation o where " + condition, this::operation, parameters);
    }

    private Operation operation(ResultSet row) throws SQLException {
        UUID id = row.getObject("id", UUID.class);
        return new Operation(
                id,
                keys.unseal("order " + id, row.getBytes("sealed_order"), Operation.Order.class),
                Json.constant(State.class, row.getString("state")),
                keys.unseal("progress " + id, row.getBytes("sealed_progress"), Progress.class),
                row.getInt("version"),
                Sql.instant(row, "created_at"),
                Sql.instant(row, "updated_at"),
                Sql.instant(row, "leased_until"));
    }
}
