package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.currency.Trips;
import dev.steward.finance.ledger.Ledger;
import dev.steward.finance.loan.Party;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Sum;
import dev.steward.kit.language.Sums;
import dev.steward.kit.language.Token;
import dev.steward.kit.language.When;
import dev.steward.policy.json.Json;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import java.util.Optional;

/** Reads a question about the ledger: "how much on taxis last month", 12月按分类, "list expenses over 200". */
record QueryReader(Phrase message, LocalDate today, Ledger ledger, Trips trips, Currency currency) {
    static final String TOOL = "finance.query_expenses";
    static final int LARGEST = 3;

    Optional<Reading> read() {
        boolean ofLoans = message.has("owing")
                || (message.any(piece -> piece.is("lent") || piece.is("same", "lent"))
                        && !message.any(Piece::isWhen)
                        && isQuery());
        if (ofLoans && message.hasAny("query", "asking") && message.sums().isEmpty() && !message.any(Piece::isThing)) {
            if (message.has("account")) {
                return Optional.of(new Reading.NoWrite(FINANCE.text("no_write.balance")));
            }
            ObjectNode arguments = Json.object().put("group_by", "debtor");
            Party.in(message.sentence()).ifPresent(person -> arguments.put("name", person));
            return Optional.of(new Reading.Call(TOOL, arguments));
        }
        // In "how much came in last month? I may take February off", the question is over before the comment.
        int mark = message.find(piece -> piece.isSymbol("?"));
        Phrase comment = message.slice(mark + 1, message.size());
        if (mark >= 0
                && comment.hasAny("speaker", "plan")
                && !comment.hasAny("query", "own_past")
                && !comment.any(Piece::isSum)) {
            return new QueryReader(message.slice(0, mark + 1), today, ledger, trips, currency).read();
        }
        if (!isQuery()) {
            // 感觉钱不够花，上个月花了多少: what leads up to the question is no part of it.
            int asking = Math.max(0, message.findLast(piece -> piece.isAny("query", "own_past")));
            int start = Math.max(
                    message.thoughtStart(asking),
                    message.at(asking).token().isIdeographs() ? 0 : message.clauseStart(asking));
            return start == 0
                            || message.slice(0, start).any(Piece::isSum)
                            || message.slice(0, start).showsPayment()
                    ? Optional.empty()
                    : new QueryReader(message.slice(start, message.size()), today, ledger, trips, currency).read();
        }
        ObjectNode arguments = Json.object();
        for (int i : message.sums()) {
            if (!boundOrLimit(i, arguments)) {
                return Optional.empty();
            }
        }
        var days = new QueryDays(message, today);
        if (days.areUnclear()) {
            return Optional.of(new Reading.NoWrite(FINANCE.text("no_write.which_days")));
        }
        if (message.any(piece -> piece.is("beyond")
                || (piece.is("currency")
                        && !piece.is("currency", currency.toString())
                        && !piece.token().value("currency").contains("/")))) {
            return Optional.of(new Reading.NoWrite(FINANCE.text("no_write.beyond")));
        }
        if (message.has("this_trip") && trips.latest(today).isEmpty()) {
            throw FINANCE.refusal("no_trip");
        }
        var subject = new QuerySubject(message, today, ledger, trips);
        arguments.setAll(subject.arguments());
        // Transfers go both ways, so their sum says little without them.
        boolean transfers = arguments.path("kind").asText().equals("transfer");
        boolean listed =
                message.hasAny("listing", "last_time") || arguments.has("min_amount") || arguments.has("max_amount");
        form(arguments, subject, listed || transfers);
        String grouping = arguments.path("group_by").asText();
        boolean dailyAverage = message.has("average") && grouping.equals("day");
        boolean allTime = arguments.has("trip")
                || (!dailyAverage && (listed || arguments.has("name") || grouping.matches("month.*|trip")));
        arguments.setAll(days.arguments(allTime, message.has("versus") && !subject.weighsIncomeAgainstSpending()));
        return Optional.of(new Reading.Call(TOOL, arguments));
    }

    /** A total, groups, an average, or so many entries. */
    private void form(ObjectNode arguments, QuerySubject subject, boolean listed) {
        message.pieces().stream()
                .filter(piece -> piece.count() != null && message.hasAny("listing", "largest"))
                .findFirst()
                .ifPresent(piece -> arguments.put("limit", limit(requireNonNull(piece.count()))));
        Optional<String> grouping = grouping(message)
                .or(() -> Optional.of("kind").filter(kind -> subject.weighsIncomeAgainstSpending()))
                .or(() -> Optional.of("name").filter(name -> subject.comparesThings()));
        grouping.ifPresent(by -> arguments.put("group_by", by));
        if (message.has("largest")) {
            arguments.put("largest", true);
        }
        if (message.has("average")) {
            arguments.put("average", true);
        }
        if (grouping.isEmpty() && !arguments.has("limit") && (!listed || message.hasAny("largest", "last_time"))) {
            arguments.put("limit", message.has("largest") ? LARGEST : message.has("last_time") ? 1 : 0);
        }
    }

    static Optional<String> grouping(Phrase message) {
        List<String> groupings = message.values("grouping");
        return groupings.containsAll(List.of("month", "category")) && !message.has("largest")
                ? Optional.of("month_category")
                : groupings.stream().findFirst();
    }

    /** "How much is a coffee" has a question word too, but nothing of the ledger in it. */
    private boolean isQuery() {
        boolean dated = message.any(piece -> piece.isWhen()
                && piece.time().kind() != When.Kind.TIME_OF_DAY
                && !piece.token().is("just_now"));
        boolean period = message.any(piece -> piece.isWhen() && piece.time().isPeriod());
        boolean ledgerWord = message.hasAny("spending", "listing", "grouping", "fund", "last_time")
                || (message.has("average") && !message.any(Piece::isSum) && !message.has("price"))
                || (message.has("largest") && message.has("query"));
        boolean asks = message.has("query")
                || message.any(piece ->
                        piece.isSymbol("?") || (piece.is("asking") && (!piece.is("relative") || piece.start() == 0)));
        boolean ownOutlay =
                message.has("own_past") || (dated && message.hasAny("outlay", "paid") && !People.areIn(message));
        boolean aboutAPeriod = period
                && !message.any(piece ->
                        piece.isSum() || (piece.isWhen() && piece.time().from().isAfter(today)))
                && !message.hasAny("forgot", "reminder", "budget", "quote")
                && !People.areIn(message);
        if (aboutAPeriod
                && (message.has("tally")
                        || (message.has("largest") && message.has("measure"))
                        || (asks && message.hasAny("spending", "total", "income_word", "kind") && !message.has("plan"))
                        || (message.has("query") && message.hasAny("spend", "outlay", "received")))) {
            return true;
        }
        boolean reports = message.showsPayment()
                && !message.slice(0, message.find(piece -> piece.is("paid"))).has("query")
                && !message.any(piece -> piece.isSymbol("?"));
        if ((message.has("forgot") && (!asks || reports))
                || message.hasAny("plan", "reminder", "unpaid", "advice")
                || (message.has("list_price") && !message.hasAny("speaker", "own_past", "outlay"))
                || message.any(piece -> piece.is("quote")
                        && !(piece.is("average") && message.sums().isEmpty()))
                || (message.hasAny("request", "negation")
                        && !(asks
                                && (ownOutlay
                                        || (message.has("query")
                                                && !message.any(Piece::isSum)
                                                && (ledgerWord || message.has("income_word"))))))
                || message.any(piece -> piece.isWhen() && piece.time().from().isAfter(today))) {
            return false;
        }
        if ((asks && ownOutlay)
                || (message.hasAny("last_time", "average")
                        && !message.any(Piece::isSum)
                        && (message.any(Piece::isThing) || message.hasAny("outlay", "spending"))
                        && (asks || message.at(0).is("average"))
                        && !message.has("price"))) {
            return true;
        }
        // "Took me 25 minutes to find parking" is no order to find anything.
        if (message.any(piece -> piece.is("query")
                && !(piece.is("search")
                        && message.at(message.indexOf(piece) - 1).is("to")))) {
            boolean money = message.hasAny("trip", "outlay", "paid", "kind", "total", "versus");
            boolean topic = message.any(Piece::isThing)
                    || (dated && message.hasAny("on", "at"))
                    || message.at(0).is("search")
                    || !message.any(Piece::isUnknown);
            return !message.has("nonmoney")
                    && (ledgerWord
                            || money
                            || (!message.has("price")
                                    && topic
                                    && (dated
                                            || message.hasAny("search", "on")
                                            || (message.at(1).is("at")
                                                    && message.at(2).is("rank", "0")))));
        }
        boolean summary = message.has("total") || message.hasAny("versus", "names", "income_word");
        boolean chatty = !asks && message.has("chat") && !message.has("grouping");
        return !chatty
                && ((ledgerWord && (dated || asks || !message.any(Piece::isThing) || message.has("listing")))
                        || (dated && summary && (period || message.has("total") || asks))
                        || (period && asks && message.any(Piece::isThing)));
    }

    /** A number in a query is a bound or how many to list. If it is neither, this is no query. */
    private boolean boundOrLimit(int index, ObjectNode arguments) {
        Sum sum = message.at(index).money();
        Piece cue = message.at(index + 1).is("bound_after") ? message.at(index + 1) : message.at(index - 1);
        String bound = cue.token().value(cue.is("bound_after") ? "bound_after" : "bound");
        if (cue.is("between") || (cue.is("and") && arguments.has("min_amount"))) {
            bound = cue.is("between") ? "min" : "max";
        }
        if (sum.vague() && message.sentence().at(sum.start() + 1).is("range")) {
            return range(sum.start(), arguments);
        }
        if (!bound.isEmpty() && !message.has("query") && message.at(index - 2).is("outlay")) {
            // "Did I spend more than 5000?" is answered by the total.
            return true;
        }
        if (!bound.isEmpty()) {
            BigDecimal step = cue.is("strict")
                    ? BigDecimal.ONE.movePointLeft(currency.getDefaultFractionDigits())
                    : BigDecimal.ZERO;
            arguments.put(
                    bound + "_amount",
                    (bound.equals("min") ? sum.value().add(step) : sum.value().subtract(step)).toPlainString());
            return true;
        }
        if (message.at(index + 1).isAny("listing", "largest")
                || cue.is("ranked")
                || (cue.is("recent") && message.has("query"))) {
            arguments.put("limit", limit(sum.value()));
            return true;
        }
        return sum.vague() && message.has("query");
    }

    /** 100到500, and "1-2k", whose scale is that of both ends. */
    private boolean range(int start, ObjectNode arguments) {
        Sentence words = message.sentence();
        Optional<BigDecimal> most = Sums.read(words, start + 2).map(Sum::value);
        most.ifPresent(upper -> {
            BigDecimal lower = Sums.read(words, start).orElseThrow().value();
            Token scale = words.at(start + 3);
            BigDecimal scaled = scale.is("scale") ? lower.multiply(new BigDecimal(scale.value("scale"))) : lower;
            arguments
                    .put("min_amount", (scaled.compareTo(upper) < 0 ? scaled : lower).toPlainString())
                    .put("max_amount", upper.toPlainString());
        });
        return most.isPresent();
    }

    private static int limit(BigDecimal wanted) {
        return wanted.min(BigDecimal.valueOf(200)).intValue();
    }
}
