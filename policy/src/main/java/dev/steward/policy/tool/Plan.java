package dev.steward.policy.tool;

import dev.steward.policy.outcome.Text;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a call comes to, worked out without effects. */
public sealed interface Plan {
    /** The plans that change nothing. */
    sealed interface Reply extends Plan {}

    /** @param untrusted whether it may hold text that was not typed through Steward, which is assumed unless denied */
    record Answer(Text text, Object result, boolean untrusted, boolean localOnly) implements Reply {
        public Answer(Text text, Object result, boolean untrusted) {
            this(text, result, untrusted, false);
        }

        public Answer(Text text, Object result) {
            this(text, result, true);
        }
    }

    /** Report the present state of an earlier operation. */
    record Follow(UUID operation) implements Reply {}

    /** Stop working on an unfinished operation. */
    record Withdraw(UUID operation) implements Plan {}

    /**
     * An exact action for a store to carry out. Nothing about it is left to decide.
     *
     * @param tier raises the tool's tier for this action
     * @param spending what it adds to spending, in the ledger's currency, for the policy's limits
     * @param assumesToday whether the same arguments would mean another action on another day
     */
    record Write<A extends Record>(
            Store<A> store,
            A action,
            Tier tier,
            BigDecimal spending,
            boolean assumesToday,
            @Nullable UUID undoes) implements Plan {
        public Write(Store<A> store, A action) {
            this(store, action, Tier.WRITE, BigDecimal.ZERO, false, null);
        }

        public Write<A> needing(Tier consent) {
            return new Write<>(store, action, tier.atLeast(consent), spending, assumesToday, undoes);
        }

        public Write<A> spending(BigDecimal amount) {
            return new Write<>(store, action, tier, amount, assumesToday, undoes);
        }

        public Write<A> assumingToday(boolean assumed) {
            return new Write<>(store, action, tier, spending, assumed, undoes);
        }

        public Write<A> undoing(UUID operation) {
            return new Write<>(store, action, tier, spending, assumesToday, operation);
        }

        public Text summary() {
            return store.describe(action);
        }

        public boolean isLocalOnly() {
            return store.isLocalOnly(action);
        }

        public Object preview() {
            return store.preview(action);
        }

        public Optional<Doubt> check(Present present) {
            return store.check(action, present);
        }
    }
}
