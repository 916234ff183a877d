package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Lexer;
import dev.steward.kit.language.Sum;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.ToolCall;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads "change lunch to 54", "taxi was 34, not 43", 刚才那笔是昨天的. */
record CorrectionReader(Platform platform, Ledger ledger, Context context) {
    private static final String TOOL = "finance.correct_entry";

    /** For this long, talk of an entry's price is more likely about that entry than about a new one. */
    private static final Duration FRESH = Duration.ofHours(1);

    Optional<Reading> read(Phrase message, @Nullable String id) {
        return contrast(message).or(() -> order(message, id)).or(() -> afterthought(message));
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
        ObjectNode arguments = target(description, null)
                .put("priced", message.at(wrong).money().value().toPlainString());
        Phrase value = message.slice(right, message.size()).without(grammar.or(message.at(wrong)::equals));
        return fresh(arguments)
                .filter(entry -> newValues(value, arguments, false, false))
                .map(entry -> new Reading.Call(TOOL, arguments));
    }

    /** Right after "metro 6", "the metro was 7" may mean that ride or another. */
    private Optional<Reading> afterthought(Phrase message) {
        int pivot = message.find(piece -> piece.is("becomes"));
        if (!message.at(0).is("the") || pivot < 0 || !message.at(pivot + 1).isSum()) {
            return Optional.empty();
        }
        ObjectNode arguments = target(message.slice(0, pivot), null);
        String price = message.typed(message.at(pivot + 1));
        return fresh(arguments)
                .filter(entry -> arguments.has("named") && !arguments.has("dated"))
                .filter(entry -> newValues(message.slice(pivot + 1, message.size()), arguments, false, false))
                .filter(entry -> !arguments.has("date"))
                .map(entry -> new Reading.Call(
                        new ToolCall(TOOL, arguments),
                        List.of(Reading.confirmation(FINANCE.text(
                                "ask.revise", ledger.wording().entry(entry), price, entry.name() + " " + price)))));
    }

    private Optional<Entry> fresh(ObjectNode target) {
        Caller caller = context.caller();
        if (!caller.holdsAny(Ledger.MAY_SEE_ENTRIES)) {
            return Optional.empty();
        }
        return ledger
                .entries()
                .where(
                        "written_at > ? and starts_with(written_by, ?) and strpos(name_key, ?) > 0 and ? in (0, amount, original_amount) order by written_at desc limit 1",
                        context.sentAt().toInstant().minus(FRESH),
                        caller.family(),
                        Lexer.key(target.path("named").asText()),
                        new BigDecimal(target.path("priced").asText("0")))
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
                && !message.slice(0, verb).any(Piece::isContent);
        int pointer = message.find(piece -> piece.is("that"));
        boolean pointed = pointer >= 0 && !message.slice(0, pointer).any(Piece::isContent);
        int pivot = message.findAll(piece -> piece.is("becomes") || (ordered && piece.is("to"))).stream()
                .reduce((first, later) -> later)
                .orElse(-1);
        // "That smoothie was 38" tells of a purchase; "that last one was 38" corrects one.
        pointed &= !message.slice(pointer + 1, pivot).any(Piece::isContent)
                || message.at(pointer).token().isIdeographs();
        boolean revised =
                message.at(pivot).is("revised") && !message.slice(0, pivot).has("paid");
        if (!(ordered || retracted || revised || ((pointed || id != null) && pivot >= 0))) {
            return Optional.empty();
        }
        Predicate<Piece> grammar = piece -> piece.isAny("change", "actually", "becomes", "field", "negation");
        ObjectNode arguments = target(message.slice(0, pivot).without(grammar), id);
        Phrase value = message.slice(pivot + 1, message.size());
        int not = value.find(piece -> piece.is("negation"));
        value = (not > 0 ? value.slice(0, not) : value).without(grammar.or(piece -> piece.is("that")));
        boolean understood = not != 0
                && newValues(
                        value,
                        arguments,
                        ordered && pivot >= 0,
                        message.values("field").contains("name"));
        return understood ? Optional.of(new Reading.Call(TOOL, arguments)) : Optional.empty();
    }

    static ObjectNode target(Phrase description, @Nullable String id) {
        ObjectNode target = Json.object().put("id", requireNonNullElse(id, "last"));
        if (id != null) {
            return target;
        }
        Phrase words = description.without(piece -> piece.isAny("that", "listing", "spending", "recent", "chat"));
        Names.join(Names.runs(words)).ifPresent(name -> target.put("named", name));
        for (Piece piece : words.pieces()) {
            if (piece.isSum()) {
                target.put("priced", piece.money().value().toPlainString());
            } else if (piece.isWhen() && piece.time().isDay() && !piece.token().is("just_now")) {
                target.put("dated", piece.time().from().toString());
            }
        }
        return target;
    }

    /** False unless every word is accounted for, since "actually I took a taxi for 30" is a new entry. */
    private boolean newValues(Phrase value, ObjectNode arguments, boolean mayRename, boolean renames) {
        int before = arguments.size();
        List<Integer> sums = value.sums();
        PaymentDay day = PaymentDay.of(value, context.today());
        if (sums.size() > 1 || value.hasAny("hedge", "paid") || (day.day() == null && day.source() != null)) {
            return false;
        }
        if (!sums.isEmpty()) {
            Sum sum = value.at(sums.get(0)).money();
            Optional<String> currency =
                    sum.currency(List.of(platform.region().currency().toString()));
            if (!sum.isExact() || (sum.isMarked() && currency.isEmpty())) {
                return false;
            }
            arguments.put(
                    "amount",
                    (value.at(sums.get(0) - 1).isSymbol("-") ? sum.value().negate() : sum.value()).toPlainString());
            currency.ifPresent(code -> arguments.put("currency", code));
        }
        if (day.day() != null) {
            arguments.put("date", day.day().toString());
        }
        value.values("scope").forEach(scope -> arguments.put("scope", scope));
        value.values("currency").stream()
                .filter(code -> !code.contains("/"))
                .forEach(code -> arguments.put("currency", code));
        Phrase words = value.without(piece -> piece.isAny("currency", "spending", "income_word"));
        value.pieces().stream()
                .filter(piece ->
                        piece.is("kind") && !piece.is("kind", "unclear") && (piece.isCue() || piece.is("income_word")))
                .forEach(piece -> arguments.put("kind", piece.token().value("kind")));
        Optional<String> rest = Names.join(Names.runs(words));
        if (rest.isPresent()) {
            Optional<String> category = ledger.categories()
                    .find(rest.get(), Kind.EXPENSE)
                    .or(() -> ledger.categories().find(rest.get(), Kind.INCOME));
            if (!renames && (category.isPresent() || value.has("stating")) && (mayRename || sums.isEmpty())) {
                arguments.put("category", category.orElse(rest.get()));
            } else if (mayRename) {
                arguments.put("name", rest.get());
            } else {
                return false;
            }
        }
        return arguments.size() > before;
    }
}
