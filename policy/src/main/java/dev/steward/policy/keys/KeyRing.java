package dev.steward.policy.keys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.steward.policy.database.Database;
import dev.steward.policy.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * The installation's keys. They rest in the database, wrapped by a master key that never enters it, so a copy of the
 * database alone reveals no message, argument or secret, and cannot be used to forge the audit log.
 */
public final class KeyRing {
    private static final int KEY_BYTES = 32;
    private static final int MASTER_KEY = -1;

    /** Ids and the audit chain derive from it, so it never changes. */
    private static final int DIGEST_KEY = 0;

    private static final int FIRST_DATA_KEY = 1;

    private final Database database;
    private final Path masterFile;
    private volatile NavigableMap<Integer, byte[]> keys = new TreeMap<>();

    private KeyRing(Database database, Path masterFile) {
        this.database = database;
        this.masterFile = masterFile;
    }

    public static KeyRing open(Database database, Path masterFile) {
        var ring = new KeyRing(database, masterFile);
        if (ring.wrapped().isEmpty()) {
            ring.create();
        }
        ring.finishChangeOfMaster();
        try {
            ring.refresh();
        } catch (RuntimeException e) {
            throw new IllegalStateException(
                    masterFile
                            + " is missing, or is not this database's key. Copy it from the home that made the database.",
                    e);
        }
        return ring;
    }

    /** Encrypts {@code value} as JSON. It opens only under the same {@code place}, so it cannot be moved to another. */
    public byte[] seal(String place, Object value) {
        return sealBytes(place, Json.write(value).getBytes(UTF_8));
    }

    public <T> T unseal(String place, byte[] sealed, Class<T> type) {
        return Json.read(new String(open(place, sealed), UTF_8), type);
    }

    /** HMAC-SHA-256 of {@code parts}, in hex. It is the same for good. */
    public String digest(String purpose, Object... parts) {
        return hmac(requireNonNull(keys.get(DIGEST_KEY)), purpose, parts);
    }

    /** The same, but a rotation voids it. */
    public String signature(String purpose, Object... parts) {
        return hmac(keys.lastEntry().getValue(), "signing " + purpose, parts);
    }

    /** An id that is the same for the same parts, on every node and after a restore. */
    public UUID derivedId(String purpose, Object... parts) {
        return UUID.nameUUIDFromBytes(digest(purpose, parts).getBytes(UTF_8));
    }

    public static String newSecret() {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(Gcm.random(KEY_BYTES));
    }

    /** Takes in a key that another node has made. */
    public synchronized void refresh() {
        Map<Integer, byte[]> wrapped = wrapped();
        if (wrapped.size() != keys.size()) {
            keys = unwrap(wrapped, read(masterFile));
        }
    }

    /**
     * Makes a new key for sealing and signing. The earlier ones stay, to open what has not been sealed again.
     *
     * @param master whether to replace the master key too, which only the one node of a database may do
     */
    public synchronized void rotate(boolean master) {
        finishChangeOfMaster();
        refresh();
        if (master) {
            PrivateFile.write(nextMasterFile(), newSecret());
        }
        NavigableMap<Integer, byte[]> all = new TreeMap<>(keys);
        int id = newest() + 1;
        all.put(id, Gcm.random(KEY_BYTES));
        byte[] wrapper = read(master ? nextMasterFile() : masterFile);
        database.transaction(sql -> {
            keys.forEach((old, key) ->
                    sql.update("update policy.data_key set wrapped = ? where id = ?", wrap(old, key, wrapper), old));
            return sql.update(
                    "insert into policy.data_key (id, wrapped) values (?, ?)",
                    id,
                    wrap(id, requireNonNull(all.get(id)), wrapper));
        });
        finishChangeOfMaster();
        keys = all;
    }

    /** For work that copies the database and the master key, which must fit each other. */
    public synchronized <T> T withMasterKeyFixed(Supplier<T> work) {
        return work.get();
    }

    int newest() {
        return keys.lastKey();
    }

    byte[] sealBytes(String place, byte[] plain) {
        var newest = keys.lastEntry();
        return Gcm.encrypt(newest.getKey(), newest.getValue(), place, plain);
    }

    byte[] open(String place, byte[] sealed) {
        if (!keys.containsKey(Gcm.keyOf(sealed))) {
            refresh();
        }
        return Gcm.decrypt(requireNonNull(keys.get(Gcm.keyOf(sealed)), "unknown data key"), place, sealed);
    }

    /** The new master key is on disk before the database uses it, so after a crash one of the two files fits. */
    private void finishChangeOfMaster() {
        try {
            if (Files.exists(nextMasterFile())) {
                if (fits(nextMasterFile())) {
                    Files.move(nextMasterFile(), masterFile, StandardCopyOption.ATOMIC_MOVE);
                } else {
                    Files.delete(nextMasterFile());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean fits(Path master) {
        Map<Integer, byte[]> wrapped = wrapped();
        try {
            return !unwrap(wrapped, read(master)).isEmpty();
        } catch (IllegalStateException another) {
            return false;
        }
    }

    private Path nextMasterFile() {
        return masterFile.resolveSibling(masterFile.getFileName() + ".next");
    }

    private void create() {
        if (!Files.exists(masterFile)) {
            PrivateFile.write(masterFile, newSecret());
        }
        IntFunction<byte[]> newKey = id -> wrap(id, Gcm.random(KEY_BYTES), read(masterFile));
        database.update(
                "insert into policy.data_key (id, wrapped) values (?, ?), (?, ?) on conflict do nothing",
                DIGEST_KEY,
                newKey.apply(DIGEST_KEY),
                FIRST_DATA_KEY,
                newKey.apply(FIRST_DATA_KEY));
    }

    private Map<Integer, byte[]> wrapped() {
        return database
                .list("select id, wrapped from policy.data_key", row -> Map.entry(row.getInt(1), row.getBytes(2)))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static byte[] wrap(int id, byte[] key, byte[] master) {
        return Gcm.encrypt(MASTER_KEY, master, "key " + id, key);
    }

    private static NavigableMap<Integer, byte[]> unwrap(Map<Integer, byte[]> wrapped, byte[] master) {
        var keys = new TreeMap<Integer, byte[]>();
        wrapped.forEach((id, key) -> keys.put(id, Gcm.decrypt(master, "key " + id, key)));
        return keys;
    }

    private static byte[] read(Path master) {
        try {
            return Base64.getUrlDecoder().decode(Files.readString(master).strip());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each part is prefixed by its length, so no two lists share an input. */
    private static String hmac(byte[] key, String purpose, Object... parts) {
        var input = new StringBuilder(purpose);
        for (Object part : parts) {
            String text = part.toString();
            input.append('|').append(text.length()).append(':').append(text);
        }
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
            return HexFormat.of().formatHex(mac.doFinal(input.toString().getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
