package dev.steward.runtime.oauth;

import static dev.steward.runtime.http.Exchange.RUNTIME;

import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationErrorResponse;
import com.nimbusds.oauth2.sdk.AuthorizationRequest;
import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import com.nimbusds.oauth2.sdk.AuthorizationSuccessResponse;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseMode;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import dev.steward.policy.gate.Books;
import dev.steward.policy.json.Json;
import dev.steward.policy.keys.KeyRing;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;
import dev.steward.runtime.http.Address;
import dev.steward.runtime.http.Exchange;
import dev.steward.runtime.identity.Authenticator;
import dev.steward.runtime.identity.Consents;
import java.net.URI;
import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The browser's part: it waits while the owner decides on a device. A faulty request gets a page and no redirect,
 * since anyone can register any address to be sent to.
 */
record SignIn(Books books, Consents consents, Clients clients, Set<String> scopes) {
    static final String WAITING_ROOM = "/oauth/wait";

    /** What the owner's signature covers, and the code is later held against. */
    record Action(
            String clientId,
            String clientName,
            URI redirectUri,
            Set<String> scopes,
            String issuer,
            String codeChallenge,
            @Nullable String state) {}

    static Tickets codes(KeyRing keys) {
        return new Tickets(keys, "authorization code");
    }

    void begin(Exchange exchange) {
        try {
            AuthorizationRequest request = AuthorizationRequest.parse(exchange.rawQuery());
            Clients.Client client =
                    clients.find(request.getClientID().getValue()).orElseThrow(() -> RUNTIME.refusal("sign_in.client"));
            Action action = action(request, client, exchange.site());
            UUID id = UUID.randomUUID();
            URI redirect = action.redirectUri();
            Text summary = RUNTIME.text(
                    "sign_in.summary",
                    client.name(),
                    String.join(", ", action.scopes()),
                    Address.isLoopbackName(redirect.getHost()) ? RUNTIME.text("sign_in.loopback") : redirect.getHost(),
                    client.publisher() == null
                            ? RUNTIME.text("sign_in.unvouched")
                            : RUNTIME.text("sign_in.publisher", client.publisher()));
            Locale language = exchange.language();
            consents.ask(
                    id,
                    new Consents.Request(
                            "hosts.sign_in",
                            client.name(),
                            RUNTIME.text("sign_in.reason", id).in(language),
                            summary.in(language),
                            Json.tree(action),
                            action.scopes()));
            exchange.redirect(
                    exchange.site() + WAITING_ROOM + "?ticket=" + tickets().of(id.toString()));
        } catch (ParseException | IllegalArgumentException e) {
            Page.show(exchange, 400, RUNTIME.text("sign_in.invalid", String.valueOf(e.getMessage())));
        } catch (Refusal refusal) {
            Page.show(exchange, 400, refusal.text());
        }
    }

    private Action action(AuthorizationRequest request, Clients.Client client, URI site) {
        URI redirect = request.getRedirectionURI() == null && client.redirects().size() == 1
                ? client.redirects().get(0)
                : request.getRedirectionURI();
        if (redirect == null || !client.redirectsTo(redirect)) {
            throw RUNTIME.refusal("sign_in.redirect");
        }
        if (!ResponseType.CODE.equals(request.getResponseType())
                || request.getCodeChallenge() == null
                || !CodeChallengeMethod.S256.equals(request.getCodeChallengeMethod())) {
            throw RUNTIME.refusal("sign_in.invalid", "response_type=code, code_challenge_method=S256");
        }
        if (!OAuthApi.namesOnly(request.getResources(), site.toString())) {
            throw RUNTIME.refusal("sign_in.invalid", "resource=" + site + Authenticator.MCP);
        }
        // Hosts also ask for scopes of their own habit, such as offline_access.
        Set<String> wanted = new TreeSet<>(scopes);
        if (request.getScope() != null
                && !Collections.disjoint(scopes, request.getScope().toStringList())) {
            wanted.retainAll(request.getScope().toStringList());
        }
        String state = request.getState() == null ? null : request.getState().getValue();
        return new Action(
                request.getClientID().getValue(),
                client.name(),
                redirect,
                wanted,
                site.toString(),
                request.getCodeChallenge().getValue(),
                state);
    }

    void await(Exchange exchange) {
        Consents.Consent consent = exchange.query("ticket")
                .flatMap(tickets()::idIn)
                .flatMap(id -> consents.find(books.database(), UUID.fromString(id)))
                .filter(found -> found.state() != Consents.State.USED)
                .orElse(null);
        if (consent == null) {
            Page.show(exchange, 400, RUNTIME.text("sign_in.over"));
            return;
        }
        Action action = Json.convert(consent.request().action(), Action.class);
        if (consent.state() == Consents.State.WAITING) {
            Page.showUntilChanged(
                    exchange,
                    RUNTIME.text("sign_in.waiting", consent.request().summary()),
                    consent.id().toString().substring(0, 8));
            return;
        }
        State state = State.parse(action.state());
        var issuer = new Issuer(action.issuer());
        var code = new AuthorizationCode(codes(books.keys()).of(consent.id().toString()));
        AuthorizationResponse response = consent.state() == Consents.State.APPROVED
                ? new AuthorizationSuccessResponse(action.redirectUri(), code, null, state, issuer, ResponseMode.QUERY)
                : new AuthorizationErrorResponse(
                        action.redirectUri(), OAuth2Error.ACCESS_DENIED, state, issuer, ResponseMode.QUERY);
        exchange.redirect(response.toURI().toASCIIString());
    }

    private Tickets tickets() {
        return new Tickets(books.keys(), "waiting room");
    }
}
