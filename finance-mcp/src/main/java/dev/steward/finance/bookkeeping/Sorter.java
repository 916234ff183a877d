package dev.steward.finance.bookkeeping;

import static dev.steward.finance.entry.Wording.FINANCE;

import dev.steward.finance.entry.Change;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Posting;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.language.Lexer;
import dev.steward.policy.caller.Context;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Plan;
import java.util.List;
import java.util.function.Supplier;

/** Gives all of a merchant's uncategorised entries one category, which later entries of that name then get by themselves. */
public record Sorter(Supplier<Ledger> ledgers) {
    private static final int MOST = 2_000;

    public record Sort(
            @Doc("The whole name, as a query grouped by name gives it.")
            String name,

            String category) {}

    public Plan plan(Sort call, Context context) {
        Ledger ledger = ledgers.get();
        String category = ledger.category(call.category(), Kind.EXPENSE, context);
        List<Change> changes = ledger
                .entries()
                .where(
                        "name_key = ? and category is null and kind in ('expense', 'refund', 'reimbursement') limit ?",
                        Lexer.key(call.name()),
                        MOST)
                .stream()
                .map(entry -> new Change(entry, entry.with(draft -> draft.category = category)))
                .toList();
        if (changes.isEmpty()) {
            throw FINANCE.refusal("unknown_entry.unsorted", call.name());
        }
        return ledger.write(Posting.of(changes, Posting.Purpose.BOOKKEEPING, context.caller()));
    }
}
