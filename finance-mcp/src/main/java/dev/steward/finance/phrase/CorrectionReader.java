package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.ledger.Ledger;
import dev.steward.finance.loan.Dealing;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.When;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Text;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads "change lunch to 54", "taxi was 34, not 43", 刚才那笔是昨天的. */
record CorrectionReader(Platform platform, Ledger ledger, Context context) {
    static final String TOOL = "finance.correct_entry";

    private static final int REMEMBERED_DAYS = 60;

    Optional<Reading> read(Phrase message, @Nullable String id) {
        // 少记了5块 is never a purchase of 少.
        boolean correcting = message.has("misrecorded") && message.sums().size() < 2 && !message.showsPayment();
        if (changesSeveral(message)) {
            return Optional.of(new Reading.NoWrite(FINANCE.text("no_write.correct_several")));
        }
        return contrast(message)
                .or(new Adjustment(
                        message, earlier(), platform.region().currency().toString())::read)
                .or(() -> ofTheLastFew(message))
                .or(() -> order(message, id))
                .or(() -> fragment(message).filter(last -> id == null))
                .or(() -> renaming(message))
                .or(() -> anotherPerson(message))
                .or(() -> afterthought(message))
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
                || !read.call().arguments().path("id").asText().equals("last")) {
            return edit;
        }
        String meant = read.call().arguments().get("account").asText();
        return earlier()
                .fresh(Json.object())
                .flatMap(entry -> Optional.ofNullable(entry.toAccount())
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
        Predicate<Piece> grammar =
                piece -> piece.isAny("actually", "becomes", "erring", "that", "then", "chat", "top_up");
        Phrase description = message.slice(0, sums.get(0)).without(grammar);
        ObjectNode arguments = Target.of(description, null)
                .put("priced", message.at(wrong).money().value().toPlainString());
        Phrase value = message.slice(right, message.size()).without(grammar.or(message.at(wrong)::equals));
        return earlier()
                .fresh(arguments)
                .filter(entry -> newValues().read(value, arguments, false, List.of()))
                .map(entry -> new Reading.Call(TOOL, arguments));
    }

    /**
     * Right after "metro 6", "the metro was 7" may mean that ride or another, and so may "Tuesday's taxi was 38" if Tuesday
     * has one. "The gym was on my credit card" has no amount, and can only be about an earlier entry.
     */
    private Optional<Reading> afterthought(Phrase message) {
        boolean revising = message.has("revising");
        int pivot = message.find(
                piece -> piece.is("becomes") || (revising && piece.isAny("spend", "final")) || piece.is("off_trip"));
        Phrase subject = message.slice(0, pivot).without(piece -> piece.is("revising"));
        Phrase value = upToDenial(message.slice(pivot + (message.at(pivot).is("off_trip") ? 0 : 1), message.size()))
                .without(piece -> piece.is("revising"));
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
            meant = earlier()
                    .latest(
                            target,
                            "date between ? and ?",
                            when.get().from(),
                            when.get().to());
        } else if (!priced
                || message.at(pivot).is("ought")
                || (revising && message.at(0).is("the"))) {
            meant = earlier().latest(target, "date > ?", context.today().minusDays(REMEMBERED_DAYS));
        } else {
            meant = earlier().fresh(target).filter(entry -> value.at(0).isSum() && !arguments.has("date"));
        }
        if (!priced) {
            Text shown = arguments.size() == 1 && arguments.has("date")
                    ? ledger.wording().day(LocalDate.parse(arguments.get("date").asText()))
                    : Text.verbatim(value.without(piece -> piece.isAny("preposition", "possessive", "genitive"))
                            .typed());
            return meant.map(entry -> earlier().onceConfirmed(entry, arguments, shown));
        }
        String asNew = subject.without(piece -> piece.isAny("the", "genitive")).typed() + " " + value.typed();
        return meant.map(entry -> new Reading.Call(
                        TOOL, arguments.put("id", entry.id().toString()))
                .onceConfirmed(FINANCE.text("ask.revise", ledger.wording().entry(entry), value.typed(), asNew)));
    }

    /** "I paid for that by card", 用的支付宝, 不是今天，是周五: a detail with no entry of its own is the last one's. */
    private Optional<Reading> fragment(Phrase message) {
        Phrase value = message.affirmed()
                .without(piece -> piece.isAny("that", "that_one", "actually", "becomes", "field", "using")
                        || (piece.is("hedge") && piece.is("filler"))
                        || (piece.is("paid") && !piece.isAny("spend", "top_up")));
        // In 昨天那笔, the day says which entry.
        boolean pointed = (message.hasAny("that", "assigning")
                        || message.at(0).isAny("actually", "becomes", "erring", "using", "that_one", "paying"))
                && !message.slice(0, message.find(piece -> piece.isAny("that", "that_one")))
                        .any(Piece::isWhen);
        // "I ate it today" and "use yen" correct nothing.
        boolean asserted = message.hasAny("actually", "erring", "ought")
                || (message.has("becomes") && message.hasAny("that", "that_one"));
        ObjectNode arguments = Json.object();
        if (!pointed
                || value.any(piece -> piece.isSum() || piece.number() || piece.is("kind"))
                || !newValues().read(value, arguments, false, List.of())
                || arguments.has("category")
                || (!asserted && (arguments.has("date") || arguments.has("currency")))) {
            return Optional.empty();
        }
        return earlier().fresh(Json.object()).map(entry -> new Reading.Call(TOOL, arguments.put("id", "last")));
    }

    /** "Sorry, it was the subway, 3", 不是西瓜是榴莲. As it may be a second purchase, the owner confirms it. */
    private Optional<Reading> renaming(Phrase message) {
        int denial = message.find(piece -> piece.is("erring"));
        int pivot = message.findLast(piece -> piece.is("becomes"));
        Phrase subject = message.slice(0, pivot);
        Phrase value = upToDenial(message.slice(pivot + 1, message.size()));
        Phrase denied = denial > pivot ? message.slice(denial, message.size()) : subject;
        boolean corrects = denied.any(Piece::isThing)
                ? denial >= 0 && message.at(denial + 1).isThing() && (denial < pivot || subject.has("that"))
                : subject.has("actually") && !subject.any(Piece::isUnknown);
        ObjectNode arguments = Json.object();
        if (!corrects
                || subject.any(Piece::isSum)
                || !value.any(Piece::isThing)
                || !newValues().read(value, arguments, true, List.of("name"))) {
            return Optional.empty();
        }
        return earlier()
                .fresh(Target.of(denied.without(piece -> !piece.isThing()), null))
                .map(entry -> earlier().onceConfirmed(entry, arguments, Text.verbatim(value.typed())));
    }

    /** 不是小王，是小赵. */
    private Optional<Reading> anotherPerson(Phrase message) {
        int denial = message.find(piece -> piece.is("erring"));
        Predicate<Piece> grammar = piece -> piece.endsClause() || piece.isAny("becomes", "that", "actually");
        Phrase affirmed = message.affirmed();
        String meant = affirmed.without(grammar).typed();
        String wrong = message.slice(denial + 1, message.size())
                .without(grammar.or(affirmed::contains))
                .typed();
        if (denial < 0
                || !Stream.of(meant, wrong)
                        .allMatch(words ->
                                Dealing.personIn(Vocabulary.read(words)).equals(Optional.of(words)))) {
            return Optional.empty();
        }
        return earlier()
                .fresh(Json.object().put("named", wrong))
                .filter(entry -> entry.name().contains(wrong))
                .map(entry -> {
                    String name = entry.name().replace(wrong, meant);
                    return earlier().onceConfirmed(entry, Json.object().put("name", name), Text.verbatim(name));
                });
    }

    /** "Cash, not card". */
    private static Phrase upToDenial(Phrase value) {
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
