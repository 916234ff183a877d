package dev.steward.kit.domain;

import dev.steward.kit.schedule.Deliveries;
import dev.steward.kit.schedule.Schedules;
import dev.steward.kit.settings.Preferences;
import dev.steward.kit.settings.Region;
import dev.steward.kit.settings.Regions;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.database.Database;
import dev.steward.policy.gate.Books;
import dev.steward.policy.keys.KeyRing;
import dev.steward.policy.operation.Operations;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Locale;

/** @param home the owner's folder, where a domain may keep files that they edit */
public record Platform(
        Database database,
        KeyRing keys,
        Operations operations,
        Clock clock,
        Settings settings,
        Preferences preferences,
        Regions regions,
        Path home) {

    private static final String RESTORED_AT = "restored.at";

    /** Migrates the kit's tables. At first start, stores the owner's currency and zone. */
    public static Platform open(Books books, Settings settings, Path home) {
        books.database().migrations().migrate("kit");
        var preferences = new Preferences(books.database());
        var regions =
                new Regions(preferences, () -> Region.initial(settings, ZoneId.systemDefault(), Locale.getDefault()));
        return new Platform(
                books.database(),
                books.keys(),
                books.operations(),
                books.clock(),
                settings,
                preferences,
                regions,
                home);
    }

    /** A private folder for files on their way between a tool and its caller. */
    public Path spool() {
        return home.resolve("spool");
    }

    /** What was under way before then may have gone further than this database knows. */
    public boolean wasRestoredSince(Instant time) {
        return preferences
                .get(RESTORED_AT, Instant.class)
                .filter(time::isBefore)
                .isPresent();
    }

    public void noteRestore() {
        Preferences.put(database, RESTORED_AT, clock.instant());
    }

    public Schedules schedules() {
        return new Schedules(database, keys, clock, () -> region().zone());
    }

    public Deliveries deliveries() {
        return new Deliveries(database, keys, clock);
    }

    public Region region() {
        return regions.current();
    }

    /** In the owner's zone. A call has a day of its own: {@link Context#today()}. */
    public LocalDate today() {
        return LocalDate.ofInstant(clock.instant(), region().zone());
    }
}
