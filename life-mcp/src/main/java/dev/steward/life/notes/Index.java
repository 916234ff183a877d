package dev.steward.life.notes;

import static java.util.Objects.requireNonNull;

import dev.steward.kit.language.Lexer;
import dev.steward.life.vault.Vault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The files that may be reached. The file system tells it what has changed, so a search does not look at each one. */
final class Index {
    /** @param name its title, folded
     * @param signature null for an attachment, and for a page that cannot be read */
    record Page(
            String path,
            String name,
            FileTime modified,
            @Nullable Signature signature) {}

    private final Vault vault;
    private final NavigableMap<String, Page> pages = new TreeMap<>();
    private @Nullable WatchService watcher;

    /** Set when the system will watch no more folders. Each use then looks at every file's time. */
    private boolean blind;

    Index(Vault vault) {
        this.vault = vault;
    }

    synchronized List<Page> files() {
        try {
            if (watcher == null || blind) {
                watcher = watcher == null ? vault.root().getFileSystem().newWatchService() : watcher;
                scan(vault.root());
            }
            for (WatchKey key; (key = watcher.poll()) != null; key.reset()) {
                Path folder = (Path) key.watchable();
                for (WatchEvent<?> event : key.pollEvents()) {
                    scan(event.context() instanceof Path name ? folder.resolve(name) : folder);
                }
            }
            return List.copyOf(pages.values());
        } catch (IOException e) {
            throw Vault.VAULT.refusal("vault_unavailable");
        }
    }

    synchronized void close() {
        try {
            if (watcher != null) {
                watcher.close();
                watcher = null;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void scan(Path start) throws IOException {
        String path = vault.pathOf(start);
        Map<String, Page> below = path.isEmpty() ? pages : pages.subMap(path + "/", path + (char) ('/' + 1));
        Map<String, Page> known = new HashMap<>(below);
        below.clear();
        pages.remove(path);
        Files.walkFileTree(start, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                if (!vault.isReachable(vault.pathOf(folder))) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                watch(folder);
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                String found = vault.pathOf(file);
                Page before = known.get(found);
                if (before != null && before.modified().equals(attributes.lastModifiedTime())) {
                    pages.put(found, before);
                } else if (attributes.isRegularFile() && vault.isReachable(found)) {
                    Signature signature = vault.skim(found)
                            .map(text -> new Signature(Lexer.folded(text)))
                            .orElse(null);
                    pages.put(
                            found,
                            new Page(found, Lexer.key(Vault.title(found)), attributes.lastModifiedTime(), signature));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path gone, IOException e) {
                return FileVisitResult.CONTINUE;
            }
        });
    }

    /** A folder that was moved would keep its key, and with it its old path. */
    private void watch(Path folder) {
        try {
            WatchKey key = register(folder);
            if (!key.watchable().equals(folder)) {
                key.cancel();
                register(folder);
            }
        } catch (IOException e) {
            blind = true;
        }
    }

    private WatchKey register(Path folder) throws IOException {
        return folder.register(
                requireNonNull(watcher),
                StandardWatchEventKinds.ENTRY_CREATE,
                StandardWatchEventKinds.ENTRY_MODIFY,
                StandardWatchEventKinds.ENTRY_DELETE);
    }
}
