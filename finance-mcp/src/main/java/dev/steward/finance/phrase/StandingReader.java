package dev.steward.finance.phrase;

import static java.time.temporal.ChronoUnit.DAYS;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.currency.Trips;
import dev.steward.finance.entry.Wording;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.When;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.outcome.ToolCall;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** Reads what is no entry but governs later ones: a trip, the family fund, and repeats. */
record StandingReader(Phrase message, LocalDate today, String currency, Trips trips) {
    Optional<Reading> read() {
        if (message.hasAny(
                        "asking",
                        "query",
                        "listing",
                        "grouping",
                        "average",
                        "largest",
                        "negation",
                        "unpaid",
                        "reminder",
                        "plan")
                || message.any(piece -> piece.isSymbol("?"))) {
            return Optional.empty();
        }
        if (message.has("repeats")) {
            return Names.join(Names.runs(message.without(piece -> piece.is("repeats"))))
                    .map(name -> new Reading.Call(
                            "finance.ask_about_repeats", Json.object().put("name", name)));
        }
        return message.has("fund")
                ? fund()
                : (message.has("trip") || isAStay()) && message.sums().isEmpty() ? trip() : Optional.empty();
    }

    /** "I'm in Tokyo until Wednesday", 我在东京，用日元. */
    private boolean isAStay() {
        int place = message.find(piece -> piece.is("locality"));
        return message.at(0).is("speaker")
                && message.at(place - 1).isAny("during", "place")
                && place <= 3
                && !message.slice(place + 1, message.size()).any(piece -> piece.isUnknown() || piece.is("paid"));
    }

    /** "Top up family fund 2000", 家庭基金余额3500. With a purchase in it, it is an entry. */
    private Optional<Reading> fund() {
        List<Integer> sums = message.sums();
        PaymentDay day = PaymentDay.of(message, today);
        boolean reconciles = message.has("balance");
        if (message.any(piece -> piece.is("to_me") || piece.is("kind", "reimbursement"))
                && message.at(message.at(0).is("the") ? 1 : 0).is("fund")) {
            return Optional.of(new Reading.NoWrite(Wording.FINANCE.text("no_write.fund_repaid")));
        }
        boolean repaid = message.hasAny("back", "repay") && !message.any(Piece::isThing);
        boolean topsUp = (message.has("top_up") || repaid) && !message.has("from");
        int fund = message.find(piece -> piece.is("fund"));
        boolean drawnOn = message.slice(fund - 2, fund).has("from")
                && !message.has("paid")
                && (message.has("towards") || (message.has("did") && !message.any(Piece::isContent)));
        boolean withdraws = (drawnOn || (message.hasAny("withdrawal", "taking") && !message.has("top_up")))
                && !reconciles
                && !message.any(Piece::isThing);
        boolean purchase = !reconciles
                && !withdraws
                && !repaid
                && !message.has("top_up")
                && message.any(piece -> piece.isContent() || piece.is("paid"));
        if (sums.size() != 1 || purchase || message.has("hedge") || (day.day() == null && day.source() != null)) {
            return Optional.empty();
        }
        Piece amount = message.at(sums.get(0));
        if (!amount.money().isExact()
                || (amount.money().open() && !amount.money().currencies().contains(currency))
                || !amount.money().currency(List.of(currency)).orElse(currency).equals(currency)) {
            return Optional.empty();
        }
        boolean balance = reconciles && !topsUp;
        BigDecimal value = message.signed(sums.get(0), amount.money().value());
        ObjectNode arguments =
                Json.object().put(withdraws ? "withdrawal" : balance ? "balance" : "top_up", value.toPlainString());
        if (day.day() != null) {
            arguments.put("date", day.day().toString());
        }
        List<Ask> open = withdraws || reconciles != topsUp
                ? List.of()
                : List.of(EntryReader.confirmation(
                        Wording.FINANCE.text("fund.top_up_of"), Text.verbatim(message.typed(amount))));
        return Optional.of(new Reading.Call(new ToolCall("finance.update_family_fund", arguments), open));
    }

    /** "Trip Tokyo in JPY until Sunday", 东京旅行 日元 到周日, "end trip". */
    private Optional<Reading> trip() {
        ObjectNode arguments = Json.object();
        if (message.hasAny("ending", "removing") && !message.has("until")) {
            return Optional.of(new Reading.Call("finance.set_trip", arguments.put("end", true)));
        }
        message.values("currency").stream()
                .filter(code -> !code.contains("/"))
                .findFirst()
                .ifPresent(code -> arguments.put("currency", code));
        LocalDate from = today;
        for (int i = 0; i < message.size(); i++) {
            Piece piece = message.at(i);
            if (piece.isWhen() && (piece.time().isDay() || piece.time().isPeriod())) {
                boolean until = message.before(i).is("until")
                        || message.at(i + 1).is("homecoming")
                        || message.slice(i - 2, i).has("back")
                        || message.at(i - 1).is("until")
                        || message.at(i - 1).is("range");
                LocalDate day = until ? onOrAfter(from, piece) : firstDay(i);
                from = until ? from : day;
                arguments.put(until ? "until" : "from", day.toString());
            } else if (piece.count() != null
                    && piece.count().intValue() < 1000
                    && message.at(i + 1).is("unit")) {
                long days = piece.count().longValue()
                        * (message.at(i + 1).is("unit", "week")
                                ? 7
                                : message.at(i + 1).is("unit", "month") ? 30 : 1);
                arguments.put("until", from.plusDays(days - 1).toString());
            }
        }
        boolean commanded =
                message.hasAny("starting", "extending") || message.at(0).is("trip");
        if (!commanded
                && !arguments.has("currency")
                && !(message.hasAny("until", "homecoming", "back") && arguments.has("until"))) {
            return Optional.empty();
        }
        Phrase words = message.without(piece -> piece.number()
                || piece.isAny(
                        "trip",
                        "starting",
                        "extending",
                        "change",
                        "since",
                        "back",
                        "until",
                        "currency",
                        "unit",
                        "using",
                        "chat"));
        Names.join(Names.runs(isAStay() ? words.without(piece -> !piece.is("locality")) : words).stream()
                        .limit(1)
                        .toList())
                .ifPresent(name -> arguments.put("name", name));
        if (message.has("extending")
                && !arguments.has("name")
                && trips.on(today).isEmpty()) {
            throw Wording.FINANCE.refusal("no_trip");
        }
        return arguments.isEmpty() || words.any(Piece::isThing)
                ? Optional.empty()
                : Optional.of(new Reading.Call(new ToolCall("finance.set_trip", arguments), currencyAbroad(arguments)));
    }

    /** In Seoul, "chicken 18000" is hardly in yuan; but some keep a trip in their own currency. */
    private List<Ask> currencyAbroad(ObjectNode trip) {
        String name = trip.path("name").asText();
        boolean settled = trip.has("currency")
                || trips.on(today)
                        .filter(current -> current.name().equals(trips.spelling(name)))
                        .isPresent();
        return message.values("locality").stream()
                .limit(1)
                .filter(local -> !settled && !local.isEmpty() && !local.equals(currency))
                .map(local -> new Ask(
                        "currency",
                        Wording.FINANCE.text("ask.trip.currency", name),
                        EntryDraft.choices(List.of(local, currency))))
                .toList();
    }

    /** A trip is mostly set ahead, so a date is the past one only where the coming one is twice as far off. */
    private LocalDate firstDay(int at) {
        Piece piece = message.at(at);
        LocalDate past = piece.time().to();
        LocalDate coming = onOrAfter(today, piece);
        boolean near =
                piece.time().kind() == When.Kind.DATE && 2 * DAYS.between(past, today) < DAYS.between(today, coming);
        boolean endsSooner = message.slice(at + 1, message.size())
                .any(last -> last.isWhen() && onOrAfter(coming, last).isBefore(coming));
        // "I'm in Tokyo from Thursday until Tuesday" says that today is one of its days.
        boolean underWay = piece.time().kind() == When.Kind.WEEKDAY
                && isAStay()
                && message.slice(at + 1, message.size())
                        .any(last -> last.isWhen() && !onOrAfter(past, last).isBefore(today));
        return near || endsSooner || underWay || message.before(at).is("since") ? past : coming;
    }

    private LocalDate onOrAfter(LocalDate earliest, Piece piece) {
        return piece.time().notBefore(earliest, message.sentence()).to();
    }
}
