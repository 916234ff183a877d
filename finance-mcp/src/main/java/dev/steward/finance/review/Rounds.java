package dev.steward.finance.review;

import static dev.steward.finance.entry.Wording.PLANNING;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.steward.kit.domain.Platform;
import dev.steward.kit.language.Lexicon;
import dev.steward.kit.schedule.Cadence;
import dev.steward.kit.schedule.Deliveries;
import dev.steward.kit.schedule.Job;
import dev.steward.kit.schedule.Timing;
import dev.steward.kit.settings.Preferences;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Text;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** The reviews that come unasked: each evening's, and on Monday and on the 1st, that of the week or month before. */
public final class Rounds {
    private static final String SHOWN = "finance.shown:";

    /** How long a late entry brings its day back. */
    private static final int LATE_DAYS = 7;

    private static final int CATCH_UP = 3;

    private final Platform platform;
    private final Reviewer reviewer;
    private final Set<Period> periods;
    private final LocalTime evening;

    public Rounds(Platform platform, Reviewer reviewer) {
        this.platform = platform;
        this.reviewer = reviewer;
        this.periods = platform.settings()
                .get(
                        "reviews",
                        list -> Stream.of(list.split("\\s*,\\s*"))
                                .filter(name -> !name.equals("none"))
                                .map(name -> Json.constant(Period.class, name))
                                .collect(toSet()),
                        "a list of day, week and month, or none")
                .orElse(EnumSet.allOf(Period.class));
        this.evening = platform.settings().time("review_time").orElse(LocalTime.of(21, 0));
    }

    public List<Job> jobs() {
        return periods.stream()
                .sorted()
                .map(period -> {
                    Cadence cadence = Cadence.each(
                            Cadence.Every.valueOf(period.name()),
                            period == Period.DAY ? evening : Timing.USUAL_TIME,
                            platform.region().zone());
                    Text name = PLANNING.text("job." + Json.name(period));
                    String id = "finance.review." + Json.name(period);
                    return period == Period.DAY
                            ? new Job(id, name, cadence, LATE_DAYS, due -> reviewDays(due.toLocalDate()))
                            : new Job(id, name, cadence, CATCH_UP, due -> {
                                LocalDate start = period.start(due.toLocalDate(), -1);
                                deliver(period, start, reviewer.refresh(period, start), false);
                            });
                })
                .toList();
    }

    private void reviewDays(LocalDate today) {
        List<Text> warnings = reviewer.refresh(Period.DAY, today);
        for (LocalDate day :
                today.minusDays(LATE_DAYS).datesUntil(today.plusDays(1)).toList()) {
            Optional<Reviewer.Ids> shown = platform.preferences().get(SHOWN + day, Reviewer.Ids.class);
            Set<UUID> known = Stream.concat(shown.stream(), reviewer.accepted(day).stream())
                    .flatMap(ids -> ids.entries().stream())
                    .collect(toSet());
            if (shown.isEmpty() ? day.equals(today) : !reviewer.late(day, known).isEmpty()) {
                Review review = deliver(Period.DAY, day, warnings, shown.isPresent());
                Preferences.put(
                        platform.database(),
                        SHOWN + day,
                        Reviewer.Ids.of(requireNonNull(review.day()).entries()));
            }
        }
        platform.preferences().forget(SHOWN, SHOWN + today.minusDays(LATE_DAYS));
    }

    private Review deliver(Period period, LocalDate start, List<Text> warnings, boolean again) {
        Map<Locale, Review> reviews = Lexicon.LANGUAGES.stream()
                .collect(toMap(language -> language, language -> reviewer.review(period, start, warnings, language)));
        Function<Locale, Outcome> outcome = language -> {
            Review review = requireNonNull(reviews.get(language));
            return Outcome.answered(reviewer.text(review).text().in(language), review);
        };
        Review review = requireNonNull(reviews.get(Locale.ENGLISH));
        String key = "review " + period + " " + start;
        if (again) {
            platform.deliveries().renew(key, Deliveries.Kind.REVIEW, outcome);
        } else if (!review.isEmpty() && (review.day() == null || review.day().state() != Review.State.ACCEPTED)) {
            platform.deliveries().add(key, Deliveries.Kind.REVIEW, outcome);
        }
        return review;
    }
}
