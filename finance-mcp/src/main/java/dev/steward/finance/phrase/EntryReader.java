package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Reading;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.outcome.ToolCall;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a message as new entries: "lunch 45", 昨天打车32块5，咖啡18. */
record EntryReader(Whereabouts whereabouts, Ledger ledger) {
    Reading read(Phrase message) {
        if (!Evidence.isAboutMoney(message)) {
            return new Reading.NotMine();
        }
        if (Split.isOfAnEarlierEntry(message)) {
            return new Reading.NoWrite(FINANCE.text("no_write.split"));
        }
        if (message.has("equating")
                && message.sums().size() == 2
                && StatedRate.alone(message, whereabouts.home()).isPresent()) {
            return declined(Mood.MENTIONED);
        }
        Optional<StatedRate> rate = StatedRate.beside(message, whereabouts.home());
        if (rate.isPresent()) {
            Reading purchase = read(rate.get().rest());
            return purchase instanceof Reading.Call read
                    ? new Reading.Call(
                            read.call().with("rate", rate.get().value().toPlainString()), read.open())
                    : purchase;
        }
        Optional<Phrase> rest = plainlyPaid(message);
        if (rest.isPresent()) {
            return read(rest.get());
        }
        Items.Cut cut = new Items(message, whereabouts.home()).cut();
        Function<Item, Mood> moodOf = item -> item.at() < 0
                ? Mood.of(message)
                : Surroundings.of(message, message.indexOf(item.phrase().at(item.at())));
        List<Mood> moods = cut.items().stream().map(moodOf).toList();
        Mood worst = Collections.max(moods);
        if (!worst.isDeclined()) {
            return entries(
                    message,
                    cut,
                    worst == Mood.DOUBTFUL || cut.items().stream().skip(1).anyMatch(Item::hidesAnUnpricedPurchase));
        }

        List<Item> paid = IntStream.range(0, moods.size())
                .filter(i -> moods.get(i) == Mood.REPORT)
                .mapToObj(cut.items()::get)
                .toList();
        return paid.isEmpty() || cut.whole() != null
                ? declined(worst)
                : entries(message, new Items.Cut(paid, null), true);
    }

    /** "Wanted the 500 boots, bought sneakers for 300": the message without the amounts that were not paid. */
    private static Optional<Phrase> plainlyPaid(Phrase message) {
        Set<Piece> unpaid = new HashSet<>();
        for (int sum : message.sums().size() > 1 ? message.sums() : List.<Integer>of()) {
            Phrase thought = message.thoughtAround(sum);
            // A bare "buy" may be a plan or only bad grammar, so its amount is not dropped unasked.
            boolean faint = thought.hasAny("intent", "dealer")
                    && !thought.any(piece ->
                            piece.isAny("negation", "unpaid", "foiled") || (piece.is("plan") && !piece.is("modal")))
                    && !thought.any(Piece::isWhen);
            // Dictation has no commas, so a "say" or a "see" may have nothing to do with the 灌饼六块 after it.
            Mood mood = Surroundings.of(message, sum);
            boolean noted = message.at(sum - 1).is("to_me")
                    || (message.at(sum - 1).isThing() && mood == Mood.MENTIONED && Payer.of(thought) == Mood.REPORT)
                    || (message.at(sum - 1).is("former")
                            && message.at(sum - 2).isThing()
                            && message.at(sum + 1).is("then"));
            if (mood.isDeclined() && !faint && !noted) {
                unpaid.addAll(thought.pieces());
            } else if (!thought.showsPayment()
                    && !(thought.any(Piece::isThing)
                            && (unpaid.isEmpty() || thought.has("did"))
                            && mood == Mood.REPORT)) {
                return Optional.empty();
            }
        }
        Set<String> dropped = unpaid.stream()
                .filter(Piece::isThing)
                .map(piece -> piece.token().key())
                .collect(toSet());
        if (message.without(unpaid::contains)
                .any(piece -> piece.isThing() && dropped.contains(piece.token().key()))) {
            // 打车45，等等打车是54 takes an amount back.
            return Optional.empty();
        }
        // "They asked 200 for the rug, I paid 140" names what was bought only once.
        Phrase kept = message.without(unpaid::contains);
        boolean named = kept.any(Piece::isThing)
                || kept.sums().stream().anyMatch(sum -> kept.before(sum).isUnknown());
        return Optional.of(message.without(piece -> unpaid.contains(piece) && (named || !piece.isThing())))
                .filter(rest -> !unpaid.isEmpty() && rest.any(Piece::isSum) && rest.any(Piece::isThing));
    }

    private static Reading declined(Mood mood) {
        return new Reading.NoWrite(FINANCE.text("no_write." + Json.name(mood)));
    }

    private Reading entries(Phrase message, Items.Cut cut, boolean doubtful) {
        List<Item> items = cut.items();
        List<PaymentDay> days = days(items, cut.whole());
        if (days.stream().anyMatch(day -> day.state() == PaymentDay.State.FUTURE)) {
            return declined(Mood.PLANNED);
        }
        for (PaymentDay day : days) {
            if (day.state() == PaymentDay.State.IMPOSSIBLE) {
                throw FINANCE.refusal("invalid_date.impossible", message.typed(requireNonNull(day.source())));
            }
        }
        boolean paid = message.showsPayment() || message.hasAny("request", "did");
        boolean onlyAnOffer = !message.sums().isEmpty()
                && !message.any(piece -> (piece.is("paid") && !piece.is("got")) || piece.is("kind", "transfer"))
                && message.sums().stream().allMatch(i -> Item.at(message, i).isAdjustment());
        if (onlyAnOffer
                || (!paid
                        && !(message.has("shared") && message.has("per_head"))
                        && items.stream()
                                .anyMatch(item ->
                                        item.isUnitPrice() && item.counts().isEmpty()))) {
            return declined(Mood.MENTIONED);
        }
        Item head = requireNonNullElse(cut.whole(), items.get(0));
        Phrase tail = items.get(items.size() - 1).phrase();
        Optional<String> scope = Stream.concat(
                        head.phrase().slice(0, head.at()).values("scope").stream(),
                        tail.values("scope").stream()
                                .filter(all -> tail.has("both")
                                        || !tail.clauseAround(tail.find(piece -> piece.is("scope")))
                                                .any(Piece::isSum)))
                .findFirst();
        List<String> currencies = items.stream()
                .filter(item -> items.size() > 1)
                .map(item -> Denomination.named(item.phrase(), item.sum()))
                .filter(named -> named.size() == 1)
                .map(named -> named.get(0))
                .toList();
        List<EntryDraft> drafts = IntStream.range(0, items.size())
                .mapToObj(i -> new EntryDraft(
                        items.get(i),
                        items.get(i).isAnotherDayOf(items.get(0)) ? Names.of(items.get(0)) : Optional.empty(),
                        new EntryDraft.Setting(days.get(i), scope, Optional.ofNullable(cut.whole()), currencies),
                        whereabouts,
                        ledger))
                .toList();
        if (tail.clauseAround(tail.size() - 1).has("both")) {
            Accounts.in(tail, false)
                    .forEach((field, account) -> drafts.stream()
                            .filter(draft -> !draft.arguments.has(field))
                            .forEach(draft -> draft.settle(field, account)));
        }
        IntStream.range(1, items.size())
                .filter(i -> items.get(i).mayShareTheVerbOf(items.get(i - 1), items.get(0))
                        || items.get(i).isInterestOn(head))
                .forEach(i -> drafts.get(i).askKind());
        List<Ask> open = new ArrayList<>();
        ToolCall call = callFor(drafts, cut.whole(), open);
        if (doubtful && open.isEmpty()) {
            open.add(confirmation(
                    Text.join("; ", drafts.stream().map(EntryDraft::subject).toList()),
                    Text.join("; ", drafts.stream().map(EntryDraft::price).toList())));
        }
        return new Reading.Call(call, open);
    }

    static Ask confirmation(Text subject, Text price) {
        return Reading.confirmation(FINANCE.text("ask.confirm", subject, price));
    }

    /** Adds the drafts' questions to {@code open}. */
    static ToolCall callFor(List<EntryDraft> drafts, @Nullable Item whole, List<Ask> open) {
        return drafts.size() == 1 ? single(drafts.get(0), open) : several(drafts, whole, open);
    }

    private static ToolCall single(EntryDraft draft, List<Ask> open) {
        open.addAll(draft.open);
        if (draft.arguments.path("kind").asText().equals("income") && !draft.arguments.has("trip")) {
            if (!Vocabulary.namesAnotherKind(draft.arguments.path("name").asText())) {
                draft.arguments.remove("kind");
            }
            return new ToolCall("finance.log_income", draft.arguments);
        }
        return new ToolCall("finance.log_expense", draft.arguments);
    }

    private static ToolCall several(List<EntryDraft> drafts, @Nullable Item whole, List<Ask> open) {
        ObjectNode arguments = Json.object();
        ArrayNode entries = arguments.putArray("entries");
        for (EntryDraft draft : drafts) {
            draft.open.forEach(ask -> open.add(ask.about("entries", entries.size())));
            entries.add(draft.arguments);
        }
        if (whole != null) {
            arguments.put("total", whole.money().value().toPlainString());
        }
        return new ToolCall("finance.log_entries", arguments);
    }

    /**
     * A date before an amount holds for the entries after it too. One that ends the message may or may not be meant
     * for the undated ones before it, so those are asked about.
     */
    private List<PaymentDay> days(List<Item> items, @Nullable Item whole) {
        LocalDate today = whereabouts.context().today();
        PaymentDay carried = PaymentDay.of(whole == null ? items.get(0).phrase().slice(0, 0) : whole.phrase(), today);
        List<PaymentDay> days = new ArrayList<>();
        boolean trailing = false;
        for (Item item : items) {
            PaymentDay own = PaymentDay.of(item.phrase(), today);
            Piece source = own.source();
            trailing = source != null
                    && source.start() > item.phrase().at(item.at()).start()
                    && !today.equals(own.day());
            carried = source != null && !trailing ? own : carried;
            days.add(source == null ? carried : own);
        }
        if (trailing) {
            PaymentDay shared = items.get(items.size() - 1).phrase().has("both")
                    ? days.get(days.size() - 1)
                    : new PaymentDay(PaymentDay.State.UNCLEAR, null, null);
            days.replaceAll(day -> day.source() == null ? shared : day);
        }
        return days;
    }
}
