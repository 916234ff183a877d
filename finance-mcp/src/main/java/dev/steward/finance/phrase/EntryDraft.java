package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.bookkeeping.Fields;
import dev.steward.finance.category.NameSearch;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Money;
import dev.steward.finance.ledger.Ledger;
import dev.steward.finance.loan.Debt;
import dev.steward.kit.language.Sum;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Text;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One item as a tool's arguments, with a question for each thing that the words leave open. */
final class EntryDraft {
    /** What an item takes from the rest of its message. */
    record Setting(PaymentDay day, Optional<String> scope, Optional<Item> whole, List<String> otherCurrencies) {}

    final ObjectNode arguments = Json.object();
    final List<Ask> open = new ArrayList<>();

    private final Item item;
    private final Whereabouts whereabouts;
    private final Ledger ledger;
    private final LocalDate today;
    private final Optional<Kind> kind;

    /** @param given a name for it, in place of its own words */
    EntryDraft(Item stated, Optional<String> given, Setting setting, Whereabouts whereabouts, Ledger ledger) {
        this.whereabouts = whereabouts;
        this.ledger = ledger;
        this.today = whereabouts.context().today();
        // Some write spending with a minus, and some a refund.
        this.kind = Direction.of(stated).filter(known -> known != Kind.EXPENSE || !stated.isNegative());
        LocalDate day = requireNonNullElse(setting.day().day(), today);
        Labels labels = Labels.of(stated, kind.orElse(Kind.EXPENSE), ledger.categories());
        labels.arguments().forEach(arguments::put);
        this.item = whereabouts.inUse(day).size() == 1 ? labels.rest().atHome() : labels.rest();
        Optional<String> name = given.or(this::name)
                .map(own -> setting.whole()
                        .flatMap(Names::of)
                        .filter(whole -> !whole.equals(own))
                        .map(whole -> whole + " " + own)
                        .filter(both -> Vocabulary.suggest(own, Kind.EXPENSE)
                                .map(category ->
                                        Vocabulary.suggest(both, Kind.EXPENSE).equals(Optional.of(category)))
                                .orElse(true))
                        .orElse(own))
                .or(() -> setting.whole().flatMap(Names::of));
        name.ifPresentOrElse(
                found -> arguments.put("name", found),
                () -> open.add(new Ask(
                        "name",
                        item.sum() == null ? FINANCE.text("ask.name.unpriced") : FINANCE.text("ask.name", price()))));
        amount();
        currency(
                setting.whole()
                        .map(Item::money)
                        .filter(whole -> item.sum() != null && !item.money().isMarked())
                        .orElse(item.sum()),
                day,
                setting.otherCurrencies());
        date(setting.day());
        if (item.phrase().any(Piece::isABillFromHome)
                && whereabouts.trips().on(day).isPresent()
                && !arguments.has("trip")) {
            arguments.put("trip", Fields.NONE);
        }
        kind.ifPresentOrElse(this::kind, this::askKind);
        name.ifPresent(this::loan);
        item.phrase().values("scope").stream()
                .findFirst()
                .or(() -> setting.scope().filter(shared -> !kind.equals(Optional.of(Kind.INCOME))))
                .ifPresent(scope -> arguments.put("scope", scope));
        Accounts.in(item.phrase(), kind.equals(Optional.of(Kind.TRANSFER))).forEach(arguments::put);
    }

    /** Takes a field out, and asks for it instead. */
    void doubt(Ask question) {
        settle(question.field(), null);
        open.add(question);
    }

    /** Gives a field its value, or none, in place of what was read or would have been asked. */
    void settle(String field, @Nullable String value) {
        open.removeIf(question -> question.field().equals(field));
        arguments.remove(field);
        if (value != null) {
            arguments.put(field, value);
        }
    }

    Text subject() {
        return arguments.has("name") ? Text.verbatim(arguments.get("name").asText()) : FINANCE.text("it");
    }

    Text price() {
        return Text.verbatim(
                item.at() < 0 ? "?" : item.phrase().typed(item.phrase().at(item.at())));
    }

    private Optional<String> name() {
        Phrase phrase = item.phrase();
        if (item.buysCurrency()) {
            return Optional.of(phrase.slice(item.at() - 1, item.at() + 1).typed());
        }
        if (kind.isEmpty() ? !item.isNegative() : kind.get() == Kind.TRANSFER) {
            return Names.whole(phrase);
        }
        // "Refund 50" has nothing else to be called.
        return Names.of(item)
                .or(() -> Names.join(List.of(phrase.without(piece ->
                        !piece.is("kind") || (piece.is("light_verb") && kind.equals(Optional.of(Kind.EXPENSE)))))));
    }

    private void amount() {
        // A card reader that has no amount yet reports zero.
        if (item.sum() == null
                || (item.money().value().signum() == 0 && item.money().isMarked())) {
            String key = kind.filter(Kind::isReturn).isPresent() ? "ask.amount.back" : "ask.amount";
            Text question = arguments.has("name") ? FINANCE.text(key, subject()) : FINANCE.text("ask.amount.unnamed");
            open.add(new Ask("amount", question, fullRefund()));
            return;
        }
        var price = new Price(item, kind);
        price.exact()
                .ifPresentOrElse(
                        amount -> arguments.put("amount", amount.toPlainString()),
                        () -> open.add(new Ask(
                                "amount", FINANCE.text("ask.amount.exact", subject()), choices(price.options()))));
        if (item.settled() != null && item.settled().isExact()) {
            arguments.put("settled_amount", item.settled().value().toPlainString());
        }
    }

    private void currency(@Nullable Sum sum, LocalDate day, List<String> elsewhere) {
        var currency = Denomination.of(
                        item.phrase(), sum, kind.map(Kind::isSpending).orElse(true), elsewhere, whereabouts, day)
                .bySettlement(item, whereabouts.home());
        currency.known().ifPresent(code -> arguments.put("currency", code));
        if (!currency.options().isEmpty()) {
            Text question = FINANCE.text(
                    currency.abroad() ? "ask.local_currency" : "ask.currency", item.at() < 0 ? subject() : price());
            open.add(new Ask(Whereabouts.FIELD, question, choices(currency.options())));
        }
    }

    /** The price of the one purchase that the refund can be for, as an option. */
    private List<Ask.Choice> fullRefund() {
        if (kind.filter(Kind::isReturn).isEmpty() || !arguments.has("name") || !maySeeEntries()) {
            return List.of();
        }
        Optional<Debt> owing = loans().owedBy(arguments.get("name").asText());
        if (owing.isPresent()) {
            return List.of(inFull(owing.get().owed(), owing.get().currency()));
        }
        var name = NameSearch.of(arguments.get("name").asText());
        List<Entry> purchases = ledger.entries()
                .where(
                        "kind = 'expense' and " + name.sql() + " limit 2",
                        name.parameters().toArray());
        return purchases.stream()
                .filter(purchase -> purchases.size() == 1
                        && purchase.original() == null
                        && whereabouts.inUse(today).size() == 1
                        && ledger.entries().returnsOf(purchase.id()).isEmpty())
                .map(purchase -> inFull(purchase.amount(), purchase.currency()))
                .toList();
    }

    private static Ask.Choice inFull(BigDecimal amount, Currency currency) {
        return new Ask.Choice(amount.toPlainString(), FINANCE.text("option.in_full", Money.format(amount, currency)));
    }

    private boolean maySeeEntries() {
        return whereabouts.context().caller().holdsAny(Ledger.MAY_SEE_ENTRIES);
    }

    private void date(PaymentDay day) {
        if (day.day() != null) {
            arguments.put("date", day.day().toString());
        } else if (day.state() == PaymentDay.State.UNCLEAR) {
            List<Ask.Choice> days = PaymentDay.candidates(item.phrase(), today).stream()
                    .map(candidate -> new Ask.Choice(
                            candidate.toString(), ledger.wording().day(candidate)))
                    .toList();
            open.add(new Ask("date", FINANCE.text("ask.date", subject()), days));
        }
    }

    private void loan(String name) {
        Phrase phrase = item.phrase();
        if (kind.equals(Optional.of(Kind.REIMBURSEMENT)) && loans().mayHaveBorrowed(name)) {
            Names.whole(phrase).ifPresent(whole -> arguments.put("name", whole));
            askKind();
        } else if (kind.isEmpty() && !phrase.any(Piece::isThing)) {
            loans().askWhichWay(name, price()).ifPresent(question -> {
                settle("kind", Json.name(Kind.TRANSFER));
                doubt(question);
            });
        } else if (phrase.hasAny("lent", "lending") && phrase.has("pronoun")) {
            loans().askWhom(name).ifPresent(this::doubt);
        }
    }

    private Loans loans() {
        return new Loans(ledger, whereabouts.context());
    }

    private void kind(Kind known) {
        if (known != Kind.EXPENSE
                || Vocabulary.namesAnotherKind(arguments.path("name").asText())) {
            arguments.put("kind", Json.name(known));
        }
    }

    void askKind() {
        Text question = item.at() < 0
                ? FINANCE.text("ask.kind.unpriced", subject())
                : FINANCE.text("ask.kind", subject(), price());
        doubt(
                item.isNegative()
                        ? Fields.askKind(question, Kind.EXPENSE, Kind.REFUND)
                        : Fields.askKind(question, Kind.EXPENSE, Kind.TRANSFER, Kind.REIMBURSEMENT, Kind.INCOME));
    }

    static List<Ask.Choice> choices(List<String> values) {
        return values.stream()
                .map(value -> new Ask.Choice(value, Text.verbatim(value)))
                .toList();
    }
}
