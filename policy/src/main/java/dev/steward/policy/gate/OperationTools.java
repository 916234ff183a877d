package dev.steward.policy.gate;

import static dev.steward.policy.outcome.Messages.GATE;

import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.operation.Operation;
import dev.steward.policy.operation.State;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Tier;
import dev.steward.policy.tool.Tool;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** {@code operations.get} and {@code operations.undo}, which work for every domain's writes. */
final class OperationTools {
    /** Reversing one's own write is routine for this long. After it, the entry counts as an older one. */
    private static final Duration UNDO_WINDOW = Duration.ofDays(1);

    record Reference(UUID operation) {}

    private final Books books;
    private final Catalog catalog;

    OperationTools(Books books, Catalog catalog) {
        this.books = books;
        this.catalog = catalog;
    }

    List<Tool<?>> declare(List<Tool<?>> domainTools) {
        String[] writingScopes = domainTools.stream()
                .filter(Tool::isWriting)
                .flatMap(tool -> tool.scopes().stream())
                .distinct()
                .toArray(String[]::new);
        return List.of(
                Tool.named("operations.get", Reference.class)
                        .described("The state of your write, after needs_approval or pending.")
                        .scopes(writingScopes)
                        .reads((reference, context) ->
                                new Plan.Follow(find(reference, context).id())),
                Tool.named("operations.undo", Reference.class)
                        .described("Reverses your write, or cancels a waiting one.")
                        .scopes(writingScopes)
                        .writes(Tier.WRITE, this::undo));
    }

    private Plan undo(Reference reference, Context context) {
        Operation operation = find(reference, context);
        if (!operation.state().isFinal()) {
            if (context.provenance().isModel()) {
                // Withdrawing is no operation, so nothing could hold it for the owner's word.
                throw GATE.refusal("insufficient_scope.owner");
            }
            return new Plan.Withdraw(operation.id());
        }
        if (operation.state() != State.VERIFIED) {
            throw GATE.refusal(operation.state() == State.DIVERGED ? "not_undoable.diverged" : "not_undoable");
        }
        Optional<Operation> undone = books.operations().undoOf(operation.id());
        if (undone.isPresent()) {
            if (!undone.get().isVisibleTo(context.caller())) {
                throw GATE.refusal("not_undoable.done");
            }
            return new Plan.Follow(undone.get().id());
        }
        boolean recent =
                operation.updatedAt().plus(UNDO_WINDOW).isAfter(books.clock().instant());
        return inverse(catalog.writeOf(operation), context)
                .needing(recent ? Tier.WRITE : Tier.DESTRUCTIVE)
                .undoing(operation.id());
    }

    private static <A extends Record> Plan.Write<?> inverse(Plan.Write<A> write, Context context) {
        return write.store().undo(write.action(), context);
    }

    /** Another caller's operation is answered like one that does not exist. */
    private Operation find(Reference reference, Context context) {
        Caller caller = context.caller();
        return books.operations()
                .find(reference.operation())
                .filter(found -> found.isVisibleTo(caller)
                        && caller.holdsAny(catalog.find(found.tool()).scopes())
                        && (context.provenance().author() != Provenance.Author.REMOTE_MODEL
                                || found.privacy() == Provenance.Privacy.SHARED))
                .orElseThrow(() -> GATE.refusal("unknown_operation"));
    }
}
