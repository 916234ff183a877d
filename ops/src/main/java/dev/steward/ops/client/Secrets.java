package dev.steward.ops.client;

import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;

/** The JSON files in a home's {@code keys} folder, which only its user can read. */
public final class Secrets {
    private Secrets() {}

    public static Optional<Doc> read(Path home, String name) {
        try {
            return Optional.of(Doc.parse(Files.readString(file(home, name))));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException | JsonParseException e) {
            throw new Failure(file(home, name) + " cannot be read. Set STEWARD_HOME to a folder of your own.");
        }
    }

    public static void write(Path home, String name, Doc content) {
        try {
            Path folder = Files.createDirectories(
                    home.resolve("keys"),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            Path draft = Files.writeString(Files.createTempFile(folder, ".", ".new"), content.toString());
            Files.move(draft, file(home, name), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new Failure(file(home, name) + " cannot be written. Set STEWARD_HOME to a folder of your own.");
        }
    }

    static Path file(Path home, String name) {
        return home.resolve("keys").resolve(name);
    }
}
