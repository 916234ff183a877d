package dev.steward.runtime.identity;

import static dev.steward.runtime.http.Exchange.RUNTIME;

import dev.steward.policy.audit.AuditEntry;
import dev.steward.policy.audit.AuditLog;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Origin;
import dev.steward.policy.database.Sql;
import dev.steward.policy.gate.Books;
import dev.steward.policy.keys.KeyRing;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Callers that are no device: bearer tokens, of which only a keyed digest is stored, and hosts that signed in. */
public record Tokens(Books books) {
    static final String PREFIX = "stw_";

    /** @param device the one that it is for */
    public record Token(String id, String name, Set<String> scopes, String device, Instant createdAt) {
        Caller caller() {
            return new Caller(id, name, Origin.TOKEN, scopes);
        }
    }

    /** Returns the secret, which cannot be had again. */
    public String create(String name, Set<String> scopes, String device, Caller by) {
        String secret = PREFIX + KeyRing.newSecret();
        return books.audit().inTurn(turn -> {
            if (isTaken(turn, name)) {
                throw RUNTIME.refusal("name_taken", name);
            }
            insert(turn, name, digest(secret), scopes, device, by.id());
            return secret;
        });
    }

    /** For a host that has signed in, and has no secret of this kind. Returns its id. */
    public String admit(AuditLog.Turn turn, String name, Set<String> scopes, String device) {
        String free = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> number == 1 ? name : name + " " + number)
                .filter(candidate -> !isTaken(turn, candidate))
                .findFirst()
                .orElseThrow();
        return insert(turn, free, null, scopes, device, device);
    }

    private String insert(
            AuditLog.Turn turn, String name, @Nullable String digest, Set<String> scopes, String device, String by) {
        if (!Devices.isActive(turn, device) || !Devices.isActive(turn, by)) {
            throw RUNTIME.refusal("unauthorized.revoked");
        }
        String id = "token:" + UUID.randomUUID();
        turn.update(
                "insert into runtime.token (id, name, digest, scopes, device, made_by, created_at) values (?, ?, ?, ?, ?, ?, ?)",
                id,
                name,
                digest,
                scopes,
                device,
                by,
                books.clock().instant());
        turn.append(new AuditEntry.Event(by, "token", "created", id, null, null));
        return id;
    }

    public void revoke(String nameOrId, Caller by) {
        books.audit().inTurn(turn -> {
            Token token = select(turn, "? in (name, id)", nameOrId).stream()
                    .findAny()
                    .orElseThrow(() -> RUNTIME.refusal("unknown_token", nameOrId));
            revoke(turn, token.id(), by.id(), books.clock().instant());
            return token;
        });
    }

    public static void revoke(AuditLog.Turn turn, String id, String by, Instant now) {
        if (turn.update("update runtime.token set revoked_at = ? where id = ? and revoked_at is null", now, id) > 0) {
            turn.append(new AuditEntry.Event(by, "token", "revoked", id, null, null));
        }
    }

    public List<Token> list() {
        return select(books.database(), "true order by created_at");
    }

    /** Looked up on every request, so that a revocation holds at once and on every node. */
    Optional<Token> bearerOf(String secret) {
        return select(books.database(), "digest = ?", digest(secret)).stream().findAny();
    }

    public static Optional<Token> find(Sql sql, String id) {
        return select(sql, "id = ?", id).stream().findAny();
    }

    private static boolean isTaken(Sql sql, String name) {
        return !select(sql, "name = ?", name).isEmpty();
    }

    private String digest(String secret) {
        return books.keys().digest("token", secret);
    }

    static List<Token> select(Sql sql, String condition, Object... parameters) {
        return sql.list(
                "select * from runtime.token where revoked_at is null and " + condition,
                row -> new Token(
                        row.getString("id"),
                        row.getString("name"),
                        new TreeSet<>(List.of((String[]) row.getArray("scopes").getArray())),
                        row.getString("device"),
                        Sql.instant(row, "created_at")),
                parameters);
    }
}
