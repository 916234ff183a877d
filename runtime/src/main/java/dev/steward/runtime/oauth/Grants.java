package dev.steward.runtime.oauth;

import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import dev.steward.policy.audit.AuditLog;
import dev.steward.policy.database.Sql;
import dev.steward.policy.gate.Books;
import dev.steward.policy.json.Json;
import dev.steward.runtime.identity.AccessTokens;
import dev.steward.runtime.identity.Authenticator;
import dev.steward.runtime.identity.Consents;
import dev.steward.runtime.identity.Tokens;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** A host's standing access. A code or a refresh token that comes a second time may have been stolen, and ends it. */
record Grants(Books books, Consents consents, Tokens tokens, AccessTokens accessTokens) {
    /** Hosts refresh from several processes at once, with the token that has just been replaced. */
    private static final Duration GRACE = Duration.ofMinutes(2);

    private static final Duration LONGEST_IDLE = Duration.ofDays(90);

    record Reply(String accessToken, String tokenType, long expiresIn, String refreshToken, String scope) {}

    private record Grant(String token, String issuer, int generation, Instant refreshedAt) {}

    Optional<Reply> redeem(AuthorizationCodeGrant presented, String clientId) {
        return SignIn.codes(books.keys())
                .idIn(presented.getAuthorizationCode().getValue())
                .flatMap(id -> books.audit().inTurn(turn -> {
                    Consents.Consent consent =
                            consents.find(turn, UUID.fromString(id)).orElse(null);
                    if (consent == null) {
                        return Optional.empty();
                    }
                    SignIn.Action action = Json.convert(consent.request().action(), SignIn.Action.class);
                    if (!isFor(action, presented, clientId)) {
                        return Optional.empty();
                    }
                    if (!consents.use(turn, consent)) {
                        find(turn, id, clientId).ifPresent(grant -> end(turn, grant));
                        return Optional.empty();
                    }
                    var grant = new Grant(
                            tokens.admit(turn, action.clientName(), consent.scopes(), consent.decidedBy()),
                            action.issuer(),
                            0,
                            books.clock().instant());
                    turn.update(
                            "insert into runtime.host_grant (id, token, client, issuer, refreshed_at) values (?, ?, ?, ?, ?)",
                            consent.id(),
                            grant.token(),
                            digest(clientId),
                            grant.issuer(),
                            grant.refreshedAt());
                    return reply(turn, id, grant, 0);
                }));
    }

    private static boolean isFor(SignIn.Action action, AuthorizationCodeGrant presented, String clientId) {
        return action.clientId().equals(clientId)
                && (presented.getRedirectionURI() == null
                        || presented.getRedirectionURI().equals(action.redirectUri()))
                && presented.getCodeVerifier() != null
                && CodeChallenge.compute(CodeChallengeMethod.S256, presented.getCodeVerifier())
                        .getValue()
                        .equals(action.codeChallenge());
    }

    Optional<Reply> refresh(String refreshToken, String clientId) {
        return refreshTokens()
                .idIn(refreshToken)
                .map(named -> named.split("_", 2))
                .flatMap(parts -> books.audit().inTurn(turn -> {
                    String id = parts[0];
                    int generation = Integer.parseInt(parts[1]);
                    Instant now = books.clock().instant();
                    Grant grant = find(turn, id, clientId).orElse(null);
                    if (grant == null) {
                        return Optional.empty();
                    }
                    Duration age = Duration.between(grant.refreshedAt(), now);
                    if (generation >= grant.generation() - 1 && grant.generation() > 0 && age.compareTo(GRACE) <= 0) {
                        return reply(turn, id, grant, grant.generation());
                    }
                    if (generation != grant.generation() || age.compareTo(LONGEST_IDLE) > 0) {
                        end(turn, grant);
                        return Optional.empty();
                    }
                    turn.update(
                            "update runtime.host_grant set generation = generation + 1, refreshed_at = ? where id = ?::uuid",
                            now,
                            id);
                    return reply(turn, id, grant, generation + 1);
                }));
    }

    private Optional<Reply> reply(Sql sql, String id, Grant grant, int generation) {
        return Tokens.find(sql, grant.token()).map(token -> {
            AccessTokens.Issued issued = accessTokens.forHost(token.id(), grant.issuer() + Authenticator.MCP);
            return new Reply(
                    issued.accessToken(),
                    issued.tokenType(),
                    issued.expiresIn(),
                    refreshTokens().of(id + "_" + generation),
                    String.join(" ", token.scopes()));
        });
    }

    private void end(AuditLog.Turn turn, Grant grant) {
        Tokens.revoke(turn, grant.token(), "oauth", books.clock().instant());
    }

    private Optional<Grant> find(Sql sql, String id, String clientId) {
        return sql.first(
                "select * from runtime.host_grant where id = ?::uuid and client = ?",
                row -> new Grant(
                        row.getString("token"),
                        row.getString("issuer"),
                        row.getInt("generation"),
                        Sql.instant(row, "refreshed_at")),
                id,
                digest(clientId));
    }

    private String digest(String clientId) {
        return books.keys().digest("client", clientId);
    }

    private Tickets refreshTokens() {
        return new Tickets(books.keys(), "refresh token");
    }
}
