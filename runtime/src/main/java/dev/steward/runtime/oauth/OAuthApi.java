package dev.steward.runtime.oauth;

import com.nimbusds.common.contenttype.ContentType;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.client.RegistrationError;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import dev.steward.policy.gate.Books;
import dev.steward.runtime.http.Exchange;
import dev.steward.runtime.http.Route;
import dev.steward.runtime.identity.AccessTokens;
import dev.steward.runtime.identity.Authenticator;
import dev.steward.runtime.identity.Consents;
import dev.steward.runtime.identity.Tokens;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Discovery, registration and the token endpoint. Every client is a public one, held to its request by PKCE. */
public final class OAuthApi {
    private static final List<String> GRANT_TYPES = List.of("authorization_code", "refresh_token");

    private final Set<String> scopes;
    private final Clients clients;
    private final SignIn signIn;
    private final Grants grants;

    public OAuthApi(Books books, Set<String> scopes, Clients clients, AccessTokens accessTokens) {
        var consents = new Consents(books);
        this.scopes = scopes;
        this.clients = clients;
        this.signIn = new SignIn(books, consents, clients, scopes);
        this.grants = new Grants(books, consents, new Tokens(books), accessTokens);
    }

    public List<Route> routes() {
        return List.of(
                Route.get(Authenticator.RESOURCE_METADATA, Route.Access.ANYONE, this::describeResource),
                Route.get(
                        Authenticator.RESOURCE_METADATA + Authenticator.MCP,
                        Route.Access.ANYONE,
                        this::describeResource),
                Route.get("/.well-known/oauth-authorization-server", Route.Access.ANYONE, this::describeServer),
                Route.post("/oauth/register", Route.Access.ANYONE, this::register),
                Route.get("/oauth/authorize", Route.Access.ANYONE, signIn::begin),
                Route.get(SignIn.WAITING_ROOM, Route.Access.ANYONE, signIn::await),
                Route.post("/oauth/token", Route.Access.HOLDER, this::token));
    }

    static boolean namesOnly(@Nullable List<URI> resources, String site) {
        return resources == null
                || resources.stream()
                        .map(resource -> resource.toString().replaceFirst("/$", ""))
                        .allMatch(Set.of(site, site + Authenticator.MCP)::contains);
    }

    private void describeResource(Exchange exchange) {
        exchange.reply(
                200,
                Map.of(
                        "resource",
                        exchange.site() + Authenticator.MCP,
                        "resource_name",
                        "Steward",
                        "authorization_servers",
                        List.of(exchange.site()),
                        "bearer_methods_supported",
                        List.of("header"),
                        "scopes_supported",
                        scopes));
    }

    private void describeServer(Exchange exchange) {
        URI site = exchange.site();
        exchange.reply(
                200,
                Map.ofEntries(
                        Map.entry("issuer", site),
                        Map.entry("authorization_endpoint", site + "/oauth/authorize"),
                        Map.entry("token_endpoint", site + "/oauth/token"),
                        Map.entry("registration_endpoint", site + "/oauth/register"),
                        Map.entry("scopes_supported", scopes),
                        Map.entry("response_types_supported", List.of("code")),
                        Map.entry("response_modes_supported", List.of("query")),
                        Map.entry("grant_types_supported", GRANT_TYPES),
                        Map.entry("token_endpoint_auth_methods_supported", List.of("none")),
                        Map.entry("code_challenge_methods_supported", List.of("S256")),
                        Map.entry("authorization_response_iss_parameter_supported", true),
                        Map.entry("client_id_metadata_document_supported", clients.documents() != null)));
    }

    private void register(Exchange exchange) {
        Clients.parse(exchange.text(), null)
                .ifPresentOrElse(
                        client -> exchange.reply(
                                201,
                                Map.of(
                                        "client_id", clients.register(client),
                                        "client_name", client.name(),
                                        "redirect_uris", client.redirects(),
                                        "grant_types", GRANT_TYPES,
                                        "response_types", List.of("code"),
                                        "token_endpoint_auth_method", "none")),
                        () -> fail(
                                exchange,
                                RegistrationError.INVALID_REDIRECT_URI.setDescription(
                                        "Send JSON whose redirect_uris are https, or http on loopback.")));
    }

    private void token(Exchange exchange) {
        var http = new HTTPRequest(HTTPRequest.Method.POST, URI.create(exchange.url()));
        http.setEntityContentType(ContentType.APPLICATION_URLENCODED);
        http.setBody(exchange.text());
        exchange.header("Authorization").ifPresent(http::setAuthorization);
        TokenRequest request;
        try {
            request = TokenRequest.parse(http);
        } catch (ParseException | IllegalArgumentException e) {
            fail(exchange, OAuth2Error.INVALID_REQUEST);
            return;
        }
        ClientID client = request.getClientAuthentication() == null
                ? request.getClientID()
                : request.getClientAuthentication().getClientID();
        if (client == null || !clients.mayExist(client.getValue())) {
            fail(exchange, OAuth2Error.INVALID_CLIENT);
        } else if (!namesOnly(request.getResources(), exchange.site().toString())) {
            fail(exchange, OAuth2Error.INVALID_TARGET);
        } else if (request.getAuthorizationGrant() instanceof AuthorizationCodeGrant code) {
            answer(exchange, grants.redeem(code, client.getValue()));
        } else if (request.getAuthorizationGrant() instanceof RefreshTokenGrant refresh) {
            answer(exchange, grants.refresh(refresh.getRefreshToken().getValue(), client.getValue()));
        } else {
            fail(exchange, OAuth2Error.UNSUPPORTED_GRANT_TYPE);
        }
    }

    private static void answer(Exchange exchange, Optional<Grants.Reply> reply) {
        reply.ifPresentOrElse(granted -> exchange.reply(200, granted), () -> fail(exchange, OAuth2Error.INVALID_GRANT));
    }

    private static void fail(Exchange exchange, ErrorObject error) {
        exchange.countFailure();
        exchange.reply(error.getHTTPStatusCode(), error.toJSONObject());
    }
}
