package dev.steward.policy.tool;

import dev.steward.policy.caller.Context;
import dev.steward.policy.database.Sql;
import dev.steward.policy.outcome.Text;
import java.util.List;
import java.util.Optional;

/**
 * A system that owns records, and the steps of writing to it. The gate calls them in order: check, apply, verify.
 * Each store is either {@link Local} or {@link Remote}.
 *
 * @param <A> an action, stored as JSON so that any node can carry on with it after a crash
 */
public interface Store<A extends Record> {
    /** Stored with each operation, so it never changes. */
    String name();

    Class<A> actionType();

    /** The whole action in plain words. The owner approves this. */
    Text describe(A action);

    /** Whether what is said of this action must stay from remote models and hosts, whichever tool planned it. */
    default boolean isLocalOnly(A action) {
        return false;
    }

    /** The entries that the action would leave in a ledger. */
    default Object preview(A action) {
        return List.of();
    }

    /**
     * Holds the action against the state of this moment. It runs while no other write can be recorded, and again if
     * the action had to wait, so it may use the database but not the network.
     *
     * @return a doubt that only a person can settle
     * @throws Refusal if the action can no longer be right
     */
    default Optional<Doubt> check(A action, Present present) {
        return Optional.empty();
    }

    /** A person answered this store's doubt with "always". */
    default void stopDoubting(A action, Sql sql) {}

    /** Reads the records back from their owner, after the commit, and compares them with the action. */
    Verdict verify(A action, Attempt attempt);

    /** Plans the action that reverses a verified one. */
    Plan.Write<?> undo(A action, Context context);

    /** A store in our own database. The action shares the transaction that records it, so it cannot happen twice. */
    interface Local<A extends Record> extends Store<A> {
        void apply(A action, Sql transaction);
    }

    /** A store across a network, where no transaction helps. */
    interface Remote<A extends Record> extends Store<A> {
        /**
         * Called until it gives a definite result, so it must be safe to call again after a crash at any point. What
         * makes that so, such as a deduplication token, goes into the attempt's journal before anything is sent.
         */
        Delivery apply(A action, Attempt attempt);
    }
}
