package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.domain.Reading;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads "change lunch to 54", "taxi was 34, not 43", 刚才那笔是昨天的. */
record CorrectionReader(Platform platform, Ledger ledger, Context context) {
    static final String TOOL = "finance.correct_entry";

    Optional<Reading> read(Phrase message, @Nullable String id) {
        // 少记了5块 is never a purchase of 少.
        boolean correcting = message.has("misrecorded") && message.sums().size() < 2 && !message.showsPayment();
        if (changesSeveral(message)) {
            return Optional.of(new Reading.NoWrite(FINANCE.text("no_write.correct_several")));
        }
        var unstated = new Afterthought(earlier(), newValues());
        return unstated.contrast(message)
                .or(new Adjustment(
                        message, earlier(), platform.region().currency().toString())::read)
                .or(() -> ofTheLastFew(message))
                .or(() -> order(message, id))
                .or(() -> unstated.fragment(message).filter(last -> id == null))
                .or(() -> unstated.renaming(message))
                .or(() -> unstated.anotherPerson(message))
                .or(() -> unstated.restatement(message))
                .or(() -> unstated.amendment(message))
                .map(edit -> message.hasAny("from", "using", "paid", "with") ? edit : ofWhereItWent(edit))
                .or(() -> correcting
                        ? Optional.of(new Reading.NoWrite(FINANCE.text("no_write.correction")))
                        : Optional.empty());
    }

    /** After 还信用卡, 是花呗 says what was repaid, and not how. */
    private Reading ofWhereItWent(Reading edit) {
        if (!(edit instanceof Reading.Call read)
                || read.call().arguments().size() != 2
                || !read.call().arguments().has("account")
                || !Target.isLast(read)) {
            return edit;
        }
        String meant = read.call().arguments().get("account").asText();
        return earlier()
                .fresh(Json.object())
                .flatMap(entry -> Optional.ofNullable(entry.toAccount())
                        .filter(was -> Stream.of(was, meant)
                                .allMatch(account -> Vocabulary.read(account).has("credit")))
                        .map(was -> entry.name().replace(was, meant)))
                .<Reading>map(name -> new Reading.Call(
                        TOOL,
                        Json.object().put("id", "last").put("to_account", meant).put("name", name)))
                .orElse(edit);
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
        return Target.count(message.slice(0, pivot).without(piece -> piece.is("change")))
                .flatMap(count -> ofSeveral(
                        Json.object().put("id", "last").put("count", count), message.slice(pivot + 1, message.size())));
    }

    Optional<Reading> ofSeveral(ObjectNode target, Phrase words) {
        Phrase value = words.without(piece -> piece.is("becomes"));
        return value.sums().isEmpty()
                        && !value.any(piece -> piece.isSymbol("?") || piece.is("asking"))
                        && newValues().read(value, target, false, List.of())
                ? Optional.of(new Reading.Call(TOOL, target))
                : Optional.empty();
    }

    /** "Cash, not card". */
    static Phrase upToDenial(Phrase value) {
        int not = value.find(piece -> piece.is("negation"));
        return not < 0 ? value : value.slice(0, value.at(not - 1).endsClause() ? not - 1 : not);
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
        int pivot = message
                .findAll(piece -> piece.is("becomes")
                        || (piece.is("filing") && piece.start() == 0)
                        || (ordered && piece.is("to"))
                        || (piece.is("using")
                                && message.at(message.indexOf(piece) - 1).is("entry")))
                .stream()
                .reduce((first, later) -> message.at(first).is("revised") ? first : later)
                .orElse(pointed && message.at(pointer + 1).isAny("scope", "off_trip") ? pointer : -1);
        // "That smoothie was 38" tells of a purchase; "that last one was 38" corrects one.
        pointed &= !message.slice(pointer + 1, pivot).any(piece -> piece.isContent() && !piece.is("negation"))
                || message.at(pointer).token().isIdeographs();
        boolean revised =
                message.at(pivot).is("revised") && !message.slice(0, pivot).has("paid");
        // "Should be 54" and "the date should be Friday" name no entry, and so mean the last.
        boolean bare = message.at(pivot).isAny("ought", "filing")
                && !message.slice(0, pivot)
                        .any(piece ->
                                !piece.isAny("field", "price", "the", "that", "no", "actually") && !piece.endsClause())
                && earlier().fresh(Json.object()).isPresent();
        if (!(ordered || retracted || revised || bare || ((pointed || id != null) && pivot >= 0))) {
            return Optional.empty();
        }
        Predicate<Piece> grammar = piece -> piece.isAny("change", "actually", "becomes", "field", "negation", "filing")
                || (bare && piece.is("price"));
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
        if (ordered && pivot >= 0 && message.values("field").contains("name") && value.has("kind")) {
            // A loan's name needs its verb.
            return Optional.of(new Reading.Call(TOOL, arguments.put("name", value.typed())));
        }
        boolean understood = newValues()
                .read(
                        value.without(grammar.or(piece -> piece.is("that"))),
                        arguments,
                        ordered && pivot >= 0,
                        message.values("field"));
        return understood ? Optional.of(new Reading.Call(TOOL, arguments)) : Optional.empty();
    }

    private EarlierEntries earlier() {
        return new EarlierEntries(ledger, context);
    }

    private NewValues newValues() {
        return new NewValues(ledger.categories(), platform.region().currency().toString(), context.today());
    }
}
