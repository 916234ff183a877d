package dev.steward.runtime.identity;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.contract.DeviceKey;
import dev.steward.policy.audit.AuditEntry;
import dev.steward.policy.audit.AuditLog;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Origin;
import dev.steward.policy.database.Sql;
import dev.steward.policy.gate.Books;
import dev.steward.policy.json.Json;
import dev.steward.policy.keys.PrivateFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.spec.X509EncodedKeySpec;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** The owner's devices, each known by a P-256 public key. The command on this machine is the first. */
public final class Devices {
    private final Books books;
    private final Caller local;

    /** @param local it is the command on a server's own machine, which was never paired */
    public record Device(String id, String name, boolean local, Instant createdAt) {
        public Caller caller() {
            return new Caller(id, name, Origin.OWNER, Set.of());
        }
    }

    /** Gives the local command its key, at first start, as {@code device.json} in {@code keyFolder}. */
    public Devices(Books books, Path keyFolder) {
        this.books = books;
        byte[] publicKey = Base64.getDecoder()
                .decode(localKey(keyFolder.resolve("device.json")).publicKey());
        this.local = insert(books.database(), publicKey, "this computer", true).caller();
    }

    private static DeviceKey localKey(Path file) {
        try {
            if (!Files.exists(file)) {
                PrivateFile.write(file, Json.write(DeviceKey.generate()));
            }
            return Json.read(Files.readString(file), DeviceKey.class);
        } catch (IOException | UncheckedIOException e) {
            throw new IllegalStateException(
                    "The device key " + file + " cannot be used. Delete it to get a new one.", e);
        }
    }

    Caller local() {
        return local;
    }

    /** A key that was revoked stays so. */
    Device register(AuditLog.Turn turn, PublicKey key, String name, String admittedBy) {
        Device device = insert(turn, key.getEncoded(), name, false);
        if (!isActive(turn, device.id())) {
            throw RUNTIME.refusal("unauthorized.revoked");
        }
        turn.append(new AuditEntry.Event(admittedBy, "device", "paired", device.id(), null, null));
        return device;
    }

    private Device insert(Sql sql, byte[] publicKey, String name, boolean isLocal) {
        var device = new Device(
                idOf(publicKey), name, isLocal, books.clock().instant().truncatedTo(ChronoUnit.SECONDS));
        sql.update(
                "insert into runtime.device (id, name, public_key, local, created_at) values (?, ?, ?, ?, ?) on conflict do nothing",
                device.id(),
                name,
                publicKey,
                isLocal,
                device.createdAt());
        return device;
    }

    /** Looked up on every request, so that a revocation holds at once and on every node. */
    public Optional<Device> holding(PublicKey key) {
        return select(books.database(), "id = ?", idOf(key.getEncoded())).stream()
                .findAny();
    }

    public List<Device> list() {
        return select(books.database(), "true order by local desc, created_at");
    }

    public static List<Device> paired(Sql sql) {
        return select(sql, "not local order by created_at");
    }

    /** The machine that a backup came from may be in other hands. The tokens that its command made stay. */
    public void retireOtherMachines() {
        books.database()
                .update(
                        "update runtime.device set revoked_at = ? where local and id <> ? and revoked_at is null",
                        books.clock().instant(),
                        local.id());
    }

    /** By its name, its id or the start of that. */
    public Device find(String reference) {
        String id = Caller.DEVICES + reference.replaceFirst("^" + Caller.DEVICES, "");
        List<Device> found = list().stream()
                .filter(device -> device.name().equals(reference)
                        || (reference.length() >= 8 && device.id().startsWith(id)))
                .toList();
        if (found.size() != 1) {
            throw RUNTIME.refusal(found.isEmpty() ? "unknown_device" : "unknown_device.several", reference);
        }
        return found.get(0);
    }

    /** Ends the device, the tokens made by it or for it, and the pairing codes that it asked for. Returns those tokens. */
    public List<Tokens.Token> revoke(Device device, Caller by) {
        return books.audit().inTurn(turn -> {
            Instant now = books.clock().instant();
            List<Tokens.Token> tokens = Tokens.select(turn, "? in (device, made_by)", device.id());
            turn.update("update runtime.device set revoked_at = ? where id = ?", now, device.id());
            turn.update("delete from runtime.pairing where made_by = ?", device.id());
            turn.append(new AuditEntry.Event(by.id(), "device", "revoked", device.id(), null, null));
            tokens.forEach(token -> Tokens.revoke(turn, token.id(), by.id(), now));
            return tokens;
        });
    }

    /** The device, and every token that it ever had a part in. */
    public List<String> callersOf(Device device) {
        return books.database()
                .list(
                        "select ? union select id from runtime.token where ? in (device, made_by)",
                        row -> row.getString(1),
                        device.id(),
                        device.id());
    }

    public PublicKey keyOf(Caller device) {
        byte[] encoded = books.database()
                .first("select public_key from runtime.device where id = ?", row -> row.getBytes(1), device.id())
                .orElseThrow();
        try {
            return KeyFactory.getInstance("EC").generatePublic(new X509EncodedKeySpec(encoded));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    static boolean isActive(Sql sql, String id) {
        return !select(sql, "id = ?", id).isEmpty();
    }

    private static String idOf(byte[] publicKey) {
        return Caller.DEVICES
                + UUID.nameUUIDFromBytes(
                        DeviceKey.hash(HexFormat.of().formatHex(publicKey)).getBytes(UTF_8));
    }

    private static List<Device> select(Sql sql, String condition, Object... parameters) {
        return sql.list(
                "select * from runtime.device where revoked_at is null and " + condition,
                row -> new Device(
                        row.getString("id"),
                        row.getString("name"),
                        row.getBoolean("local"),
                        Sql.instant(row, "created_at")),
                parameters);
    }
}
