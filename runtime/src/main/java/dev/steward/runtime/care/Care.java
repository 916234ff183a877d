package dev.steward.runtime.care;

import static dev.steward.runtime.http.Exchange.RUNTIME;

import dev.steward.kit.domain.Domain;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.schedule.Cadence;
import dev.steward.kit.schedule.Job;
import dev.steward.kit.settings.Preferences;
import dev.steward.policy.gate.Books;
import dev.steward.policy.outcome.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The domain of the installation itself. It has no tools: only jobs, and things to say. */
public final class Care implements Domain {
    private static final String RESTORED = "restored";

    /** A year, and time to look back on it. */
    private static final int DAYS_KEPT = 400;

    private static final int FEWEST_DAYS_KEPT = 40;

    private final Books books;
    private final Platform platform;
    private final Backups backups;
    private final BooleanSupplier paused;
    private final Consumer<Instant> domains;
    private final Duration kept;

    /** @param domains lets the others forget what is older than an instant */
    public Care(Books books, Platform platform, BooleanSupplier paused, Consumer<Instant> domains) {
        this.books = books;
        this.platform = platform;
        this.backups = new Backups(platform);
        this.paused = paused;
        this.domains = domains;
        this.kept = Duration.ofDays(platform.settings()
                .get("history_days", Care::days, "a number from " + FEWEST_DAYS_KEPT)
                .orElse(DAYS_KEPT));
    }

    private static int days(String text) {
        if (Integer.parseInt(text) < FEWEST_DAYS_KEPT) {
            throw new IllegalArgumentException();
        }
        return Integer.parseInt(text);
    }

    public Backups backups() {
        return backups;
    }

    /** Jobs wait from now until the owner resumes writes. */
    public void restored(Instant backup) {
        Preferences.put(books.database(), RESTORED, backup);
        platform.noteRestore();
    }

    public boolean holdsJobs() {
        boolean restored = platform.preferences().get(RESTORED, Instant.class).isPresent();
        if (restored && !paused.getAsBoolean()) {
            Preferences.put(books.database(), RESTORED, null);
            return false;
        }
        return restored;
    }

    @Override
    public Map<String, Object> status() {
        Backups.Standing standing = backups.standing();
        return Map.of("backup", standing.last() == null ? "none" : standing.last());
    }

    @Override
    public List<Text> notices() {
        return platform
                .preferences()
                .get(RESTORED, Instant.class)
                .filter(at -> paused.getAsBoolean())
                .map(at -> RUNTIME.text("restored", at))
                .stream()
                .toList();
    }

    @Override
    public List<Job> jobs() {
        Cadence nightly = Cadence.each(
                Cadence.Every.DAY, LocalTime.of(4, 0), platform.region().zone());
        var tidying = new Job(
                "tidy",
                RUNTIME.text("job.tidy"),
                nightly,
                1,
                due -> domains.accept(due.toInstant().minus(kept)));
        return Stream.concat(backups.jobs().stream(), Stream.of(tidying)).toList();
    }

    @Override
    public void forget(Instant before) {
        books.operations().forget(before);
        platform.deliveries().forget(before);
        books.database().update("""
                delete from runtime.message where received_at < ? and stage in ('done', 'looking');
                delete from runtime.draft where created_at < ? and sealed is null;
                delete from runtime.host_grant where refreshed_at < ?::timestamptz - interval '90 days'""", before, before, before);
    }

    @Override
    public void upkeep() {
        new Rotation(books, platform).resume();
    }
}
