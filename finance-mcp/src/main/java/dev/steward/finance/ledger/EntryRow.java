package dev.steward.finance.ledger;

import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Scope;
import dev.steward.policy.json.Json;
import jakarta.persistence.Id;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An entry as a row. It has no behaviour beyond the two conversions. */
@jakarta.persistence.Entity
@jakarta.persistence.Table(schema = "finance", name = "entry")
@SuppressWarnings("NullAway.Init") // Hibernate fills the fields.
final class EntryRow {
    @Id
    UUID id;

    String ledger;
    String kind;
    String name;
    String nameKey;
    BigDecimal amount;
    String currency;
    LocalDate date;

    @Nullable
    String category;

    String scope;

    @Nullable
    String trip;

    @Nullable
    String account;

    @Nullable
    String toAccount;

    @Nullable
    String note;

    @Nullable
    BigDecimal originalAmount;

    @Nullable
    String originalCurrency;

    @Nullable
    BigDecimal originalRate;

    @Nullable
    UUID offsets;

    static EntryRow of(String ledger, Entry entry) {
        var row = new EntryRow();
        row.id = entry.id();
        row.ledger = ledger;
        row.kind = Json.name(entry.kind());
        row.name = entry.name();
        row.nameKey = entry.nameKey();
        row.amount = entry.amount();
        row.currency = entry.currency().getCurrencyCode();
        row.date = entry.date();
        row.category = entry.category();
        row.scope = Json.name(entry.scope());
        row.trip = entry.trip();
        row.account = entry.account();
        row.toAccount = entry.toAccount();
        row.note = entry.note();
        row.offsets = entry.offsets();
        if (entry.original() != null) {
            row.originalAmount = entry.original().amount();
            row.originalCurrency = entry.original().currency().getCurrencyCode();
            row.originalRate = entry.original().rate();
        }
        return row;
    }

    Entry entry() {
        Entry.Original original = originalAmount == null || originalCurrency == null || originalRate == null
                ? null
                : new Entry.Original(originalAmount, Currency.getInstance(originalCurrency), originalRate);
        return new Entry(
                id,
                Json.constant(Kind.class, kind),
                name,
                amount,
                Currency.getInstance(currency),
                date,
                category,
                Json.constant(Scope.class, scope),
                trip,
                account,
                toAccount,
                note,
                original,
                offsets);
    }
}
