package dev.steward.finance.phrase;

import static dev.steward.finance.phrase.Mood.DOUBTFUL;
import static dev.steward.finance.phrase.Mood.MENTIONED;
import static dev.steward.finance.phrase.Mood.NEGATED;
import static dev.steward.finance.phrase.Mood.PLANNED;
import static dev.steward.finance.phrase.Mood.QUESTION;
import static dev.steward.finance.phrase.Mood.REPORT;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The mood of one amount. A veto in its own clause decides; what one elsewhere does depends on its kind and its side. */
final class Surroundings {
    /** How many pieces before an amount a "not" can still be about its verb. */
    private static final int REACH = 3;

    private final Phrase message;
    private final int sum;
    private final int start;
    private final int end;
    private final Phrase own;
    private final Phrase earlier;
    private final Phrase later;
    private final boolean paid;

    private Surroundings(Phrase message, int sum) {
        this.message = message;
        this.sum = sum;
        this.start = message.thoughtStart(sum);
        this.end = message.thoughtEnd(sum);
        this.own = message.slice(start, end);
        this.earlier = message.slice(0, start);
        // In "dinner 300, Ben owes me half", the dinner is paid.
        this.later = aboutTheSame(message.slice(end, message.size()))
                .without(piece -> piece.is("owed_to_me") && message.at(sum - 1).isThing());
        this.paid = own.showsPayment();
    }

    /** In "sandwich 32, will buy the printer next week", the plan is about something else. */
    private Phrase aboutTheSame(Phrase rest) {
        List<String> bought = own.values("category");
        int other = rest.find(piece -> piece.is("category")
                && !piece.is("rank", "0")
                && !piece.is("category", "")
                && (!bought.contains(piece.token().value("category"))
                        || rest.clauseAround(rest.indexOf(piece)).any(Piece::isSum)));
        return other < 0 || !message.at(sum - 1).isThing() ? rest : rest.slice(0, rest.thoughtStart(other));
    }

    static Mood of(Phrase message, int sum) {
        if (message.hasAny("retracted", "reminder")) {
            return message.has("retracted") ? NEGATED : PLANNED;
        }
        Phrase main = withoutDescriptions(message.slice(turningPoint(message, sum), message.size()));
        Mood mood = new Surroundings(main, main.indexOf(message.at(sum))).mood();
        return mood.isDeclined() ? mood : Collections.max(List.of(mood, Protagonist.of(message, sum)));
    }

    /** "Refunded 30 for the parcel that never came", "moved 200 to savings before I could spend it". */
    private static Phrase withoutDescriptions(Phrase message) {
        int verb = message.find(piece -> piece.isAny("paid", "received", "refunded")
                || piece.is("kind", "unclear")
                || piece.is("kind", "transfer"));
        if (verb < 0) {
            return message;
        }
        int end = message.clauseEnd(verb);
        int start = IntStream.range(verb + 1, end)
                .filter(i -> (message.at(i).is("describing")
                                || (message.at(i).is("because")
                                        && message.slice(verb, i).any(Piece::isSum)))
                        && (message.at(i - 1).isContent() || message.at(i - 1).is("account")))
                .findFirst()
                .orElse(end);
        Set<Piece> description = Set.copyOf(message.slice(start, end).pieces());
        boolean matters = description.stream().anyMatch(piece -> piece.isSum() || piece.isSymbol("?"));
        return description.isEmpty() || matters ? message : message.without(description::contains);
    }

    /** What was wished for or put off is over, once something was bought. An "if" or a "they say" never is. */
    private static int turningPoint(Phrase message, int sum) {
        Phrase lead = message.slice(0, sum);
        int atLast = lead.findLast(piece -> piece.is("at_last"));
        if (atLast >= 0
                && !(lead.at(atLast + 1).is("paying") && lead.at(atLast - 1).isWhen())
                && lead.slice(atLast, lead.size()).hasAny("paid", "did")) {
            return atLast;
        }
        boolean arrived = message.slice(sum, message.clauseEnd(sum)).has("received")
                && message.at(sum + 1).is("kind");
        int verb = arrived
                ? sum
                : lead.findLast(piece -> (piece.is("paid") && !piece.is("got"))
                        || isReturned(piece)
                        || (piece.is("refunded")
                                && !piece.token().isIdeographs()
                                && !lead.slice(lead.indexOf(piece) - 3, lead.indexOf(piece))
                                        .hasAny("plan", "negation")));
        if (verb < 0 || lead.hasAny("supposing", "hearsay") || Payer.of(lead) != REPORT) {
            return 0;
        }
        int joint = lead.slice(0, verb)
                .findLast(piece -> piece.isSymbol(":")
                        || (piece.is("and") && !piece.token().isIdeographs()));
        return Math.max(
                lead.thoughtStart(verb),
                joint + 1 == verb
                                || lead.slice(joint, verb).hasAny("speaker", "the")
                                || (joint > 0 && lead.at(verb).is("refunded"))
                        ? joint + 1
                        : 0);
    }

    private Mood mood() {
        Mood mood = ofOwnClause();
        if (mood != REPORT) {
            return mood == MENTIONED && (isPaidAfterAll() || completesAPurchase()) ? REPORT : mood;
        }
        if (wasPaidByAnother()) {
            return MENTIONED;
        }
        if (isCalledOff() && !own.has("refunded")) {
            return paid && !own.has("statement") ? DOUBTFUL : NEGATED;
        }
        if (later.has("awaited") && own.hasAny("kind", "received")) {
            return NEGATED;
        }
        if (!paid && Mood.isQuestion(message)) {
            return QUESTION;
        }
        var thinness = new Thinness(message, own, sum - start);
        if (thinness.isBesideThePayment()
                || (own.has("kind")
                        && !message.showsPayment()
                        && !own.hasAny("request", "did")
                        && !own.at(0).is("tendering")
                        && thinness.isThin())) {
            return DOUBTFUL;
        }
        if (paid || own.has("kind") || (own.has("top_up") && new Transfers(own, false).isOne())) {
            boolean putOff = !paid
                    && !own.has("lent")
                    && !own.any(piece -> piece.isAny("kind", "repay") && isOver(piece))
                    && (Mood.veto(later, false) == PLANNED || later.has("negation"));
            return putOff || Payer.isImplied(earlier, own) ? DOUBTFUL : REPORT;
        }
        return ofANoteWithNoVerb();
    }

    private Mood ofOwnClause() {
        // After "refunded 340", the "didn't" of "for the boots that didn't fit" is only a description.
        boolean settled = message.before(sum).isAny("spend", "refunded", "to_me", "lent")
                || isReturned(message.before(sum))
                || (message.slice(start, sum).has("lent") && !own.has("supposing"))
                || (message.at(sum + 1).is("erring") && message.at(sum + 2).isSum())
                || (lastVerb() >= 0
                        && message.at(sum).token().isIdeographs()
                        && !message.slice(sum, end).hasAny("unpaid", "supposing")
                        && !Mood.isQuestion(message.slice(sum, end)))
                || (message.at(sum - 1).is("of") && message.at(sum - 2).is("refunded"));
        boolean onlyUnsure =
                (own.has("forgot") || later.has("forgot")) && !own.at(0).is("inverting");
        Mood mood = onlyUnsure ? REPORT : Mood.veto(governing(settled ? sum : end), paid);
        if (mood != REPORT) {
            return mood;
        }
        boolean level = message.before(sum).is("lowered") || message.at(sum + 1).is("left_over");
        if (level && !message.showsPayment() && !message.hasAny("did", "got")) {
            return MENTIONED;
        }
        if (own.has("unpaid") && message.before(sum).is("refunded")) {
            return NEGATED;
        }
        return Mood.isQuestion(message) && Mood.isQuestion(governing(end + 1)) ? QUESTION : REPORT;
    }

    /** It takes its mood from the clauses around it, though one that names a thing shrugs off their weaker words. */
    private Mood ofANoteWithNoVerb() {
        boolean named = own.any(Piece::isThing);
        int thing = earlier.findLast(Piece::isThing);
        if (!named
                && thing >= 0
                && !earlier.showsPayment()
                && earlier.slice(thing - 2, thing).has("negation")) {
            return DOUBTFUL;
        }
        // In 买了条围巾要送她，499, the plan is what the purchase is for.
        int bought = earlier.at(earlier.findLast(piece -> piece.is("paid") && isOver(piece)))
                .start();
        Mood setting = Mood.veto(
                earlier.without(piece -> (bought >= 0 && piece.start() > bought && piece.is("plan") && piece.is("yes"))
                        || piece.isAny("negation", "foiled")
                        || (named && piece.isAny("price", "modal"))),
                earlier.showsPayment());
        // "Meant to take the bus, taxi 19."
        boolean instead = named && earlier.has("foiled");
        if (setting != REPORT && !instead) {
            return named && setting == NEGATED ? DOUBTFUL : setting;
        }
        if (message.showsPayment() || message.has("request")) {
            return REPORT;
        }
        if (later.findAll(piece -> piece.is("negation")).stream()
                .anyMatch(i ->
                        later.at(i - 1).is("speaker") && later.at(i).token().isIdeographs())) {
            return DOUBTFUL;
        }
        Mood afterthought = Mood.veto(
                later.without(piece -> piece.isAny("negation", "price", "erring")
                        || (named && piece.isAny("modal", "holding"))
                        || (piece.is("quote") && own.has("did") && !piece.is("hearsay"))),
                false);
        return afterthought == REPORT && new Thinness(message, own, sum - start).isThin() ? DOUBTFUL : afterthought;
    }

    /** Dictation has no commas. A "not" or a "what" long before 花了 belongs to some other verb. */
    private Phrase governing(int until) {
        int at = lastVerb() >= 0 ? lastVerb() : sum - (message.at(sum - 1).is("pronoun") ? 2 : 1);
        Piece verb = message.at(at);
        boolean done = verb.token().isIdeographs() && verb.isAny("paid", "did", "refunded") && !verb.is("speaker");
        boolean certain = lastVerb() >= 0 && !own.has("supposing");
        int reach = message.at(Math.max(start, at + 1 - REACH)).start();
        // "Paid the overdue bill."
        boolean cleared = own.slice(0, 2).any(piece -> piece.is("spend") && !piece.is("passive"));
        return message.slice(start, until)
                .without(piece -> cleared && piece.is("falling_due"))
                .without(piece -> done
                        && piece.start() < reach
                        && (piece.isAny("negation", "asking", "modal")
                                || (certain && piece.isAny("plan", "quote") && !piece.is("hearsay"))));
    }

    /** In the amount's own clause, the last Chinese verb before it that says a payment is over and done, or -1. */
    private int lastVerb() {
        int verb = message.slice(0, sum).findLast(piece -> (piece.is("paid") && isOver(piece)) || isADeedDone(piece));
        return verb >= start ? verb : -1;
    }

    /** 拿了两盒膏药, 我借给他. */
    private boolean isADeedDone(Piece verb) {
        int at = message.indexOf(verb);
        return verb.token().isIdeographs()
                && ((verb.is("did")
                                && !verb.is("chat")
                                && isOver(verb)
                                && message.at(at + 1).count() != null)
                        || (verb.is("lent") && message.at(at - 1).is("speaker")));
    }

    private static boolean isReturned(Piece verb) {
        return verb.is("received") && verb.is("back");
    }

    private static boolean isOver(Piece verb) {
        return verb.token().key().endsWith("了");
    }

    /** "Bought a heater because the flat is freezing. 229." */
    private boolean completesAPurchase() {
        return message.clauseAround(sum).size() == 1
                && earlier.any(piece -> piece.is("paid") && !piece.is("got"))
                && !own.any(piece -> piece.isThing() || piece.is("quote"))
                && !earlier.any(Piece::isSum)
                && Mood.veto(earlier, true) == REPORT;
    }

    /** "Lunch 85, but my manager paid." */
    private boolean wasPaidByAnother() {
        return !paid
                && !own.has("kind")
                && !later.any(piece -> piece.isSum() || piece.isThing() || piece.isAny("own", "theirs"))
                && Payer.of(later) == MENTIONED;
    }

    /** "…, but I didn't take it", 没要. A negation of anything else, like 不好玩, is a comment. */
    private boolean isCalledOff() {
        return later.has("unpaid")
                || later.findAll(piece -> piece.is("negation")).stream()
                        .anyMatch(i -> (!later.at(i + 1).isWord()
                                        && !later.at(i + 1).isSum()
                                        && !later.at(i + 1).isWhen())
                                || later.at(i + 1).isAny("intent", "paid", "plan", "dealing")
                                || (!paid
                                        && later.at(i + 1).is("consuming")
                                        && !later.at(i + 2).isContent()));
    }

    /** "Haircuts are 80 now, paid anyway." */
    private boolean isPaidAfterAll() {
        return later.any(piece -> piece.is("paid") && !piece.is("arrival"))
                && !later.any(piece -> piece.isSum() || (piece.number() && !piece.countsOne()))
                && Mood.veto(later, true) == REPORT;
    }
}
