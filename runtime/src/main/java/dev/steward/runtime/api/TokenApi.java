package dev.steward.runtime.api;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import dev.steward.policy.gate.Gate;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Arguments;
import dev.steward.runtime.care.Metrics;
import dev.steward.runtime.http.Exchange;
import dev.steward.runtime.http.Route;
import dev.steward.runtime.identity.LocalGuard;
import dev.steward.runtime.identity.Tokens;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

public record TokenApi(Tokens tokens, Gate gate, LocalGuard guard) {
    /** @param device the one that it is for, if not the one that asks */
    record NewToken(
            @Nullable String name,
            @Nullable List<@Nullable String> scopes,
            @Nullable String device) {}

    public List<Route> routes() {
        return List.of(
                Route.get(
                        "/v1/tokens",
                        Route.Access.OWNER,
                        exchange -> exchange.answer(Text.verbatim(""), Map.of("tokens", tokens.list()))),
                Route.post("/v1/tokens", Route.Access.OWNER, this::create),
                Route.delete("/v1/tokens/:name", Route.Access.OWNER, this::revoke));
    }

    private void create(Exchange exchange) {
        NewToken wanted = exchange.body(NewToken.class);
        String name = name(wanted.name());
        Set<String> scopes = requireNonNullElse(wanted.scopes(), List.<String>of()).stream()
                .map(scope -> Arguments.plain(String.valueOf(scope)))
                .collect(toCollection(TreeSet::new));
        SortedSet<String> known = gate.scopes();
        known.add(Metrics.SCOPE);
        if (scopes.isEmpty() || !known.containsAll(scopes)) {
            String unknown = scopes.stream()
                    .filter(scope -> !known.contains(scope))
                    .findAny()
                    .orElse("");
            throw RUNTIME.refusal("invalid_scope", unknown, String.join(", ", known));
        }
        String device = wanted.device() == null
                ? exchange.caller().id()
                : guard.devices().find(wanted.device()).id();
        guard.withConsent(
                exchange,
                "tokens.create",
                RUNTIME.text("consent.token", name, String.join(", ", scopes)),
                new NewToken(name, List.copyOf(scopes), device),
                () -> exchange.answer(
                        RUNTIME.text("token.created", name),
                        Map.of("token", tokens.create(name, scopes, device, exchange.caller()))));
    }

    static String name(@Nullable String given) {
        String name = Arguments.plain(requireNonNullElse(given, ""));
        if (name.isEmpty() || name.length() > 60) {
            throw RUNTIME.refusal("invalid_name");
        }
        return name;
    }

    private void revoke(Exchange exchange) {
        tokens.revoke(exchange.path("name"), exchange.caller());
        exchange.answer(RUNTIME.text("token.revoked", exchange.path("name")), Map.of());
    }
}
