package dev.steward.finance.phrase;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.kit.language.Token;
import dev.steward.kit.language.When;
import dev.steward.policy.json.Json;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collections;
import java.util.List;

/** The days that a question about the ledger is about. */
record QueryDays(Phrase message, LocalDate today) {
    private static final List<String> COMPARED = List.of("compare_from", "compare_to");
    /** "Over Christmas", "on weekends". A figure for other days would pass for the answer. */
    boolean areUnclear() {
        boolean vague = message.any(piece -> piece.isWhen() && piece.time().kind() == When.Kind.UNCLEAR);
        boolean festival = message.has("festival") && !message.any(Piece::isThing);
        return ((vague || festival) && named().isEmpty() && !message.has("last_time"))
                || message.hasAny("some_days", "half")
                || message.any(piece ->
                        piece.isWhen() && message.at(message.indexOf(piece) + 1).is("unit", "week"))
                || areApart();
    }

    /** "Jan 5 and Jan 7" is no range, and "the first half of December" no half of a year. */
    private boolean areApart() {
        List<When> found = named();
        if (found.size() != 2 || message.hasAny("versus", "between")) {
            return false;
        }
        Token next = message.sentence().at(found.get(0).end());
        return (next.is("and")
                        && found.get(0).to().plusDays(1).isBefore(found.get(1).from()))
                || (next.is("month")
                        && message.sentence().at(found.get(0).start()).is("half_year"));
    }

    /** Two periods are compared, two days are a range, and none means this month, unless the search is for all time. */
    ObjectNode arguments(boolean allTime, boolean compares) {
        ObjectNode arguments = Json.object();
        List<When> found = named();
        LocalDate from = today.withDayOfMonth(1);
        LocalDate to = YearMonth.from(today).atEndOfMonth();
        if (found.isEmpty() && (allTime || message.has("ever"))) {
            return arguments;
        }
        if (!found.isEmpty()) {
            When first = found.get(0);
            When last = found.get(found.size() - 1);
            if (compares && found.size() > 1) {
                put(arguments, "compare_", Span.of(last));
                from = first.from();
                to = first.to();
            } else if (compares
                    && message.at(message.find(piece -> piece.is("versus")) + 1).is("shift", "-1")) {
                // "This month than last."
                put(arguments, "compare_", Span.of(first).previous());
                from = first.from();
                to = first.to();
            } else if (compares && first.to().isBefore(today) && !followsAThingCompared()) {
                put(arguments, "compare_", Span.of(first));
                Span current = Span.of(first).likeItAround(today);
                from = current.from();
                to = current.to();
            } else {
                from = Collections.min(List.of(first.from(), last.from()));
                to = message.has("since") ? today : Collections.max(List.of(first.to(), last.to()));
            }
        }
        return put(arguments, "", new Span(from, to));
    }

    /** "Coffee vs taxis last month" is of one period. */
    private boolean followsAThingCompared() {
        return message.at(message.find(piece -> piece.is("versus")) + 1).isThing()
                && message.findAll(Piece::isThing).size() > 1;
    }

    /** The days of an earlier question, as a follow-up changes them: "and November?", "and the week before?", 比上周呢. */
    void change(ObjectNode earlier) {
        if (message.has("preceding") && earlier.has("from") && earlier.has("to")) {
            var asked = new Span(
                    LocalDate.parse(earlier.get("from").asText()),
                    LocalDate.parse(earlier.get("to").asText()));
            if (!message.values("preceding").stream().allMatch(unit -> unit.isEmpty() || asked.isOne(unit))) {
                return;
            }
            put(earlier.remove(COMPARED), message.has("versus") ? "compare_" : "", asked.previous());
        } else if (message.has("versus") && named().size() == 1 && earlier.has("from")) {
            put(earlier, "compare_", Span.of(named().get(0)));
        } else if (message.any(Piece::isWhen) || message.has("ever")) {
            earlier.remove(COMPARED).remove(List.of("from", "to")).setAll(arguments(true, false));
        }
    }

    private static ObjectNode put(ObjectNode arguments, String prefix, Span days) {
        return arguments
                .put(prefix + "from", days.from().toString())
                .put(prefix + "to", days.to().toString());
    }

    private List<When> named() {
        return message.pieces().stream()
                .filter(Piece::isWhen)
                .map(Piece::time)
                .filter(when -> when.isDay() || when.isPeriod())
                .toList();
    }
}
