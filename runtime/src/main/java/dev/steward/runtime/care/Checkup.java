package dev.steward.runtime.care;

import static dev.steward.runtime.http.Exchange.RUNTIME;

import dev.steward.kit.domain.Platform;
import dev.steward.policy.database.Sql;
import dev.steward.policy.gate.Books;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Text;
import dev.steward.runtime.model.Advisor;
import dev.steward.runtime.schedule.Jobs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The server's part of {@code steward doctor}. Whatever is not well comes with its fix. */
record Checkup(Books books, Platform platform, Backups backups, Jobs jobs, Advisor advisor) {
    private static final long LOW_DISK = 1L << 30;
    private static final long FULL_DISK = 100L << 20;
    private static final Duration SKEW = Duration.ofSeconds(30);
    private static final Duration BACKUP_AGE = Duration.ofDays(2);

    enum Health {
        OK,
        WARN,
        FAIL
    }

    record Finding(String check, Health health, String text) {}

    List<Finding> run(Locale language) {
        List<Finding> findings = new ArrayList<>();
        Map<String, Supplier<Map.Entry<Health, Text>>> checks = new LinkedHashMap<>();
        checks.put("files", this::files);
        checks.put("disk", this::disk);
        checks.put("clock", this::clock);
        checks.put("backup", this::backup);
        checks.put("model", this::model);
        checks.put("jobs", () -> jobs(language));
        checks.forEach((name, check) -> {
            var found = check.get();
            findings.add(new Finding(name, found.getKey(), found.getValue().in(language)));
        });
        return findings;
    }

    /** A private home covers all that is in it. */
    private Map.Entry<Health, Text> files() {
        List<String> open = Stream.of("keys", "run", "spool", "logs", "config.yaml", "policy.yaml")
                .map(platform.home()::resolve)
                .filter(path -> isOpen(platform.home()) && isOpen(path))
                .map(Path::toString)
                .toList();
        return open.isEmpty() ? found(Health.OK, "files") : found(Health.FAIL, "files.open", String.join(" ", open));
    }

    private static boolean isOpen(Path path) {
        try {
            return !PosixFilePermissions.toString(Files.getPosixFilePermissions(path))
                    .endsWith("------");
        } catch (IOException absent) {
            return false;
        }
    }

    private Map.Entry<Health, Text> disk() {
        long free = Stream.of("", "postgres")
                .map(name -> platform.home().resolve(name).toFile())
                .filter(File::exists)
                .mapToLong(File::getUsableSpace)
                .min()
                .orElse(0);
        return found(
                free < FULL_DISK ? Health.FAIL : free < LOW_DISK ? Health.WARN : Health.OK,
                free < LOW_DISK ? "disk.low" : "disk",
                free >> 20);
    }

    private Map.Entry<Health, Text> clock() {
        Instant database = books.database()
                .first("select clock_timestamp() as now", row -> Sql.instant(row, "now"))
                .orElseThrow();
        Instant now = books.clock().instant();
        boolean wentBack =
                books.audit().latest(1000).stream().anyMatch(entry -> entry.at().isAfter(now.plus(SKEW)));
        return wentBack || Duration.between(database, now).abs().compareTo(SKEW) > 0
                ? found(Health.FAIL, "clock.wrong", now.truncatedTo(ChronoUnit.SECONDS))
                : found(Health.OK, "clock", now.truncatedTo(ChronoUnit.SECONDS));
    }

    private Map.Entry<Health, Text> backup() {
        Backups.Standing standing = backups.standing();
        Instant last = standing.last();
        if (standing.key() == null) {
            return Map.entry(Health.WARN, RUNTIME.text("no_recovery_key"));
        }
        return last == null || last.plus(BACKUP_AGE).isBefore(books.clock().instant())
                ? found(Health.FAIL, "backup.old")
                : found(Health.OK, "backup", last);
    }

    /** By its last request, since trying one would spend the owner's tokens. */
    private Map.Entry<Health, Text> model() {
        if (advisor.models().language().isEmpty()) {
            return found(Health.OK, "model.none");
        }
        return advisor.requests().latest(1).stream()
                .findAny()
                .map(last -> last.trouble() == null
                        ? found(Health.OK, "model", last.model())
                        : found(
                                Health.WARN,
                                "model.failing",
                                last.model(),
                                Json.name(last.trouble()).replace('_', ' ')))
                .orElse(found(Health.OK, "model.untried"));
    }

    private Map.Entry<Health, Text> jobs(Locale language) {
        Collection<String> silent = jobs.notices(language).values();
        return silent.isEmpty()
                ? found(Health.OK, "jobs")
                : Map.entry(Health.FAIL, Text.verbatim(String.join(" ", silent)));
    }

    private static Map.Entry<Health, Text> found(Health health, String key, Object... arguments) {
        return Map.entry(health, RUNTIME.text("checkup." + key, arguments));
    }
}
