package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.category.NameSearch;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Money;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Sum;
import dev.steward.kit.language.When;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Text;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads "change lunch to 54", "taxi was 34, not 43", 刚才那笔是昨天的. */
record CorrectionReader(Platform platform, Ledger ledger, Context context) {
    static final String TOOL = "finance.correct_entry";

    /** For this long, talk of an entry's price is more likely about that entry than about a new one. */
    private static final Duration FRESH = Duration.ofHours(1);

    private static final int REMEMBERED_DAYS = 60;

    Optional<Reading> read(Phrase message, @Nullable String id) {
        // 少记了5块 is never a purchase of 少.
        boolean correcting = message.has("misrecorded") && message.sums().size() < 2 && !message.showsPayment();
        if (changesSeveral(message)) {
            return Optional.of(new Reading.NoWrite(FINANCE.text("no_write.correct_several")));
        }
        return contrast(message)
                .or(() -> byDifference(message))
                .or(() -> conversion(message))
                .or(() -> ofTheLastFew(message))
                .or(() -> order(message, id))
                .or(() -> meansOfPayment(message))
                .or(() -> afterthought(message))
                .or(() -> correcting
                        ? Optional.of(new Reading.NoWrite(FINANCE.text("no_write.correction")))
                        : Optional.empty());
    }

    /** "Change coffee to 32 and taxi to 47", 咖啡改成33，打车改成48. */
    private static boolean changesSeveral(Phrase message) {
        boolean ordered = message.at(0).is("change");
        return message.findAll(Piece::isThing).size() > 1
                && message.sums().size() > 1
                && message.findAll(piece -> ordered ? piece.is("to") : piece.is("change"))
                                .size()
                        > 1;
    }

    /** "The last two were yesterday", "change both to cash", 这两笔都是家庭的. */
    private Optional<Reading> ofTheLastFew(Phrase message) {
        int pivot = message.find(piece -> piece.isAny("becomes", "former", "to")
                || (piece.is("both") && piece.token().isIdeographs()));
        ObjectNode arguments = Json.object().put("id", "last");
        Phrase value = message.slice(pivot + 1, message.size()).without(piece -> piece.is("becomes"));
        return Target.count(message.slice(0, pivot).without(piece -> piece.is("change")))
                .filter(count -> value.sums().isEmpty() && newValues().read(value, arguments, false, List.of()))
                .map(count -> new Reading.Call(TOOL, arguments.put("count", count)));
    }

    /** "It was actually 10 more", 午饭多记了3块. The new amount is not in the text, so the owner confirms it. */
    private Optional<Reading> byDifference(Phrase message) {
        int sum = message.find(Piece::isSum);
        Piece cue = message.at(message.at(sum + 1).is("off_by") ? sum + 1 : sum - 1);
        if (message.sums().size() != 1
                || !cue.is("off_by")
                || !(message.hasAny("misrecorded", "actually", "revised", "that") || isAboutAKnownThing(message))
                || (message.hasAny("versus", "paid") && !message.has("that"))
                || !message.at(sum).money().isExact()) {
            return Optional.empty();
        }
        Sum difference = message.at(sum).money();
        BigDecimal signed =
                difference.value().multiply(BigDecimal.valueOf(cue.token().number("off_by")));
        ObjectNode target = Target.of(
                message.without(
                        piece -> piece.isSum() || piece.isAny("off_by", "actually", "becomes", "versus", "dealing")),
                null);
        return fresh(target)
                .filter(entry -> difference.isIn(entry.paid().currency().toString())
                        && !target.has("dated")
                        && entry.paid().amount().add(signed).signum() > 0)
                .map(entry -> {
                    BigDecimal amount = entry.paid().amount().add(signed);
                    ObjectNode arguments =
                            Json.object().put("id", entry.id().toString()).put("amount", amount.toPlainString());
                    return new Reading.Call(TOOL, arguments)
                            .onceConfirmed(FINANCE.text(
                                    "ask.change",
                                    ledger.wording().entry(entry),
                                    Money.format(amount, entry.paid().currency())));
                });
    }

    /** "The pub was charged as 190", 汇率改成0.0053: how a foreign entry was converted, and not what it cost there. */
    private Optional<Reading> conversion(Phrase message) {
        boolean rate = message.has("rate");
        Sum stated = message.sums().size() == 1
                ? message.at(message.find(Piece::isSum)).money()
                : null;
        if (stated == null
                || !stated.isExact()
                || !stated.isIn(platform.region().currency().toString())
                || !(rate || message.has("settled") || (message.has("account") && stated.isMarked()))
                || !(message.hasAny("that", "change", "actually") || isAboutAKnownThing(message))) {
            return Optional.empty();
        }
        ObjectNode target = Target.of(message.without(piece -> !piece.isThing() && !piece.isUnknown()), null);
        return fresh(target).filter(entry -> entry.original() != null).map(entry -> {
            Text value = rate
                    ? FINANCE.text("rate_of", stated.value().toPlainString())
                    : Text.verbatim(Money.format(stated.value(), entry.currency()));
            ObjectNode arguments = Json.object()
                    .put("id", entry.id().toString())
                    .put(rate ? "rate" : "settled_amount", stated.value().toPlainString());
            return new Reading.Call(TOOL, arguments)
                    .onceConfirmed(FINANCE.text("ask.change", ledger.wording().entry(entry), value));
        });
    }

    /** "The pizza was", "off the pizza". */
    private static boolean isAboutAKnownThing(Phrase message) {
        return message.at(0).is("the")
                || message.findAll(piece -> piece.is("off_by")).stream()
                        .anyMatch(i -> message.at(i + 1).is("the"));
    }

    /** "98 not 88", 不是30是35: a correction if the wrong amount was written just now. */
    private Optional<Reading> contrast(Phrase message) {
        List<Integer> sums = message.sums();
        List<Integer> denied =
                sums.stream().filter(i -> message.at(i - 1).is("erring")).toList();
        if (sums.size() != 2 || denied.size() != 1) {
            return Optional.empty();
        }
        int wrong = denied.get(0);
        int right = sums.get(sums.get(0) == wrong ? 1 : 0);
        Predicate<Piece> grammar = piece -> piece.isAny("actually", "becomes", "erring", "that", "then", "chat");
        Phrase description = message.slice(0, sums.get(0)).without(grammar);
        ObjectNode arguments = Target.of(description, null)
                .put("priced", message.at(wrong).money().value().toPlainString());
        Phrase value = message.slice(right, message.size()).without(grammar.or(message.at(wrong)::equals));
        return fresh(arguments)
                .filter(entry -> newValues().read(value, arguments, false, List.of()))
                .map(entry -> new Reading.Call(TOOL, arguments));
    }

    /**
     * Right after "metro 6", "the metro was 7" may mean that ride or another, and so may "Tuesday's taxi was 38" if Tuesday
     * has one. "The gym was on my credit card" has no amount, and can only be about an earlier entry.
     */
    private Optional<Reading> afterthought(Phrase message) {
        boolean revising = message.has("revising");
        int pivot = message.find(piece -> piece.is("becomes") || (revising && piece.isAny("spend", "final")));
        Phrase subject = message.slice(0, pivot).without(piece -> piece.is("revising"));
        Phrase value = upToDenial(message.slice(pivot + 1, message.size())).without(piece -> piece.is("revising"));
        ObjectNode target = Target.of(subject, null);
        ObjectNode arguments = Json.object();
        if (!target.has("named")
                || subject.hasAny("paid", "did")
                || !newValues().read(value, arguments, false, List.of())) {
            return Optional.empty();
        }
        boolean priced = arguments.has("amount");
        Optional<When> when = subject.pieces().stream()
                .filter(Piece::isWhen)
                .map(Piece::time)
                .filter(time -> time.isDay() || time.isPeriod())
                .findFirst();
        Optional<Entry> meant;
        if (when.isPresent()) {
            meant = latest(
                    target,
                    "date between ? and ?",
                    when.get().from(),
                    when.get().to());
        } else if (!priced
                || message.at(pivot).is("ought")
                || (revising && message.at(0).is("the"))) {
            meant = latest(target, "date > ?", context.today().minusDays(REMEMBERED_DAYS));
        } else {
            meant = fresh(target).filter(entry -> value.at(0).isSum() && !arguments.has("date"));
        }
        return meant.map(entry -> {
            Text was = ledger.wording().entry(entry);
            Text question = priced
                    ? FINANCE.text(
                            "ask.revise",
                            was,
                            value.typed(),
                            subject.without(piece -> piece.isAny("the", "genitive"))
                                            .typed() + " " + value.typed())
                    : FINANCE.text(
                            "ask.change",
                            was,
                            value.without(piece -> piece.isAny("preposition", "possessive"))
                                    .typed());
            return new Reading.Call(TOOL, arguments.put("id", entry.id().toString())).onceConfirmed(question);
        });
    }

    /** "I paid for that with my credit card." */
    private Optional<Reading> meansOfPayment(Phrase message) {
        ObjectNode arguments = Json.object().put("id", "last");
        return Optional.of(message.without(piece -> piece.is("that")))
                .filter(value -> message.has("that")
                        && value.has("account")
                        && !value.any(piece -> piece.isSum() || piece.isWhen() || piece.is("kind")))
                .filter(value -> newValues().read(value, arguments, false, List.of()) && !arguments.has("category"))
                .map(value -> new Reading.Call(TOOL, arguments));
    }

    /** "Cash, not card". */
    private static Phrase upToDenial(Phrase value) {
        int not = value.find(piece -> piece.is("negation"));
        return not < 0 ? value : value.slice(0, value.at(not - 1).endsClause() ? not - 1 : not);
    }

    private Optional<Entry> fresh(ObjectNode target) {
        return latest(
                target,
                "written_at > ? and starts_with(written_by, ?)",
                context.sentAt().toInstant().minus(FRESH),
                context.caller().family());
    }

    private Optional<Entry> latest(ObjectNode target, String condition, Object... values) {
        if (!context.caller().holdsAny(Ledger.MAY_SEE_ENTRIES)) {
            return Optional.empty();
        }
        var name = NameSearch.of(target.path("named").asText());
        Object[] parameters = Stream.of(
                        List.of(values),
                        name.parameters(),
                        List.of(new BigDecimal(target.path("priced").asText("0"))))
                .flatMap(List::stream)
                .toArray();
        return ledger
                .entries()
                .where(
                        condition + " and " + name.sql()
                                + " and ? in (0, amount, original_amount) order by kind in ('refund', 'reimbursement'), written_at desc nulls last limit 1",
                        parameters)
                .stream()
                .findAny();
    }

    /** The words before "to", "was" or 改成 say which entry; those after it, what it should be. */
    private Optional<Reading> order(Phrase message, @Nullable String id) {
        int verb = message.find(piece -> piece.isAny("change", "actually"));
        boolean ordered = verb >= 0
                && message.at(verb).is("change")
                && (message.at(verb).token().isIdeographs()
                        || !message.slice(0, verb).any(Piece::isContent));
        boolean retracted = verb >= 0
                && message.at(verb).is("actually")
                && (!message.slice(0, verb).any(Piece::isContent)
                        || (message.at(verb).is("misrecorded")
                                && !message.slice(0, verb).any(Piece::isSum)));
        int pointer = message.find(piece -> piece.is("that"));
        // Chinese names the entry before it points: 买菜那笔.
        boolean pointed = pointer >= 0
                && (!message.slice(0, pointer).any(Piece::isContent)
                        || (message.at(pointer).is("entry") && message.sums().isEmpty()));
        int pivot = message.findAll(piece -> piece.is("becomes") || (ordered && piece.is("to"))).stream()
                .reduce((first, later) -> message.at(first).is("revised") ? first : later)
                .orElse(pointed && message.at(pointer + 1).isAny("scope", "off_trip") ? pointer : -1);
        // "That smoothie was 38" tells of a purchase; "that last one was 38" corrects one.
        pointed &= !message.slice(pointer + 1, pivot).any(piece -> piece.isContent() && !piece.is("negation"))
                || message.at(pointer).token().isIdeographs();
        boolean revised =
                message.at(pivot).is("revised") && !message.slice(0, pivot).has("paid");
        if (!(ordered || retracted || revised || ((pointed || id != null) && pivot >= 0))) {
            return Optional.empty();
        }
        Predicate<Piece> grammar = piece -> piece.isAny("change", "actually", "becomes", "field", "negation");
        Phrase subject = message.slice(0, pivot);
        Phrase value = upToDenial(message.slice(pivot + 1, message.size()));
        if (retracted
                && value.at(0).isSum()
                && value.at(1).is("for")
                && value.at(2).is("the")) {
            // "I meant 32 for the noodles."
            subject = value.slice(2, value.size());
            value = value.slice(0, 1);
        }
        // In "that wasn't today, it was last night", today does not say which entry.
        boolean denied = pointed && subject.has("negation");
        ObjectNode arguments = Target.of(subject.without(grammar.or(piece -> denied && piece.isWhen())), id);
        boolean understood = newValues()
                .read(
                        value.without(grammar.or(piece -> piece.is("that"))),
                        arguments,
                        ordered && pivot >= 0,
                        message.values("field"));
        return understood ? Optional.of(new Reading.Call(TOOL, arguments)) : Optional.empty();
    }

    private NewValues newValues() {
        return new NewValues(ledger.categories(), platform.region().currency().toString(), context.today());
    }
}
