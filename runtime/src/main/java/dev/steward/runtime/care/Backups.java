package dev.steward.runtime.care;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.steward.kit.domain.Platform;
import dev.steward.kit.schedule.Cadence;
import dev.steward.kit.schedule.Job;
import dev.steward.kit.settings.Preferences;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.database.Database;
import dev.steward.policy.database.Sql;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes backups for the owner's recovery key, each night and on request, and thins the old ones out. */
public final class Backups {
    private static final String RECIPIENT = "backup.recipient";
    private static final String LAST = "backup.last";
    private static final Pattern NIGHTLY = Pattern.compile("steward-\\d{4}-\\d\\d-\\d\\dT\\d{6}Z\\.zip\\.age");
    private static final int DAYS_KEPT = 14;
    private static final int MONTHS_KEPT = 12;
    private static final Duration COPY_TIME = Duration.ofHours(1);

    /** @param key the public half of the recovery key */
    public record Standing(@Nullable String key, @Nullable Instant last) {}

    private final Platform platform;

    public Backups(Platform platform) {
        this.platform = platform;
    }

    /** It is named for the length of the audit log, so that an upgrade which keeps failing makes only one. With no recovery key, it makes a key of its own. */
    public static void beforeUpgrade(Database database, Path home, Settings settings, Instant now) {
        String name = "upgrade-" + LocalDate.ofInstant(now, ZoneOffset.UTC) + "-"
                + database.first("select max(seq) from policy.audit", row -> row.getLong(1))
                        .orElseThrow();
        Path file = folder(home, settings).resolve(name + ".zip.age");
        if (Files.exists(file)) {
            return;
        }
        String recipient = Preferences.get(database, RECIPIENT, String.class)
                .orElseGet(() -> Age.newKey(home.resolve("keys/" + name + ".key")));
        new Archive(file).write(database, home, settings, recipient, now);
        System.err.println("This version changes the stored data. A backup from before that is in " + file);
    }

    public Standing standing() {
        return new Standing(
                platform.preferences().get(RECIPIENT, String.class).orElse(null),
                platform.preferences().get(LAST, Instant.class).orElse(null));
    }

    void setRecipient(Sql sql, String recipient) {
        Preferences.put(sql, RECIPIENT, recipient);
    }

    Archive.Manifest write(Path file) {
        String recipient = Optional.ofNullable(standing().key()).orElseThrow(() -> RUNTIME.refusal("no_recovery_key"));
        Archive.Manifest manifest;
        try {
            manifest = platform.keys()
                    .withMasterKeyFixed(() -> new Archive(file)
                            .write(
                                    platform.database(),
                                    platform.home(),
                                    platform.settings(),
                                    recipient,
                                    platform.clock().instant()));
        } catch (UncheckedIOException e) {
            throw RUNTIME.refusal("backup_failed", file);
        }
        Preferences.put(platform.database(), LAST, manifest.at());
        return manifest;
    }

    /** Into the backup folder, under a name that no other has, here or wherever it is copied to. */
    Path keep() {
        Path file = named(platform.clock().instant());
        write(file);
        return passOn(file);
    }

    private Path passOn(Path file) {
        thinOut(requireNonNull(file.getParent()));
        platform.settings().get("backup_command").ifPresent(command -> copy(command, file));
        return file;
    }

    /** If only the copying failed, the next try makes no new one. */
    private void keepNightly(ZonedDateTime due) {
        nightly(folder(platform.home(), platform.settings())).stream()
                .findFirst()
                .map(File::toPath)
                .filter(newest -> newest.compareTo(named(due.toInstant())) >= 0)
                .ifPresentOrElse(this::passOn, this::keep);
    }

    private Path named(Instant at) {
        return folder(platform.home(), platform.settings())
                .resolve("steward-"
                        + at.truncatedTo(ChronoUnit.SECONDS).toString().replace(":", "") + ".zip.age");
    }

    List<Job> jobs() {
        Cadence nightly = Cadence.each(
                Cadence.Every.DAY, LocalTime.of(3, 30), platform.region().zone());
        return standing().key() == null
                ? List.of()
                : List.of(new Job("backup", RUNTIME.text("job.backup"), nightly, 1, this::keepNightly));
    }

    /** Newest first. */
    private static List<File> nightly(Path folder) {
        return Stream.of(requireNonNullElse(folder.toFile().listFiles(), new File[0]))
                .filter(file -> NIGHTLY.matcher(file.getName()).matches())
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    /** By count and not by age, so that a long stop costs no backup. Of each month, the first stays. */
    private static void thinOut(Path folder) {
        List<File> newestFirst = nightly(folder);
        Function<File, String> day = file -> file.getName().split("T", 2)[0];
        List<String> days =
                newestFirst.stream().map(day).distinct().limit(DAYS_KEPT).toList();
        Map<String, File> monthly = new LinkedHashMap<>();
        newestFirst.forEach(file -> monthly.put(file.getName().substring(0, "steward-2027-01".length()), file));
        List<File> kept = monthly.values().stream().limit(MONTHS_KEPT).toList();
        newestFirst.stream()
                .filter(file -> !days.contains(day.apply(file)) && !kept.contains(file))
                .forEach(File::delete);
    }

    /** The file's path reaches the command as an argument, and never as part of its text. */
    private void copy(String command, Path file) {
        Path log = platform.home().resolve("logs/backup-command.log");
        try {
            var builder = new ProcessBuilder("sh", "-c", command, "backup_command", file.toString())
                    .redirectInput(new File("/dev/null"))
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            builder.environment().keySet().removeIf(name -> name.startsWith("STEWARD_"));
            Process process = builder.start();
            if (!process.waitFor(COPY_TIME.toSeconds(), TimeUnit.SECONDS) || process.exitValue() != 0) {
                process.destroy();
                throw RUNTIME.refusal("backup_failed.copy", file, log);
            }
        } catch (IOException | InterruptedException e) {
            throw RUNTIME.refusal("backup_failed.copy", file, log);
        }
    }

    private static Path folder(Path home, Settings settings) {
        return home.resolve(settings.get("backup_folder").orElse("backups"));
    }
}
