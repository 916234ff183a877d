package dev.steward.ops.client;

import dev.steward.contract.DeviceKey;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** This computer as a paired device of a server elsewhere. */
public record Login(URI url, DeviceKey key) {
    private static final String FILE = "login.json";

    /** Less than a token's life. */
    private static final Duration RENEWAL = Duration.ofMinutes(8);

    public static Optional<Login> in(Path home) {
        return Secrets.read(home, FILE)
                .map(stored -> new Login(
                        URI.create(stored.text("url")),
                        new DeviceKey(stored.text("public_key"), stored.text("private_key"))));
    }

    /** The same key may try again: a device that is paired already is simply signed in. */
    public Doc pair(String code, String name) {
        Doc device = Doc.of("code", code, "name", name);
        return proving(() -> null).post("/v1/devices", device);
    }

    public void save(Path home) {
        Secrets.write(home, FILE, Doc.of("url", url, "public_key", key.publicKey(), "private_key", key.privateKey()));
    }

    public static void forget(Path home) throws IOException {
        Files.delete(Secrets.file(home, FILE));
    }

    public Api connect() {
        return proving(new Supplier<>() {
            private String token = "";
            private Instant renewAt = Instant.MIN;

            @Override
            public synchronized String get() {
                if (Instant.now().isAfter(renewAt)) {
                    Doc session = proving(() -> null).post("/v1/sessions", Doc.of());
                    if (!session.has("result/access_token")) {
                        String next = session.is("error/code", "unauthorized")
                                ? " Run `steward logout`, then `steward login`."
                                : "";
                        throw new Failure(url + " did not sign this computer in. " + session.text("text") + next);
                    }
                    token = session.text("result/access_token");
                    renewAt = Instant.now().plus(RENEWAL);
                }
                return token;
            }
        });
    }

    private Api proving(Supplier<@Nullable String> tokens) {
        return new Api(url, (method, target) -> {
            String token = tokens.get();
            String proof = key.proof(method, target, token, Instant.now());
            return token == null ? Map.of("DPoP", proof) : Map.of("DPoP", proof, "Authorization", "DPoP " + token);
        });
    }
}
