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

    static PaymentDay of(Phrase phrase, LocalDate today) {
        List<Piece> named = phrase.findAll(Piece::isWhen).stream()
                .filter(i -> new Timing(phrase, i, today).isOfThePayment())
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
}
