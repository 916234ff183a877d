package dev.steward.finance.currency;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.Objects.requireNonNullElse;

import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.entry.Money;
import dev.steward.finance.entry.Wording;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.language.Lexer;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.settings.Cached;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Plan;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A trip names the purchases of its days and gives their bare amounts a currency. It ends by itself. */
public final class Trips {
    private static final String PREFIX = "finance.trip:";
    private static final int DEFAULT_DAYS = 14;

    public record Trip(String name, @Nullable Currency currency, LocalDate from, LocalDate until) {
        boolean covers(LocalDate day) {
            return !day.isBefore(from) && !day.isAfter(until);
        }
    }

    public record SetTrip(
            @Nullable @Doc("Default: the current trip.") String name,

            @Nullable @Doc("Of bare amounts.") String currency,

            @Nullable @Doc("Default today.") LocalDate from,

            @Nullable @Doc("Inclusive.") LocalDate until,

            @Nullable Boolean end) {}

    private final Platform platform;
    private final Cached<List<Trip>> trips;

    public Trips(Platform platform) {
        this.platform = platform;
        this.trips = new Cached<>(() -> platform.preferences().startingWith(PREFIX, Trip.class));
        platform.preferences().watch(trips::reload);
    }

    /** Of trips that overlap, the one that began last. */
    public Optional<Trip> on(LocalDate day) {
        return trips.get().stream().filter(trip -> trip.covers(day)).max(Comparator.comparing(Trip::from));
    }

    /** The one under way, or else the last that began. */
    public Optional<Trip> latest(LocalDate today) {
        return on(today)
                .or(() -> trips.get().stream()
                        .filter(trip -> !trip.from().isAfter(today))
                        .max(Comparator.comparing(Trip::from)));
    }

    /** Spelled as it was set, so that "tokyo", "Tokyo trip" and 东京 are one trip. */
    public String spelling(String name) {
        return find(name).orElse(name);
    }

    public Optional<String> find(String name) {
        Sentence words = Vocabulary.read(name);
        String place =
                words.size() > 1 && words.at(words.size() - 1).is("trip") ? words.typed(0, words.size() - 1) : name;
        return trips.get().stream()
                .map(Trip::name)
                .filter(known -> Stream.of(name, place)
                        .anyMatch(
                                said -> Lexer.key(known).equals(Lexer.key(said)) || Vocabulary.areTheSame(known, said)))
                .findAny();
    }

    public Plan plan(SetTrip call, Context context) {
        LocalDate today = context.today();
        Optional<Trip> current = on(requireNonNullElse(call.from(), today))
                .filter(trip -> call.name() == null || spelling(call.name()).equals(trip.name()));
        if (Boolean.TRUE.equals(call.end())) {
            Trip trip = current.orElseThrow(() -> FINANCE.refusal("no_trip"));
            Trip ended = trip.from().isBefore(today)
                    ? new Trip(trip.name(), trip.currency(), trip.from(), today.minusDays(1))
                    : null;
            Text summary = trips.get().stream()
                    .filter(other -> other.covers(today) && !other.equals(trip))
                    .max(Comparator.comparing(Trip::from))
                    .map(other -> FINANCE.text("trip.resumed", trip.name(), other.name()))
                    .orElse(FINANCE.text("trip.ended", trip.name()));
            return platform.preferences().plan(key(trip), ended, summary, context);
        }
        String name = current.map(Trip::name)
                .or(() -> Optional.ofNullable(call.name()).map(this::spelling))
                .orElseThrow(() -> new Ask("name", FINANCE.text("ask.trip")));
        if (name.length() > 100) {
            throw FINANCE.refusal("invalid_argument.length", "name", 100);
        }
        LocalDate from = current.map(Trip::from).orElse(requireNonNullElse(call.from(), today));
        var trip = new Trip(
                name,
                Optional.ofNullable(call.currency())
                        .map(Money::currency)
                        .or(() -> current.map(Trip::currency))
                        .orElse(null),
                from,
                Optional.ofNullable(call.until())
                        .or(() -> current.map(Trip::until))
                        .orElse(from.plusDays(DEFAULT_DAYS)));
        if (trip.until().isBefore(from)) {
            throw FINANCE.refusal("invalid_date.order", "from", "until");
        }
        var wording = new Wording(platform::today);
        Currency currency =
                requireNonNullElse(trip.currency(), platform.region().currency());
        Text summary = FINANCE.text("trip.set", name, wording.period(from, trip.until()), currency);
        return platform.preferences().plan(key(trip), trip, summary, context);
    }

    /** A trip takes the place of one that begins on the same day, since neither could be said to be the later. */
    private static String key(Trip trip) {
        return PREFIX + trip.from();
    }
}
