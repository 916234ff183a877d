package dev.steward.policy.gate;

import static java.util.Objects.requireNonNull;

import dev.steward.policy.audit.AuditLog;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.database.Sql;
import dev.steward.policy.json.Json;
import dev.steward.policy.operation.Operation;
import dev.steward.policy.operation.Operations;
import dev.steward.policy.operation.Progress;
import dev.steward.policy.operation.State;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.rules.Decision;
import dev.steward.policy.rules.Policy;
import dev.steward.policy.rules.PolicyFile;
import dev.steward.policy.tool.Doubt;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Present;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Tool;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Steps two and three of a write: decide, and record. Both happen in one turn of the audit log, so none can race. */
final class Admission {
    private static final Duration APPROVAL_LIFETIME = Duration.ofDays(3);

    private final Books books;
    private final Operations operations;
    private final Catalog catalog;
    private final PolicyFile policy;
    private final Controls controls;

    Admission(Books books, Catalog catalog, PolicyFile policy, Controls controls) {
        this.books = books;
        this.operations = books.operations();
        this.catalog = catalog;
        this.policy = policy;
        this.controls = controls;
    }

    record Admitted(Operation operation, boolean isNew) {}

    static Operation.Order order(
            Tool<?> tool, Record arguments, String fingerprint, Plan.Write<?> write, Context context) {
        Caller caller = context.caller();
        return new Operation.Order(
                caller,
                context.language(),
                context.sentAt().toInstant(),
                Json.tree(arguments),
                fingerprint,
                new Policy.Request(
                        tool.name(),
                        tool.tier(),
                        write.tier(),
                        caller.origin(),
                        context.provenance(),
                        write.spending()),
                write.store().name(),
                Json.tree(write.action()),
                write.summary().in(context.language()),
                write.assumesToday(),
                write.undoes());
    }

    /** @throws Refusal if policy or the store refuses; nothing is recorded then, and the key stays free */
    Admitted record(UUID id, Operation.Order order, Plan.Write<?> write) {
        return books.audit().inTurn(turn -> {
            Operations.Neighbours neighbours = operations.around(turn, id);
            Optional<Operation> winner = neighbours.same();
            if (winner.isPresent()) {
                return new Admitted(winner.get(), false);
            }
            List<Operation> unfinished = neighbours.unfinished();
            Optional<Operation> waiting = unfinished.stream()
                    .filter(other -> other.state() == State.AWAITING_OWNER
                            && other.order().fingerprint().equals(order.fingerprint()))
                    .filter(other -> other.order().summary().equals(order.summary()) && !hasExpired(other))
                    .findAny();
            if (waiting.isPresent()) {
                // One action asks the owner once, however often and under whatever key it is retried.
                operations.alias(turn, id, waiting.get());
                return new Admitted(waiting.get(), false);
            }
            Optional<Progress.Hold> hold = decide(turn, unfinished, order, write, null);
            if (hold.isPresent()) {
                return new Admitted(
                        operations.insert(turn, id, order, State.AWAITING_OWNER, Progress.held(hold.get())), true);
            }
            controls.countSpending(turn, order);
            applyIfLocal(write, turn);
            return new Admitted(operations.insert(turn, id, order, State.APPLYING, Progress.NONE.attempted()), true);
        });
    }

    /** The owner said yes to a waiting operation. The world has moved meanwhile, so every check runs again. */
    Operation release(AuditLog.Turn turn, Operation operation, Caller by) {
        Progress.Hold accepted = requireNonNull(operation.progress().hold());
        Plan.Write<?> write = catalog.writeOf(operation);
        Optional<Progress.Hold> hold;
        try {
            hold = decide(turn, operations.unfinished(turn), operation.order(), write, accepted);
        } catch (StoreRefused e) {
            return operations.move(turn, operation, State.FAILED, operation.stoppedBy(e.refusal), by.id());
        }
        if (hold.isPresent()) {
            return operations.move(turn, operation, State.AWAITING_OWNER, Progress.held(hold.get()), by.id());
        }
        if (!by.isOwner()) {
            controls.countSpending(turn, operation.order());
        }
        applyIfLocal(write, turn);
        return operations.move(turn, operation, State.APPLYING, Progress.NONE.attempted(), by.id());
    }

    void stopDoubting(Sql sql, Operation operation) {
        stopDoubting(catalog.writeOf(operation), sql);
    }

    Outcome preview(Plan.Write<?> write, Context context) {
        Locale language = context.language();
        return write.check(present(books.database(), operations.unfinished(books.database()), context.caller(), true))
                .map(doubt -> Outcome.asking(
                        Outcomes.question(doubt.rule(), doubt.text().in(language), language)))
                .orElseGet(() -> Outcome.preview(write.summary().in(language), write.preview()));
    }

    boolean hasExpired(Operation operation) {
        Progress.Hold hold = operation.progress().hold();
        return hold != null
                && hold.expiresAt() != null
                && hold.expiresAt().isBefore(books.clock().instant());
    }

    /** What, if anything, the action must still wait for, given what the owner has already {@code accepted}. */
    private Optional<Progress.Hold> decide(
            Sql sql,
            List<Operation> unfinished,
            Operation.Order order,
            Plan.Write<?> write,
            Progress.@Nullable Hold accepted) {
        Locale language = order.language();
        Decision decision = policy.forWrites().decide(order.request(), controls.facts(sql, order));
        if (decision instanceof Decision.Deny deny) {
            throw deny.refusal();
        }
        Optional<Doubt> doubt;
        try {
            doubt = write.check(present(sql, unfinished, order.caller(), accepted == null));
        } catch (Refusal refusal) {
            throw accepted == null ? refusal : new StoreRefused(refusal);
        }
        if (decision instanceof Decision.Allow && !order.request().provenance().certain()) {
            Text twin = doubt.map(Doubt::text).orElse(Text.verbatim(""));
            doubt = Optional.of(
                    new Doubt(Outcomes.PROPOSED, Messages.GATE.text("rule.proposed", order.summary(), twin)));
        }
        String doubtText = doubt.map(found -> found.text().in(language)).orElse(null);
        boolean newDoubt = doubtText != null && (accepted == null || !doubtText.equals(accepted.doubt()));
        boolean signed = accepted != null && accepted.expiresAt() != null;
        if (decision instanceof Decision.AskOwner ask && (!signed || newDoubt)) {
            Instant expiresAt = books.clock().instant().plus(APPROVAL_LIFETIME).truncatedTo(ChronoUnit.SECONDS);
            return Optional.of(
                    new Progress.Hold(ask.rule(), ask.reason().in(language), doubtText, ask.signatures(), expiresAt));
        }
        return doubt.filter(found -> newDoubt)
                .map(found -> new Progress.Hold(found.rule(), found.text().in(language), doubtText, 0, null));
    }

    private Present present(Sql sql, List<Operation> unfinished, Caller caller, boolean isNew) {
        return new Present() {
            @Override
            public Sql sql() {
                return sql;
            }

            @Override
            public Caller caller() {
                return caller;
            }

            @Override
            public <A extends Record> List<A> underWay(Store<A> store) {
                return actions(store, other -> other.state().isUnderWay());
            }

            @Override
            public <A extends Record> List<A> awaitingOwner(Store<A> store) {
                // Of two that wait, whichever is released later will find the other written.
                return actions(store, other -> isNew && !other.state().isUnderWay() && !hasExpired(other));
            }

            private <A extends Record> List<A> actions(Store<A> store, Predicate<Operation> filter) {
                return Operation.actions(unfinished.stream().filter(filter), store);
            }
        };
    }

    private static <A extends Record> void applyIfLocal(Plan.Write<A> write, Sql transaction) {
        if (write.store() instanceof Store.Local<A> local) {
            local.apply(write.action(), transaction);
        }
    }

    private static <A extends Record> void stopDoubting(Plan.Write<A> write, Sql sql) {
        write.store().stopDoubting(write.action(), sql);
    }

    /** The action can never be right again, unlike a pause or a broken policy file, which leave it waiting. */
    private static final class StoreRefused extends RuntimeException {
        final Refusal refusal;

        StoreRefused(Refusal refusal) {
            super(null, null, false, false);
            this.refusal = refusal;
        }
    }
}
