package dev.steward.finance.ledger;

import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Scope;
import dev.steward.policy.json.Json;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An entry as a row of {@code finance.entry}. */
record EntryRow(
        UUID id,
        String ledger,
        Kind kind,
        String name,
        String nameKey,
        BigDecimal amount,
        Currency currency,
        LocalDate date,
        @Nullable String category,
        Scope scope,
        @Nullable String trip,
        @Nullable String account,
        @Nullable String toAccount,
        @Nullable String note,
        @Nullable BigDecimal originalAmount,
        @Nullable Currency originalCurrency,
        @Nullable BigDecimal originalRate,
        @Nullable UUID offsets) {
    /** As JSON that {@code jsonb_populate_recordset} turns into rows. */
    static String json(String ledger, List<Entry> entries) {
        return Json.write(entries.stream().map(entry -> of(ledger, entry)).toList());
    }

    static Entry read(ResultSet row) throws SQLException {
        String paidIn = row.getString("original_currency");
        return new Entry(
                row.getObject("id", UUID.class),
                Json.constant(Kind.class, row.getString("kind")),
                row.getString("name"),
                row.getBigDecimal("amount"),
                Currency.getInstance(row.getString("currency")),
                row.getObject("date", LocalDate.class),
                row.getString("category"),
                Json.constant(Scope.class, row.getString("scope")),
                row.getString("trip"),
                row.getString("account"),
                row.getString("to_account"),
                row.getString("note"),
                paidIn == null
                        ? null
                        : new Entry.Original(
                                row.getBigDecimal("original_amount"),
                                Currency.getInstance(paidIn),
                                row.getBigDecimal("original_rate")),
                row.getObject("offsets", UUID.class));
    }

    private static EntryRow of(String ledger, Entry entry) {
        Entry.Original paid = entry.original();
        return new EntryRow(
                entry.id(),
                ledger,
                entry.kind(),
                entry.name(),
                entry.nameKey(),
                entry.amount(),
                entry.currency(),
                entry.date(),
                entry.category(),
                entry.scope(),
                entry.trip(),
                entry.account(),
                entry.toAccount(),
                entry.note(),
                paid == null ? null : paid.amount(),
                paid == null ? null : paid.currency(),
                paid == null ? null : paid.rate(),
                entry.offsets());
    }
}
