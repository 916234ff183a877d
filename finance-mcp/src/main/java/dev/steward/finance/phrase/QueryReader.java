package dev.steward.finance.phrase;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.currency.Trips;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Sum;
import dev.steward.kit.language.When;
import dev.steward.policy.json.Json;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collections;
import java.util.Currency;
import java.util.List;
import java.util.Optional;

/** Reads a question about the ledger: "how much on taxis last month", 12月按分类, "list expenses over 200". */
record QueryReader(Phrase message, LocalDate today, Ledger ledger, Trips trips, Currency currency) {
    private static final int LARGEST = 3;
    private static final List<String> QUERY_WORDS = List.of(
            "query",
            "spending",
            "listing",
            "grouping",
            "versus",
            "bound",
            "bound_after",
            "asking",
            "recent",
            "shift",
            "chat",
            "unit",
            "measure",
            "price",
            "trip",
            "fund",
            "balance",
            "currency",
            "intent",
            "during",
            "own_past",
            "request",
            "outlay",
            "negation",
            "forgot",
            "back",
            "largest",
            "anything");

    Optional<Reading> read() {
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
        message.pieces().stream()
                .filter(piece -> piece.count() != null && message.hasAny("listing", "largest"))
                .findFirst()
                .ifPresent(piece -> arguments.put("limit", limit(requireNonNull(piece.count()))));
        subject(arguments);
        message.values("scope").stream().findFirst().ifPresent(scope -> arguments.put("scope", scope));
        int account = message.find(piece -> piece.is("account") && !piece.is("kind"));
        if (account >= 0 && !arguments.path("kind").asText().equals("transfer")) {
            arguments.put(
                    "account",
                    message.slice(account, account + (message.at(account + 1).is("account") ? 2 : 1))
                            .typed());
        }
        if (message.has("largest") && !message.has("grouping")) {
            arguments.put("largest", true).putIfAbsent("limit", arguments.numberNode(LARGEST));
        }
        boolean listed = message.has("listing") || arguments.has("min_amount") || arguments.has("max_amount");
        List<String> groupings = message.values("grouping");
        if (!groupings.isEmpty()) {
            arguments.put(
                    "group_by",
                    groupings.containsAll(List.of("month", "category")) ? "month_category" : groupings.get(0));
        } else if (weighsIncomeAgainstSpending()) {
            arguments.put("group_by", "kind");
        } else if (!listed && !arguments.has("limit")) {
            arguments.put("limit", 0);
        }
        periods(
                arguments,
                listed
                        || arguments.has("trip")
                        || arguments.has("name")
                        || groupings.contains("month")
                        || groupings.contains("trip"));
        return Optional.of(new Reading.Call("finance.query_expenses", arguments));
    }

    /** "How much is a coffee" has a question word too, but nothing of the ledger in it. */
    private boolean isQuery() {
        boolean dated = message.any(piece -> piece.isWhen()
                && piece.time().kind() != When.Kind.TIME_OF_DAY
                && !piece.token().is("just_now"));
        boolean period = message.any(piece -> piece.isWhen() && piece.time().isPeriod());
        boolean ledgerWord = message.hasAny("spending", "listing", "grouping", "fund")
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
                || message.hasAny("plan", "reminder", "unpaid", "quote")
                || (message.hasAny("request", "negation")
                        && !(asks
                                && (ownOutlay
                                        || (message.has("query")
                                                && !message.any(Piece::isSum)
                                                && (ledgerWord || message.has("income_word"))))))
                || message.any(piece -> piece.isWhen() && piece.time().from().isAfter(today))) {
            return false;
        }
        if (asks && ownOutlay) {
            return true;
        }
        if (message.has("query")) {
            boolean money = message.hasAny("trip", "outlay", "paid", "kind", "total", "versus");
            boolean topic = message.any(Piece::isThing) || !message.any(Piece::isUnknown);
            return !message.has("nonmoney")
                    && (ledgerWord
                            || money
                            || (!message.has("price") && topic && (dated || message.hasAny("search", "on"))));
        }
        boolean summary = message.has("total") || message.hasAny("versus", "names", "income_word");
        boolean chatty = !asks && message.has("chat") && !message.has("grouping");
        return !chatty
                && ((ledgerWord && (dated || asks || !message.any(Piece::isThing) || message.has("listing")))
                        || (dated && summary && (period || message.has("total") || asks))
                        || (period && asks && message.any(Piece::isThing)));
    }

    private boolean weighsIncomeAgainstSpending() {
        return message.has("net") || (message.values("kind").contains("income") && message.hasAny("spending", "spend"));
    }

    /** A number in a query is a bound or how many to list. If it is neither, this is no query. */
    private boolean boundOrLimit(int index, ObjectNode arguments) {
        Sum sum = message.at(index).money();
        Piece cue = message.at(index + 1).is("bound_after") ? message.at(index + 1) : message.at(index - 1);
        String bound = cue.token().value(cue.is("bound_after") ? "bound_after" : "bound");
        if (cue.is("between") || (cue.is("and") && arguments.has("min_amount"))) {
            bound = cue.is("between") ? "min" : "max";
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

    private static int limit(BigDecimal wanted) {
        return wanted.min(BigDecimal.valueOf(200)).intValue();
    }

    /** What is left after the question's own words is a category, a trip, or else a name to search for. */
    private void subject(ObjectNode arguments) {
        Kind kind = weighsIncomeAgainstSpending()
                ? Kind.EXPENSE
                : message.values("kind").stream()
                        .filter(cue -> !cue.equals("unclear"))
                        .findFirst()
                        .map(cue -> Json.constant(Kind.class, cue))
                        .orElse(
                                message.has("received") && !message.hasAny("spend", "outlay", "spending")
                                        ? message.has("back") ? Kind.REFUND : Kind.INCOME
                                        : Kind.EXPENSE);
        if (kind != Kind.EXPENSE) {
            arguments.put("kind", Json.name(kind));
        }
        Phrase exception = exception();
        topic(exception.without(piece -> piece.isAny("except", "except_after")))
                .ifPresent(left -> arguments.put(
                        "except", ledger.categories().find(left, kind).isPresent() ? left : Vocabulary.singular(left)));
        Optional<String> topic = topic(message.without(exception.pieces()::contains));
        topic.ifPresent(subject -> {
            Optional<String> category = ledger.categories().find(subject, kind);
            Optional<String> trip = trips.find(subject)
                    .or(() -> Optional.of(subject).filter(name -> message.has("trip") && category.isEmpty()));
            if (trip.isPresent()) {
                arguments.put("trip", trip.get());
            } else if (category.isPresent()) {
                arguments.put("category", category.get());
            } else {
                arguments.put("name", Vocabulary.singular(subject));
            }
        });
        if (topic.isEmpty() && message.has("trip") && !message.has("grouping")) {
            trips.on(today).ifPresent(trip -> arguments.put("trip", trip.name()));
        }
    }

    /** The words of "apart from rent" or 除了房租和水电, or none. */
    private Phrase exception() {
        int from = message.find(piece -> piece.is("except"));
        int to = from + 1;
        while (from >= 0
                && (message.at(to).isContent()
                        || message.at(to).isAny("the", "possessive", "and")
                        || message.at(to).isSymbol("、"))
                && !isQueryWord(message.at(to))
                && !message.at(to - 1).is("except_after")) {
            to++;
        }
        return message.slice(from, to);
    }

    private static Optional<String> topic(Phrase words) {
        List<Phrase> runs = Names.runs(words.without(QueryReader::isQueryWord));
        List<Phrase> things =
                runs.stream().filter(run -> run.any(Piece::isThing)).toList();
        // Commas cut "coffee, tea and juice" into runs.
        String list = things.stream().map(Phrase::typed).collect(joining(", "));
        return Vocabulary.listed(list).size() > 1
                ? Optional.of(list)
                : Names.join(
                        (things.isEmpty() ? runs : things).stream().limit(1).toList());
    }

    private static boolean isQueryWord(Piece piece) {
        return piece.number()
                || piece.is("income_word")
                || (!piece.is("names") && QUERY_WORDS.stream().anyMatch(piece::is));
    }

    /** Two periods are compared, two days are a range, and none means this month, unless the search is for all time. */
    private void periods(ObjectNode arguments, boolean allTime) {
        List<Integer> found = message.findAll(
                piece -> piece.isWhen() && (piece.time().isDay() || piece.time().isPeriod()));
        LocalDate from = today.withDayOfMonth(1);
        LocalDate to = YearMonth.from(today).atEndOfMonth();
        if (found.isEmpty() && (allTime || message.has("ever"))) {
            return;
        }
        boolean compares = message.has("versus") && !weighsIncomeAgainstSpending();
        if (!found.isEmpty()) {
            When first = message.at(found.get(0)).time();
            When last = message.at(found.get(found.size() - 1)).time();
            if (compares && (found.size() > 1 || first.to().isBefore(from))) {
                arguments
                        .put("compare_from", last.from().toString())
                        .put("compare_to", last.to().toString());
            }
            if (!arguments.has("compare_from") || found.size() > 1) {
                boolean range = !arguments.has("compare_from");
                from = range ? Collections.min(List.of(first.from(), last.from())) : first.from();
                to = message.has("since")
                        ? today
                        : range ? Collections.max(List.of(first.to(), last.to())) : first.to();
            }
        }
        arguments.put("from", from.toString()).put("to", to.toString());
    }
}
