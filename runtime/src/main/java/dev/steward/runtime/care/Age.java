package dev.steward.runtime.care;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.exceptionfactory.jagged.UnsupportedRecipientStanzaException;
import com.exceptionfactory.jagged.framework.stream.StandardDecryptingChannelFactory;
import com.exceptionfactory.jagged.framework.stream.StandardEncryptingChannelFactory;
import com.exceptionfactory.jagged.x25519.X25519KeyPairGenerator;
import com.exceptionfactory.jagged.x25519.X25519RecipientStanzaReaderFactory;
import com.exceptionfactory.jagged.x25519.X25519RecipientStanzaWriterFactory;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.keys.PrivateFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Files in the format of <a href="https://age-encryption.org/v1">age</a>, for one X25519 key. */
final class Age {
    private static final Pattern IDENTITY = Pattern.compile("AGE-SECRET-KEY-1[0-9A-Z]{58}");

    private Age() {}

    static boolean isRecipient(String text) {
        try {
            X25519RecipientStanzaWriterFactory.newRecipientStanzaWriter(text);
            return text.startsWith("age1");
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return false;
        }
    }

    /** Writes a new key to {@code file}, and returns its public half. */
    static String newKey(Path file) {
        try {
            KeyPair pair = new X25519KeyPairGenerator().generateKeyPair();
            PrivateFile.write(file, pair.getPrivate() + "\n");
            return pair.getPublic().toString();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    static OutputStream write(Path file, String recipient) throws IOException {
        try {
            return Channels.newOutputStream(new StandardEncryptingChannelFactory()
                    .newEncryptingChannel(
                            Files.newByteChannel(file, StandardOpenOption.WRITE),
                            List.of(X25519RecipientStanzaWriterFactory.newRecipientStanzaWriter(recipient))));
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    static InputStream read(Path file, Path key) throws IOException {
        String identity = IDENTITY.matcher(new String(Files.readAllBytes(key), UTF_8).toUpperCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElseThrow(() -> new Settings.Invalid(
                        key + " holds no recovery key. That is a line which begins AGE-SECRET-KEY-1."));
        try {
            var reader = X25519RecipientStanzaReaderFactory.newRecipientStanzaReader(identity);
            return Channels.newInputStream(new StandardDecryptingChannelFactory()
                    .newDecryptingChannel(Files.newByteChannel(file), List.of(reader)));
        } catch (UnsupportedRecipientStanzaException | IllegalArgumentException e) {
            throw new Settings.Invalid(key + " is not the key of this backup.");
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }
}
