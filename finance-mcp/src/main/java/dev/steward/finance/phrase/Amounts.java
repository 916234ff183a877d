package dev.steward.finance.phrase;

import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Sum;
import dev.steward.kit.language.Token;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/** Accounts for every number: it is a count, a part of a name, a factor of a product, or else an amount. */
final class Amounts {
    private static final int SMALL = 12;
    private static final int MODEL_NUMBER = 100;

    private final Sentence sentence;
    private final List<Piece> pieces;
    private final Phrase phrase;

    private Amounts(Phrase scanned) {
        this.sentence = scanned.sentence();
        this.pieces = new ArrayList<>(scanned.pieces());
        this.phrase = new Phrase(sentence, pieces);
    }

    static Phrase sift(Phrase scanned) {
        var amounts = new Amounts(scanned);
        amounts.forEachSum(amounts::joinWithNext);
        amounts.forEachSum(amounts::dropIfNeverAnAmount);
        amounts.forEachSum(amounts::dropIfAnotherIsTheAmount);
        return amounts.phrase;
    }

    private void forEachSum(IntConsumer rule) {
        for (int i = 0; i < pieces.size(); i++) {
            if (pieces.get(i).isSum()) {
                rule.accept(i);
            }
        }
    }

    /** 3 x 18 is one amount, and 20-30 a vague one. */
    private void joinWithNext(int i) {
        Piece link = phrase.at(i + 1);
        Piece next = phrase.at(i + 2);
        if (!next.isSum()) {
            return;
        }
        Sum left = pieces.get(i).money();
        Sum right = next.money();
        Sum priced = left.isMarked() ? left : right;
        Sum joined;
        if (link.is("times")
                && !(left.isMarked() && right.isMarked())
                && !phrase.at(i + 3).is("measure")) {
            joined = priced.times((left.isMarked() ? right : left).value(), left.start(), right.end());
        } else if (link.is("range") && link.token().glued() == next.token().glued()) {
            joined = new Sum(
                    left.start(), right.end(), priced.readings(), priced.currencies(), priced.open(), false, true);
        } else {
            return;
        }
        pieces.subList(i + 1, i + 3).clear();
        pieces.set(i, Piece.of(joined, pieces.get(i).token()));
    }

    private void dropIfNeverAnAmount(int i) {
        Piece piece = pieces.get(i);
        Sum sum = piece.money();
        Piece previous = phrase.at(i - 1);
        Piece next = phrase.at(i + 1);
        Token last = sentence.at(sum.end() - 1);
        if (sum.isMarked()) {
            // 一块蛋糕 and "2 pounds of apples" use a unit of money as a measure.
            boolean lump = last.is("lump")
                    && sum.spelled()
                    && isAtMost(sum, 3)
                    && next.isContent()
                    && next.token().glued()
                    && !previous.isThing()
                    && !previous.is("paid");
            if (lump || (last.is("weight") && next.is("of"))) {
                demote(i, true);
            }
            return;
        }
        Piece measure = next.isSymbol("-") && next.token().glued() ? phrase.at(i + 2) : next;
        boolean spaced = measure.token().isIdeographs() && !measure.token().glued();
        if ((measure.is("measure") || measure.is("unit")) && (!spaced || isAtMost(sum, SMALL))) {
            demote(i, true);
        } else if (previous.is("times")
                && piece.token().glued()
                && !phrase.at(i - 2).isSum()
                && isAtMost(sum, SMALL)) {
            demote(i, true);
        } else if (next.is("times") && !phrase.at(i + 2).isSum() && isAtMost(sum, SMALL)) {
            demote(i, true);
        } else if (isPartOfAWord(piece, previous, next) || isLabelled(i, sum)) {
            demote(i, false);
        } else if (countsWhatFollows(sum, previous, next)) {
            demote(i, true);
        }
    }

    /** G102, 7up, 007, and the 三 of an unknown word. */
    private boolean isPartOfAWord(Piece piece, Piece previous, Piece next) {
        Token token = piece.token();
        boolean touchesNext = next.isWord() && next.token().glued();
        if (token.isIdeographs()) {
            boolean single = piece.end() == piece.start() + 1;
            boolean scalesOnly = sentence.tokens().subList(piece.start(), piece.end()).stream()
                    .allMatch(part -> part.is("scale"));
            return touchesNext
                    && next.token().isIdeographs()
                    && (single || scalesOnly || next.isUnknown())
                    && !previous.is("spend")
                    && !(next.is("filler") && !single);
        }
        boolean code = token.glued()
                && previous.isUnknown()
                && !previous.token().isIdeographs()
                && previous.token().key().length() <= 3;
        boolean suffixed = touchesNext
                && !next.token().isIdeographs()
                && next.isUnknown()
                && next.token().key().length() <= 3;
        return token.isDigits() && (code || suffixed || token.key().matches("0\\d+"));
    }

    /** "Terminal 2", 尾号6621, and an iPhone 17, which nobody bought for 17. */
    private boolean isLabelled(int i, Sum sum) {
        Piece previous = phrase.at(i - 1).isSymbol(".:") ? phrase.at(i - 2) : phrase.at(i - 1);
        return previous.is("label") || (previous.is("model") && isAtMost(sum, 20));
    }

    /** "2 coffees", "one coffee"; but "19 bubble tea" and "paid 5 parking" give prices. */
    private static boolean countsWhatFollows(Sum sum, Piece previous, Piece next) {
        if (!next.isContent()
                || previous.isContent()
                || previous.is("spend")
                || previous.is("kind")
                || previous.is("received")) {
            return false;
        }
        return !next.token().isIdeographs()
                && (isAtMost(sum, 1) || (isAtMost(sum, SMALL) && (next.isPlural() || sum.spelled())));
    }

    /** Numbers that could be the amount if they stood alone. */
    private void dropIfAnotherIsTheAmount(int i) {
        Piece piece = pieces.get(i);
        Sum sum = piece.money();
        List<Integer> sums = phrase.sums();
        if (sum.isMarked() || sums.size() < 2) {
            return;
        }
        int position = sums.indexOf(i);
        int following = position + 1 < sums.size() ? sums.get(position + 1) : -1;
        Phrase lead = phrase.slice(Math.max(phrase.clauseStart(i), position == 0 ? 0 : sums.get(position - 1) + 1), i);
        Piece previous = phrase.at(i - 1);
        Piece next = phrase.at(i + 1);
        boolean whole = sum.value().scale() == 0;
        if ((piece.token().isDigits() && piece.token().key().matches("\\d{9,}"))
                || (sum.vague() && sentence.at(sum.start() + 1).is("range") && !previous.isThing())) {
            demote(i, false);
        } else if (previous.is("party")
                && isAtMost(sum, SMALL)
                && !next.is("preposition")
                && !next.is("and")
                && hasNameless(sums, i)) {
            demote(i, true);
        } else if (following < 0) {
            return;
        } else if (previous.is("model")
                && isAtMost(sum, MODEL_NUMBER * 50)
                && (isAtMost(sum, MODEL_NUMBER) || following == i + 1)) {
            demote(i, false);
        } else if (previous.is("numbered")
                && whole
                && !isAtMost(sum, SMALL)
                && phrase.at(following).money().value().compareTo(sum.value()) < 0
                && !phrase.slice(i, following)
                        .any(other -> other.endsClause() || namesAnotherCategory(other, previous))) {
            demote(i, false);
        } else if (whole
                && next.isContent()
                && following < phrase.clauseEnd(i) + 2
                && belongsToNext(sum, lead, next, following)) {
            demote(i, isAtMost(sum, MODEL_NUMBER));
        }
    }

    /** Whether some other amount has no name of its own, as the 468 of "dinner for 4, paid 468". */
    private boolean hasNameless(List<Integer> sums, int i) {
        int position = sums.indexOf(i);
        return position + 1 < sums.size()
                ? !phrase.slice(i + 1, sums.get(position + 1)).any(Piece::isThing)
                : !phrase.slice(sums.get(position - 1) + 1, i).any(piece -> piece.endsClause() || piece.is("and"));
    }

    /** The 24 of "24 eggs 30", and the 2 of "Starbucks 2 lattes 76"; not the 4 of "metro 4 snacks 12". */
    private boolean belongsToNext(Sum sum, Phrase lead, Piece next, int following) {
        if (!lead.any(Piece::isContent)) {
            boolean amountsLead = phrase.at(following + 1).isContent()
                    && !phrase.at(following + 2).isSum();
            return !amountsLead && !(lead.has("spend") && !isAtMost(sum, SMALL));
        }
        Piece previous = lead.at(lead.size() - 1);
        boolean afterMerchant = previous.is("rank") || !previous.isThing();
        return !next.token().isIdeographs()
                && next.isPlural()
                && (previous.isContent()
                        ? isAtMost(sum, 6) && (afterMerchant || !namesAnotherCategory(next, previous))
                        : isAtMost(sum, SMALL));
    }

    private static boolean namesAnotherCategory(Piece piece, Piece other) {
        return piece.is("category") && !piece.is("category", other.token().value("category"));
    }

    private static boolean isAtMost(Sum sum, int most) {
        return sum.value().scale() == 0 && sum.value().compareTo(BigDecimal.valueOf(most)) <= 0;
    }

    private void demote(int i, boolean counts) {
        pieces.set(i, pieces.get(i).asNumber(counts));
    }
}
