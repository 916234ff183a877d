package dev.steward.finance.ledger;

import static dev.steward.finance.entry.Wording.FINANCE;

import dev.steward.finance.entry.Change;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Money;
import dev.steward.finance.entry.Scope;
import dev.steward.finance.loan.Dealing;
import dev.steward.finance.loan.Debt;
import dev.steward.policy.outcome.Text;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a receipt adds for a caller who may read. It quotes no other entry's name, which may be a stranger's text. */
record Consequences(Ledger ledger) {
    List<Text> of(List<Change> changes) {
        List<Entry> touched = changes.stream().map(Change::entry).toList();
        return Stream.of(
                        fund(touched),
                        purchases(changes),
                        debts(touched),
                        ledger.standings().touchedBy(touched).stream())
                .flatMap(Function.identity())
                .toList();
    }

    private Stream<Text> fund(List<Entry> touched) {
        return touched.stream()
                .filter(entry -> entry.scope() == Scope.FAMILY)
                .limit(1)
                .map(Entry::currency)
                .flatMap(currency -> FamilyFund.of(ledger.entries(), List.of())
                        .balance(currency)
                        .map(balance -> FINANCE.text("fund.balance", Money.format(balance, currency)))
                        .stream());
    }

    /** These show which purchase a refund went to. */
    private Stream<Text> purchases(List<Change> changes) {
        return changes.stream()
                .filter(change -> change.before() == null)
                .flatMap(change -> Stream.ofNullable(change.entry().offsets()))
                .distinct()
                .flatMap(id -> ledger.entries().find(id).stream())
                .map(purchase -> FINANCE.text(
                        "purchase.left",
                        Money.format(ledger.entries().leftOf(purchase), purchase.currency()),
                        Money.format(purchase.amount(), purchase.currency()),
                        ledger.wording().day(purchase.date())));
    }

    private Stream<Text> debts(List<Entry> touched) {
        return touched.stream()
                .filter(entry -> entry.kind() == Kind.TRANSFER)
                .flatMap(entry -> Dealing.of(entry.name()).stream())
                .map(Dealing::person)
                .distinct()
                .flatMap(person -> ledger.debtWith(person).stream())
                .distinct()
                .map(Debt::text);
    }
}
