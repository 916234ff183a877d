package dev.steward.finance.bookkeeping;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.Objects.requireNonNullElse;

import dev.steward.finance.category.Categories;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.currency.Converter;
import dev.steward.finance.currency.Trips;
import dev.steward.finance.entry.Change;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Money;
import dev.steward.finance.entry.Posting;
import dev.steward.finance.entry.Scope;
import dev.steward.finance.ledger.FamilyFund;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.language.Lexer;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Rare;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Currency;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans new entries: everything that a caller left open is settled here, by code, or asked. */
public final class Bookkeeper {
    public static final int MAX_ENTRIES = 50;

    public record UpdateFund(
            @Nullable BigDecimal topUp,
            @Nullable @Doc("Or: what the fund holds now.") BigDecimal balance,

            @Rare @Nullable @Doc("Or: what was taken out, other than for spending.")
            BigDecimal withdrawal,

            @Nullable LocalDate date) {}

    private final Platform platform;
    private final Supplier<Ledger> ledgers;
    private final Trips trips;
    private final Converter converter;
    private final boolean alwaysAskScope;

    public Bookkeeper(Platform platform, Supplier<Ledger> ledgers, Trips trips, Converter converter) {
        this.platform = platform;
        this.ledgers = ledgers;
        this.trips = trips;
        this.converter = converter;
        this.alwaysAskScope = platform.settings().flag("ask_scope");
    }

    public Plan logExpense(LogExpense call, Context context) {
        Ledger ledger = ledgers.get();
        return add(ledger, List.of(entry(call, ledger, List.of(), context)), call.date() == null, context);
    }

    public Plan logIncome(LogIncome call, Context context) {
        if (call.kind() == Kind.EXPENSE) {
            throw FINANCE.refusal("invalid_argument.income");
        }
        if (call.kind() == null && Vocabulary.namesAnotherKind(call.name())) {
            throw askKind(call.asEntry(), Kind.INCOME);
        }
        return logExpense(call.asEntry(), context);
    }

    /** All are planned before any is written, so a question about one holds back the rest. */
    public Plan logEntries(LogEntries call, Context context) {
        List<LogExpense> items = call.entries();
        if (items.isEmpty() || items.size() > MAX_ENTRIES) {
            throw FINANCE.refusal("invalid_argument.entries", MAX_ENTRIES);
        }
        BigDecimal sum = items.stream().map(LogExpense::amount).reduce(BigDecimal.ZERO, BigDecimal::add);
        if (call.total() != null && call.total().compareTo(sum) != 0) {
            throw FINANCE.refusal(
                    "split_mismatch", sum.toPlainString(), call.total().toPlainString());
        }
        Ledger ledger = ledgers.get();
        List<Entry> entries = new ArrayList<>();
        for (LogExpense item : items) {
            try {
                entries.add(entry(item, ledger, entries, context));
            } catch (Ask ask) {
                throw ask.about("entries", entries.size());
            }
        }
        return add(ledger, entries, items.stream().anyMatch(item -> item.date() == null), context);
    }

    public Plan updateFund(UpdateFund call, Context context) {
        if (Stream.of(call.topUp(), call.balance(), call.withdrawal())
                        .filter(Objects::nonNull)
                        .count()
                > 1) {
            throw FINANCE.refusal("invalid_argument.fund");
        }
        Ledger ledger = ledgers.get();
        Currency currency = platform.region().currency();
        if (call.balance() == null) {
            BigDecimal signed = Optional.ofNullable(call.withdrawal())
                    .map(out -> Money.exact(out, currency).negate())
                    .or(() -> Optional.ofNullable(call.topUp()).map(in -> Money.exact(in, currency)))
                    .orElseThrow(() -> new Ask("top_up", FINANCE.text("ask.top_up")));
            Entry movement = fundMovement(
                    signed.signum() > 0 ? "fund.top_up" : "fund.withdrawal",
                    signed,
                    Fields.date(call.date(), context),
                    context);
            return add(ledger, List.of(movement), call.date() == null, context);
        }
        if (call.date() != null && !call.date().equals(context.today())) {
            throw FINANCE.refusal("invalid_argument.fund_date");
        }
        if (!context.preview()
                && ledger.refresh(Fields.EARLIEST, Fields.LATEST, EnumSet.allOf(Kind.class))
                        .stale()) {
            throw FINANCE.refusal("ledger_unreachable.fund");
        }
        BigDecimal stated = Money.exactOrZero(call.balance(), currency);
        BigDecimal known = FamilyFund.of(ledger.entries(), ledger.waiting()).balanceFrom(context.today(), currency);
        if (stated.compareTo(known) == 0) {
            return new Plan.Answer(
                    FINANCE.text("fund.balance", Money.format(known, currency)), Map.of("family_fund", known));
        }
        Entry adjustment = fundMovement("fund.adjustment", stated.subtract(known), context.today(), context);
        return ledger.write(
                        Posting.of(List.of(Change.adding(adjustment)), Posting.Purpose.BOOKKEEPING, context.caller())
                                .reconciling(known))
                .assumingToday(true);
    }

    private Entry fundMovement(String name, BigDecimal signed, LocalDate date, Context context) {
        var draft = Entry.draft(
                context.newId(0),
                Kind.TRANSFER,
                FINANCE.text(name).in(context.language()),
                signed.abs(),
                platform.region().currency(),
                date);
        draft.scope = Scope.FAMILY;
        draft.account = signed.signum() < 0 ? Entry.FAMILY_FUND : null;
        draft.toAccount = signed.signum() > 0 ? Entry.FAMILY_FUND : null;
        return draft.done();
    }

    private static Plan add(Ledger ledger, List<Entry> entries, boolean assumesToday, Context context) {
        if (!context.preview()) {
            ledger.lookForTwins(entries);
        }
        List<Change> changes = entries.stream().map(Change::adding).toList();
        return ledger.write(Posting.of(changes, Posting.Purpose.BOOKKEEPING, context.caller()))
                .assumingToday(assumesToday);
    }

    private static Ask askKind(LogExpense call, Kind assumed) {
        return Fields.askKind(
                FINANCE.text("ask.kind", call.name(), call.amount().toPlainString()),
                assumed,
                Kind.TRANSFER,
                Kind.REFUND,
                Kind.REIMBURSEMENT);
    }

    /** @param earlier the entries before it in the same call */
    public Entry entry(LogExpense call, Ledger ledger, List<Entry> earlier, Context context) {
        if (call.kind() == null && Vocabulary.namesAnotherKind(call.name())) {
            throw askKind(call, Kind.EXPENSE);
        }
        Kind kind = requireNonNullElse(call.kind(), Kind.EXPENSE);
        LocalDate date = Fields.date(call.date(), context);
        var draft = Entry.draft(
                context.newId(earlier.size()),
                kind,
                call.name(),
                call.amount(),
                platform.region().currency(),
                date);
        // A salary or a card repayment is no part of a trip, wherever the owner is.
        Optional<Trips.Trip> trip = kind.isSpending() ? trips.on(date) : Optional.empty();
        draft.trip = Fields.NONE.equals(call.trip())
                ? null
                : call.trip() == null ? trip.map(Trips.Trip::name).orElse(null) : trips.spelling(call.trip());
        draft.account = call.account();
        draft.toAccount = call.toAccount();
        draft.note = call.note();
        draft.category = call.category() == null ? null : ledger.category(call.category(), kind, context);
        Fields.check(draft);

        Currency paidIn = call.currency() == null
                ? trip.filter(current -> current.name().equals(draft.trip))
                        .map(Trips.Trip::currency)
                        .orElse(draft.currency)
                : Money.currency(call.currency());
        converter.price(
                draft,
                new Converter.Stated(call.amount(), paidIn, call.settledAmount(), call.rate()),
                ledger.entries());
        Optional<Entry> purchase = new Purchases(ledger, earlier, context).behind(draft.done(), call.offsets());
        if (purchase.isPresent()) {
            Purchases.link(draft, purchase.get(), call.settledAmount() == null && call.rate() == null);
        } else if (call.scope() == null && alwaysAskScope && kind == Kind.EXPENSE) {
            throw Fields.askScope(call.name());
        } else {
            draft.scope =
                    draft.done().movesFamilyFund() ? Scope.FAMILY : requireNonNullElse(call.scope(), Scope.PERSONAL);
        }
        if (draft.category == null && purchase.isEmpty()) {
            Categories categories = ledger.categories();
            draft.category =
                    ledger
                            .entries()
                            .usualCategories(List.of(Lexer.key(draft.name)), kind == Kind.INCOME)
                            .values()
                            .stream()
                            .flatMap(List::stream)
                            .filter(categories.of(kind)::contains)
                            .findFirst()
                            .or(() -> categories.suggest(draft.name, kind))
                            .orElse(null);
        }
        return draft.done();
    }
}
