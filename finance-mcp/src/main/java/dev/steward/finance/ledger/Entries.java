package dev.steward.finance.ledger;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.steward.finance.entry.Change;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Posting;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.database.Sql;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One ledger's rows in {@code finance.entry}: the ledger itself if it is local, and otherwise its mirror. */
public record Entries(Sql sql, String ledger) {
    private static final String COLUMNS =
            "ledger, kind, name, name_key, amount, currency, date, category, scope, trip, account,"
                    + " to_account, note, original_amount, original_currency, original_rate, offsets";
    private static final String PUT = """
        insert into finance.entry (id, %1$s, written_by, written_at)
        select id, %1$s, ?, ?::timestamptz from jsonb_populate_recordset(null::finance.entry, ?::jsonb)
        on conflict (id) do update set (%1$s) = (%2$s)""".formatted(COLUMNS, COLUMNS.replaceAll("\\w+", "excluded.$0"));

    /** Who wrote an entry through Steward, and when. */
    public record Authorship(String author, Instant at) {}

    public Entries in(Sql transaction) {
        return new Entries(transaction, ledger);
    }

    public Optional<Entry> find(UUID id) {
        return Optional.ofNullable(findAll(List.of(id)).get(id));
    }

    public Map<UUID, Entry> findAll(Collection<UUID> ids) {
        return ids.isEmpty()
                ? Map.of()
                : sql
                        .list(
                                // As an expression, so that the planner takes the index of ids, whatever it knows of
                                // the ledgers.
                                "select * from finance.entry where id = any (?) and ledger || '' = ?",
                                EntryRow::read,
                                ids.toArray(UUID[]::new),
                                ledger)
                        .stream()
                        .collect(toMap(Entry::id, entry -> entry));
    }

    /** @param condition SQL, to which an order and a limit may be added */
    public List<Entry> where(String condition, Object... parameters) {
        return sql.list(
                "select * from finance.entry where ledger = ? and " + condition,
                EntryRow::read,
                Stream.concat(Stream.of(ledger), Stream.of(parameters)).toArray());
    }

    public List<Entry> twinsOf(Entry entry) {
        String alike = "name_key = ? and date = ? and ";
        Entry.Original paid = entry.original();
        return (paid == null
                        ? where(alike + "amount = ?", entry.nameKey(), entry.date(), entry.amount())
                        : where(
                                alike + "(amount = ? or original_amount = ?)",
                                entry.nameKey(),
                                entry.date(),
                                entry.amount(),
                                paid.amount()))
                .stream().filter(entry::isTwinOf).toList();
    }

    public List<Entry> returnsOf(UUID purchase) {
        return where("offsets = ?", purchase);
    }

    /** How much of a purchase has not come back. */
    public BigDecimal leftOf(Entry purchase) {
        return returnsOf(purchase.id()).stream().map(Entry::amount).reduce(purchase.amount(), BigDecimal::subtract);
    }

    public long count() {
        return sql.first(
                        "select coalesce(sum(entries), 0) from finance.day_total where ledger = ?",
                        row -> row.getLong(1),
                        ledger)
                .orElseThrow();
    }

    public Optional<Authorship> authorship(UUID id) {
        return sql.first(
                "select written_by, written_at from finance.entry where id = ? and written_by is not null",
                row -> new Authorship(row.getString(1), Sql.instant(row, "written_at")),
                id);
    }

    /** Those of these days that a schedule wrote. */
    public Set<UUID> recurring(LocalDate from, LocalDate to) {
        return Set.copyOf(sql.list(
                "select id from finance.entry where ledger = ? and date between ? and ? and starts_with(written_by, ?)",
                row -> row.getObject(1, UUID.class),
                ledger,
                from,
                to,
                Caller.JOBS));
    }

    /** For each of these name keys: the owner's correction, then the category that it was last given. */
    public Map<String, List<String>> usualCategories(Collection<String> keys, boolean income) {
        return sql.list("""
                        select name_key, category from finance.category_rule where name_key = any (?)
                        union all
                        select key, category from unnest(?::text[]) key,  lateral (
                            select category from finance.entry
                            where name_key = key and ledger = ? and (kind = 'income') = ? and category is not null
                            order by date desc limit 1) last""", row -> Map.entry(row.getString(1), row.getString(2)), keys, keys, ledger, income).stream()
                .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toList())));
    }

    /** Inserts or overwrites, in one statement. An entry of another ledger moves to this one. */
    public void put(List<Entry> entries) {
        put(entries, null);
    }

    /** @param written of those that are new */
    void put(List<Entry> entries, @Nullable Authorship written) {
        if (!entries.isEmpty()) {
            sql.send(
                    PUT,
                    written == null ? null : written.author(),
                    written == null ? null : written.at(),
                    EntryRow.json(ledger, entries));
        }
    }

    public void remove(List<UUID> ids) {
        if (!ids.isEmpty()) {
            sql.update("delete from finance.entry where id = any (?::uuid[]) and ledger = ?", ids, ledger);
        }
    }

    /** Notes what a posting teaches: who wrote its new entries, and the categories that the owner corrected. */
    public void remember(Posting posting, Instant now) {
        if (!posting.added().isEmpty() && posting.purpose() != Posting.Purpose.MOVE) {
            sql.update(
                    "update finance.entry set written_by = ?, written_at = ? where id = any (?::uuid[])",
                    posting.author(),
                    now,
                    posting.added().stream().map(Entry::id).toList());
        }
        learnCategories(posting);
    }

    void learnCategories(Posting posting) {
        for (Change change : posting.byOwner() ? posting.changes() : List.<Change>of()) {
            Entry before = change.before();
            Entry after = change.after();
            if (before != null && after != null && !Objects.equals(before.category(), after.category())) {
                sql.update("delete from finance.category_rule where name_key = ?", after.nameKey());
                if (after.category() != null) {
                    sql.update(
                            "insert into finance.category_rule values (?, ?) on conflict do nothing",
                            after.nameKey(),
                            after.category());
                }
            }
        }
    }

    /** Entries that are on their way to the ledger, as a table like {@code finance.entry}, for a query to read from. */
    public Source waiting(List<Entry> entries) {
        return new Source("""
                (select * from jsonb_populate_recordset(null::finance.entry, ?::jsonb) w
                 where not exists (select from finance.entry e where e.id = w.id and e.ledger = w.ledger)) entry""", List.of(EntryRow.json(ledger, entries)), "count(*)");
    }

    /** @param count how to count the entries of a group of its rows */
    public record Source(String sql, List<Object> parameters, String count) {
        public static final Source RECORDED = new Source("finance.entry", List.of(), "count(*)");

        /** The same, summed by day, kind, category and scope. */
        public static final Source BY_DAY =
                new Source("(select * from finance.day_total where entries > 0) entry", List.of(), "sum(entries)");
    }
}
