package dev.steward.policy.gate;

import static dev.steward.policy.outcome.Messages.GATE;
import static java.util.Objects.requireNonNull;

import dev.steward.policy.audit.AuditEntry;
import dev.steward.policy.audit.AuditLog;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Callers;
import dev.steward.policy.caller.Context;
import dev.steward.policy.operation.Operation;
import dev.steward.policy.operation.Operations;
import dev.steward.policy.operation.Progress;
import dev.steward.policy.operation.State;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Refusal;
import java.security.PublicKey;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;

/** The owner's side of the gate: what waits for them, and what they decide. None of it is a tool, so no host can call it. */
public final class Approvals {
    /** A person's reply to a doubt. */
    public enum Answer {
        YES,
        NO,
        ALWAYS
    }

    private final Books books;
    private final Operations operations;
    private final Admission admission;
    private final Execution execution;
    private final Controls controls;
    private final Callers callers;

    Approvals(Books books, Admission admission, Execution execution, Controls controls, Callers callers) {
        this.books = books;
        this.operations = books.operations();
        this.admission = admission;
        this.execution = execution;
        this.controls = controls;
        this.callers = callers;
    }

    public List<Approval> waiting() {
        return operations.unfinished(books.database()).stream()
                .filter(operation -> operation.state() == State.AWAITING_OWNER && !admission.hasExpired(operation))
                .map(Approval::of)
                .toList();
    }

    /** The writes that were accepted and are not finished. */
    public List<Outcome> underWay() {
        return operations.unfinished(books.database()).stream()
                .filter(operation -> operation.state().isUnderWay())
                .map(this::outcomeOf)
                .toList();
    }

    /** How it stands now. */
    public Outcome outcomeOf(Operation operation) {
        return Outcomes.of(operation, false, books.clock().instant());
    }

    /** Runs the stored action, if {@code signature} is the device's, over the action as it stands now. */
    public Outcome approve(Context context, UUID id, PublicKey deviceKey, byte[] signature) {
        return decide("approve", context, id, (turn, operation) -> {
            requireOwner(context.caller());
            if (!callers.isActive(turn, context.caller())
                    || !Approval.of(operation).isSignedBy(deviceKey, signature)) {
                throw GATE.refusal("bad_signature");
            }
            Progress.Hold hold = requireNonNull(operation.progress().hold());
            return hold.signatures() > 1
                    ? operations.move(
                            turn,
                            operation,
                            State.AWAITING_OWNER,
                            Progress.held(hold.signedOnce()),
                            context.caller().id())
                    : release(turn, operation, context.caller());
        });
    }

    public Outcome deny(Context context, UUID id) {
        return decide("deny", context, id, (turn, operation) -> {
            requireOwner(context.caller());
            controls.rememberDenial(turn, operation.order());
            return cancel(turn, operation, "denied", context.caller().id());
        });
    }

    /** Settles a doubt. The person behind the call that raised it may do so, but never stands in for a signature. */
    public Outcome answer(Context context, UUID id, Answer answer) {
        Caller caller = context.caller();
        return decide("answer", context, id, (turn, operation) -> {
            if (requireNonNull(operation.progress().hold()).signatures() > 0) {
                throw GATE.refusal("insufficient_scope.owner");
            }
            if (answer == Answer.NO) {
                return cancel(turn, operation, "cancelled", caller.id());
            }
            Operation released = release(turn, operation, caller);
            if (answer == Answer.ALWAYS
                    && operation.order().request().provenance().certain()) {
                admission.stopDoubting(turn, operation);
            }
            return released;
        });
    }

    /** After a restore, nobody knows which of them were decided in the time that is lost. Returns how many. */
    public int cancelWaiting(Caller by) {
        requireOwner(by);
        List<Operation> waiting = operations.unfinished(books.database()).stream()
                .filter(operation -> operation.state() == State.AWAITING_OWNER)
                .toList();
        waiting.forEach(operation -> withdraw(operation, by));
        return waiting.size();
    }

    public boolean isPaused() {
        return controls.isPaused();
    }

    /** While paused, no write is accepted and none is sent. */
    public void setPaused(Caller by, boolean paused) {
        requireOwner(by);
        controls.setPaused(paused, by);
    }

    /** Cancels what has not been sent. What may have been, only the owner can give up on. */
    Operation withdraw(Operation operation, Caller by) {
        return books.audit().inTurn(turn -> {
            Operation current = operations.find(turn, operation.id()).orElseThrow();
            return switch (current.state()) {
                case AWAITING_OWNER, BLOCKED -> cancel(turn, current, "cancelled", by.id());
                case UNCONFIRMED -> {
                    if (!by.isOwner()) {
                        throw GATE.refusal("too_late");
                    }
                    Progress settled = current.stoppedBy(
                            GATE.refusal("settled", current.order().summary()));
                    yield operations.move(turn, current, State.DIVERGED, settled, by.id());
                }
                case APPLYING, VERIFIED, DIVERGED -> throw GATE.refusal("too_late");
                case FAILED, CANCELLED -> current;
            };
        });
    }

    void expire() {
        for (Operation operation : operations.unfinished(books.database())) {
            if (admission.hasExpired(operation)) {
                books.audit().inTurn(turn -> cancel(turn, operation, "expired", "recovery"));
            }
        }
    }

    private Outcome decide(
            String verb, Context context, UUID id, BiFunction<AuditLog.Turn, Operation, Operation> decision) {
        Caller caller = context.caller();
        record Decided(Operation operation, boolean now) {}
        Decided decided;
        try {
            decided = books.audit().inTurn(turn -> {
                Operation operation = operations
                        .find(turn, id)
                        .filter(found -> found.isVisibleTo(caller))
                        .orElseThrow(() -> GATE.refusal("unknown_operation"));
                if (operation.state() != State.AWAITING_OWNER) {
                    turn.append(new AuditEntry.Event(caller.id(), verb, "replayed", null, id, null));
                    return new Decided(operation, false);
                }
                return new Decided(
                        admission.hasExpired(operation)
                                ? cancel(turn, operation, "expired", caller.id())
                                : decision.apply(turn, operation),
                        true);
            });
        } catch (Refusal refusal) {
            books.audit().append(new AuditEntry.Event(caller.id(), verb, "refused", refusal.code(), id, null));
            return Outcome.refused(refusal.in(context.language()));
        }
        Operation operation = decided.now() ? execution.carryOut(decided.operation()) : decided.operation();
        Outcome outcome = Outcomes.of(operation, context.canAsk(), books.clock().instant());
        return decided.now() ? outcome : outcome.asReplay();
    }

    private Operation release(AuditLog.Turn turn, Operation operation, Caller by) {
        return callers.isActive(turn, operation.order().caller())
                ? admission.release(turn, operation, by)
                : cancel(turn, operation, "revoked", by.id());
    }

    private Operation cancel(AuditLog.Turn turn, Operation operation, String code, String actor) {
        return operations.move(turn, operation, State.CANCELLED, operation.stoppedBy(GATE.refusal(code)), actor);
    }

    private static void requireOwner(Caller caller) {
        if (!caller.isOwner()) {
            throw GATE.refusal("insufficient_scope.owner");
        }
    }
}
