package dev.steward.finance.phrase;

import dev.steward.kit.language.When;
import java.time.LocalDate;
import java.util.stream.Stream;

/** One date of a message. It need not be that of the payment: it may describe what was bought, or another event. */
record Timing(Phrase phrase, int index, LocalDate today) {
    /** A date without a year that lies further back than this, beside a ticket, is the coming one. */
    private static final int BOOKING_HORIZON_DAYS = 182;

    boolean isOfThePayment() {
        return when().kind() != When.Kind.TIME_OF_DAY && !describes() && !isOfAnotherEvent();
    }

    /** "Tickets for March", 12月的电费, "last month's rent", 买了明天的机票. */
    private boolean describes() {
        if (isOfWhatWasBooked() || isOfAnEarlierDealing() || isOfABillOrAWage() || isWhenItWillBeUsed()) {
            return true;
        }
        if (isAhead() && when().kind() != When.Kind.UNCLEAR) {
            return (isPaid() && (isAPurpose() || isAnAttribute() || previous().is("paid") || qualifiesAThing()))
                    || (!when().isPeriod() && isAPurpose() && phrase.has("booked"));
        }
        return when().isPeriod()
                ? describesAsAPeriod()
                : when().kind() == When.Kind.UNCLEAR ? describesVaguely() : describesATicket();
    }

    /** "The course starts on the 15th", "paid for tomorrow's lesson", "signed up for the exam in March". */
    private boolean isOfWhatWasBooked() {
        boolean happens = phrase.before(index).is("happening")
                || (previous().is("on") && phrase.at(index - 2).is("happening"));
        boolean upcoming =
                when().kind() == When.Kind.NAMED_PERIOD && isLongAgo() && phrase.hasAny("booked", "enrolling");
        boolean justBought =
                phrase.at(index - 2).isThing() && phrase.slice(0, index).has("fresh");
        return (isPaid() && happens && !phrase.at(index).token().value("day").matches("0|-.*"))
                || (isPaid()
                        && when().isPeriod()
                        && previous().is("during")
                        && (phrase.at(index - 2).is("happening") || upcoming || justBought))
                || (next().is("genitive") && ((isPaid() && isAPurpose()) || phrase.has("prepaid")))
                || (isPaid() && previous().is("the") && next().isContent() && when().kind() == When.Kind.NAMED_PERIOD)
                || previous().is("versus");
    }

    /** What comes back, or is paid back, is for something of another day: 昨天聚餐的钱转我了, "taxis from December". */
    private boolean isOfAnEarlierDealing() {
        boolean returned = phrase.any(piece -> piece.is("kind", "refund") || piece.is("kind", "reimbursement"));
        if (!when().isDay()
                && ((next().is("loan") && phrase.has("kind"))
                        || (phrase.slice(index - 3, index).has("loan") && phrase.hasAny("repay", "back"))
                        || (returned && phrase.at(index).token().is("erstwhile") && !next().is("kind"))
                        || (returned
                                && previous().is("from")
                                && phrase.at(index - 2).isThing())
                        || (nounAfter().hasAny("genitive", "loan") && phrase.hasAny("kind", "received", "settling")))) {
            return true;
        }
        if (!phrase.hasAny("kind", "received") || phrase.values("kind").contains("income")) {
            return false;
        }
        Phrase rest = restOfTheClause();
        int verb = rest.find(piece -> !piece.isThing()
                && (piece.is("received")
                        || (piece.is("kind")
                                && !rest.at(rest.indexOf(piece) + 1).is("genitive"))));
        Phrase subject = rest.slice(0, verb < 0 ? rest.size() - 1 : verb);
        boolean qualifies =
                ((subject.has("genitive") && !subject.has("object")) || (subject.has("shared") && !when().isDay()))
                        && (verb >= 0 || (!rest.has("spend") && (rest.has("kind") || rest.any(Piece::isThing))));
        return previous().is("object")
                || (previous().is("kind", "reimbursement") && next().isThing())
                || isAPurpose()
                || (qualifies && !phrase.values("kind").contains("transfer"));
    }

    /** 1月摊位费, 元旦加班费, "the December statement", "my December expenses", and 这个月交了, which is this month's. */
    private boolean isOfABillOrAWage() {
        if (phrase.at(index).token().is("holiday")) {
            return next().is("earning")
                    || (next().number() && phrase.slice(index + 1, index + 4).has("earning"))
                    || (next().isThing()
                            && phrase.slice(0, index)
                                    .any(piece -> piece.isWhen() && piece.time().isDay()));
        }
        boolean thisMonth = isUnderWay() && !isAhead() && when().from().getDayOfMonth() == 1;
        return when().isPeriod()
                && (previous().is("covering")
                        || (previous().is("possessive") && next().isThing())
                        || next().is("statement")
                        || (next().is("credit") && phrase.has("statement"))
                        || (thisMonth && phrase.has("due"))
                        || (when().kind() == When.Kind.NAMED_PERIOD
                                && nounAfter().any(piece -> piece.is("category", "") || piece.is("earning"))));
    }

    /** "Paid 540 for our trip next month", "just paid for the outing on the 15th", "booked flights in February". */
    private boolean isWhenItWillBeUsed() {
        Phrase lead = phrase.clauseBefore(index);
        int verb = lead.find(piece -> piece.is("paid") && !piece.isAny("passive", "got"));
        return verb >= 0
                && lead.slice(verb, lead.size()).has("for")
                && (isAhead()
                        || (when().kind() == When.Kind.IMMINENT && lead.hasAny("fresh", "booked"))
                        || (when().kind() == When.Kind.NAMED_PERIOD && isLongAgo() && lead.has("booked")));
    }

    private boolean describesAsAPeriod() {
        boolean periodic = phrase.hasAny("periodic", "booked")
                || (next().is("genitive")
                        && (isUnderWay() || phrase.slice(0, index).has("paid")));
        boolean adverbial =
                !isAPurpose() && (previous().is("during") || next().is("paid")) && !(periodic && isUnderWay());
        return !adverbial
                && !phrase.before(index).is("hedge")
                && !previous().is("within")
                && (isAPurpose()
                        || (periodic && (isAnAttribute() || when().kind() == When.Kind.NAMED_PERIOD || isUnderWay())));
    }

    /** The "2nd" of "2nd coffee" counts coffees. */
    private boolean describesVaguely() {
        Piece date = phrase.at(index);
        return isAPurpose()
                || (date.token().isDigits()
                        && next().isThing()
                        && !phrase.slice(index - 2, index).has("on")
                        && date.end() - date.start() <= 2)
                || (isAnAttribute() && phrase.has("booked") && (next().is("genitive") || !phrase.has("spend")));
    }

    private boolean describesATicket() {
        boolean longAgo = when().kind() == When.Kind.DATE && isLongAgo();
        return phrase.has("booked")
                && when().kind() != When.Kind.RELATIVE_DAY
                && (isAPurpose()
                        || when().kind() == When.Kind.IMMINENT
                        || (previous().is("paid") && next().isWord() && !next().is("for"))
                        || (isAnAttribute() && (longAgo || phrase.before(index).is("paid")))
                        || (next().is("genitive")
                                && phrase.slice(index - 3, index).has("paid")));
    }

    /** In "paid 300 for the pass, it expires March 31" and 上周修的车，今天才付的钱, a clause has a date of its own. */
    private boolean isOfAnotherEvent() {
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
        boolean ahead = isAhead() || when().kind() == When.Kind.IMMINENT;
        boolean dated = Stream.of(verb < 0 ? sum : verb, sum)
                .map(phrase::clauseAround)
                .anyMatch(clause -> clause.any(piece -> piece.isWhen()
                        && piece.time().isDay()
                        && !piece.time().from().isAfter(today)));
        if (verb < 0) {
            return dated && !ahead;
        }
        // "The party's on Saturday."
        boolean scheduled =
                index > verb && previous().is("on") && phrase.at(index - 2).isAny("genitive", "price");
        return ahead
                || dated
                || scheduled
                || (index > sum && phrase.has("lent") && own.hasAny("repay", "back", "both_ways"))
                || (index < verb && phrase.clauseAround(verb).has("fresh"))
                || (index > sum && when().isPeriod() && isUnderWay());
    }

    /** 后天去杭州的车票. */
    private boolean qualifiesAThing() {
        Phrase rest = phrase.slice(index + 1, index + 6);
        return rest.at(rest.find(piece -> piece.is("genitive")) + 1).isThing() && rest.has("genitive");
    }

    /** In Chinese, the words up to the first thing, if no verb is among them. */
    private Phrase nounAfter() {
        Phrase rest = restOfTheClause();
        Phrase noun = rest.slice(0, rest.find(piece -> piece.isThing() || piece.is("loan")) + 1);
        boolean verbless = !noun.any(piece -> piece.isAny("paid", "did", "place", "dealing") || piece.isSum());
        return verbless && next().token().isIdeographs() ? noun : rest.slice(0, 0);
    }

    private Phrase restOfTheClause() {
        return phrase.slice(index + 1, phrase.clauseEnd(index));
    }

    private boolean isAPurpose() {
        return previous().is("for") || previous().token().is("deadline");
    }

    private boolean isAnAttribute() {
        return next().is("genitive") || next().isThing();
    }

    private boolean isPaid() {
        return phrase.has("paid");
    }

    private boolean isAhead() {
        return when().from().isAfter(today);
    }

    private boolean isUnderWay() {
        return !when().to().isBefore(today);
    }

    private boolean isLongAgo() {
        return when().from().isBefore(today.minusDays(BOOKING_HORIZON_DAYS));
    }

    private When when() {
        return phrase.at(index).time();
    }

    private Piece previous() {
        return phrase.at(index - 1);
    }

    /** Past a time of day. */
    private Piece next() {
        return phrase.at(index + (phrase.at(index + 1).isWhen() ? 2 : 1));
    }
}
