package dev.steward.finance.statement;

import static dev.steward.finance.statement.read.Statement.STATEMENT;
import static java.util.Comparator.comparing;

import dev.steward.finance.category.Categories;
import dev.steward.finance.currency.Converter;
import dev.steward.finance.currency.Rates;
import dev.steward.finance.entry.Change;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Money;
import dev.steward.finance.entry.Scope;
import dev.steward.finance.entry.Wording;
import dev.steward.finance.statement.read.Choices;
import dev.steward.finance.statement.read.Cue;
import dev.steward.finance.statement.read.Row;
import dev.steward.finance.statement.read.Statement;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.tool.Arguments;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.Currency;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes entries of rows: prices them in the ledger's currency, and ties each refund to its purchase. */
final class Booking {
    private final Currency currency;
    private final Categories categories;
    private final Rates rates;
    private final Choices choices;
    private final Locale language;
    private final Map<List<Object>, Optional<BigDecimal>> knownRates = new HashMap<>();
    private final Set<Currency> withoutRates = new HashSet<>();
    private final Map<String, Deque<Entry>> purchases = new HashMap<>();
    private final Map<UUID, BigDecimal> returned = new HashMap<>();

    /** @param earlier the ledger's entries, oldest first */
    Booking(
            Currency currency,
            Categories categories,
            Rates rates,
            Choices choices,
            Locale language,
            List<Entry> earlier) {
        this.currency = currency;
        this.categories = categories;
        this.rates = rates;
        this.choices = choices;
        this.language = language;
        earlier.forEach(entry -> remember(entry, ""));
    }

    private void remember(Entry entry, String order) {
        if (entry.kind() == Kind.EXPENSE) {
            Stream.of(entry.nameKey(), "#" + order)
                    .forEach(key -> purchases
                            .computeIfAbsent(key, same -> new ArrayDeque<>())
                            .addFirst(entry));
        } else if (entry.offsets() != null) {
            returned.merge(entry.offsets(), entry.amount(), BigDecimal::add);
        }
    }

    /** Purchases must come before their refunds. */
    Entry entry(Candidate candidate, String account) {
        Row row = candidate.row;
        if (candidate.holder == Statement.Holder.STEWARD) {
            return restored(candidate);
        }
        var draft = Entry.draft(
                UUID.randomUUID(), candidate.kind, candidate.name, candidate.amount(), currency, candidate.date());
        price(draft, candidate, candidate.amount());
        draft.category = candidate.category;
        draft.account = account.isEmpty() ? null : account;
        draft.note = Stream.of(row.detail, row.label)
                .map(Arguments::plain)
                .filter(text -> !text.isEmpty() && !text.equals(candidate.name) && !text.matches("[A-Z_]+"))
                .reduce((detail, label) ->
                        Cue.TRANSFER.isIn(label) && !Cue.TRANSFER.isIn(detail) ? label + " " + detail : detail)
                .map(note -> note.substring(0, Math.min(note.length(), 500)))
                .orElse(null);
        if (candidate.kind == Kind.REFUND) {
            purchaseOf(draft.done(), row.order).ifPresent(purchase -> {
                draft.offsets = purchase.id();
                draft.category = purchase.category();
                draft.scope = purchase.scope();
                draft.trip = purchase.trip();
            });
        }
        Entry entry = draft.done();
        remember(entry, row.order);
        return entry;
    }

    Optional<Entry> fee(Candidate candidate) {
        if (candidate.row.fee.signum() == 0) {
            return Optional.empty();
        }
        var draft = Entry.draft(
                UUID.randomUUID(),
                Kind.EXPENSE,
                STATEMENT.text("fee").in(language),
                candidate.row.fee,
                currency,
                candidate.date());
        price(draft, candidate, candidate.row.fee);
        draft.category = categories.find("other", Kind.EXPENSE).orElse(null);
        return Optional.of(draft.done());
    }

    /** What a match changes: an estimate becomes the settlement, and one side of a transfer stops being spending or income. */
    Optional<Change> amend(Candidate candidate, Entry twin) {
        Entry after = twin.with(draft -> {
            Entry.Original paid = twin.original();
            boolean refunded = returned.getOrDefault(twin.id(), BigDecimal.ZERO).compareTo(candidate.amount()) > 0;
            if (Matching.isTransfer(candidate, twin) && !returned.containsKey(twin.id())) {
                draft.kind = Kind.TRANSFER;
                draft.category = null;
            } else if (paid != null
                    && candidate.currency.equals(twin.currency())
                    && !refunded
                    && candidate.amount().compareTo(twin.amount()) != 0) {
                draft.amount = exact(candidate.amount(), twin.currency(), candidate);
                draft.original = original(paid.amount(), paid.currency(), draft.amount);
            }
        });
        return Optional.of(new Change(twin, after)).filter(change -> !after.equals(twin));
    }

    /** By the merchant's number first, which a file may repeat on unrelated rows, so the name or the amount must fit too. */
    private Optional<Entry> purchaseOf(Entry refund, String order) {
        Predicate<Entry> sameAmount = purchase -> purchase.amount().compareTo(refund.amount()) == 0;
        Function<String, Stream<Entry>> open = key -> purchases.getOrDefault(key, new ArrayDeque<>()).stream()
                .limit(200)
                .filter(purchase -> !purchase.date().isAfter(refund.date())
                        && purchase.currency().equals(refund.currency())
                        && returned.getOrDefault(purchase.id(), BigDecimal.ZERO)
                                        .add(refund.amount())
                                        .compareTo(purchase.amount())
                                <= 0);
        List<Entry> named = open.apply(refund.nameKey()).toList();
        return open.apply(order.isEmpty() ? "" : "#" + order)
                .filter(sameAmount.or(named::contains))
                .max(comparing(sameAmount::test))
                .or(() -> named.stream().filter(sameAmount).findFirst())
                .or(() -> named.size() == 1 ? named.stream().findFirst() : Optional.empty());
    }

    private void price(Entry.Draft draft, Candidate candidate, BigDecimal amount) {
        BigDecimal stated = exact(amount, candidate.currency, candidate);
        Row.Paid paid = candidate.row.original;
        if (candidate.currency.equals(currency)) {
            draft.amount = stated;
            draft.original = paid == null
                    ? null
                    : original(Money.round(paid.amount(), paid.currency()).max(paid.amount()), paid.currency(), stated);
            return;
        }
        BigDecimal rate = rate(candidate.date(), candidate.currency);
        // A cent of a weak currency may round to nothing, and an entry cannot be of nothing.
        draft.amount = exact(
                Money.round(stated.multiply(rate), currency)
                        .max(BigDecimal.ONE.movePointLeft(currency.getDefaultFractionDigits())),
                currency,
                candidate);
        draft.original = new Entry.Original(stated, candidate.currency, plain(rate));
    }

    private static Entry.Original original(BigDecimal paid, Currency paidIn, BigDecimal settled) {
        return new Entry.Original(paid, paidIn, plain(settled.divide(paid, Converter.RATE_DIGITS)));
    }

    private static BigDecimal plain(BigDecimal rate) {
        return new BigDecimal(rate.stripTrailingZeros().toPlainString());
    }

    /** After one miss the service is left alone, or a year's statement would wait for it hundreds of times. */
    private BigDecimal rate(LocalDate day, Currency paidIn) {
        String field = "rate_" + paidIn.toString().toLowerCase(Locale.ROOT);
        return knownRates
                .computeIfAbsent(
                        List.of(day, paidIn),
                        key -> withoutRates.contains(paidIn) ? Optional.empty() : rates.on(day, paidIn, currency))
                .or(() -> {
                    withoutRates.add(paidIn);
                    return choices.given(field)
                            .filter(given -> given.matches("\\d{1,6}(\\.\\d{1,10})?"))
                            .map(BigDecimal::new)
                            .filter(rate -> rate.signum() > 0);
                })
                .orElseThrow(() -> new Ask(field, Wording.FINANCE.text("ask.rate", paidIn, currency)));
    }

    private static BigDecimal exact(BigDecimal amount, Currency currency, Candidate candidate) {
        try {
            return Money.exact(amount, currency);
        } catch (Refusal e) {
            throw STATEMENT.refusal("unreadable_file.row", candidate.row.line, e.text());
        }
    }

    /** The CSV export puts an apostrophe before text that a spreadsheet would run. */
    private Entry restored(Candidate candidate) {
        Function<String, Optional<String>> cell = column -> Optional.ofNullable(candidate.row.exported.get(column))
                .map(text -> Arguments.plain(text.replaceFirst("^'(?=[-=+@'＝＋－＠])", "")))
                .filter(text -> !text.isEmpty());
        try {
            var draft = Entry.draft(
                    cell.apply("id").map(UUID::fromString).orElseGet(UUID::randomUUID),
                    candidate.kind,
                    cell.apply("name").orElse(candidate.name),
                    exact(candidate.amount(), candidate.currency, candidate),
                    candidate.currency,
                    candidate.date());
            draft.category = cell.apply("category")
                    .flatMap(stated -> categories.find(stated, candidate.kind))
                    .orElse(null);
            draft.scope = Json.constant(Scope.class, cell.apply("scope").orElse("personal"));
            draft.trip = cell.apply("trip").orElse(null);
            draft.account = cell.apply("account").orElse(null);
            draft.toAccount = cell.apply("toaccount").orElse(null);
            draft.note = cell.apply("note").orElse(null);
            draft.offsets = cell.apply("offsets").map(UUID::fromString).orElse(null);
            Row.Paid paid = candidate.row.original;
            if (paid != null) {
                BigDecimal amount = exact(paid.amount(), paid.currency(), candidate);
                draft.original = cell.apply("originalrate")
                        .filter(rate -> rate.matches("\\d{1,9}([.,]\\d{1,20})?"))
                        .map(rate -> new Entry.Original(
                                amount, paid.currency(), plain(new BigDecimal(rate.replace(',', '.')))))
                        .orElseGet(() -> original(amount, paid.currency(), draft.amount));
            }
            return draft.done();
        } catch (IllegalArgumentException e) {
            throw STATEMENT.refusal("unreadable_file.row", candidate.row.line, STATEMENT.text("skip.unreadable"));
        }
    }
}
