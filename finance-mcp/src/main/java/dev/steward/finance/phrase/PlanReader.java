package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.PLANNING;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.budget.Goal;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.When;
import dev.steward.policy.json.Json;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads what looks ahead or back: "set dining budget to 1000 a month", "save 20000 for Japan by December", "review last
 * month", 餐饮预算还剩多少. These words also occur in entries ("budget hotel 200"), so each rule must account for the whole message.
 */
record PlanReader(Phrase message, LocalDate today, Ledger ledger, Currency currency, Platform platform) {
    private static final String[] IDLE = {
        "setting",
        "giving",
        "filler",
        "preposition",
        "the",
        "of",
        "one",
        "possessive",
        "each",
        "per_month",
        "rollover",
        "removing",
        "request",
        "speaker",
        "genitive",
        "total",
        "spending",
        "budget",
        "goal",
        "saving",
        "adding",
        "onward",
        "deadline"
    };

    Optional<Reading> read() {
        if (message.hasAny("reminder") || message.sums().size() > 1) {
            return Optional.empty();
        }
        return review().or(this::budget).or(this::contribution).or(this::goal).or(this::standing);
    }

    private Optional<Reading> review() {
        Phrase rest = rest("review", "accepting", "query", "listing", "unit");
        if (!message.hasAny("review")
                || rest.any(Piece::isWord)
                || message.any(piece -> piece.isSum() || piece.number())) {
            return Optional.empty();
        }
        Optional<When> when = when();
        ObjectNode arguments =
                Json.object().put("date", when.map(When::from).orElse(today).toString());
        if (message.has("accepting")) {
            return call("accept_review", arguments);
        }
        long days = when.map(named -> named.from().until(named.to(), ChronoUnit.DAYS))
                .orElse(0L);
        if (days > 31) {
            throw PLANNING.refusal("invalid_argument.review");
        }
        String period = Stream.concat(message.values("review").stream(), message.values("unit").stream())
                .filter(Set.of("day", "week", "month")::contains)
                .findFirst()
                .orElse(days == 0 ? "day" : days < 7 ? "week" : "month");
        return call("review", arguments.put("period", period));
    }

    private Optional<Reading> budget() {
        if (!message.has("budget")) {
            return Optional.empty();
        }
        Optional<String> subject = subject(rest("unit", "negation"));
        Optional<String> category = subject.flatMap(name -> ledger.categories().find(name, Kind.EXPENSE));
        boolean ordered = message.hasAny("setting", "removing", "per_month", "rollover");
        if (asks()
                || (subject.isPresent() && category.isEmpty() && !message.has("setting"))
                || (message.has("negation") && !message.has("rollover"))
                || (!ordered
                        && (category.isEmpty()
                                || message.any(piece -> piece.isAny("paid", "bound", "plan") && !piece.is("budget")))
                        && !message.sums().isEmpty()
                        && !message.has("overall"))) {
            return Optional.empty();
        }
        ObjectNode arguments = Json.object();
        subject.ifPresent(name -> arguments.put("category", category.orElse(name)));
        boolean step = message.sums().stream()
                .anyMatch(i -> message.at(i - 1).token().key().equals("by"));
        if (step
                || message.values("unit").stream().anyMatch(unit -> !unit.equals("month"))
                || when().filter(named -> !isOneMonth(named)).isPresent()) {
            throw PLANNING.refusal("invalid_argument.budget");
        }
        when().ifPresent(month -> arguments.put(
                message.has("onward") ? "from" : "month",
                month.notBefore(today, message.sentence()).from().toString()));
        if (message.has("rollover")) {
            arguments.put("rollover", !message.hasAny("negation", "removing"));
        } else if (message.has("removing")) {
            arguments.put("amount", "0");
        }
        amount().ifPresent(amount -> arguments.put("amount", amount));
        return call("set_budget", arguments)
                .filter(call -> arguments.has("amount")
                        || (message.hasAny("setting", "rollover")
                                && message.sums().isEmpty()));
    }

    private static boolean isOneMonth(When when) {
        return when.isPeriod()
                && when.from().getDayOfMonth() == 1
                && YearMonth.from(when.from()).equals(YearMonth.from(when.to()));
    }

    /** "Save 500 for Japan" would also fit money that is being put by, so without the word "goal" it needs a day to be reached by. */
    private Optional<Reading> goal() {
        Optional<String> name = subject(rest("intent", "plan"));
        Optional<LocalDate> by = when().map(named ->
                named.notBefore(today.plusDays(1), message.sentence()).to());
        if (asks()
                || name.isEmpty()
                || message.hasAny("negation", "adding", "paid")
                || !(message.has("goal")
                        || (message.has("saving") && by.isPresent() && message.hasAny("deadline", "ago")))) {
            return Optional.empty();
        }
        ObjectNode arguments = Json.object().put("name", name.get());
        by.ifPresent(day -> arguments.put("by", day.toString()));
        return (message.has("removing") ? Optional.of("0") : amount())
                .flatMap(target -> call("set_goal", arguments.put("target", target)));
    }

    /** "Put 500 towards Japan", where there is such a goal. */
    private Optional<Reading> contribution() {
        PaymentDay day = PaymentDay.of(message, today);
        if (!message.has("adding")
                || Mood.veto(message.without(piece -> piece.is("goal")), true).isDeclined()
                || (day.day() == null && day.source() != null)
                || day.state() == PaymentDay.State.FUTURE) {
            return Optional.empty();
        }
        return subject(rest("paid", "did"))
                .flatMap(name -> platform.preferences().get(Goal.key(name), Goal.class))
                .flatMap(goal -> amount().flatMap(amount -> call(
                        "log_expense",
                        Json.object()
                                .put("name", goal.name())
                                .put("amount", amount)
                                .put("kind", "transfer")
                                .put(
                                        "date",
                                        requireNonNullElse(day.day(), today).toString())
                                .put("to_account", goal.name()))));
    }

    private Optional<Reading> standing() {
        Phrase rest = rest("query", "asking", "listing", "remaining", "balance", "chat", "recurring", "unit");
        if (!message.hasAny("budget", "goal", "recurring")
                || message.any(Piece::isSum)
                || message.hasAny("setting", "removing")
                || subject(rest)
                        .filter(name ->
                                ledger.categories().find(name, Kind.EXPENSE).isEmpty()
                                        && platform.preferences()
                                                .get(Goal.key(name), Goal.class)
                                                .isEmpty())
                        .isPresent()) {
            return Optional.empty();
        }
        return call(
                "query_plans",
                Json.object().put("month", when().map(When::from).orElse(today).toString()));
    }

    private boolean asks() {
        return message.hasAny("asking", "query", "remaining") || message.any(piece -> piece.isSymbol("?"));
    }

    private Optional<String> amount() {
        return message.sums().stream()
                .filter(i -> !message.has("hedge") && !message.at(i - 1).isSymbol("-"))
                .map(i -> message.at(i).money())
                .filter(sum ->
                        sum.isExact() && (!sum.isMarked() || sum.currencies().contains(currency.toString())))
                .map(sum -> sum.value().toPlainString())
                .findAny();
    }

    private Optional<When> when() {
        return message.pieces().stream()
                .filter(Piece::isWhen)
                .map(Piece::time)
                .filter(when -> when.isDay() || when.isPeriod())
                .findFirst();
    }

    private Phrase rest(String... tags) {
        return message.without(piece -> !piece.isWord() || piece.isAny(IDLE) || piece.isAny(tags));
    }

    private static Optional<String> subject(Phrase rest) {
        return Names.join(List.of(rest));
    }

    private static Optional<Reading> call(String tool, ObjectNode arguments) {
        return Optional.of(new Reading.Call("finance." + tool, arguments));
    }
}
