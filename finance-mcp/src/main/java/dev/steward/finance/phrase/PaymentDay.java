package dev.steward.finance.phrase;

import dev.steward.kit.language.When;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The day on which an item was paid, told apart from dates that describe what was bought.
 *
 * @param day null if the item states none
 */
record PaymentDay(
        State state, @Nullable LocalDate day, @Nullable Piece source) {
    enum State {
        UNSTATED,
        STATED,
        UNCLEAR,
        FUTURE,
        IMPOSSIBLE
    }

    /** A date without a year that lies further back than this, beside a ticket, is the coming one. */
    private static final int BOOKING_HORIZON_DAYS = 182;

    static PaymentDay of(Phrase phrase, LocalDate today) {
        List<Piece> named = phrase.findAll(Piece::isWhen).stream()
                .filter(i -> phrase.at(i).time().kind() != When.Kind.TIME_OF_DAY
                        && !describes(phrase, i, today)
                        && !isOfAnotherEvent(phrase, i, today))
                .map(phrase::at)
                .toList();
        // In "paid yesterday for today's lesson", only one day is the payment's.
        List<Piece> adverbial = named.stream()
                .filter(piece -> !phrase.at(phrase.indexOf(piece) + 1).is("genitive"))
                .toList();
        List<Piece> stated = withoutTheAftermath(phrase, corrected(phrase, adverbial.isEmpty() ? named : adverbial));
        // "The coat from Dec 29 was refunded today."
        Optional<Piece> now = stated.stream()
                .filter(piece -> piece.token().is("day", "0") && stated.size() > 1)
                .filter(piece -> {
                    int at = phrase.indexOf(piece);
                    return phrase.slice(
                                    Math.max(at - 3, phrase.clauseStart(at)), Math.min(at + 4, phrase.clauseEnd(at)))
                            .any(near -> near.isAny("paid", "kind", "received"));
                })
                .findAny();
        if (now.isPresent()) {
            return new PaymentDay(State.STATED, today, now.get());
        }
        for (Piece piece : stated) {
            if (piece.time().kind() == When.Kind.IMPOSSIBLE) {
                return new PaymentDay(State.IMPOSSIBLE, null, piece);
            }
            if (piece.time().from().isAfter(today)) {
                return new PaymentDay(State.FUTURE, null, piece);
            }
        }
        if (stated.stream().anyMatch(piece -> piece.time().kind() == When.Kind.IMMINENT)
                && !phrase.showsPayment()
                && phrase.has("dealing")) {
            return new PaymentDay(State.FUTURE, null, stated.get(0));
        }
        if (stated.isEmpty()) {
            // Some way of saying when that the calendar does not know: "many moons ago".
            int ago = phrase.find(piece -> piece.is("bygone") || isAnEarlierYear(phrase, piece, today));
            return ago < 0
                    ? new PaymentDay(State.UNSTATED, null, null)
                    : new PaymentDay(State.UNCLEAR, null, phrase.at(ago));
        }
        // "Friday the 22nd" names one day twice, and "last month, on the 3rd" narrows a period.
        Piece exact = stated.stream()
                .min(Comparator.comparing(piece -> vagueness(piece.time())))
                .orElseThrow();
        LocalDate day = exact.time().from();
        int place = phrase.indexOf(exact);
        boolean hedged =
                phrase.at(place + 1).is("thereabouts") || phrase.at(place - 1).is("thereabouts");
        boolean agreed =
                exact.time().isDay() && !hedged && stated.stream().allMatch(piece -> allows(piece.time(), day));
        return agreed ? new PaymentDay(State.STATED, day, exact) : new PaymentDay(State.UNCLEAR, null, exact);
    }

    /** The 1982 of "in 1982", which the scan keeps only from being an amount. */
    private static boolean isAnEarlierYear(Phrase phrase, Piece piece, LocalDate today) {
        return piece.number()
                && phrase.at(phrase.indexOf(piece) - 1).is("during")
                && phrase.year(phrase.indexOf(piece))
                        .filter(year -> year < today.getYear())
                        .isPresent()
                && !phrase.has("fresh")
                && phrase.clauseStart(phrase.indexOf(piece)) == phrase.clauseStart(phrase.find(Piece::isSum));
    }

    /** "Yesterday's haircut was 80, and now I regret it." */
    private static List<Piece> withoutTheAftermath(Phrase phrase, List<Piece> days) {
        int sum = phrase.findLast(Piece::isSum);
        return days.stream()
                .filter(day -> day.equals(days.get(0))
                        || sum < 0
                        || phrase.indexOf(day) < phrase.clauseEnd(sum)
                        || !day.token().is("day", "0")
                        || phrase.clauseAround(phrase.indexOf(day))
                                .hasAny("paid", "kind", "received", "did", "towards"))
                .toList();
    }

    /** "On Monday, actually no, yesterday." */
    private static List<Piece> corrected(Phrase phrase, List<Piece> days) {
        int turn = phrase.at(phrase.findLast(piece -> piece.is("actually"))).start();
        List<Piece> later = days.stream().filter(day -> day.start() > turn).toList();
        return later.isEmpty() ? days : later;
    }

    /** The days that the owner could be offered. */
    static List<LocalDate> candidates(Phrase phrase, LocalDate today) {
        Stream<LocalDate> named = phrase.pieces().stream()
                .filter(piece -> piece.isWhen()
                        && piece.time().isDay()
                        && !piece.time().from().isAfter(today))
                .map(piece -> piece.time().from());
        Stream<LocalDate> recent = Stream.of(today, today.minusDays(1))
                .filter(day ->
                        !phrase.any(piece -> piece.isWhen() && piece.time().isPeriod() && !allows(piece.time(), day)));
        return Stream.concat(named, recent).distinct().toList();
    }

    private static int vagueness(When when) {
        return !when.isDay() ? 2 : when.kind() == When.Kind.WEEKDAY ? 1 : 0;
    }

    private static boolean allows(When when, LocalDate day) {
        return when.kind() == When.Kind.WEEKDAY
                ? when.from().getDayOfWeek() == day.getDayOfWeek()
                : when.kind() == When.Kind.UNCLEAR || (!day.isBefore(when.from()) && !day.isAfter(when.to()));
    }

    /** In "paid 300 for the pass, it expires March 31" and 上周修的车，今天才付的钱, a clause has a date of its own. */
    private static boolean isOfAnotherEvent(Phrase phrase, int index, LocalDate today) {
        int sum = phrase.find(Piece::isSum);
        int verb = phrase.slice(0, phrase.clauseEnd(sum))
                .findLast(piece -> piece.isAny("paid", "received", "refunded", "lent")
                        || (piece.is("expending") && piece.is("final"))
                        || piece.is("kind", "reimbursement"));
        Phrase own = phrase.clauseAround(index);
        if (sum < 0
                || own.any(Piece::isSum)
                || (verb >= 0 && phrase.clauseStart(index) == phrase.clauseStart(verb))
                || !own.any(Piece::isContent)
                || own.has("received")) {
            return false;
        }
        When when = phrase.at(index).time();
        boolean ahead = when.from().isAfter(today) || when.kind() == When.Kind.IMMINENT;
        boolean dated = Stream.of(verb < 0 ? sum : verb, sum)
                .map(phrase::clauseAround)
                .anyMatch(clause -> clause.any(piece -> piece.isWhen()
                        && piece.time().isDay()
                        && !piece.time().from().isAfter(today)));
        if (verb < 0) {
            return dated && !ahead;
        }
        // "The party's on Saturday."
        boolean scheduled = index > verb
                && phrase.at(index - 1).is("on")
                && phrase.at(index - 2).isAny("genitive", "price");
        return ahead
                || dated
                || scheduled
                || (index > sum && phrase.has("lent") && own.hasAny("repay", "back", "both_ways"))
                || (index < verb && phrase.clauseAround(verb).has("fresh"))
                || (index > sum && when.isPeriod() && !when.to().isBefore(today));
    }

    /** 后天去杭州的车票. */
    private static boolean qualifiesAThing(Phrase phrase, int index) {
        Phrase rest = phrase.slice(index + 1, index + 6);
        return rest.at(rest.find(piece -> piece.is("genitive")) + 1).isThing() && rest.has("genitive");
    }

    /** "Paid 540 for our trip next month", "just paid for the outing on the 15th", "booked flights in February". */
    private static boolean isWhenItWillBeUsed(Phrase phrase, int index, LocalDate today) {
        When when = phrase.at(index).time();
        Phrase lead = phrase.clauseBefore(index);
        int verb = lead.find(piece -> piece.is("paid") && !piece.isAny("passive", "got"));
        return verb >= 0
                && lead.slice(verb, lead.size()).has("for")
                && (when.from().isAfter(today)
                        || (when.kind() == When.Kind.IMMINENT && lead.hasAny("fresh", "booked"))
                        || (when.kind() == When.Kind.NAMED_PERIOD && isLongAgo(when, today) && lead.has("booked")));
    }

    private static boolean isLongAgo(When when, LocalDate today) {
        return when.from().isBefore(today.minusDays(BOOKING_HORIZON_DAYS));
    }

    /** "Tickets for March", 12月的电费, "last month's rent", 买了明天的机票. */
    private static boolean describes(Phrase phrase, int index, LocalDate today) {
        When when = phrase.at(index).time();
        Piece next = phrase.at(index + (phrase.at(index + 1).isWhen() ? 2 : 1));
        boolean purpose =
                phrase.at(index - 1).is("for") || phrase.at(index - 1).token().is("deadline");
        boolean attribute = next.is("genitive") || next.isThing();
        boolean paid = phrase.has("paid");
        if (paid
                && (phrase.before(index).is("happening")
                        || (phrase.at(index - 1).is("on")
                                && phrase.at(index - 2).is("happening")))
                && !phrase.at(index).token().value("day").matches("0|-.*")) {
            return true;
        }
        boolean upcoming =
                when.kind() == When.Kind.NAMED_PERIOD && isLongAgo(when, today) && phrase.hasAny("booked", "enrolling");
        if ((paid
                        && when.isPeriod()
                        && phrase.at(index - 1).is("during")
                        && (phrase.at(index - 2).is("happening")
                                || upcoming
                                || (phrase.at(index - 2).isThing()
                                        && phrase.slice(0, index).has("fresh"))))
                || (when.isPeriod() && phrase.at(index - 1).is("covering"))
                || (when.isPeriod() && phrase.at(index - 1).is("possessive") && next.isThing())
                || (paid && purpose && next.is("genitive"))
                || (phrase.has("prepaid") && next.is("genitive"))
                || (paid && phrase.at(index - 1).is("the") && next.isContent() && when.kind() == When.Kind.NAMED_PERIOD)
                || phrase.at(index - 1).is("versus")
                || (next.is("loan") && !when.isDay() && phrase.has("kind"))
                || (!when.isDay() && phrase.slice(index - 3, index).has("loan") && phrase.hasAny("repay", "back"))) {
            return true;
        }
        // What came back is for 上次's purchase, or for the taxis "from December".
        if (phrase.any(piece -> piece.is("kind", "refund") || piece.is("kind", "reimbursement"))
                && !when.isDay()
                && ((phrase.at(index).token().is("erstwhile") && !next.is("kind"))
                        || (phrase.at(index - 1).is("from")
                                && phrase.at(index - 2).isThing()))) {
            return true;
        }
        // 这个月社保交了: a bill is for the month that it is paid in.
        if (when.isPeriod()
                && !when.to().isBefore(today)
                && !when.from().isAfter(today)
                && when.from().getDayOfMonth() == 1
                && phrase.at(index).token().isIdeographs()
                && phrase.has("due")) {
            return true;
        }
        // 1月摊位费, 12月安全奖到账, 上学期的吉他卖掉了.
        Phrase noun = phrase.slice(index + 1, phrase.clauseEnd(index));
        noun = noun.slice(0, noun.find(piece -> piece.isThing() || piece.is("loan")) + 1);
        if (!when.isDay()
                && next.token().isIdeographs()
                && !noun.any(piece -> piece.isAny("paid", "did", "place", "dealing") || piece.isSum())
                && ((when.kind() == When.Kind.NAMED_PERIOD
                                && noun.any(piece -> piece.is("category", "") || piece.is("earning")))
                        || (noun.hasAny("genitive", "loan") && phrase.hasAny("kind", "received", "settling")))) {
            return true;
        }
        if (phrase.hasAny("kind", "received") && !phrase.values("kind").contains("income")) {
            // In 昨天聚餐的钱转我了 the day is that of the dinner.
            Phrase rest = phrase.slice(index + 1, phrase.clauseEnd(index));
            int verb = rest.find(piece -> !piece.isThing()
                    && (piece.is("received")
                            || (piece.is("kind")
                                    && !rest.at(rest.indexOf(piece) + 1).is("genitive"))));
            Phrase subject = rest.slice(0, verb < 0 ? rest.size() - 1 : verb);
            boolean qualifies =
                    ((subject.has("genitive") && !subject.has("object")) || (subject.has("shared") && !when.isDay()))
                            && (verb >= 0 || (!rest.has("spend") && (rest.has("kind") || rest.any(Piece::isThing))));
            if (phrase.at(index - 1).is("object")
                    || (phrase.at(index - 1).is("kind", "reimbursement") && next.isThing())
                    || purpose
                    || (qualifies && !phrase.values("kind").contains("transfer"))) {
                return true;
            }
        }
        if ((phrase.at(index).token().is("holiday")
                        && (next.is("earning")
                                || (next.number()
                                        && phrase.slice(index + 1, index + 4).has("earning"))))
                || (phrase.at(index).token().is("holiday")
                        && next.isThing()
                        && phrase.slice(0, index)
                                .any(piece -> piece.isWhen() && piece.time().isDay()))
                || (when.isPeriod() && (next.is("statement") || (next.is("credit") && phrase.has("statement"))))
                || isWhenItWillBeUsed(phrase, index, today)) {
            return true;
        }
        if (when.isPeriod()) {
            boolean periodic = phrase.has("periodic")
                    || (next.is("genitive") && !when.to().isBefore(today))
                    || phrase.has("booked")
                    || (next.is("genitive") && phrase.slice(0, index).has("paid"));
            boolean adverbial = !purpose
                    && (phrase.at(index - 1).is("during") || next.is("paid"))
                    && !(periodic && !when.to().isBefore(today));
            if (when.from().isAfter(today)) {
                return paid
                        && (purpose || attribute || phrase.at(index - 1).is("paid") || qualifiesAThing(phrase, index));
            }
            return !adverbial
                    && !phrase.before(index).is("hedge")
                    && !phrase.at(index - 1).is("within")
                    && (purpose
                            || (periodic
                                    && (attribute
                                            || when.kind() == When.Kind.NAMED_PERIOD
                                            || !when.to().isBefore(today))));
        }
        if (when.kind() == When.Kind.UNCLEAR) {
            // The "2nd" of "2nd coffee" counts coffees.
            return purpose
                    || (phrase.at(index).token().isDigits()
                            && next.isThing()
                            && !phrase.slice(index - 2, index).has("on")
                            && phrase.at(index).end() - phrase.at(index).start() <= 2)
                    || (attribute && phrase.has("booked") && (next.is("genitive") || !phrase.has("spend")));
        }
        if (when.from().isAfter(today)) {
            return (paid && (purpose || attribute || phrase.at(index - 1).is("paid") || qualifiesAThing(phrase, index)))
                    || (purpose && phrase.has("booked"));
        }
        boolean longAgo = when.kind() == When.Kind.DATE && isLongAgo(when, today);
        return phrase.has("booked")
                && when.kind() != When.Kind.RELATIVE_DAY
                && (purpose
                        || when.kind() == When.Kind.IMMINENT
                        || (phrase.at(index - 1).is("paid") && next.isWord() && !next.is("for"))
                        || (attribute && (longAgo || phrase.before(index).is("paid")))
                        || (next.is("genitive")
                                && phrase.slice(index - 3, index).has("paid")));
    }
}
