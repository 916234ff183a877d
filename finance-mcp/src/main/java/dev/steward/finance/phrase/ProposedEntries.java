package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.finance.bookkeeping.Bookkeeper;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Proposal;
import dev.steward.kit.language.Lexer;
import dev.steward.kit.language.Sum;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.policy.tool.Arguments;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * New entries as a model proposes them. The model only points at an amount, and gives it a name and a direction. The
 * grammar reads the rest, as it would have if it had understood the message by itself.
 */
final class ProposedEntries {
    static final Set<String> TOOLS = Set.of("finance.log_expense", "finance.log_income", "finance.log_entries");

    private final Words words;
    private final Phrase message;
    private final Whereabouts whereabouts;
    private final Ledger ledger;
    private final LocalDate today;
    private final Set<Integer> taken = new HashSet<>();
    private boolean certain;

    ProposedEntries(Words words, Whereabouts whereabouts, Ledger ledger) {
        this.words = words;
        this.message = words.message();
        this.whereabouts = whereabouts;
        this.ledger = ledger;
        this.today = whereabouts.context().today();
    }

    Proposal.Grounded ground(Proposal proposal) {
        List<JsonNode> entries = proposal.calls().stream()
                .filter(call -> TOOLS.contains(call.tool()))
                .flatMap(ProposedEntries::entriesOf)
                .distinct()
                .limit(Bookkeeper.MAX_ENTRIES)
                .toList();
        certain = entries.size() == 1 && proposal.calls().size() == 1 && !proposal.pictured() && isPlainlyAPayment();
        List<EntryDraft> drafts = entries.stream()
                .map(entry -> proposal.pictured() ? fromPicture(entry) : fromWords(entry))
                .toList();
        List<Ask> open = new ArrayList<>();
        return new Proposal.Grounded(
                EntryReader.callFor(drafts, null, open),
                open,
                certain,
                proposal.calls().stream()
                        .filter(call -> TOOLS.contains(call.tool()))
                        .count());
    }

    private static Stream<JsonNode> entriesOf(ToolCall call) {
        JsonNode list = call.arguments().path("entries");
        if (list.isArray() && !list.isEmpty()) {
            return list.valueStream();
        }
        return Stream.of((call.tool().equals("finance.log_income") ? call.with("kind", "income") : call).arguments());
    }

    /**
     * The grammar has declined this message, so one number in it is not enough: "see you at 7" has one too. It must be
     * written as a price, and among words that code knows, or code could not have seen a negation.
     */
    private boolean isPlainlyAPayment() {
        List<Integer> sums = message.sums();
        if (sums.size() != 1
                || Mood.veto(message, true) != Mood.REPORT
                || Surroundings.of(message, sums.get(0)) != Mood.REPORT
                || message.hasAny("nonmoney", "activity", "price", "holding")) {
            return false;
        }
        int at = sums.get(0);
        return message.typed(message.at(at)).matches(".*\\d[.,]\\d\\d\\D*")
                && !message.before(at).isAny("former", "at")
                && 2 * message.findAll(Piece::isUnknown).size()
                        < message.findAll(Piece::isWord).size();
    }

    private EntryDraft fromWords(JsonNode proposed) {
        Optional<BigDecimal> amount = Words.amount(proposed.path("amount"));
        int at = amount.stream()
                .flatMap(value -> words.placesOf(value).stream())
                .filter(taken::add)
                .findFirst()
                .orElse(-1);
        EntryDraft draft = draft(proposed, at);
        if (at < 0) {
            certain = false;
            Optional<Sum> remembered =
                    amount.filter(value -> words.placesOf(value).isEmpty()).flatMap(words::sumOf);
            remembered.ifPresentOrElse(
                    sum -> {
                        draft.settle("amount", sum.value().toPlainString());
                        sum.currency(whereabouts.inUse(today)).ifPresent(code -> draft.settle("currency", code));
                    },
                    () -> draft.doubt(new Ask("amount", FINANCE.text("ask.amount", draft.subject()), words.amounts())));
        }
        checkDay(draft, proposed.path("date").asText(""));
        checkCurrency(draft, proposed.path("currency").asText("").toUpperCase(Locale.ROOT));
        checkKind(draft, proposed);
        certain &= Lexer.key(message.typed())
                .contains(Lexer.key(draft.arguments.path("name").asText("")));
        return draft;
    }

    /** The owner has the picture before them, and confirms what was read from it. */
    private EntryDraft fromPicture(JsonNode proposed) {
        EntryDraft draft = draft(proposed, -1);
        Stream.of("amount", "currency", "date", "kind")
                .filter(field -> !proposed.path(field).asText("").isBlank())
                .forEach(field -> draft.settle(field, proposed.get(field).asText()));
        return draft;
    }

    private EntryDraft draft(JsonNode proposed, int at) {
        Phrase own = at < 0 || message.sums().size() == 1 ? message : message.clauseAround(at);
        PaymentDay day = PaymentDay.of(own, today);
        day = day.source() == null ? PaymentDay.of(message, today) : day;
        if (day.day() == null && day.source() != null) {
            day = new PaymentDay(PaymentDay.State.UNCLEAR, null, day.source());
        }
        return new EntryDraft(
                Item.at(own, at < 0 ? -1 : own.indexOf(message.at(at))),
                Optional.of(Arguments.plain(proposed.path("name").asText(""))).filter(name -> !name.isEmpty()),
                new EntryDraft.Setting(day, Optional.empty(), Optional.empty(), List.of()),
                whereabouts,
                ledger);
    }

    /** Where code has found the day, that stands. Where it has found none, only today needs no question. */
    private void checkDay(EntryDraft draft, String proposed) {
        if (!proposed.isEmpty() && !draft.arguments.has("date") && !proposed.equals(today.toString())) {
            List<Ask.Choice> days = PaymentDay.candidates(message, today).stream()
                    .map(day -> new Ask.Choice(day.toString(), ledger.wording().day(day)))
                    .toList();
            draft.doubt(new Ask("date", FINANCE.text("ask.date", draft.subject()), days));
        }
    }

    /** The model may know a word for money that the grammar does not. */
    private void checkCurrency(EntryDraft draft, String proposed) {
        if (proposed.matches("[A-Z]{3}")
                && !draft.arguments.has("currency")
                && !proposed.equals(whereabouts.inUse(today).get(0))) {
            draft.doubt(new Ask(
                    "currency",
                    FINANCE.text("ask.currency", draft.subject()),
                    EntryDraft.choices(
                            Stream.of(whereabouts.home(), proposed).distinct().toList())));
        }
    }

    /** "Expense" is what either side says when it has nothing to go on, so any other kind is put to the owner. */
    private void checkKind(EntryDraft draft, JsonNode entry) {
        String proposed = entry.path("kind").asText("").toLowerCase(Locale.ROOT);
        boolean known = Arrays.stream(Kind.values())
                .anyMatch(kind -> kind != Kind.EXPENSE && Json.name(kind).equals(proposed));
        if (known && !draft.arguments.has("kind")) {
            draft.settle("kind", proposed);
        }
        certain &= !draft.arguments.has("kind");
    }
}
