package dev.steward.connectors.postgres;

import static java.util.Objects.requireNonNull;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.io.file.PathUtils;

/**
 * The folder that holds PostgreSQL's files, and the user that it runs as.
 *
 * <p>PostgreSQL refuses to run as root, so root hands it to another user. Where that user cannot reach the wanted
 * folder, the files go under {@code /var/lib} and the wanted path becomes a link to them. No folder that was already
 * there has its mode changed.
 */
public final class Site {
    private static final Path SHARED_ROOT = Path.of("/var/lib/steward-postgres");

    /** {@code nobody}: PostgreSQL insists on a user that exists, and we create no accounts. */
    private static final int UNPRIVILEGED_ID = 65_534;

    /** By name too: for a user that the system has no name for, Java also says 0. */
    private static final boolean ROOT = new UnixSystem().getUid() == 0 && new UnixSystem().getUsername() != null;

    private final Path folder;

    private Site(Path folder) {
        this.folder = folder;
    }

    public static Site at(Path wanted) throws IOException {
        if (Files.isSymbolicLink(wanted) && !Files.exists(wanted)) {
            throw new IOException("%s links to %s, which is missing. Put that folder back; it holds the database."
                    .formatted(wanted, Files.readSymbolicLink(wanted)));
        }
        if (!Files.exists(wanted)) {
            if (ROOT && !isReachable(requireNonNull(wanted.toAbsolutePath().getParent()))) {
                if (!Files.exists(SHARED_ROOT)) {
                    Files.createDirectories(SHARED_ROOT);
                    Files.setPosixFilePermissions(SHARED_ROOT, PosixFilePermissions.fromString("rwx--x--x"));
                }
                Files.createSymbolicLink(wanted, handOver(Files.createTempDirectory(SHARED_ROOT, "home-")));
            } else {
                handOver(Files.createDirectory(wanted, mode("rwx------")));
            }
        }
        return new Site(wanted.toRealPath());
    }

    public Path folder() {
        return folder;
    }

    /** A process that runs as PostgreSQL's user, with none of this one's environment but its path. */
    ProcessBuilder process(List<String> command) {
        List<String> line = new ArrayList<>();
        if (ROOT) {
            line.addAll(List.of("setpriv", "--reuid=" + UNPRIVILEGED_ID, "--regid=" + UNPRIVILEGED_ID));
            line.addAll(List.of("--clear-groups", "--no-new-privs"));
        }
        line.addAll(command);
        var builder = new ProcessBuilder(line).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().put("LC_ALL", "C");
        return builder;
    }

    Path emptyFolder(String name) throws IOException {
        Path path = folder.resolve(name);
        if (Files.exists(path)) {
            PathUtils.deleteDirectory(path);
        }
        return handOver(Files.createDirectory(path, mode("rwx------")));
    }

    String password(String role) throws IOException {
        Path file = passwordFile(role);
        if (!Files.exists(file)) {
            Path draft = handOver(Files.createTempFile(folder, role, ".new"));
            Files.writeString(draft, UUID.randomUUID().toString(), StandardOpenOption.SYNC, StandardOpenOption.WRITE);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        }
        return Files.readString(file).strip();
    }

    Path passwordFile(String role) {
        return folder.resolve(role + ".password");
    }

    static Path handOver(Path path) throws IOException {
        if (ROOT) {
            Files.setAttribute(path, "unix:uid", UNPRIVILEGED_ID, LinkOption.NOFOLLOW_LINKS);
            Files.setAttribute(path, "unix:gid", UNPRIVILEGED_ID, LinkOption.NOFOLLOW_LINKS);
        }
        return path;
    }

    private static boolean isReachable(Path folder) throws IOException {
        for (Path step = folder.toRealPath(); step != null; step = step.getParent()) {
            if (!Files.getPosixFilePermissions(step).contains(PosixFilePermission.OTHERS_EXECUTE)) {
                return false;
            }
        }
        return true;
    }

    private static FileAttribute<?> mode(String mode) {
        return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode));
    }
}
