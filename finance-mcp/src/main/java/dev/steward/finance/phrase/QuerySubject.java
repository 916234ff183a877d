package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.currency.Trips;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.language.Lexer;
import dev.steward.policy.json.Json;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Which entries a question is about. What is left after its own words is a trip, a category, or a name to search for. */
record QuerySubject(Phrase message, LocalDate today, Ledger ledger, Trips trips) {
    private static final String[] QUERY_WORDS = {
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
        "anything",
        "difference",
        "since",
        "ever",
        "holding",
        "respectively",
        "dealing",
        "average",
        "last_time",
        "following",
        "preceding",
        "either",
        "at_home",
        "own",
        "top_up",
        "taking",
        "change",
        "repay",
        "both",
        "hedge_after"
    };

    ObjectNode arguments() {
        ObjectNode arguments = Json.object();
        Kind kind = kind();
        if (kind != Kind.EXPENSE || message.has("last_time")) {
            arguments.put("kind", Json.name(kind));
        }
        Phrase exception = exception();
        leftOut(exception.without(piece -> piece.isAny("except", "except_after")))
                .ifPresent(left -> arguments.put("except", left));
        Phrase words = message.without(exception::contains);
        Optional<Phrase> place = tripNamed(words);
        // While one is under way, 旅行 is that trip, and not the category.
        boolean away = trips.on(today).isPresent() && words.has("trip");
        Optional<String> topic = verbAndObject()
                .or(() -> topic(words.without(piece -> (away && piece.is("trip"))
                        || place.filter(named -> named.contains(piece)).isPresent())));
        Optional<String> category = topic.flatMap(subject -> ledger.categories().find(subject, kind));
        // An entry may be tagged with a trip that was never set.
        Optional<String> trip = place.flatMap(named -> trips.find(named.typed()))
                .or(() -> Optional.of(words)
                        .filter(all -> all.has("this_trip")
                                || (all.has("trip")
                                        && topic.isEmpty()
                                        && !all.values("grouping").contains("trip")))
                        .flatMap(all -> trips.latest(today))
                        .map(Trips.Trip::name));
        if (trip.isEmpty() && words.has("trip") && category.isEmpty()) {
            topic.or(() -> trips.on(today)
                            .filter(current -> !message.has("grouping"))
                            .map(Trips.Trip::name))
                    .ifPresent(name -> arguments.put("trip", name));
        } else {
            trip.ifPresent(name -> arguments.put("trip", name));
            category.ifPresent(name -> arguments.put("category", name));
            // What was lent to Mike is not all that went to and from him.
            topic.map(name -> verb().filter(verb -> message.values("same").contains("lent"))
                            .map(verb -> verb + (Lexer.split(verb).at(0).isIdeographs() ? "" : " ") + name)
                            .orElse(name))
                    .or(this::verb)
                    .filter(name -> category.isEmpty())
                    .ifPresent(name -> arguments.put("name", name));
        }
        scope(words, topic.isPresent()).ifPresent(scope -> arguments.put("scope", scope));
        boolean paidInto =
                words.hasAny("towards", "repay") || !words.values("account").contains("");
        account(words)
                .ifPresent(name -> arguments.put(kind == Kind.TRANSFER && paidInto ? "to_account" : "account", name));
        return arguments;
    }

    boolean weighsIncomeAgainstSpending() {
        return (message.has("net") && !message.has("account"))
                || (message.values("kind").contains("income") && message.hasAny("spending", "spend"));
    }

    /** "Coffee vs taxis". */
    boolean comparesThings() {
        return compares(message)
                && topic(message)
                        .filter(list -> Vocabulary.listed(list).size() > 1)
                        .isPresent();
    }

    private Kind kind() {
        if (weighsIncomeAgainstSpending()) {
            return Kind.EXPENSE;
        }
        boolean spent = message.hasAny("spend", "outlay", "spending");
        boolean moved = (message.has("fund") && message.hasAny("top_up", "taking"))
                || (message.hasAny("transfers", "lending") && !spent)
                || (message.has("repay") && message.has("credit"))
                || (message.has("towards")
                        && message.has("account")
                        && (message.has("net") || (message.hasAny("top_up", "change") && !spent)));
        Kind otherwise = message.has("received") && !spent && !message.has("fund")
                ? message.has("back") ? Kind.REFUND : Kind.INCOME
                : moved ? Kind.TRANSFER : Kind.EXPENSE;
        return message.values("kind").stream()
                .filter(cue -> !cue.equals("unclear"))
                .findFirst()
                .map(cue -> Json.constant(Kind.class, cue))
                .orElse(otherwise);
    }

    /** In 打了几次车, the question stands inside the word 打车. */
    private Optional<String> verbAndObject() {
        int at = message.find(piece -> piece.is("how_often"));
        Piece verb = message.at(message.at(at - 1).is("chat") ? at - 2 : at - 1);
        return Optional.of(verb)
                .filter(word -> at > 0 && word.isWord() && message.at(at + 1).isWord())
                .map(word -> message.typed(word).charAt(0) + message.typed(message.at(at + 1)))
                .filter(joined -> Vocabulary.read(joined).size() == 1
                        && Vocabulary.read(joined).has("category"));
    }

    /** A transfer is named after its verb, so "how much did I lend" can search for that. */
    private Optional<String> verb() {
        if (message.has("fund") && message.hasAny("top_up", "taking", "withdrawal")) {
            return Optional.of(FINANCE.text(message.has("top_up") ? "fund.top_up" : "fund.withdrawal")
                    .in(Locale.ENGLISH));
        }
        return Optional.of(message.find(piece -> piece.is("kind") && piece.is("same")))
                .filter(i -> i >= 0)
                .map(i -> message.typed(message.at(i)));
    }

    private static Optional<String> account(Phrase message) {
        Optional<String> repaid = message.values("account").stream()
                .filter(name -> !name.isEmpty())
                .findFirst();
        if (repaid.isPresent()) {
            return repaid;
        }
        int at = message.find(piece -> piece.is("account") && !piece.is("kind"));
        return at < 0 || message.values("grouping").contains("account")
                ? Optional.empty()
                : Optional.of(message.slice(at, at + (message.at(at + 1).is("account") ? 2 : 1))
                        .typed());
    }

    /** The "Tokyo" of "food in Tokyo", if there is such a trip. */
    private Optional<Phrase> tripNamed(Phrase words) {
        List<Phrase> runs = Names.runs(words.without(QuerySubject::isQueryWord));
        return Stream.concat(
                        runs.stream(),
                        Names.runs(words.without(piece -> piece.isThing() || isQueryWord(piece))).stream())
                .filter(run -> trips.find(run.typed()).isPresent())
                .findFirst();
    }

    /** The words of "apart from rent" or 除了房租和水电, or none. */
    private Phrase exception() {
        int from = message.find(piece -> piece.is("except"));
        int to = from + 1;
        while (from >= 0
                && (message.at(to).isContent()
                        || message.at(to).isAny("the", "possessive", "and")
                        || (message.at(to).isAny("scope", "account")
                                && !message.at(to - 1).isThing())
                        || message.at(to).isSymbol("、"))
                && (!isQueryWord(message.at(to)) || message.at(to).isAny("trip", "at_home"))
                && !message.at(to - 1).is("except_after")) {
            to++;
        }
        return message.slice(from, to);
    }

    /** Before a thing, 家里 only says where it is. */
    private static Optional<String> scope(Phrase words, boolean namesAThing) {
        return words.values("scope").stream()
                .findFirst()
                .or(() -> Optional.of("personal").filter(personal -> words.has("own") && !words.has("account")))
                .or(() -> Optional.of("family").filter(family -> words.has("at_home") && !namesAThing));
    }

    /** A scope, a trip, an account, or else things. */
    private Optional<String> leftOut(Phrase words) {
        return scope(words, words.any(Piece::isThing))
                .or(() -> trips.latest(today)
                        .filter(trip ->
                                words.has("trip") && !words.any(piece -> piece.isContent() && !piece.is("trip")))
                        .map(Trips.Trip::name))
                .or(() -> topic(words).map(trips::spelling))
                .or(() -> account(words));
    }

    private static Optional<String> topic(Phrase words) {
        List<Phrase> runs = Names.runs(words.without(QuerySubject::isQueryWord));
        List<Phrase> things =
                runs.stream().filter(run -> run.any(Piece::isThing)).toList();
        // Commas cut "coffee, tea and juice" into runs.
        String list = compares(words)
                ? words.pieces().stream()
                        .filter(piece -> piece.isThing() && !isQueryWord(piece))
                        .map(words::typed)
                        .collect(joining(", "))
                : things.stream().map(Phrase::typed).collect(joining(", "));
        return Vocabulary.listed(list).size() > 1
                ? Optional.of(list)
                : Names.join(
                        (things.isEmpty() ? runs : things).stream().limit(1).toList());
    }

    private static boolean compares(Phrase words) {
        return words.has("versus") || (words.has("difference") && words.has("either"));
    }

    private static boolean isQueryWord(Piece piece) {
        return piece.number()
                || piece.isAny("income_word", "this_trip")
                || (!piece.is("names") && piece.isAny(QUERY_WORDS));
    }
}
