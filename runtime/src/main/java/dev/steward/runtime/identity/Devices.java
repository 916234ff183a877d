package dev.steward.runtime.identity;

import dev.steward.policy.caller.Caller;
import dev.steward.policy.database.Sql;
import dev.steward.policy.gate.Books;
import dev.steward.policy.json.Json;
import dev.steward.policy.keys.PrivateFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.UUID;

/** The owner's devices, each known by a P-256 public key. The command on this machine is the first. */
public final class Devices {
    private final Books books;
    private final Caller local;

    /** Gives the local command its key, at first start, as {@code device.json} in {@code keyFolder}. */
    public Devices(Books books, Path keyFolder) {
        this.books = books;
        byte[] publicKey = localKey(keyFolder.resolve("device.json")).publicKey();
        this.local = Caller.device(UUID.nameUUIDFromBytes(publicKey).toString(), "this computer");
        books.database()
                .update(
                        "insert into runtime.device (id, name, public_key, created_at) values (?, ?, ?, ?) on conflict do nothing",
                        local.id(),
                        local.name(),
                        publicKey,
                        books.clock().instant());
    }

    /** X.509 and PKCS #8. */
    @SuppressWarnings("ArrayRecordComponent") // Only read and written, never compared.
    private record KeyFile(byte[] publicKey, byte[] privateKey) {}

    private static KeyFile localKey(Path file) {
        try {
            if (!Files.exists(file)) {
                KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
                generator.initialize(new ECGenParameterSpec("secp256r1"));
                KeyPair pair = generator.generateKeyPair();
                PrivateFile.write(
                        file,
                        Json.write(new KeyFile(
                                pair.getPublic().getEncoded(), pair.getPrivate().getEncoded())));
            }
            return Json.read(Files.readString(file), KeyFile.class);
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(
                    "The device key " + file + " cannot be used. Delete it to get a new one.", e);
        }
    }

    Caller local() {
        return local;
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

    boolean isActive(Sql sql, String id) {
        return sql.first("select from runtime.device where id = ? and revoked_at is null", row -> true, id)
                .isPresent();
    }
}
