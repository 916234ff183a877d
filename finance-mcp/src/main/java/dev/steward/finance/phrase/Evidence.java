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
                || (piece.is("kind") && (!piece.is("kind", "unclear") || !message.has("activity"))));
        if (sums.isEmpty()
                && message.findAll(piece -> piece.is("using_up")).stream()
                        .anyMatch(i -> message.at(i + 1).number()
                                && (message.at(i + 2).is("unit")
                                        || message.at(i + 3).is("unit")
                                        || message.at(i + 2).is("play_money")))) {
            return false;
        }
        if (marked || message.has("spend")) {
            return true;
        }
        boolean noted = !sums.isEmpty()
                && sums.stream()
                        .allMatch(i -> message.at(i - 1).isThing()
                                && !message.clauseAround(i).has("nonmoney")
                                && message.at(i + 1).endsClause());
        if ((message.has("nonmoney") && !(known && moved) && !noted) || (message.has("activity") && !known && !moved)) {
            return false;
        }
        if (sums.isEmpty()) {
            boolean scheduled = message.any(piece -> piece.isWhen()
                    && piece.time().kind() == When.Kind.TIME_OF_DAY
                    && !piece.token().is("daypart"));
            boolean plain = !message.any(
                    piece -> piece.isUnknown() || piece.is("chat") || piece.is("activity") || piece.number());
            return message.has("forgot")
                    || (!scheduled
                            && (moved
                                    || (known
                                            && (plain
                                                    || message.has("did")
                                                    || message.has("got")
                                                    || Mood.of(message).isDeclined()))));
        }
        return known
                || moved
                || message.has("received")
                || message.has("got")
                || message.has("account")
                || isTerse(message);
    }

    /** A note ends or begins with its amount. With no verb of paying, one in mid-sentence may be anything. */
    static boolean isThin(Phrase message, Phrase clause, int sum) {
        Piece next = clause.at(sum + 1);
        boolean describesAThing = next.is("genitive")
                && clause.at(sum + 2).isWord()
                && clause.slice(0, sum).any(Piece::isUnknown);
        boolean midSentence = clause.slice(0, sum).any(Piece::isContent)
                && next.isUnknown()
                && next.token().isIdeographs()
                && next.token().glued()
                && !clause.at(sum).money().isMarked();
        boolean named = message.any(piece -> piece.isThing() && !piece.is("category", ""));
        boolean sentence = message.any(piece -> piece.is("person") || piece.is("chat"))
                || clause.slice(0, sum).pieces().stream()
                        .anyMatch(piece -> piece.isUnknown()
                                && piece.token().key().matches(".{3,}(ing|ed)")
                                && piece.start() == 0
                                && next.is("preposition"));
        Piece previous = clause.at(sum - 1);
        boolean bare = !clause.at(sum).money().isMarked();
        // "A 349 air fryer", "values my car at 65000", "bid 430 on a lamp".
        boolean governed = bare
                && (((previous.is("one") || previous.is("the"))
                                && next.isContent()
                                && sum > 1
                                && !clause.slice(0, sum).any(Piece::isThing))
                        || (previous.is("one") && next.isContent())
                        || (!named
                                && previous.start() == 0
                                && previous.isUnknown()
                                && previous.token().key().matches(".{3,}ed"))
                        || ((previous.is("at") || previous.is("to"))
                                && !previous.isWhen()
                                && clause.slice(0, sum).any(Piece::isUnknown)
                                && message.sums().size() == 1
                                && !Item.at(clause, sum).isUnitPrice())
                        || (previous.isUnknown() && previous.start() == 0 && next.is("on") && message.has("and")));
        return !message.has("did")
                && !message.has("kind")
                && (governed
                        || describesAThing
                        || midSentence
                        || (!named && sentence && !message.has("for") && !message.has("with"))
                        || (!named
                                && next.is("preposition")
                                && clause.slice(0, sum).any(Piece::isContent)
                                && sentence));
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
