package dev.steward.policy.keys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.steward.policy.database.Database;
import dev.steward.policy.database.Sql;
import dev.steward.policy.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.IntFunction;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.modes.AEADCipher;
import org.bouncycastle.crypto.modes.GCMBlockCipher;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.KeyParameter;

/**
 * The installation's keys. They rest in the database, wrapped by a master key that never enters it, so a copy of the
 * database alone reveals no message, argument or secret, and cannot be used to forge the audit log.
 */
public final class KeyRing {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int KEY_BYTES = 32;
    private static final int NONCE_BYTES = 12;
    private static final int HEADER_BYTES = Integer.BYTES + NONCE_BYTES;
    private static final int TAG_BITS = 128;

    private static final int MASTER_KEY = -1;
    private static final int DIGEST_KEY = 0;
    private static final int FIRST_DATA_KEY = 1;

    private final NavigableMap<Integer, byte[]> keys;

    private KeyRing(NavigableMap<Integer, byte[]> keys) {
        this.keys = keys;
    }

    public static KeyRing open(Database database, Path masterKeyFile) {
        if (wrappedKeys(database).isEmpty()) {
            create(database, masterKeyFile);
        }
        var keys = new TreeMap<Integer, byte[]>();
        try {
            byte[] master = readMaster(masterKeyFile);
            for (var wrapped : wrappedKeys(database)) {
                keys.put(wrapped.getKey(), decrypt(master, "key " + wrapped.getKey(), wrapped.getValue()));
            }
        } catch (RuntimeException e) {
            throw new IllegalStateException(
                    masterKeyFile + " is missing, or is not this database's key. Copy it from the home that made the"
                            + " database.",
                    e);
        }
        return new KeyRing(keys);
    }

    /** Encrypts {@code value} as JSON. It opens only under the same {@code place}, so it cannot be moved to another. */
    public byte[] seal(String place, Object value) {
        var newest = keys.lastEntry();
        return encrypt(
                newest.getKey(), newest.getValue(), place, Json.write(value).getBytes(UTF_8));
    }

    public <T> T unseal(String place, byte[] sealed, Class<T> type) {
        byte[] key = requireNonNull(keys.get(ByteBuffer.wrap(sealed).getInt()), "unknown data key");
        return Json.read(new String(decrypt(key, place, sealed), UTF_8), type);
    }

    /** HMAC-SHA-256 of {@code parts}, in hex. Each is prefixed by its length, so no two lists share an input. */
    public String digest(String purpose, Object... parts) {
        var input = new StringBuilder(purpose);
        for (Object part : parts) {
            String text = part.toString();
            input.append('|').append(text.length()).append(':').append(text);
        }
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(requireNonNull(keys.get(DIGEST_KEY)), "HmacSHA256"));
            return HexFormat.of().formatHex(mac.doFinal(input.toString().getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** An id that is the same for the same parts, on every node and after a restore. */
    public UUID derivedId(String purpose, Object... parts) {
        return UUID.nameUUIDFromBytes(digest(purpose, parts).getBytes(UTF_8));
    }

    public static String newSecret() {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(random(KEY_BYTES));
    }

    private static void create(Database database, Path masterKeyFile) {
        if (!Files.exists(masterKeyFile)) {
            PrivateFile.write(masterKeyFile, newSecret());
        }
        byte[] master = readMaster(masterKeyFile);
        IntFunction<byte[]> newKey = id -> encrypt(MASTER_KEY, master, "key " + id, random(KEY_BYTES));
        database.update(
                "insert into policy.data_key (id, wrapped) values (?, ?), (?, ?) on conflict do nothing",
                DIGEST_KEY,
                newKey.apply(DIGEST_KEY),
                FIRST_DATA_KEY,
                newKey.apply(FIRST_DATA_KEY));
    }

    private static List<Map.Entry<Integer, byte[]>> wrappedKeys(Sql sql) {
        return sql.list("select id, wrapped from policy.data_key", row -> Map.entry(row.getInt(1), row.getBytes(2)));
    }

    private static byte[] readMaster(Path file) {
        try {
            return Base64.getUrlDecoder().decode(Files.readString(file).strip());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The layout is the key's id, the nonce, then AES-256-GCM's output. */
    private static byte[] encrypt(int keyId, byte[] key, String place, byte[] plain) {
        byte[] nonce = random(NONCE_BYTES);
        byte[] encrypted = gcm(true, key, nonce, place, plain);
        return ByteBuffer.allocate(HEADER_BYTES + encrypted.length)
                .putInt(keyId)
                .put(nonce)
                .put(encrypted)
                .array();
    }

    private static byte[] decrypt(byte[] key, String place, byte[] sealed) {
        byte[] nonce = Arrays.copyOfRange(sealed, Integer.BYTES, HEADER_BYTES);
        return gcm(false, key, nonce, place, Arrays.copyOfRange(sealed, HEADER_BYTES, sealed.length));
    }

    private static byte[] gcm(boolean encrypting, byte[] key, byte[] nonce, String place, byte[] input) {
        AEADCipher cipher = GCMBlockCipher.newInstance(AESEngine.newInstance());
        cipher.init(encrypting, new AEADParameters(new KeyParameter(key), TAG_BITS, nonce, place.getBytes(UTF_8)));
        byte[] output = new byte[cipher.getOutputSize(input.length)];
        try {
            cipher.doFinal(output, cipher.processBytes(input, 0, input.length, output, 0));
        } catch (InvalidCipherTextException e) {
            throw new IllegalStateException("The stored value for " + place + " was altered or has another key", e);
        }
        return output;
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
