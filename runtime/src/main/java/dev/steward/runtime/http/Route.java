package dev.steward.runtime.http;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A route cannot be declared without saying who may call it. */
public record Route(
        String method,
        String path,
        Access access,
        long maxBytes,
        @Nullable Path spool,
        Consumer<Exchange> handler) {
    private static final int MAX_STRANGERS_BYTES = 16 * 1024;
    public static final int MAX_BODY_BYTES = 256 * 1024;

    private Route(String method, String path, Access access, Consumer<Exchange> handler) {
        this(method, path, access, access.needsCaller() ? MAX_BODY_BYTES : MAX_STRANGERS_BYTES, null, handler);
    }

    /** For a file. Its sender is checked before any of it is read. */
    public Route taking(int bytes) {
        return new Route(method, path, access, bytes, null, handler);
    }

    /** For a file that memory would not hold. It goes to {@code folder}, and is removed after the handler. */
    public Route spooling(Path folder, long bytes) {
        return new Route(method, path, access, bytes, folder, handler);
    }

    boolean takesFiles() {
        return maxBytes > MAX_BODY_BYTES;
    }

    long limit(boolean hasCredentials) {
        return hasCredentials ? maxBytes : MAX_STRANGERS_BYTES;
    }

    public enum Access {
        /** A file of the web app, the same for everyone. */
        STATIC,
        /** What it takes to sign in. Each address gets only so many of these, and small ones. */
        ANYONE,
        /** Whoever holds a key or a grant, which the route checks itself. Only failures count against an address. */
        HOLDER,
        /** Any token or device. What it may then do is the gate's to say. */
        CALLER,
        /** A registered device. */
        OWNER;

        boolean needsCaller() {
            return this == CALLER || this == OWNER;
        }
    }

    public static Route get(String path, Access access, Consumer<Exchange> handler) {
        return new Route("GET", path, access, handler);
    }

    public static Route post(String path, Access access, Consumer<Exchange> handler) {
        return new Route("POST", path, access, handler);
    }

    public static Route delete(String path, Access access, Consumer<Exchange> handler) {
        return new Route("DELETE", path, access, handler);
    }
}
