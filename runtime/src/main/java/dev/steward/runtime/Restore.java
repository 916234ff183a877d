package dev.steward.runtime;

import static java.util.stream.Collectors.joining;

import dev.steward.contract.DeviceKey;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.audit.AuditLog;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.database.Database;
import dev.steward.policy.gate.Books;
import dev.steward.policy.keys.SealedColumns;
import dev.steward.runtime.care.Archive;
import dev.steward.runtime.home.Home;
import dev.steward.runtime.home.Postgres;
import dev.steward.runtime.http.Address;
import dev.steward.runtime.identity.Consents;
import dev.steward.runtime.identity.Devices;
import dev.steward.runtime.identity.Tokens;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.file.PathUtils;

/** {@code steward restore}, which runs with no server. No job, listener or connector starts. */
record Restore(Archive archive, Path key, PrintStream out) {
    private static final Caller RESTORE = Caller.device("restore", "restore");

    /** Restores to a scratch folder, checks it, and removes it. */
    void drill() throws IOException {
        Archive.Manifest manifest = archive.check(key);
        Path scratch = Files.createTempDirectory("steward-drill-");
        try {
            if (!into(Home.open(scratch), new Settings(Map.of()), manifest, steward -> listAccess(steward.books()))) {
                throw new Settings.Invalid("The backup can be restored, but its audit log is not as it was written.");
            }
        } finally {
            Path postgres = scratch.resolve("postgres");
            if (Files.isSymbolicLink(postgres)) {
                PathUtils.deleteDirectory(postgres.toRealPath());
            }
            PathUtils.deleteDirectory(scratch);
        }
        out.println("The drill passed. Nothing was changed.");
    }

    /** @param revoked gives the names of the devices and tokens to end, once they have been listed */
    void restore(Path folder, Map<String, String> environment, Supplier<List<String>> revoked) throws IOException {
        Path unfinished = folder.resolve(Home.RESTORING);
        if (!Files.exists(unfinished)
                && (Files.exists(folder.resolve("keys/master.key")) || Files.exists(folder.resolve("postgres")))) {
            throw new Settings.Invalid(
                    folder
                            + " holds data, and a restore never goes over data. Move it aside, or set STEWARD_HOME to a new folder.");
        }
        Archive.Manifest manifest = archive.check(key);
        Home home = Home.open(folder);
        Settings target = Settings.load(home.config(), environment);

        into(home, target, manifest, steward -> {
            steward.gate().approvals().setPaused(RESTORE, true);
            steward.care().restored(manifest.at());
            out.println("Cancelled what was waiting for approval: "
                    + steward.gate().approvals().cancelWaiting(RESTORE) + ".");
            new Consents(steward.books()).forgetAll();
            var devices = new Devices(steward.books(), home.keys());
            devices.retireOtherMachines();
            listAccess(steward.books());
            out.println("Any that you revoked after the backup is back.");
            revoked.get().forEach(name -> revoke(name, devices, new Tokens(steward.books())));
        });
        // What the new home's own file says, such as its address, stands.
        Set<String> own = Settings.load(home.config(), Map.of()).values().keySet();
        Path stored = folder.resolve(Archive.SETTINGS);
        Files.writeString(
                home.config(),
                Files.readAllLines(stored).stream()
                        .filter(line -> !own.contains(line.split(":", 2)[0]))
                        .collect(joining("\n", "\n", "\n")),
                StandardOpenOption.APPEND);
        Files.delete(stored);
        Files.delete(unfinished);
        out.println("Restored to " + folder
                + ". Writes and jobs are paused until `steward resume`, or until you resume them on your phone.");
    }

    private boolean into(Home home, Settings target, Archive.Manifest manifest, Consumer<Steward> then)
            throws IOException {
        Path unfinished = home.folder().resolve(Home.RESTORING);
        boolean again = Files.exists(unfinished);
        boolean embedded = target.get("database_url").isEmpty();
        String place = DeviceKey.hash(target.get("database_url").orElse(""));
        if (embedded && !again) {
            Files.writeString(unfinished, place);
        }
        try (Postgres postgres = Postgres.open(home, target);
                Database database = postgres.connect()) {
            List<String> schemas = database.migrations().schemas();
            if (!schemas.isEmpty()) {
                if (!again || !Files.readString(unfinished).equals(place)) {
                    throw new Settings.Invalid(
                            "That database holds Steward's data, and a restore never goes over data. Give it an empty one.");
                }
                database.migrations()
                        .asOwner(sql -> sql.update("drop schema " + String.join(", ", schemas) + " cascade"));
            }
            Files.writeString(unfinished, place);
            archive.unpack(manifest, key, database, home.folder());
            var offline = new Settings(Map.of());
            try (var steward = new Steward(
                    home,
                    offline,
                    new Address(0, Optional.empty(), List.of()),
                    database,
                    Steward.World.real(Steward.installedDomains()))) {
                boolean sound = verify(steward.books(), manifest);
                then.accept(steward);
                return sound;
            }
        }
    }

    /** A log that was broken before the backup is no reason to withhold the ledger, so only a drill fails for it. */
    private boolean verify(Books books, Archive.Manifest manifest) {
        long values = new SealedColumns(books.database(), books.keys()).verify();
        AuditLog.Verification audit = books.audit().verify();
        out.printf(
                Locale.ROOT,
                "The backup of %s has %,d rows in %d tables, all there. Its %,d encrypted values open.%n",
                manifest.at(),
                manifest.rows().values().stream().mapToLong(Long::longValue).sum(),
                manifest.rows().size(),
                values);
        out.println(
                audit.fault() == null
                        ? "Its audit log is intact."
                        : "Its audit log is broken, at entry " + (audit.entries() + 1) + ".");
        return audit.fault() == null;
    }

    private void listAccess(Books books) {
        out.println("These can reach it:");
        Devices.paired(books.database()).forEach(device -> out.println("  device  " + device.name()));
        new Tokens(books)
                .list()
                .forEach(token -> out.println(
                        "  token   " + token.name() + "  (" + String.join(", ", new TreeSet<>(token.scopes())) + ")"));
    }

    private void revoke(String name, Devices devices, Tokens tokens) {
        List<Devices.Device> named = devices.list().stream()
                .filter(device -> !device.local() && device.name().equals(name))
                .toList();
        boolean token = tokens.list().stream().anyMatch(each -> each.name().equals(name));
        if (token) {
            tokens.revoke(name, RESTORE);
        }
        named.forEach(device -> devices.revoke(device, RESTORE));
        out.println(
                token || !named.isEmpty()
                        ? "Revoked " + name + "."
                        : "Nothing is named " + name + " any more, so nothing was revoked for it.");
    }
}
