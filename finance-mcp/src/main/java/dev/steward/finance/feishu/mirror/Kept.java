package dev.steward.finance.feishu.mirror;

import dev.steward.finance.currency.Converter;
import dev.steward.finance.entry.Change;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.ledger.Entries;
import dev.steward.policy.json.Json;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An entry as Steward wrote it, with all that its table has no column for. This is no cache.
 *
 * @param shown how its row read at that moment
 */
public record Kept(Entry entry, Entry shown) {
    /**
     * How the rows of a day, and those that changed between two instants, differ from what Steward wrote. A row that it
     * removed itself has no {@code written_at}.
     */
    public static List<Change> changesSince(Entries entries, LocalDate day, Instant start, Instant end) {
        record Touched(UUID id, Optional<Entry> written) {}
        List<Touched> rows = entries.sql()
                .list(
                        """
            select r.entry, k.kept from finance.feishu_row r left join finance.feishu_kept k on k.id = r.entry
            where (r.day = ? or coalesce(r.gone_at, r.modified) >= ? and coalesce(r.gone_at, r.modified) < ?)
                and (r.gone_at is null or r.written_at is not null)
            order by r.modified, r.record_id""",
                        row -> new Touched(
                                row.getObject(1, UUID.class),
                                Optional.ofNullable(row.getString(2))
                                        .map(kept -> Json.read(kept, Kept.class).entry())),
                        day,
                        start,
                        end);
        Map<UUID, Entry> now = entries.findAll(rows.stream().map(Touched::id).toList());
        return rows.stream()
                .map(row -> new Change(row.written().orElse(null), now.get(row.id())))
                .filter(change -> !Objects.equals(change.before(), change.after()))
                .distinct()
                .toList();
    }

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
