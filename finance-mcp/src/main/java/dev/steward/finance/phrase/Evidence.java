package dev.steward.finance.phrase;

import dev.steward.kit.language.When;
import java.util.List;

/** Whether a message is about money at all. Most entries have no verb, so their shape must speak for them. */
final class Evidence {
    private static final int MOST_UNKNOWN_WORDS = 4;
    private static final double IDEOGRAPHS_A_WORD = 2.2;

    private Evidence() {}

    static boolean isAboutMoney(Phrase message) {
        List<Integer> sums = message.sums();
        boolean marked = sums.stream().anyMatch(i -> message.at(i).money().isMarked());
        boolean known = message.any(Piece::isThing);
        boolean moved = message.any(piece -> (piece.is("paid") && !piece.is("got"))
                || piece.is("request")
                || (piece.is("received") && (message.has("client") || piece.isAny("final", "wage_paying")))
                || (piece.is("kind") && (!piece.is("kind", "unclear") || !message.has("activity"))));
        if (sums.isEmpty()
                && message.findAll(piece -> piece.is("using_up")).stream()
                        .anyMatch(i -> message.at(i + 1).number()
                                && (message.at(i + 2).is("unit")
                                        || message.at(i + 3).is("unit")
                                        || message.at(i + 2).is("play_money")))) {
            return false;
        }
        if (sums.isEmpty() && message.hasAny("remove", "undo") && !known) {
            return false;
        }
        if (marked
                || message.any(piece -> piece.is("spend") || (piece.is("final") && piece.is("expending")))
                || sums.stream()
                        .anyMatch(i -> message.at(i - 1).is("to_me")
                                && message.at(i + 1).is("for"))) {
            return true;
        }
        // "Had a fever, so got paracetamol for 18": the amount is not the fever's.
        boolean noted = !sums.isEmpty() && sums.stream().allMatch(i -> isOfAThing(message, i));
        if ((message.has("nonmoney") && !(known && moved) && !noted) || (message.has("activity") && !known && !moved)) {
            return false;
        }
        if (sums.isEmpty()) {
            boolean scheduled = !message.showsPayment()
                    && message.any(piece -> piece.isWhen()
                            && piece.time().kind() == When.Kind.TIME_OF_DAY
                            && !piece.token().is("daypart"));
            boolean plain =
                    !message.any(piece -> piece.isUnknown() || piece.isAny("chat", "activity") || piece.number());
            // What is borrowed or sent by the dozen is no money.
            boolean counted = message.findAll(piece -> piece.count() != null).stream()
                    .anyMatch(i -> (message.at(i - 1).isAny("kind", "received")
                                    && !message.at(i + 1).is("measure"))
                            || (message.at(i - 1).isAny("paid", "did")
                                    && !message.at(i).countsOne()
                                    && !known
                                    && !message.hasAny("buying", "paying", "spend", "forgot"))
                            || (message.at(i + 1).is("unit")
                                    && message.at(i + 2).is("until")));
            return (message.has("forgot") && message.any(piece -> !piece.isAny("forgot", "filler") && piece.isWord()))
                    || (!scheduled
                            && !counted
                            && (moved
                                    || (known
                                            && (plain
                                                    || message.hasAny("did", "got")
                                                    || Mood.of(message).isDeclined()))));
        }
        boolean multiplied = message.has("each") && message.any(piece -> piece.count() != null) && message.has("at");
        return known || moved || multiplied || message.hasAny("received", "got", "account") || isTerse(message);
    }

    private static boolean isOfAThing(Phrase message, int sum) {
        Phrase thought = message.thoughtAround(sum);
        boolean closes = message.thoughtEnd(sum) == sum + 1
                && message.before(
                                message.at(sum - 2).number()
                                                && message.at(sum - 1).is("measure")
                                        ? sum - 2
                                        : sum)
                        .isThing();
        return !thought.has("nonmoney") && (closes || (thought.any(Piece::isThing) && thought.hasAny("got", "former")));
    }

    /** A few unknown words beside a number is how people jot down a purchase. A sentence is not. */
    private static boolean isTerse(Phrase message) {
        List<Integer> sums = message.sums();
        double words = message.pieces().stream()
                .filter(Piece::isContent)
                .mapToDouble(piece -> piece.token().isIdeographs() ? 1 / IDEOGRAPHS_A_WORD : 1)
                .sum();
        boolean loose = sums.stream().anyMatch(i -> {
            Piece previous = message.at(i - 1);
            Piece next = message.at(i + 1);
            boolean placed = previous.is("preposition") && !previous.is("for");
            boolean oneWord = message.at(i).money().spelled()
                    && message.at(i).end() == message.at(i).start() + 1
                    && words > 0
                    && !previous.endsClause();
            boolean counting = next.isUnknown()
                    && ((i > 0 && next.token().isIdeographs() && next.token().glued()) || (next.isPlural() && i > 0));
            return placed || oneWord || counting;
        });
        boolean setOff = sums.size() == 1
                && !message.at(sums.get(0) + 1).token().glued()
                && message.has("did")
                && !message.at(sums.get(0)).token().glued();
        boolean chatty =
                message.any(piece -> piece.is("aside") || (piece.is("chat") && !(setOff && piece.is("filler"))));
        return words <= MOST_UNKNOWN_WORDS * sums.size() && !chatty && !loose;
    }
}
