package dev.steward.runtime.care;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.database.Database;
import dev.steward.policy.json.Json;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.flywaydb.core.api.FlywayException;

/** A backup: a ZIP, encrypted with age, of {@code manifest.json}, the owner's files under {@code home/}, and {@code tables/NAME.csv}. */
public record Archive(Path file) {
    /** Where its settings are unpacked to, for a restore to merge. */
    public static final String SETTINGS = "settings.yaml";

    private static final int FORMAT = 1;
    private static final String MANIFEST = "manifest.json";
    private static final String HOME = "home/";
    private static final String TABLES = "tables/";
    private static final List<String> OWNERS_FILES = List.of("policy.yaml", "keys/master.key", "skills", "statements");

    /** They are about one machine, and must never lead a restore to the database that it replaces. */
    private static final Set<String> NOT_CARRIED =
            Set.of("home", "command", "command_options", "java_options", "database_url", "database_owner_url");

    /** @param schemas the version of each, in the order of their making */
    public record Manifest(int format, Instant at, Map<String, String> schemas, Map<String, Long> rows) {}

    /** All tables are read as of one instant. The file appears whole or not at all. */
    public Manifest write(Database database, Path home, Settings settings, String recipient, Instant now) {
        return database.migrations().asOwner(sql -> {
            sql.update("set transaction isolation level repeatable read, read only");
            var tables = new Tables(sql);
            Map<String, String> versions = new LinkedHashMap<>();
            database.migrations().schemas().forEach(schema -> versions.put(schema, tables.versionOf(schema)));
            var manifest = new Manifest(FORMAT, now.truncatedTo(ChronoUnit.SECONDS), versions, tables.counts());
            try {
                Path draft =
                        Files.createTempFile(Files.createDirectories(requireNonNull(file.getParent())), ".", ".part");
                try {
                    try (var zip = new ZipOutputStream(new BufferedOutputStream(Age.write(draft, recipient)))) {
                        fill(zip, manifest, tables, home, settings);
                    }
                    try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                        written.force(true);
                    }
                    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
                } finally {
                    Files.deleteIfExists(draft);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return manifest;
        });
    }

    private static void fill(ZipOutputStream zip, Manifest manifest, Tables tables, Path home, Settings settings)
            throws IOException {
        zip.setLevel(Deflater.BEST_SPEED);
        zip.putNextEntry(new ZipEntry(MANIFEST));
        zip.write(Json.write(manifest).getBytes(UTF_8));
        // As they were in force, since some may have come from the environment.
        zip.putNextEntry(new ZipEntry(HOME + SETTINGS));
        for (var setting : new TreeMap<>(settings.values()).entrySet()) {
            if (!NOT_CARRIED.contains(setting.getKey())) {
                zip.write((setting.getKey() + ": " + Json.write(setting.getValue()) + "\n").getBytes(UTF_8));
            }
        }
        for (Path root :
                OWNERS_FILES.stream().map(home::resolve).filter(Files::exists).toList()) {
            try (Stream<Path> paths = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
                for (Path path : paths.filter(Files::isRegularFile).toList()) {
                    zip.putNextEntry(new ZipEntry(HOME + home.relativize(path)));
                    Files.copy(path, zip);
                }
            }
        }
        for (String table : manifest.rows().keySet()) {
            zip.putNextEntry(new ZipEntry(TABLES + table + ".csv"));
            var rows = new BufferedOutputStream(zip, 1 << 16);
            tables.write(table, rows);
            rows.flush();
        }
    }

    /** Reads all of it, so that a damaged one is refused before anything is restored. */
    public Manifest check(Path key) throws IOException {
        try (InputStream plain = Age.read(file, key);
                var zip = new ZipInputStream(new BufferedInputStream(plain))) {
            if (!MANIFEST.equals(Optional.ofNullable(zip.getNextEntry())
                    .map(ZipEntry::getName)
                    .orElse(""))) {
                throw new IOException("no manifest");
            }
            JsonNode manifest = Json.MAPPER.readTree(zip.readAllBytes());
            if (manifest.path("format").asInt() > FORMAT) {
                throw new Settings.Invalid(file + " was made by a newer Steward. Install that one.");
            }
            long tables = 0;
            for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                tables += entry.getName().startsWith(TABLES) ? 1 : 0;
            }
            plain.transferTo(OutputStream.nullOutputStream());
            if (tables != manifest.path("rows").size()) {
                throw new IOException("tables are missing");
            }
            return Json.convert(manifest, Manifest.class);
        } catch (FileSystemException e) {
            throw new Settings.Invalid(e.getFile() + " cannot be read.");
        } catch (IOException | BufferUnderflowException e) {
            throw new Settings.Invalid(file + " is damaged, cut short, or no backup of Steward's. Try an earlier one.");
        }
    }

    /** Into a database that has none of our schemas. The tables come in one transaction, which ends by counting them. */
    public void unpack(Manifest manifest, Path key, Database database, Path home) {
        try {
            manifest.schemas().forEach(database.migrations()::migrate);
        } catch (FlywayException e) {
            throw new Settings.Invalid(
                    file + " was made by a newer Steward, or the database's role cannot create tables.");
        }
        database.migrations().asOwner(sql -> {
            var tables = new Tables(sql);
            tables.empty();
            try (var zip = new ZipInputStream(new BufferedInputStream(Age.read(file, key)))) {
                zip.getNextEntry();
                for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                    String name = entry.getName();
                    Path target =
                            home.resolve(name.replaceFirst("^" + HOME, "")).normalize();
                    if (name.startsWith(TABLES)) {
                        tables.read(name.substring(TABLES.length(), name.length() - ".csv".length()), zip);
                    } else if (!name.startsWith(HOME) || !target.startsWith(home)) {
                        throw new Settings.Invalid(file + " holds a file that no backup of Steward's has.");
                    } else {
                        Files.createDirectories(requireNonNull(target.getParent()));
                        Files.write(
                                target,
                                zip.readAllBytes(),
                                StandardOpenOption.CREATE,
                                StandardOpenOption.TRUNCATE_EXISTING,
                                StandardOpenOption.SYNC);
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            if (!tables.counts().entrySet().containsAll(manifest.rows().entrySet())) {
                throw new Settings.Invalid(file + " does not hold as many rows as it says. Try an earlier one.");
            }
            return manifest;
        });
    }
}
