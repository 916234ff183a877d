package dev.steward.life.vault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.steward.kit.language.Lexer;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Every path into the vault passes here. A page that may not be reached is, to all callers, a page that does not exist. */
public final class Vault {
    public static final Messages VAULT = new Messages("messages.vault");
    public static final int MAX_PAGE_BYTES = 1024 * 1024;

    private static final int MAX_NAME_BYTES = 200;
    private static final int MAX_PATH_LENGTH = 500;

    /** What Obsidian allows in no name, since it has a meaning in links or on some file system. */
    private static final String RESERVED = "\\\\:*?\"<>|#^\\[\\]\\p{Cc}";

    private static final Pattern NAME =
            Pattern.compile("[^. " + RESERVED + "]([^" + RESERVED + "]*[^. " + RESERVED + "])?");

    private final Path root;
    private final List<String> journal;
    private final List<String> denied;

    private Vault(Path root, Settings settings) {
        this.root = root;
        this.journal = folders(settings.get("vault_journal").orElse("journal, 日记"));
        this.denied = Stream.concat(
                        journal.stream(), folders(settings.get("vault_deny").orElse("private")).stream())
                .toList();
    }

    public static Optional<Vault> of(Settings settings) {
        return settings.get("vault", Vault::folder, "a folder that exists").map(root -> new Vault(root, settings));
    }

    private static Path folder(String setting) {
        try {
            Path path = Path.of(setting.replaceFirst(
                            "^~(?=/|$)", Matcher.quoteReplacement(System.getProperty("user.home"))))
                    .toRealPath();
            if (!Files.isDirectory(path)) {
                throw new IllegalArgumentException();
            }
            return path;
        } catch (IOException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** Each as it is named and, if it is a link or a whole path, also by where it lies. */
    private List<String> folders(String list) {
        return Stream.of(list.split("\\s*[,，]\\s*"))
                .map(name -> name.replace('\\', '/').replaceFirst("(/\\*+)+$", ""))
                .flatMap(name -> Stream.concat(Stream.of(name), real(root.resolve(name)).map(this::pathOf).stream()))
                .map(Vault::compared)
                .toList();
    }

    private static Optional<Path> real(Path path) {
        try {
            return Optional.of(path.toRealPath());
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    /** Case, width, accents' encoding and invisible marks make no difference on some file system. */
    private static String compared(String path) {
        return ("/" + Lexer.key(path.toUpperCase(Locale.ROOT)).replaceAll("\\p{Cf}", "") + "/").replaceAll("/+", "/");
    }

    public Path root() {
        return root;
    }

    public String pathOf(Path file) {
        return root.relativize(file).toString();
    }

    /** A denied folder is denied at any depth. Hidden files, Git's and Obsidian's among them, are too. */
    public boolean isDenied(String path) {
        String key = compared(path);
        return key.contains("/.") || denied.stream().anyMatch(key::contains);
    }

    /** No symbolic link is followed, wherever it leads. */
    public boolean isReachable(String path) {
        if (path.startsWith("/") || path.length() > MAX_PATH_LENGTH || isDenied(path)) {
            return false;
        }
        try {
            return Stream.iterate(root.resolve(path), step -> !step.equals(root), Path::getParent)
                    .noneMatch(Files::isSymbolicLink);
        } catch (InvalidPathException e) {
            return false;
        }
    }

    /** The path of a page that may be written, with its extension. */
    public String writable(String given) {
        String path = isPage(given) ? given : given + ".md";
        if (!Stream.of(path.split("/", -1))
                .allMatch(name -> NAME.matcher(name).matches() && name.getBytes(UTF_8).length <= MAX_NAME_BYTES)) {
            throw VAULT.refusal("invalid_argument.path");
        }
        String spelled = asSpelled(path);
        if (!isReachable(spelled)
                || Files.isDirectory(root.resolve(spelled))
                || Stream.iterate(root.resolve(spelled).getParent(), step -> !step.equals(root), Path::getParent)
                        .anyMatch(Files::isRegularFile)) {
            throw VAULT.refusal("page_denied");
        }
        if (compared(spelled).startsWith("/raw/")) {
            throw VAULT.refusal("page_denied.raw");
        }
        return spelled;
    }

    /** As much of {@code text} as makes a file's name. */
    public static String nameFor(String text, int most) {
        String plain = text.replaceAll("[/" + RESERVED + "]", " ")
                .replaceAll("\\s+", " ")
                .replaceFirst("^[. ]+", "");
        return plain.substring(0, plain.offsetByCodePoints(0, Math.min(most, plain.codePointCount(0, plain.length()))))
                .replaceFirst("[. ]+$", "");
    }

    public static boolean isPage(String path) {
        return path.regionMatches(true, path.length() - 3, ".md", 0, 3);
    }

    /** A page's name, as a link gives it. */
    public static String title(String path) {
        return path.substring(path.lastIndexOf('/') + 1, path.length() - (isPage(path) ? 3 : 0));
    }

    /** Exactly as it is stored. */
    public Optional<String> read(String path) {
        return isReachable(path) && isPage(path) ? content(root.resolve(path)) : Optional.empty();
    }

    /** The same, but a page that is too large or is no UTF-8 counts as absent. */
    public Optional<String> skim(String path) {
        try {
            return read(path);
        } catch (Refusal unreadable) {
            return Optional.empty();
        }
    }

    private Optional<String> content(Path file) {
        try {
            if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                return Optional.empty();
            }
            if (Files.size(file) > MAX_PAGE_BYTES) {
                throw VAULT.refusal("unreadable_page.large", pathOf(file));
            }
            return Optional.of(Files.readString(file));
        } catch (IOException e) {
            throw VAULT.refusal("unreadable_page", pathOf(file));
        }
    }

    /** The pages in a folder and below it. */
    public List<String> pagesIn(String folder) {
        return files(root.resolve(folder)).stream()
                .filter(path -> isPage(path) && isReachable(path))
                .toList();
    }

    /** In the letter case of what is there, since two names that differ only in case are one on a Mac or a phone. */
    public String asSpelled(String path) {
        Path found = root;
        for (String name : path.split("/", -1)) {
            String[] others =
                    Files.exists(found.resolve(name)) ? null : found.toFile().list();
            found = found.resolve(Stream.of(requireNonNullElse(others, new String[0]))
                    .filter(name::equalsIgnoreCase)
                    .min(Comparator.naturalOrder())
                    .orElse(name));
        }
        return pathOf(found);
    }

    /** The journal's pages whose names begin with that day. This is the only way to them. */
    public List<String> journalOf(LocalDate day) {
        return files(root).stream()
                .filter(path -> isPage(path)
                        && title(path).startsWith(day.toString())
                        && journal.stream().anyMatch(compared(path)::contains))
                .flatMap(path -> content(root.resolve(path)).stream())
                .toList();
    }

    private List<String> files(Path folder) {
        try (Stream<Path> children =
                Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS) ? Files.list(folder) : Stream.empty()) {
            return children.filter(child -> !child.getFileName().toString().startsWith("."))
                    .sorted()
                    .flatMap(child -> Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)
                            ? files(child).stream()
                            : Stream.of(pathOf(child)))
                    .toList();
        } catch (IOException unreadable) {
            return List.of();
        }
    }
}
