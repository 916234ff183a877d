package dev.steward.finance.entry;

import dev.steward.policy.caller.Caller;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Changes to a ledger, planned together. This is the action of every finance tool that touches entries.
 *
 * @param author the id of the caller
 * @param mayRead whether its receipt may tell of other entries, as what is left of a budget does
 * @param fundBalance the family fund's balance that a reconciliation was worked out from
 */
public record Posting(
        List<Change> changes,
        Purpose purpose,
        String author,
        boolean byOwner,
        boolean mayRead,
        @Nullable BigDecimal fundBalance) {
    public enum Purpose {
        BOOKKEEPING,
        UNDO,
        /** A batch of an import, or of its undo. */
        BULK,
        /** The local ledger's entries going over to an outside one. */
        MOVE
    }

    public static Posting of(List<Change> changes, Purpose purpose, Caller author) {
        return new Posting(
                changes, purpose, author.id(), author.isOwner(), author.holdsAny(Set.of("finance.read")), null);
    }

    public Posting reconciling(BigDecimal balance) {
        return new Posting(changes, purpose, author, byOwner, mayRead, balance);
    }

    public List<Entry> added() {
        return changes.stream()
                .filter(change -> change.before() == null)
                .map(Change::entry)
                .toList();
    }

    public static List<Entry> addedBy(List<Posting> postings) {
        return postings.stream().flatMap(posting -> posting.added().stream()).toList();
    }
}
