package dev.steward.runtime.identity;

import static dev.steward.policy.outcome.Messages.GATE;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.policy.audit.AuditEntry;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.database.Sql;
import dev.steward.policy.gate.Approval;
import dev.steward.policy.gate.Books;
import dev.steward.policy.json.Json;
import dev.steward.runtime.http.Exchange;
import java.security.PublicKey;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Requests for access. The owner sees and signs them as they do a write that waits, and each is good for one use. */
public record Consents(Books books) {
    private static final Duration LIFETIME = Duration.ofMinutes(10);

    /** Anyone can start a sign-in, so the oldest make room. */
    private static final int MOST_WAITING = 10;

    public enum State {
        WAITING,
        APPROVED,
        DENIED,
        USED
    }

    /**
     * @param action exactly what would be granted
     * @param scopes those that the owner may pick from
     */
    public record Request(
            String tool, String askedBy, String reason, String summary, JsonNode action, Set<String> scopes) {}

    /** @param scopes those that the owner picked */
    public record Consent(
            UUID id, Request request, State state, Set<String> scopes, String decidedBy, Instant expiresAt) {
        Approval approval() {
            return Approval.of(
                    id,
                    request.tool,
                    request.askedBy,
                    "consent",
                    request.reason,
                    request.summary,
                    Json.write(request.action),
                    1,
                    expiresAt);
        }
    }

    /** A request that is open under this id already is joined. */
    public Consent ask(UUID id, Request request) {
        Instant now = books.clock().instant();
        books.database()
                .update(
                        """
                delete from runtime.consent where expires_at <= ? or (id = ? and state = 'used') or id in (
                    select id from runtime.consent where state = 'waiting' and tool = ? order by expires_at desc offset ?);
                insert into runtime.consent (id, tool, sealed, state, expires_at) values (?, ?, ?, ?, ?) on conflict do nothing""",
                        now,
                        id,
                        request.tool(),
                        MOST_WAITING - 1,
                        id,
                        request.tool(),
                        books.keys().seal("consent " + id, request),
                        State.WAITING,
                        now.plus(LIFETIME).truncatedTo(ChronoUnit.SECONDS));
        return find(books.database(), id).orElseThrow(() -> GATE.refusal("expired"));
    }

    public Optional<Consent> find(Sql sql, UUID id) {
        return select(sql, "id = ?", id).stream().findAny();
    }

    /** With the pairing codes, which are as short-lived. */
    public void forgetAll() {
        books.database().update("delete from runtime.consent; delete from runtime.pairing");
    }

    public List<Approval> waiting() {
        return select(books.database(), "state = ? order by expires_at", State.WAITING).stream()
                .map(Consent::approval)
                .toList();
    }

    /** @param scopes fewer than were asked for, or null for all */
    public void approve(UUID id, Caller by, PublicKey key, byte[] signature, @Nullable Set<String> scopes) {
        decide(id, by, State.APPROVED, consent -> {
            if (!consent.approval().isSignedBy(key, signature)) {
                throw GATE.refusal("bad_signature");
            }
            Set<String> offered = consent.request().scopes();
            if (scopes != null && (scopes.isEmpty() || !offered.containsAll(scopes))) {
                throw Exchange.RUNTIME.refusal("invalid_scope.consent", String.join(", ", new TreeSet<>(offered)));
            }
            return requireNonNullElse(scopes, offered);
        });
    }

    public void deny(UUID id, Caller by) {
        decide(id, by, State.DENIED, consent -> Set.of());
    }

    private void decide(UUID id, Caller by, State state, Function<Consent, Set<String>> check) {
        books.audit().inTurn(turn -> {
            Consent consent = find(turn, id)
                    .filter(found -> found.state() == State.WAITING)
                    .orElseThrow(() -> Exchange.RUNTIME.refusal("already_decided"));
            turn.update(
                    "update runtime.consent set state = ?, scopes = ?, decided_by = ? where id = ?",
                    state,
                    check.apply(consent),
                    by.id(),
                    id);
            turn.append(new AuditEntry.Event(by.id(), consent.request().tool(), Json.name(state), "consent", id, null));
            return consent;
        });
    }

    /** True once, and only while the device that consented is still the owner's. */
    public boolean use(Sql sql, Consent consent) {
        return Devices.isActive(sql, consent.decidedBy())
                && sql.update(
                                "update runtime.consent set state = ? where id = ? and state = ?",
                                State.USED,
                                consent.id(),
                                State.APPROVED)
                        > 0;
    }

    private List<Consent> select(Sql sql, String condition, Object parameter) {
        return sql.list(
                "select * from runtime.consent where expires_at > ? and " + condition,
                row -> new Consent(
                        row.getObject("id", UUID.class),
                        books.keys().unseal("consent " + row.getString("id"), row.getBytes("sealed"), Request.class),
                        Json.constant(State.class, row.getString("state")),
                        new TreeSet<>(List.of((String[]) row.getArray("scopes").getArray())),
                        row.getString("decided_by"),
                        Sql.instant(row, "expires_at")),
                books.clock().instant(),
                parameter);
    }
}
