package dev.steward.runtime.http;

import java.util.function.Consumer;

/** A route cannot be declared without saying who may call it. */
public record Route(String method, String path, Access access, Consumer<Exchange> handler) {
    public enum Access {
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
