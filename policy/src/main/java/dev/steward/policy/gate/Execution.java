package dev.steward.policy.gate;

import static dev.steward.policy.outcome.Messages.GATE;

import dev.steward.policy.audit.AuditLog;
import dev.steward.policy.caller.Callers;
import dev.steward.policy.json.Json;
import dev.steward.policy.operation.Operation;
import dev.steward.policy.operation.Operations;
import dev.steward.policy.operation.Progress;
import dev.steward.policy.operation.State;
import dev.steward.policy.outcome.Problem;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.tool.Attempt;
import dev.steward.policy.tool.Delivery;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/** Steps four and five of a write: apply, and verify. A first attempt and a recovery take the same path. */
final class Execution {
    private static final System.Logger LOG = System.getLogger(Execution.class.getName());
    private static final String RECOVERY = "recovery";

    /** How long a retry waits for the first call's result. Shorter than any host waits for us. */
    private static final Duration JOIN_TIMEOUT = Duration.ofSeconds(5);

    private static final Duration JOIN_POLL = Duration.ofMillis(25);

    private final Books books;
    private final Catalog catalog;
    private final Controls controls;
    private final Callers callers;

    Execution(Books books, Catalog catalog, Controls controls, Callers callers) {
        this.books = books;
        this.catalog = catalog;
        this.controls = controls;
        this.callers = callers;
    }

    /** Takes an operation whose lease the caller holds as far as it will go. */
    Operation carryOut(Operation operation) {
        return operation.state().isUnderWay()
                ? new Go(operation, operation.order().caller().id()).run(catalog.writeOf(operation))
                : operation;
    }

    /** Gives a retry the first call's result: waits for it, or finishes it if nobody is working on it. */
    Operation join(Operation operation) {
        long deadline = System.nanoTime() + JOIN_TIMEOUT.toNanos();
        while (operation.state().isUnderWay()) {
            if (isFree(operation)) {
                return resume(operation, operation.order().caller().id());
            }
            if (System.nanoTime() > deadline) {
                break;
            }
            LockSupport.parkNanos(JOIN_POLL.toNanos());
            operation = books.reload(operation);
        }
        return operation;
    }

    /** A local action was applied with its record, and reading back harms nothing, so it needs no lease. */
    private boolean isFree(Operation operation) {
        return isLocal(operation)
                || !operation.leasedUntil().isAfter(books.clock().instant());
    }

    void recover() {
        for (Operation operation : books.operations().due()) {
            try {
                resume(operation, RECOVERY);
            } catch (RuntimeException e) {
                LOG.log(System.Logger.Level.WARNING, "Operation " + operation.id() + " will be attempted again", e);
            }
        }
    }

    /** After a restart, so that nothing waits out a lease that it never needed. */
    void verifyLocalWrites() {
        books.operations().unfinished(books.database()).stream()
                .filter(operation -> operation.state().isUnderWay() && isLocal(operation))
                .forEach(operation -> resume(operation, RECOVERY));
    }

    private Operation resume(Operation operation, String actor) {
        try {
            if (!isLocal(operation)) {
                if (controls.isPaused()) {
                    return operation;
                }
                operation = books.audit().inTurn(takeOver(operation, actor));
            }
            return operation.state().isFinal() ? operation : new Go(operation, actor).run(catalog.writeOf(operation));
        } catch (Operations.Overtaken e) {
            return books.reload(operation);
        }
    }

    private Function<AuditLog.Turn, Operation> takeOver(Operation operation, String actor) {
        Operations operations = books.operations();
        Progress next = operation.progress().attempted();
        return turn -> {
            if (operation.state() == State.BLOCKED) {
                return callers.isActive(turn, operation.order().caller())
                        ? operations.move(turn, operation, State.APPLYING, next, actor)
                        : operations.move(
                                turn, operation, State.CANCELLED, operation.stoppedBy(GATE.refusal("revoked")), actor);
            }
            // Whoever let the lease run out may have sent it.
            Operation unconfirmed = operation.state() == State.APPLYING
                    ? operations.move(turn, operation, State.UNCONFIRMED, operation.progress(), actor)
                    : operation;
            return operations.lease(turn, unconfirmed, next);
        };
    }

    private boolean isLocal(Operation operation) {
        return catalog.storeOf(operation) instanceof Store.Local<?>;
    }

    /** One attempt, which follows the operation through the changes that it makes. */
    private final class Go implements Attempt {
        private final String actor;
        private Operation operation;

        Go(Operation operation, String actor) {
            this.operation = operation;
            this.actor = actor;
        }

        <A extends Record> Operation run(Plan.Write<A> write) {
            try {
                Delivery delivery = write.store() instanceof Store.Remote<A> remote
                        ? remote.apply(write.action(), this)
                        : new Delivery.Done();
                if (delivery instanceof Delivery.Blocked blocked) {
                    return notWritten(State.BLOCKED, blocked.obstacle());
                }
                if (delivery instanceof Delivery.Rejected rejected) {
                    return notWritten(State.FAILED, rejected.reason());
                }
                if (delivery instanceof Delivery.Unknown unknown) {
                    return unconfirmed(unknown.obstacle(), operation.progress().receipts());
                }
                return conclude(write.store().verify(write.action(), this));
            } catch (Operations.Overtaken e) {
                return books.reload(operation);
            }
        }

        /** This attempt wrote nothing. That says nothing about an earlier one whose outcome is unknown. */
        private Operation notWritten(State state, Refusal why) {
            return operation.state() == State.UNCONFIRMED
                    ? unconfirmed(why, operation.progress().receipts())
                    : books.move(operation, state, operation.stoppedBy(why), actor);
        }

        private Operation conclude(Verdict verdict) {
            if (verdict instanceof Verdict.Verified verified) {
                String text = verified.text().in(language());
                return move(State.VERIFIED, new Progress.Report(text, verified.receipts(), verified.followUp(), null));
            }
            if (verdict instanceof Verdict.Diverged diverged) {
                var problem = new Problem("diverged", diverged.text().in(language()));
                return move(State.DIVERGED, Progress.Report.of(problem, diverged.receipts()));
            }
            var unseen = (Verdict.Unseen) verdict;
            return unconfirmed(unseen.obstacle(), unseen.receipts());
        }

        private Operation unconfirmed(Refusal obstacle, List<Receipt> receipts) {
            return move(State.UNCONFIRMED, Progress.Report.of(obstacle.in(language()), receipts));
        }

        private Operation move(State state, Progress.Report report) {
            return books.move(operation, state, operation.progress().reporting(report), actor);
        }

        @Override
        public UUID operation() {
            return operation.id();
        }

        @Override
        public Locale language() {
            return operation.order().language();
        }

        @Override
        public Instant now() {
            return books.clock().instant().truncatedTo(ChronoUnit.MILLIS);
        }

        @Override
        public <J extends Record> Optional<J> journal(Class<J> type) {
            return Optional.ofNullable(operation.progress().journal()).map(journal -> Json.convert(journal, type));
        }

        @Override
        public void note(Record journal) {
            operation = books.operations()
                    .lease(books.database(), operation, operation.progress().noting(Json.tree(journal)));
        }
    }
}
