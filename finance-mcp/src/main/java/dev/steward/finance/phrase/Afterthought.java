package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;
import static dev.steward.finance.phrase.CorrectionReader.TOOL;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.loan.Party;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.When;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Text;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Corrections that give no order. Each is one only if the ledger has an entry that it can be about. */
record Afterthought(EarlierEntries earlier, NewValues newValues) {
    private static final int REMEMBERED_DAYS = 60;

    /** "98 not 88", 不是30是35: a correction if the wrong amount was written just now. */
    Optional<Reading> contrast(Phrase message) {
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
        return earlier.fresh(arguments)
                .filter(entry -> newValues.read(value, arguments, false, List.of()))
                .map(entry -> new Reading.Call(TOOL, arguments));
    }

    /**
     * Right after "metro 6", "the metro was 7" may mean that ride or another, and so may "Tuesday's taxi was 38" if Tuesday
     * has one. "The gym was on my credit card" has no amount, and can only be about an earlier entry.
     */
    Optional<Reading> restatement(Phrase message) {
        boolean revising = message.has("revising");
        int pivot = message.find(
                piece -> piece.is("becomes") || (revising && piece.isAny("spend", "final")) || piece.is("off_trip"));
        Phrase subject = message.slice(0, pivot).without(piece -> piece.is("revising"));
        Phrase value = CorrectionReader.upToDenial(
                        message.slice(pivot + (message.at(pivot).is("off_trip") ? 0 : 1), message.size()))
                .without(piece -> piece.is("revising"));
        ObjectNode target = Target.of(subject, null);
        ObjectNode arguments = Json.object();
        if (!target.has("named")
                || subject.hasAny("paid", "did")
                || !newValues.read(value, arguments, false, List.of())) {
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
            meant = earlier.latest(
                    target,
                    "date between ? and ?",
                    when.get().from(),
                    when.get().to());
        } else if (!priced
                || message.at(pivot).is("ought")
                || (revising && message.at(0).is("the"))) {
            meant = earlier.latest(target, "date > ?", newValues.today().minusDays(REMEMBERED_DAYS));
        } else {
            meant = earlier.fresh(target).filter(entry -> value.at(0).isSum() && !arguments.has("date"));
        }
        if (!priced) {
            Text shown = arguments.size() == 1 && arguments.has("date")
                    ? earlier.ledger()
                            .wording()
                            .day(LocalDate.parse(arguments.get("date").asText()))
                    : Text.verbatim(value.without(piece -> piece.isAny("preposition", "possessive", "genitive"))
                            .typed());
            return meant.map(entry -> earlier.onceConfirmed(entry, arguments, shown));
        }
        String name = subject.without(piece -> piece.isAny("the", "genitive")).typed();
        return meant.map(entry -> revision(entry, arguments, value.typed(), name));
    }

    /** "Oops, lunch 54", 咖啡改25, "actually he paid back 350": a note of what was just recorded, with a word that takes it back. */
    Optional<Reading> amendment(Phrase message) {
        int sum = message.find(Piece::isSum);
        Phrase things = message.slice(0, sum).without(piece -> !piece.isThing() || piece.is("amending"));
        // "Not tea, coffee 15."
        boolean renames = message.at(0).is("erring") && things.size() == 2;
        boolean amends = renames
                || message.hasAny("amending", "misrecorded")
                || message.before(sum).isAny("total", "final");
        boolean cameBack = message.at(0).is("actually") && message.hasAny("back", "received", "refunded");
        ObjectNode arguments = Json.object();
        if (message.sums().size() != 1
                || !(things.size() > 0 ? amends : cameBack)
                || !newValues.read(message.slice(sum, sum + 1), arguments, false, List.of())) {
            return Optional.empty();
        }
        String price = message.typed(message.at(sum));
        if (renames) {
            String name = message.typed(things.at(1));
            return earlier.fresh(Json.object().put("named", message.typed(things.at(0))))
                    .map(entry -> earlier.onceConfirmed(
                            entry, arguments.put("name", name), Text.verbatim(name + " " + price)));
        }
        Optional<LocalDate> day =
                Optional.ofNullable(PaymentDay.of(message, newValues.today()).day());
        return Stream.concat(
                        things.pieces().stream().map(message::typed),
                        Stream.of("").filter(any -> cameBack))
                .flatMap(name ->
                        earlier
                                .fresh(Json.object().put("named", name), cameBack ? "kind <> 'expense'" : "true")
                                .stream())
                .filter(entry -> day.map(entry.date()::equals).orElse(true))
                .findFirst()
                .map(entry -> revision(entry, arguments, price, entry.name()));
    }

    private Reading revision(Entry entry, ObjectNode changes, String price, String name) {
        return new Reading.Call(TOOL, changes.put("id", entry.id().toString()))
                .onceConfirmed(
                        FINANCE.text("ask.revise", earlier.ledger().wording().entry(entry), price, name + " " + price));
    }

    /** "I paid for that by card", 用的支付宝, 不是今天，是周五: a detail with no entry of its own is the last one's. */
    Optional<Reading> fragment(Phrase message) {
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
                || (message.has("becomes") && message.hasAny("that", "that_one"))
                || (message.size() == 2 && message.at(0).is("becomes"));
        ObjectNode arguments = Json.object();
        if (!pointed
                || value.any(piece -> piece.isSum() || piece.number() || piece.is("kind"))
                || !newValues.read(value, arguments, false, List.of())
                || arguments.has("category")
                || (!asserted && (arguments.has("date") || arguments.has("currency")))) {
            return Optional.empty();
        }
        return earlier.fresh(Json.object()).map(entry -> new Reading.Call(TOOL, arguments.put("id", "last")));
    }

    /** "Sorry, it was the subway, 3", 不是西瓜是榴莲. As it may be a second purchase, the owner confirms it. */
    Optional<Reading> renaming(Phrase message) {
        int denial = message.find(piece -> piece.is("erring"));
        int pivot = message.findLast(piece -> piece.is("becomes"));
        Phrase subject = message.slice(0, pivot);
        Phrase value = CorrectionReader.upToDenial(message.slice(pivot + 1, message.size()));
        Phrase denied = denial > pivot ? message.slice(denial, message.size()) : subject;
        boolean corrects = denied.any(Piece::isThing)
                ? denial >= 0 && message.at(denial + 1).isThing() && (denial < pivot || subject.has("that"))
                : subject.has("actually") && !subject.any(Piece::isUnknown);
        ObjectNode arguments = Json.object();
        if (!corrects
                || subject.any(Piece::isSum)
                || !value.any(Piece::isThing)
                || !newValues.read(value, arguments, true, List.of("name"))) {
            return Optional.empty();
        }
        return earlier.fresh(Target.of(denied.without(piece -> !piece.isThing()), null))
                .map(entry -> earlier.onceConfirmed(entry, arguments, Text.verbatim(value.typed())));
    }

    /** 不是小王，是小赵. */
    Optional<Reading> anotherPerson(Phrase message) {
        int denial = message.find(piece -> piece.is("erring"));
        if (denial < 0) {
            return Optional.empty();
        }
        Predicate<Piece> grammar = piece -> piece.endsClause() || piece.isAny("becomes", "that", "actually");
        Phrase affirmed = message.affirmed();
        String meant = affirmed.without(grammar).typed();
        String wrong = message.slice(denial + 1, message.size())
                .without(grammar.or(affirmed::contains))
                .typed();
        if (!Stream.of(meant, wrong)
                .allMatch(words -> Party.in(Vocabulary.read(words)).equals(Optional.of(words)))) {
            return Optional.empty();
        }
        return earlier.fresh(Json.object().put("named", wrong))
                .filter(entry -> entry.name().contains(wrong))
                .map(entry -> {
                    String name = entry.name().replace(wrong, meant);
                    return earlier.onceConfirmed(entry, Json.object().put("name", name), Text.verbatim(name));
                });
    }
}
