package dev.steward.connectors.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.eclipse.jgit.api.errors.JGitInternalException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.RepositoryState;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.util.FS;
import org.jspecify.annotations.Nullable;

/** Commits one file at a time, and leaves whatever else the owner has changed or staged as it is. */
public final class Repo {
    /** A write is attempted again within minutes of a crash, so its commit is among the latest. */
    private static final int COMMITS_SEARCHED = 500;

    static {
        // Otherwise the first commit waits for seconds, while JGit measures the file system's clock.
        FS.FileStoreAttributes.setBackground(true);
    }

    /** @param content of the file in that commit, unless it is not there */
    public record Commit(String id, @Nullable String content) {}

    public enum Result {
        COMMITTED,
        CHANGED_MEANWHILE,
        IGNORED
    }

    @FunctionalInterface
    interface Work<T> {
        T on(Git git) throws IOException, GitAPIException;
    }

    private final Path root;

    public Repo(Path root) {
        this.root = root;
    }

    /**
     * Replaces {@code before} with {@code after}, where null is no file, and commits that under {@code mark}. It is safe
     * to repeat.
     *
     * @throws IOException with the file as it was
     */
    public Result commit(String path, @Nullable String before, @Nullable String after, String subject, String mark)
            throws IOException {
        return run(git -> {
            if (marked(git, mark).isPresent()) {
                return Result.COMMITTED;
            }
            if (git.getRepository().getRepositoryState() != RepositoryState.SAFE) {
                throw new IOException("a merge or a rebase is unfinished");
            }
            Path file = root.resolve(path);
            String present = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : null;
            if (!Objects.equals(present, before) && !Objects.equals(present, after)) {
                return Result.CHANGED_MEANWHILE;
            }
            boolean committed = false;
            try {
                replace(file, after);
                if (after != null && git.add().addFilepattern(path).call().findEntry(path) < 0) {
                    return Result.IGNORED;
                }
                git.commit()
                        .setOnly(path)
                        .setAllowEmpty(true)
                        .setSign(false)
                        .setNoVerify(true)
                        .setAuthor(new PersonIdent("Steward", "steward@localhost"))
                        .setMessage(subject + "\n\n" + mark)
                        .call();
                committed = true;
                return Result.COMMITTED;
            } finally {
                if (!committed) {
                    replace(file, before);
                }
            }
        });
    }

    /** The commit that was made under {@code mark}, with the file as Git's own store has it. */
    public Optional<Commit> find(String path, String mark) throws IOException {
        return run(git -> {
            RevCommit commit = marked(git, mark).orElse(null);
            if (commit == null) {
                return Optional.empty();
            }
            Repository repository = git.getRepository();
            try (TreeWalk entry = TreeWalk.forPath(repository, path, commit.getTree())) {
                String content = entry == null
                        ? null
                        : new String(repository.open(entry.getObjectId(0)).getBytes(), UTF_8);
                return Optional.of(new Commit(commit.name(), content));
            }
        });
    }

    /** A folder that is no repository yet becomes one. */
    synchronized <T> T run(Work<T> work) throws IOException {
        try (Git git = exists()
                ? Git.open(root.toFile())
                : Git.init()
                        .setDirectory(root.toFile())
                        .setInitialBranch("main")
                        .call()) {
            return work.on(git);
        } catch (GitAPIException | JGitInternalException e) {
            throw new IOException(e.getCause() instanceof IOException cause ? cause.getMessage() : e.getMessage(), e);
        }
    }

    boolean exists() {
        return Files.exists(root.resolve(Constants.DOT_GIT));
    }

    private static Optional<RevCommit> marked(Git git, String mark) throws IOException, GitAPIException {
        ObjectId head = git.getRepository().resolve(Constants.HEAD);
        return head == null
                ? Optional.empty()
                : StreamSupport.stream(
                                git.log().setMaxCount(COMMITS_SEARCHED).call().spliterator(), false)
                        .filter(commit -> commit.getFullMessage().contains(mark))
                        .findFirst();
    }

    /** By a move, so that neither an editor nor a crash ever finds half a page. */
    private static void replace(Path file, @Nullable String content) throws IOException {
        if (content == null) {
            Files.deleteIfExists(file);
            return;
        }
        Files.createDirectories(file.getParent());
        Path draft = file.resolveSibling(".steward-draft");
        Files.deleteIfExists(draft);
        Files.writeString(draft, content, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
        if (Files.exists(file)) {
            Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
