package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Sum;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.operation.Operation;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads "undo", "delete that last one", "change lunch to 54", 刚才那笔是昨天的. */
record EditReader(Platform platform, Ledger ledger, Context context) {
    /** An entry's or an operation's id, or the start of one. */
    private static final Pattern ID = Pattern.compile("(?i)(?<![0-9a-z])[0-9a-f]{8}(-[0-9a-f-]{27})?(?![0-9a-z])");

    Optional<Reading> read(String text) {
        Matcher found = ID.matcher(text);
        String id = found.find() ? found.group().toLowerCase(Locale.ROOT) : null;
        Phrase message =
                Phrase.scan(Vocabulary.read(id == null ? text : found.replaceFirst(" ")), context.today(), false);
        if (message.hasAny("asking", "plan", "reminder", "unpaid")
                || (message.has("request")
                        && message.any(Piece::isThing)
                        && !message.hasAny("change", "undo", "remove", "actually"))
                || message.any(piece -> piece.isSymbol("?"))) {
            return Optional.empty();
        }
        int verb = message.find(piece -> piece.isAny("undo", "remove"));
        boolean commanding = verb >= 0
                && !message.has("negation")
                && (message.at(verb).token().isIdeographs()
                        || !message.slice(0, verb).any(Piece::isContent));
        return commanding ? removal(message, message.at(verb), id) : correction(message, id);
    }

    private Optional<Reading> removal(Phrase message, Piece verb, @Nullable String id) {
        ObjectNode target = target(message.without(piece -> piece.isAny("undo", "remove")), id);
        if (verb.is("undo")
                && id != null
                && platform.operations().find(toUuid(id)).isPresent()) {
            return Optional.of(new Reading.Call("operations.undo", Json.object().put("operation", id)));
        }
        if (verb.is("undo") && id == null && target.size() == 1) {
            Operation last = platform.operations()
                    .latest(context.caller())
                    .orElseThrow(() -> FINANCE.refusal("nothing_to_undo"));
            return Optional.of(new Reading.Call(
                    "operations.undo", Json.object().put("operation", last.id().toString())));
        }
        // "Remove stains 30" and 删除照片 are not about the ledger.
        boolean aboutAnEntry = id != null || message.has("that") || !target.has("named") || message.any(Piece::isThing);
        return aboutAnEntry ? Optional.of(new Reading.Call("finance.remove_entry", target)) : Optional.empty();
    }

    private static UUID toUuid(String id) {
        return id.matches("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}") ? UUID.fromString(id) : new UUID(0, 0);
    }

    /** The words before "to", "was" or 改成 say which entry; those after it, what it should be. */
    private Optional<Reading> correction(Phrase message, @Nullable String id) {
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
        return understood ? Optional.of(new Reading.Call("finance.correct_entry", arguments)) : Optional.empty();
    }

    private ObjectNode target(Phrase description, @Nullable String id) {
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
