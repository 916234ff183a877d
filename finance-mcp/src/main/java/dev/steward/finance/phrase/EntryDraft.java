package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.bookkeeping.Fields;
import dev.steward.finance.category.NameSearch;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Money;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.language.Lexer;
import dev.steward.kit.language.Sum;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Arguments;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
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
        this.item = takeLabels(stated);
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
        LocalDate day = requireNonNullElse(setting.day().day(), today);
        currency(
                setting.whole()
                        .map(Item::money)
                        .filter(whole -> item.sum() != null && !item.money().isMarked())
                        .orElse(item.sum()),
                day,
                setting.otherCurrencies());
        date(setting.day());
        if (isABillFromHome() && whereabouts.trips().on(day).isPresent() && !arguments.has("trip")) {
            arguments.put("trip", Fields.NONE);
        }
        kind.filter(known -> known != Kind.REIMBURSEMENT
                        || name.filter(this::mayHaveBorrowed).isEmpty())
                .ifPresentOrElse(this::kind, this::askKind);
        item.phrase().values("scope").stream()
                .findFirst()
                .or(setting::scope)
                .ifPresent(scope -> arguments.put("scope", scope));
        accounts();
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

    /** Takes out "#tokyo", "category gifts", and a category's name that stands apart from the entry's. */
    private Item takeLabels(Item stated) {
        Phrase phrase = stated.phrase();
        Kind of = kind.orElse(Kind.EXPENSE);
        Set<Piece> taken = new HashSet<>();
        List<Phrase> runs = Names.runs(phrase);
        for (Phrase run : runs) {
            int start = phrase.indexOf(run.at(0));
            int hash = run.find(piece -> piece.isSymbol("#"));
            boolean tagged = hash >= 0 && run.at(hash + 1).isWord();
            boolean announced = phrase.before(start).is("stating");
            Phrase label = tagged ? run.slice(hash + 1, endOfWord(run, hash + 1)) : run;
            boolean apart = runs.size() > 1
                    && start > stated.at()
                    && runs.get(0).at(0).start() < phrase.at(stated.at()).start()
                    && !phrase.at(start - 1).is("preposition");
            Optional<String> category =
                    announced || tagged || apart ? ledger.categories().find(label.typed(), of) : Optional.empty();
            if (announced || category.isPresent()) {
                arguments.put("category", category.orElse(label.typed()));
            } else if (tagged) {
                arguments.put("trip", label.typed());
            } else {
                continue;
            }
            taken.addAll(label.pieces());
            taken.add(run.at(hash));
        }
        Phrase rest = phrase.without(taken::contains);
        return new Item(rest, rest.indexOf(phrase.at(stated.at())), stated.sum(), stated.settled(), stated.rivals());
    }

    private static int endOfWord(Phrase run, int start) {
        int end = start + 1;
        while (end < run.size() && run.at(end).token().glued()) {
            end++;
        }
        return end;
    }

    private Optional<String> name() {
        Phrase phrase = item.phrase();
        if (kind.isEmpty() ? !item.isNegative() : kind.get() == Kind.TRANSFER) {
            return Names.whole(phrase);
        }
        // "Refund 50" has nothing else to be called.
        return Names.of(item)
                .or(() -> Names.join(List.of(phrase.without(
                        piece -> !piece.is("kind") || (piece.is("light_verb") && kind.equals(Optional.of(Kind.EXPENSE)))))));
    }

    private void amount() {
        // A card reader that has no amount yet reports zero.
        if (item.sum() == null
                || (item.money().value().signum() == 0 && item.money().isMarked())) {
            open.add(new Ask(
                    "amount",
                    arguments.has("name")
                            ? FINANCE.text(
                                    kind.filter(Kind::isReturn).isPresent() ? "ask.amount.back" : "ask.amount",
                                    subject())
                            : FINANCE.text("ask.amount.unnamed"), fullRefund()));
            return;
        }
        Sum sum = item.money();
        Set<BigDecimal> readings = new LinkedHashSet<>(sum.readings());
        item.rivals().forEach(rival -> readings.addAll(rival.readings()));
        boolean exact = sum.isExact() && item.rivals().isEmpty() && !isHedged() && !isNoPrice() && !isForgotten();
        BigDecimal value = sum.value();
        if (item.isUnitPrice()) {
            List<BigDecimal> counts = item.counts();
            // With no count, a price by the head or by the month is what one person paid for one.
            boolean forOne = counts.isEmpty()
                    && !item.phrase().has("headcount")
                    && (item.phrase().has("per_head")
                            || item.phrase().slice(item.at(), item.at() + 3).has("unit"));
            exact &= forOne
                    || (counts.size() == 1
                            && !item.phrase().has("shared")
                            && !item.phrase().has("per_head"));
            exact &= !item.phrase().has("half");
            value = counts.size() == 1 ? value.multiply(counts.get(0)) : value;
            readings.add(value);
        } else if (item.phrase().has("per_head") && kind.filter(Kind::isReturn).isPresent()) {
            // 三个人每人给了我60.
            exact = false;
            item.counts().forEach(count -> readings.add(sum.value().multiply(count)));
        } else if (item.phrase().has("divided")
                && !item.follows("final")
                && !(item.follows("spend")
                        && item.phrase().at(item.at() - 2).is("speaker")
                        && item.phrase().hasAny("and", "final"))
                && kind.equals(Optional.of(Kind.EXPENSE))) {
            exact = false;
        }
        if (exact) {
            arguments.put("amount", value.toPlainString());
        } else {
            List<String> options = sum.vague()
                    ? List.of()
                    : readings.stream().map(BigDecimal::toPlainString).toList();
            open.add(new Ask("amount", FINANCE.text("ask.amount.exact", subject()), choices(options)));
        }
        if (item.settled() != null && item.settled().isExact()) {
            arguments.put("settled_amount", item.settled().value().toPlainString());
        }
    }

    /** The price of the one purchase that the refund can be for, as an option. */
    private List<Ask.Choice> fullRefund() {
        if (!kind.equals(Optional.of(Kind.REFUND)) || !arguments.has("name") || !maySeeEntries()) {
            return List.of();
        }
        var name = NameSearch.of(arguments.get("name").asText());
        List<Entry> purchases = ledger.entries()
                .where("kind = 'expense' and " + name.sql() + " limit 2", name.parameters().toArray());
        return purchases.stream()
                .filter(purchase -> purchases.size() == 1
                        && purchase.original() == null
                        && whereabouts.inUse(today).size() == 1
                        && ledger.entries().returnsOf(purchase.id()).isEmpty())
                .map(purchase -> new Ask.Choice(
                        purchase.amount().toPlainString(),
                        FINANCE.text("option.in_full", Money.format(purchase.amount(), purchase.currency()))))
                .toList();
    }

    private boolean maySeeEntries() {
        return whereabouts.context().caller().holdsAny(Ledger.MAY_SEE_ENTRIES);
    }

    /** "85, not sure"; but not 忘了关自动续费，扣了25, where something else slipped the mind. */
    private boolean isForgotten() {
        Phrase phrase = item.phrase();
        return phrase.findAll(piece -> piece.is("forgot")).stream()
                .filter(i ->
                        !phrase.at(i + 1).isSymbol(":") && !phrase.at(i + 1).is("possessive"))
                .anyMatch(i -> !item.follows("spend")
                        || phrase.thoughtStart(i) == phrase.thoughtStart(item.at())
                        || (i > item.at() && !phrase.at(i - 1).isUnknown()));
    }

    /** "About 50", 大概花了50, 小一千, "over 300", 50吧. */
    private boolean isHedged() {
        Phrase phrase = item.phrase();
        Piece previous = phrase.at(item.at() - 1);
        Piece next = phrase.at(item.at() + 1);
        boolean touching = previous.is("touching")
                && phrase.at(item.at()).token().glued()
                && item.money().spelled();
        Phrase lead = phrase.slice(Math.max(phrase.clauseStart(item.at()), item.at() - 3), item.at());
        int hedge = lead.find(piece -> piece.is("hedge") && !piece.is("touching"));
        return touching
                || (previous.is("bound")
                        && !(previous.is("particle") && phrase.at(item.at() - 2).isAny("kind", "received")))
                || next.is("bound_after")
                || (next.is("hedge")
                        && !next.is("touching")
                        && !phrase.at(item.at() + 2).isWord())
                || (next.is("plus") && !phrase.at(item.at() + 2).isWord())
                || next.is("unsure")
                || (next.endsClause() && phrase.at(item.at() + 2).is("unsure"))
                || (hedge >= 0
                        && !lead.slice(hedge + 1, lead.size()).any(piece -> piece.isContent() || piece.isWhen()));
    }

    /** What was saved, what it once cost, the difference from usual, or the note that was handed over. */
    private boolean isNoPrice() {
        Piece next = item.phrase().at(item.at() + 1);
        return kind.filter(Kind.EXPENSE::equals).isPresent()
                && (item.isAdjustment()
                        || next.is("difference")
                        || item.isABanknote()
                        || item.isBeforeADiscount()
                        || (item.follows("difference") && item.phrase().has("versus")));
    }

    private void currency(@Nullable Sum sum, LocalDate day, List<String> elsewhere) {
        Optional<Piece> word = item.phrase().pieces().stream()
                .filter(piece -> piece.is("currency")
                        && (!piece.is("trailing")
                                || item.phrase()
                                        .at(item.phrase().indexOf(piece) - 1)
                                        .isSymbol("(")))
                .findFirst();
        boolean settles = word.filter(piece ->
                        sum != null && sum.currencies().contains(piece.token().value("currency")))
                .isPresent();
        List<String> candidates = sum != null && sum.isMarked() && !settles
                ? sum.currencies()
                : word.map(piece -> List.of(piece.token().value("currency").split("/")))
                        .orElse(List.of());
        if (candidates.size() == 1) {
            arguments.put("currency", candidates.get(0));
        } else if (sum != null && sum.isMarked()) {
            sum.currency(whereabouts.inUse(day))
                    .ifPresentOrElse(
                            currency -> arguments.put("currency", currency),
                            () -> askCurrency(
                                    "ask.currency",
                                    Stream.concat(candidates.stream().limit(3), Stream.of(whereabouts.home()))));
        } else if (!kind.map(Kind::isSpending).orElse(true)) {
            return;
        } else if (elsewhere.stream()
                .anyMatch(other -> !other.equals(whereabouts.inUse(day).get(0)))) {
            askCurrency("ask.currency", Stream.concat(elsewhere.stream(), Stream.of(whereabouts.home())));
        } else if (isABillFromHome() && whereabouts.inUse(day).size() > 1) {
            askCurrency("ask.currency", whereabouts.inUse(day).stream());
        } else if (whereabouts.isUnknown(day)) {
            askCurrency("ask.local_currency", whereabouts.likely().stream());
        } else {
            whereabouts.ofBareAmounts(day).ifPresent(currency -> arguments.put("currency", currency));
        }
    }

    /** The rent and the phone bill still fall due while the owner is abroad. */
    private boolean isABillFromHome() {
        return item.phrase().any(piece -> piece.is("periodic")
                        && Stream.of("housing", "utilities", "subscriptions").anyMatch(of -> piece.is("category", of)));
    }

    private void askCurrency(String key, Stream<String> likely) {
        open.add(new Ask(
                Whereabouts.FIELD,
                FINANCE.text(key, item.at() < 0 ? subject() : price()),
                choices(likely.distinct().toList())));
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

    private void kind(Kind known) {
        if (known != Kind.EXPENSE) {
            arguments.put("kind", Json.name(known));
        }
    }

    /** A repaid loan never was spending, so it must not lower it as a repaid bill does. */
    private boolean mayHaveBorrowed(String payer) {
        return maySeeEntries() && !ledger.entries()
                        .where(
                                "kind = 'transfer' and strpos(name_key, ?) > 0 limit 1",
                                Lexer.key(Arguments.plain(payer)))
                        .isEmpty();
    }

    void askKind() {
        List<Ask.Choice> kinds = (item.isNegative()
                        ? Stream.of(Kind.EXPENSE, Kind.REFUND)
                        : Stream.of(Kind.EXPENSE, Kind.TRANSFER, Kind.REIMBURSEMENT, Kind.INCOME))
                .map(Json::name)
                .map(option -> new Ask.Choice(option, FINANCE.text("option." + option)))
                .toList();
        doubt(new Ask("kind", FINANCE.text("ask.kind", subject(), price()), kinds));
    }

    /** A transfer's last account is where the money went, unless it is the only one and the money came from it. */
    private void accounts() {
        Phrase phrase = item.phrase();
        List<Phrase> accounts = new ArrayList<>();
        for (int i : phrase.findAll(piece -> piece.is("account"))) {
            boolean continues = phrase.at(i - 1).is("account");
            Phrase previous = continues ? accounts.remove(accounts.size() - 1) : phrase.slice(i, i);
            accounts.add(phrase.slice(i - previous.size(), i + 1));
        }
        if (accounts.isEmpty()) {
            return;
        }
        Phrase last = accounts.get(accounts.size() - 1);
        boolean destination = kind.equals(Optional.of(Kind.TRANSFER))
                && !phrase.before(phrase.indexOf(last.at(0))).is("from")
                && !(accounts.size() == 1 && phrase.has("withdrawal"));
        if (destination) {
            arguments.put("to_account", accountName(last));
        }
        if (!destination || accounts.size() > 1) {
            arguments.put("account", accountName(destination ? accounts.get(0) : last));
        }
    }

    /** Where one phrase holds the verb too, as 还信用卡 does, the lexicon names the account. */
    private static String accountName(Phrase words) {
        String named = words.at(words.size() - 1).token().value("account");
        return named.isEmpty()
                ? words.typed()
                : (words.slice(0, words.size() - 1).typed() + " " + named).strip();
    }

    static List<Ask.Choice> choices(List<String> values) {
        return values.stream()
                .map(value -> new Ask.Choice(value, Text.verbatim(value)))
                .toList();
    }
}
