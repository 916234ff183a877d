package dev.steward.policy.gate;

import dev.steward.policy.audit.AuditEntry;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Origin;
import dev.steward.policy.database.Sql;
import dev.steward.policy.operation.Operation;
import dev.steward.policy.rules.Policy;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.function.Supplier;

/** The facts that policy decides on and that every node must share: the pause, the day's spending, and denials. */
final class Controls {
    private static final Duration DENIAL_MEMORY = Duration.ofDays(1);

    private final Books books;
    private final Supplier<ZoneId> zone;

    Controls(Books books, Supplier<ZoneId> zone) {
        this.books = books;
        this.zone = zone;
    }

    Policy.Facts facts(Sql sql, Operation.Order order) {
        return sql.first(
                        """
                        with denied as (select * from policy.denial where caller = ? and at > ?)
                        select paused, case when day = ? then spent else 0 end,
                               exists (select from denied where fingerprint = ?),
                               exists (select from denied where spending = ? and spending > 0)
                        from policy.gate""",
                        row -> new Policy.Facts(
                                row.getBoolean(1), row.getBigDecimal(2), row.getBoolean(3), row.getBoolean(4)),
                        order.caller().id(),
                        books.clock().instant().minus(DENIAL_MEMORY),
                        today(),
                        order.fingerprint(),
                        order.request().spending())
                .orElseThrow();
    }

    void countSpending(Sql sql, Operation.Order order) {
        BigDecimal spending = order.request().spending();
        if (!order.request().isOwners() && spending.signum() > 0) {
            LocalDate today = today();
            sql.send(
                    "update policy.gate set spent = ? + case when day = ? then spent else 0 end, day = ?",
                    spending,
                    today,
                    today);
        }
    }

    /** The owner may change their own mind, so only tokens' denials are kept. */
    void rememberDenial(Sql sql, Operation.Order order) {
        if (order.caller().origin() == Origin.TOKEN) {
            Instant now = books.clock().instant();
            sql.update("delete from policy.denial where at < ?", now.minus(DENIAL_MEMORY));
            sql.update(
                    "insert into policy.denial (caller, fingerprint, spending, at) values (?, ?, ?, ?)",
                    order.caller().id(),
                    order.fingerprint(),
                    order.request().spending(),
                    now);
        }
    }

    boolean isPaused() {
        return books.database()
                .first("select paused from policy.gate", row -> row.getBoolean(1))
                .orElseThrow();
    }

    void setPaused(boolean paused, Caller by) {
        books.audit().inTurn(turn -> {
            turn.append(new AuditEntry.Event(by.id(), "gate", paused ? "paused" : "resumed", null, null, null));
            return turn.update("update policy.gate set paused = ?", paused);
        });
    }

    private LocalDate today() {
        return LocalDate.ofInstant(books.clock().instant(), zone.get());
    }
}
