package dev.steward.finance.bookkeeping;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.Objects.requireNonNullElse;

import dev.steward.finance.category.Categories;
import dev.steward.finance.currency.Converter;
import dev.steward.finance.currency.Magnitudes;
import dev.steward.finance.currency.Trips;
import dev.steward.finance.entry.Change;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Money;
import dev.steward.finance.entry.Posting;
import dev.steward.finance.entry.Scope;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Rare;
import dev.steward.policy.tool.Tier;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans corrections and removals. Each keeps the entry as it was, so it can be undone. */
public record Corrector(Platform platform, Supplier<Ledger> ledgers, Trips trips, Converter converter) {
    /** Removing one's own entry is routine for this long. */
    private static final Duration RECENT = Duration.ofDays(1);

    public record CorrectEntry(
            @Doc("The entry's id, or \"last\".") String id,

            @Rare @Nullable @Doc("This and the next two narrow \"last\".")
            String named,

            @Rare @Nullable LocalDate dated,
            @Rare @Nullable BigDecimal priced,

            @Rare @Nullable @Doc("With \"last\" alone: so many of the last entries.")
            Integer count,

            @Nullable String name,

            @Nullable @Doc("In the currency paid.") BigDecimal amount,

            @Nullable String currency,
            @Nullable LocalDate date,
            @Nullable String category,
            @Nullable Scope scope,
            @Nullable Kind kind,

            @Nullable @Doc("\"none\" clears a field.") String trip,

            @Nullable String account,
            @Rare @Nullable String toAccount,
            @Nullable String note,
            @Rare @Nullable String offsets,
            @Rare @Nullable BigDecimal settledAmount,
            @Rare @Nullable BigDecimal rate) {}

    public record RemoveEntry(
            @Doc("The entry's id, or \"last\".") String id,
            @Rare @Nullable String named,
            @Rare @Nullable LocalDate dated,
            @Rare @Nullable BigDecimal priced,

            @Rare @Nullable Integer count) {}

    public Plan correct(CorrectEntry call, Context context) {
        Ledger ledger = ledgers.get();
        List<Entry> meant = new References(ledger, context)
                .findAll(
                        call.id(), new References.Description(call.named(), call.dated(), call.priced()), call.count());
        if (meant.size() > 1
                && (Stream.of(call.name(), call.amount(), call.settledAmount(), call.offsets())
                                .anyMatch(Objects::nonNull)
                        || meant.stream()
                                .anyMatch(entry ->
                                        meant.stream().map(Entry::offsets).anyMatch(entry.id()::equals)))) {
            throw FINANCE.refusal("invalid_argument.several");
        }
        List<Change> changes = new ArrayList<>();
        for (Entry before : meant) {
            Entry after = corrected(before, call, ledger, context);
            changes.add(new Change(before, after));
            ledger.entries()
                    .returnsOf(before.id())
                    .forEach(returned -> changes.add(
                            new Change(returned, returned.with(draft -> Purchases.link(draft, after, false)))));
        }
        changes.removeIf(change -> change.entry().equals(change.before()));
        return changes.isEmpty()
                ? new Plan.Answer(
                        FINANCE.text("unchanged", ledger.wording().entry(meant.get(0))), Map.of("entry", meant.get(0)))
                : write(ledger, changes, context.caller());
    }

    public Plan remove(RemoveEntry call, Context context) {
        Ledger ledger = ledgers.get();
        List<Entry> meant = new References(ledger, context)
                .findAll(
                        call.id(), new References.Description(call.named(), call.dated(), call.priced()), call.count());
        return write(
                ledger, meant.stream().map(entry -> new Change(entry, null)).toList(), context.caller());
    }

    private Entry corrected(Entry before, CorrectEntry call, Ledger ledger, Context context) {
        return before.with(draft -> {
            draft.name = requireNonNullElse(call.name(), draft.name);
            draft.kind = requireNonNullElse(call.kind(), draft.kind);
            draft.scope = requireNonNullElse(call.scope(), draft.scope);
            draft.date = call.date() == null ? draft.date : Fields.date(call.date(), context);
            draft.trip = edited(call.trip(), draft.trip, trips::spelling);
            draft.account = edited(call.account(), draft.account, text -> text);
            draft.toAccount =
                    edited(call.toAccount(), draft.kind == Kind.TRANSFER ? draft.toAccount : null, text -> text);
            draft.note = edited(call.note(), draft.note, text -> text);
            draft.category =
                    edited(call.category(), draft.category, stated -> ledger.category(stated, draft.kind, context));
            if (draft.kind != before.kind()) {
                dropWhatNoLongerFits(draft, ledger.categories());
            }
            Fields.check(draft);
            reprice(draft, call, before, ledger);
            if (call.offsets() != null) {
                draft.offsets = null;
                new Purchases(ledger, List.of(), context)
                        .behind(draft.done(), call.offsets())
                        .ifPresent(purchase -> Purchases.link(draft, purchase, false));
            }
        });
    }

    private Plan write(Ledger ledger, List<Change> changes, Caller caller) {
        boolean routine = changes.stream()
                .filter(ledger::removesRow)
                .allMatch(change -> ledger.entries()
                        .authorship(change.entry().id())
                        .filter(written -> caller.isOwner() || written.author().equals(caller.id()))
                        .filter(written -> written.at()
                                .plus(RECENT)
                                .isAfter(platform.clock().instant()))
                        .isPresent());
        return ledger.write(Posting.of(changes, Posting.Purpose.BOOKKEEPING, caller))
                .needing(routine ? Tier.WRITE : Tier.DESTRUCTIVE);
    }

    /** A foreign entry keeps its rate, which may be a real settlement's, unless its currency changes or one is given. */
    private void reprice(Entry.Draft draft, CorrectEntry call, Entry before, Ledger ledger) {
        if (Stream.of(call.amount(), call.currency(), call.settledAmount(), call.rate())
                .allMatch(Objects::isNull)) {
            return;
        }
        Entry.Original was = before.paid();
        Currency paidIn = call.currency() == null ? was.currency() : Money.currency(call.currency());
        // "It was 60 yuan", of 1,200 yen, says what they came to.
        if (before.original() != null
                && paidIn.equals(before.currency())
                && call.amount() != null
                && call.settledAmount() == null
                && call.amount().compareTo(was.amount()) != 0
                && Magnitudes.isLikelyTotal(
                        was.amount(), was.currency().toString(), call.amount(), paidIn.toString())) {
            converter.price(
                    draft, new Converter.Stated(was.amount(), was.currency(), call.amount(), null), ledger.entries());
            return;
        }
        boolean keepsRate = before.original() != null && paidIn.equals(was.currency()) && call.rate() == null;
        var stated = new Converter.Stated(
                requireNonNullElse(call.amount(), was.amount()),
                paidIn,
                call.settledAmount(),
                keepsRate ? was.rate() : call.rate());
        converter.price(draft, stated, ledger.entries());
    }

    private static void dropWhatNoLongerFits(Entry.Draft draft, Categories categories) {
        if (draft.category == null || !categories.of(draft.kind).contains(draft.category)) {
            draft.category = categories.suggest(draft.name, draft.kind).orElse(null);
        }
        draft.offsets = draft.kind.isReturn() ? draft.offsets : null;
    }

    private static @Nullable String edited(
            @Nullable String stated, @Nullable String current, UnaryOperator<String> read) {
        return stated == null ? current : stated.equals(Fields.NONE) ? null : read.apply(stated);
    }
}
