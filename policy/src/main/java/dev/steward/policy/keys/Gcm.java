package dev.steward.policy.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.modes.AEADCipher;
import org.bouncycastle.crypto.modes.GCMBlockCipher;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.KeyParameter;

/** AES-256-GCM. The layout is the key's id, the nonce, then the cipher's output. */
final class Gcm {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int NONCE_BYTES = 12;
    private static final int HEADER_BYTES = Integer.BYTES + NONCE_BYTES;
    private static final int TAG_BITS = 128;

    private Gcm() {}

    static byte[] encrypt(int keyId, byte[] key, String place, byte[] plain) {
        byte[] nonce = random(NONCE_BYTES);
        byte[] encrypted = run(true, key, nonce, place, plain);
        return ByteBuffer.allocate(HEADER_BYTES + encrypted.length)
                .putInt(keyId)
                .put(nonce)
                .put(encrypted)
                .array();
    }

    static int keyOf(byte[] sealed) {
        return ByteBuffer.wrap(sealed).getInt();
    }

    static byte[] decrypt(byte[] key, String place, byte[] sealed) {
        byte[] nonce = Arrays.copyOfRange(sealed, Integer.BYTES, HEADER_BYTES);
        return run(false, key, nonce, place, Arrays.copyOfRange(sealed, HEADER_BYTES, sealed.length));
    }

    static byte[] random(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    private static byte[] run(boolean encrypting, byte[] key, byte[] nonce, String place, byte[] input) {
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
}
