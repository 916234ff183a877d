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
                || message.has("some_days")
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
                compare(arguments, last);
                from = first.from();
                to = first.to();
            } else if (compares
                    && message.at(message.find(piece -> piece.is("versus")) + 1).is("shift", "-1")) {
                // "This month than last."
                Span before = new Span(first.from(), first.to()).previous();
                arguments
                        .put("compare_from", before.from().toString())
                        .put("compare_to", before.to().toString());
                from = first.from();
                to = first.to();
            } else if (compares && first.to().isBefore(today) && !followsAThingCompared()) {
                compare(arguments, first);
                Span current = new Span(first.from(), first.to()).likeItAround(today);
                from = current.from();
                to = current.to();
            } else {
                from = Collections.min(List.of(first.from(), last.from()));
                to = message.has("since") ? today : Collections.max(List.of(first.to(), last.to()));
            }
        }
        return arguments.put("from", from.toString()).put("to", to.toString());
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
            Span before = asked.previous();
            String as = message.has("versus") ? "compare_" : "";
            earlier.remove(COMPARED)
                    .put(as + "from", before.from().toString())
                    .put(as + "to", before.to().toString());
        } else if (message.has("versus") && named().size() == 1 && earlier.has("from")) {
            compare(earlier, named().get(0));
        } else if (message.any(Piece::isWhen) || message.has("ever")) {
            earlier.remove(COMPARED).remove(List.of("from", "to")).setAll(arguments(true, false));
        }
    }

    private static void compare(ObjectNode arguments, When other) {
        arguments
                .put("compare_from", other.from().toString())
                .put("compare_to", other.to().toString());
    }

    private List<When> named() {
        return message.pieces().stream()
                .filter(Piece::isWhen)
                .map(Piece::time)
                .filter(when -> when.isDay() || when.isPeriod())
                .toList();
    }
}
