package dev.steward.finance.phrase;

import static dev.steward.finance.phrase.Figure.SMALL;

import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Sum;
import dev.steward.kit.language.When;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.Year;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Accounts for every number: it is a count, a part of a name, a factor of a product, or else an amount. */
final class Amounts {

    private static final int RECENT_DAYS = 31;
    private static final int MODEL_NUMBER = 100;

    private final Sentence sentence;
    private final List<Piece> pieces;
    private Phrase phrase;

    private Amounts(Phrase scanned) {
        this.sentence = scanned.sentence();
        this.pieces = new ArrayList<>(scanned.pieces());
        this.phrase = new Phrase(sentence, pieces);
    }

    static Phrase sift(Phrase scanned, LocalDate today) {
        var amounts = new Amounts(scanned);
        amounts.takeLeadingDate(today);
        amounts.takeYearOfAFigure(today);
        amounts.forEachSum(i -> amounts.dropIfAYear(i, today));
        amounts.forEachSum(amounts::joinWithNext);
        amounts.forEachSum(amounts::dropIfNeverAnAmount);
        amounts.forEachSum(amounts::dropIfAnotherIsTheAmount);
        amounts.forEachSum(i -> {
            if (new Rivals(amounts.phrase, i).describes()) {
                amounts.demote(i, false);
            }
        });
        return amounts.phrase;
    }

    private void forEachSum(IntConsumer rule) {
        for (int i = 0; i < pieces.size(); i++) {
            if (pieces.get(i).isSum()) {
                rule.accept(i);
            }
        }
    }

    /** "12.27 ski pass 320" begins with a day, if that is a recent one and the names stand before their amounts. */
    private void takeLeadingDate(LocalDate today) {
        List<Integer> sums = phrase.sums();
        Piece first = phrase.at(0);
        if (sums.size() < 2
                || !first.isSum()
                || first.end() != 1
                || phrase.slice(sums.get(sums.size() - 1), phrase.size()).any(Piece::isThing)) {
            return;
        }
        Stream.iterate(today, day -> day.minusDays(1))
                .limit(RECENT_DAYS)
                .filter(day -> first.token().key().matches("0?" + day.getMonthValue() + "\\.0?" + day.getDayOfMonth()))
                .forEach(day -> pieces.set(0, Piece.of(new When(0, 1, When.Kind.DATE, day, day), first.token())));
    }

    /** "2026 income" and "total outgoings 2026" name nothing but the year's figure, and 26年挣了多少 asks for it. */
    private void takeYearOfAFigure(LocalDate today) {
        int at = phrase.find(Piece::isSum);
        boolean shortened = at == 0 && phrase.at(1).is("mark", "year") && phrase.has("query");
        boolean figure = phrase.any(Piece::isWord)
                && !phrase.any(piece -> piece.isWord()
                        && !(piece.is("names") && phrase.hasAny("spending", "total"))
                        && !piece.isAny("spending", "income_word", "total", "for", "aside", "filler")
                        && !(piece.is("scope") && phrase.has("for")));
        if (!(shortened || figure) || phrase.sums().size() != 1) {
            return;
        }
        Piece number = phrase.at(at);
        Stream.of(Year.from(today), Year.from(today).minusYears(1))
                .filter(year -> phrase.typed(number).equals(year.toString().substring(shortened ? 2 : 0)))
                .forEach(year -> pieces.set(
                        at,
                        Piece.of(
                                new When(
                                        number.start(),
                                        number.end(),
                                        When.Kind.NAMED_PERIOD,
                                        year.atDay(1),
                                        year.atDay(year.length())),
                                number.token())));
    }

    /** "2027 wall calendar 25", 2027一起加油, "the paper for 2027 is paid, 396". */
    private void dropIfAYear(int i, LocalDate today) {
        boolean recent = phrase.year(i)
                .filter(year -> Math.abs(year - today.getYear()) <= 1)
                .isPresent();
        boolean leads = phrase.clauseStart(i) == i
                && (i == 0 || !phrase.slice(0, i).any(Piece::isThing))
                && phrase.at(i + 1).isWord()
                && !phrase.at(i + 1).isAny("for", "on", "paid", "received");
        boolean covered = (phrase.at(i - 1).is("throughout")
                        || (phrase.at(i - 1).is("for") && phrase.at(i - 2).isAny("periodic", "fee")))
                && phrase.sums().size() > 1;
        if (recent && (leads || covered)) {
            demote(i, false);
        }
    }

    /** 3 x 18 and 20+5 are each one amount, and 20-30 a vague one. */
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
        boolean sum = link.isSymbol("+") && link.token().glued() && next.token().glued();
        if (sum && left.isAtMost(3) && right.isAtMost(3) && phrase.sums().size() > 2) {
            // A 1+1 meal.
            demote(i, false);
            demote(i + 2, false);
            return;
        } else if (link.is("times")
                && !(left.isMarked() && right.isMarked())
                && (!phrase.at(i + 3).is("measure")
                        || left.isMarked()
                        || phrase.sums().size() == 2)) {
            joined = priced.times((left.isMarked() ? right : left).value(), left.start(), right.end());
        } else if (link.is("point")
                && left.value().scale() == 0
                && !left.isMarked()
                && next.token().key().matches("\\d\\d?")) {
            joined = new Sum(
                    left.start(),
                    right.end(),
                    List.of(left.value().add(new BigDecimal("0." + next.token().key()))),
                    right.currencies(),
                    right.open(),
                    false,
                    !right.isExact());
        } else if (sum && !phrase.at(i + 3).isContent()) {
            joined = new Sum(
                    left.start(),
                    right.end(),
                    List.of(left.value().add(right.value())),
                    priced.currencies(),
                    priced.open(),
                    false,
                    !left.isExact()
                            || !right.isExact()
                            || phrase.at(i + 3).isSymbol("+=")
                            || (left.isMarked()
                                    && right.isMarked()
                                    && !left.currencies().equals(right.currencies())));
        } else if (link.is("range")
                && link.token().glued() == next.token().glued()
                && (link.token().glued() || !phrase.at(i - 1).is("party"))) {
            joined = new Sum(
                    left.start(), right.end(), priced.readings(), priced.currencies(), priced.open(), false, true);
        } else {
            return;
        }
        pieces.subList(i + 1, i + 3).clear();
        phrase = new Phrase(sentence, pieces);
        pieces.set(i, Piece.of(joined, pieces.get(i).token()));
    }

    private void dropIfNeverAnAmount(int i) {
        var figure = new Figure(phrase, i);
        if (figure.counts() || figure.names()) {
            demote(i, figure.counts());
        }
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
                && sum.isAtMost(SMALL)
                && !next.is("and")
                && hasNameless(sums, i)
                && !isLastOfAList(sums, i)) {
            demote(i, true);
        } else if (whole && sum.isAtMost(SMALL) && previous.is("deadline") && !next.isContent()) {
            // "Worked till 11, skewers 73."
            demote(i, false);
        } else if (previous.is("dwelling") && whole && next.isSymbol(":") && following == i + 2) {
            // "Flat 602: 5,200."
            demote(i, false);
        } else if (sum.isAtMost(SMALL) && next.is("for") && following == i + 2) {
            // "Thermals, 2 for 158."
            demote(i, false);
        } else if (whole && previous.isThing() && piece.token().glued() && next.is("spend") && following == i + 2) {
            // 手环10 花了269.
            demote(i, false);
        } else if (whole && next.endsClause() && !previous.isAny("spend", "for") && isLaterPaidFor(sums, i)) {
            demote(i, false);
        } else if (whole
                && next.isPlural()
                && following == i + 2
                && (previous.is("with") || (next.is("sheet") && (previous.isThing() || previous.number())))
                && !phrase.at(following + 1).isContent()) {
            // "Cake with 30 candles 238."
            demote(i, false);
        } else if (following < 0) {
            return;
        } else if (previous.is("numbered") && whole && following == i + 2 && next.is("fare")) {
            demote(i, false);
        } else if (previous.is("model")
                && sum.isAtMost(MODEL_NUMBER * 50)
                && (sum.isAtMost(MODEL_NUMBER) || following == i + 1 || (next.is("on") && whole))) {
            demote(i, false);
        } else if (previous.is("numbered")
                && whole
                && !sum.isAtMost(SMALL)
                && phrase.at(following).money().value().compareTo(sum.value()) < 0
                && !phrase.slice(i, following + 2).any(Piece::isThing)) {
            demote(i, false);
        } else if (sum.isAtMost(MODEL_NUMBER)
                && next.isContent()
                && !next.is("negation")
                && following < phrase.clauseEnd(i) + 2
                && belongsToNext(sum, lead, next, following)) {
            demote(i, true);
        }
    }

    /** "Levi's 501, waist 32, paid 599": a last clause that only says what was paid, after several bare numbers. */
    private boolean isLaterPaidFor(List<Integer> sums, int i) {
        int last = sums.get(sums.size() - 1);
        Phrase closing = phrase.clauseAround(last);
        BigDecimal earlier = sums.subList(0, sums.size() - 1).stream()
                .map(sum -> phrase.at(sum).money().value())
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        return !phrase.at(i - 1).isThing()
                && phrase.at(i - 1).isUnknown()
                && closing.has("spend")
                && !closing.any(Piece::isContent)
                && earlier.compareTo(phrase.at(last).money().value()) != 0;
    }

    /** "Walnuts for 35 and some ginger for 4." */
    private boolean isLastOfAList(List<Integer> sums, int i) {
        return i == sums.get(sums.size() - 1)
                && phrase.at(sums.get(sums.size() - 2) - 1).is("for");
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
                    && (!phrase.at(following + 2).isSum()
                            || phrase.at(phrase.findLast(Piece::isSum) + 1).isThing());
            return !amountsLead && !(lead.has("spend") && !sum.isAtMost(SMALL));
        }
        Piece previous = lead.at(lead.size() - 1);
        boolean afterMerchant =
                (previous.is("rank") && !previous.is("rank", "1") && !previous.is("category", "transport"))
                        || previous.is("category", "other")
                        || previous.is("category", "")
                        || !previous.isThing();
        return !next.token().isIdeographs()
                && next.isPlural()
                && (previous.isContent()
                        ? sum.isAtMost(6)
                                && (afterMerchant
                                        || (!namesAnotherCategory(next, previous)
                                                && phrase.sums().size() == 2))
                        : sum.isAtMost(SMALL));
    }

    private static boolean namesAnotherCategory(Piece piece, Piece other) {
        return piece.is("category") && !piece.is("category", other.token().value("category"));
    }

    private void demote(int i, boolean counts) {
        pieces.set(i, pieces.get(i).asNumber(counts));
    }
}
