package dev.steward.finance.feishu.sheet;

import dev.steward.kit.domain.Platform;
import dev.steward.kit.settings.Cached;
import dev.steward.kit.settings.Preferences;
import dev.steward.policy.database.Sql;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The stored connection, and the book that it opens. */
public final class Connections {
    private static final String KEY = "finance.feishu";

    private final Platform platform;
    private final Cached<Optional<Book>> book = new Cached<>(this::load);
    private @Nullable Book open;

    public Connections(Platform platform) {
        this.platform = platform;
    }

    public Optional<Book> book() {
        return book.get();
    }

    public static Optional<Connection> stored(Sql sql) {
        return Preferences.get(sql, KEY, Connection.class);
    }

    public static void store(Sql sql, @Nullable Connection connection) {
        Preferences.put(sql, KEY, connection);
    }

    public Optional<Book> reload() {
        return book.reload();
    }

    /** An unchanged connection keeps its book, and with it the access token and what is known of the columns. */
    private synchronized Optional<Book> load() {
        Connection stored = stored(platform.database()).orElse(null);
        if (stored == null || open == null || !open.connection().id().equals(stored.id())) {
            open = stored == null ? null : Book.open(stored, platform);
        }
        return Optional.ofNullable(open);
    }
}
