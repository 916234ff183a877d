package dev.steward.runtime.identity;

import static dev.steward.runtime.http.Exchange.RUNTIME;

import dev.steward.policy.audit.AuditEntry;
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

/** Bearer tokens for hosts and Shortcuts. Only a keyed digest of each is stored. */
public record Tokens(Books books) {
    private static final String PREFIX = "stw_";

    public record Token(String id, String name, Set<String> scopes, Instant createdAt) {
        Caller caller() {
            return new Caller(id, name, Origin.TOKEN, scopes);
        }
    }

    /** Returns the secret, which cannot be had again. */
    public String create(String name, Set<String> scopes, Caller by) {
        String secret = PREFIX + KeyRing.newSecret();
        String id = "token:" + UUID.randomUUID();
        return books.audit().inTurn(turn -> {
            int created = turn.update(
                    "insert into runtime.token (id, name, digest, scopes, created_at) values (?, ?, ?, ?, ?) on conflict do nothing",
                    id,
                    name,
                    digest(secret),
                    scopes,
                    books.clock().instant());
            if (created == 0) {
                throw RUNTIME.refusal("name_taken", name);
            }
            turn.append(new AuditEntry.Event(by.id(), "token", "created", id, null, null));
            return secret;
        });
    }

    public void revoke(String nameOrId, Caller by) {
        books.audit().inTurn(turn -> {
            String id = turn.first(
                            "update runtime.token set revoked_at = ? where ? in (name, id) and revoked_at is null returning id",
                            row -> row.getString(1),
                            books.clock().instant(),
                            nameOrId)
                    .orElseThrow(() -> RUNTIME.refusal("unknown_token", nameOrId));
            turn.append(new AuditEntry.Event(by.id(), "token", "revoked", id, null, null));
            return id;
        });
    }

    public List<Token> list() {
        return select(books.database(), "true order by created_at");
    }

    /** Looked up on every request, so that a revocation holds at once and on every node. */
    Optional<Caller> bearerOf(String secret) {
        return select(books.database(), "digest = ?", digest(secret)).stream()
                .findAny()
                .map(Token::caller);
    }

    boolean isActive(Sql sql, String id) {
        return !select(sql, "id = ?", id).isEmpty();
    }

    private String digest(String secret) {
        return books.keys().digest("token", secret);
    }

    private static List<Token> select(Sql sql, String condition, Object... parameters) {
        return sql.list(
                "select * from runtime.token where revoked_at is null and " + condition,
                row -> new Token(
                        row.getString("id"),
                        row.getString("name"),
                        new TreeSet<>(List.of((String[]) row.getArray("scopes").getArray())),
                        Sql.instant(row, "created_at")),
                parameters);
    }
}
