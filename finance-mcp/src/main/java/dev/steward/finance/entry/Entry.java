package dev.steward.finance.entry;

import static java.util.Objects.requireNonNullElse;

import dev.steward.kit.language.Lexer;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * @param amount positive, with exactly the decimals of {@code currency}
 * @param account where the money came from or, for income and returns, arrived
 * @param toAccount where a transfer went
 * @param offsets the purchase that a refund or reimbursement belongs to
 */
public record Entry(
        UUID id,
        Kind kind,
        String name,
        BigDecimal amount,
        Currency currency,
        LocalDate date,
        @Nullable String category,
        Scope scope,
        @Nullable String trip,
        @Nullable String account,
        @Nullable String toAccount,
        @Nullable String note,
        @Nullable Original original,
        @Nullable UUID offsets) {

    /** The account that family spending draws on. */
    public static final String FAMILY_FUND = "family fund";

    /** What was paid in another currency, and how many of the ledger's one unit of it came to. */
    public record Original(BigDecimal amount, Currency currency, BigDecimal rate) {}

    public static Draft draft(UUID id, Kind kind, String name, BigDecimal amount, Currency currency, LocalDate date) {
        return new Draft(new Entry(
                id, kind, name, amount, currency, date, null, Scope.PERSONAL, null, null, null, null, null, null));
    }

    public Entry with(Consumer<Draft> edits) {
        var draft = new Draft(this);
        edits.accept(draft);
        return draft.done();
    }

    /** In the currency that it was paid in. */
    public Original paid() {
        return requireNonNullElse(original, new Original(amount, currency, BigDecimal.ONE));
    }

    public String nameKey() {
        return Lexer.key(name);
    }

    /** The same day, amount, name and kind: most likely one payment, told twice. */
    public boolean isTwinOf(Entry other) {
        return date.equals(other.date)
                && kind == other.kind
                && (amount.compareTo(other.amount) == 0 || paidAlike(other))
                && nameKey().equals(other.nameKey());
    }

    /** One foreign payment comes to two amounts if the rate moved between the tellings. */
    private boolean paidAlike(Entry other) {
        return original != null
                && other.original != null
                && original.amount.compareTo(other.original.amount) == 0
                && original.currency.equals(other.original.currency);
    }

    public boolean movesFamilyFund() {
        return kind == Kind.TRANSFER && (FAMILY_FUND.equals(account) || FAMILY_FUND.equals(toAccount));
    }

    /** What it adds to spending. */
    public BigDecimal spending() {
        return kind == Kind.EXPENSE ? amount : kind.isReturn() ? amount.negate() : BigDecimal.ZERO;
    }

    /** An entry while its fields are being set. */
    public static final class Draft {
        public UUID id;
        public Kind kind;
        public String name;
        public BigDecimal amount;
        public Currency currency;
        public LocalDate date;
        public @Nullable String category;
        public Scope scope;
        public @Nullable String trip;
        public @Nullable String account;
        public @Nullable String toAccount;
        public @Nullable String note;
        public @Nullable Original original;
        public @Nullable UUID offsets;

        private Draft(Entry entry) {
            id = entry.id;
            kind = entry.kind;
            name = entry.name;
            amount = entry.amount;
            currency = entry.currency;
            date = entry.date;
            category = entry.category;
            scope = entry.scope;
            trip = entry.trip;
            account = entry.account;
            toAccount = entry.toAccount;
            note = entry.note;
            original = entry.original;
            offsets = entry.offsets;
        }

        public Entry done() {
            return new Entry(
                    id, kind, name, amount, currency, date, category, scope, trip, account, toAccount, note, original,
                    offsets);
        }
    }
}
