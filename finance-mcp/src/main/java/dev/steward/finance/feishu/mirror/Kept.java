package dev.steward.finance.feishu.mirror;

import dev.steward.finance.currency.Converter;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An entry as Steward wrote it, with all that its table has no column for. This is no cache.
 *
 * @param shown how its row read at that moment
 */
public record Kept(Entry entry, Entry shown) {
    /** The entry now: a field is as it was written, unless its cell reads otherwise than it did then. */
    Entry under(Entry now) {
        return entry.with(draft -> {
            draft.kind = pick(Entry::kind, now);
            draft.name = pick(Entry::name, now);
            draft.amount = now.amount();
            draft.currency = now.currency();
            draft.date = now.date();
            draft.category = pick(Entry::category, now);
            draft.scope = pick(Entry::scope, now);
            draft.trip = pick(Entry::trip, now);
            draft.account = pick(Entry::account, now);
            draft.toAccount = draft.kind == Kind.TRANSFER ? pick(Entry::toAccount, now) : null;
            draft.note = pick(Entry::note, now);
            draft.offsets = draft.kind.isReturn() ? draft.offsets : null;
            Entry.Original paid = draft.original;
            if (paid != null && now.amount().compareTo(entry.amount()) != 0) {
                // The owner has put in what the card was really charged.
                draft.original = new Entry.Original(
                        paid.amount(), paid.currency(), now.amount().divide(paid.amount(), Converter.RATE_DIGITS));
            }
        });
    }

    private <T extends @Nullable Object> T pick(Function<Entry, T> field, Entry now) {
        return field.apply(Objects.equals(field.apply(now), field.apply(shown)) ? entry : now);
    }
}
