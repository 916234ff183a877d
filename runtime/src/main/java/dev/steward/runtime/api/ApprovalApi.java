package dev.steward.runtime.api;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.steward.kit.domain.Platform;
import dev.steward.policy.gate.Approval;
import dev.steward.policy.gate.Approvals;
import dev.steward.policy.outcome.Text;
import dev.steward.runtime.http.Exchange;
import dev.steward.runtime.http.Route;
import dev.steward.runtime.identity.LocalGuard;
import java.security.PublicKey;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What waits for the owner, their decisions, and the pause. */
public record ApprovalApi(Approvals approvals, LocalGuard guard, Platform platform) {
    /** @param scopes for a host's sign-in, those to grant */
    record Signed(@Nullable String signature, @Nullable List<@Nullable String> scopes) {}

    public List<Route> routes() {
        return List.of(
                Route.get(
                        "/v1/approvals",
                        Route.Access.OWNER,
                        exchange -> exchange.answer(Text.verbatim(""), Map.of("approvals", waiting()))),
                Route.post("/v1/approvals/:id/approve", Route.Access.OWNER, this::approve),
                Route.post("/v1/approvals/:id/deny", Route.Access.OWNER, this::deny),
                Route.post("/v1/pause", Route.Access.OWNER, exchange -> pause(exchange, true)),
                Route.delete(
                        "/v1/pause",
                        Route.Access.OWNER,
                        exchange -> guard.withConsent(
                                exchange,
                                "gate.resume",
                                RUNTIME.text("consent.resume"),
                                Map.of(),
                                () -> pause(exchange, false))));
    }

    /** Writes, then requests for access. */
    List<Approval> waiting() {
        return Stream.of(approvals.waiting(), guard.consents().waiting())
                .flatMap(List::stream)
                .toList();
    }

    private void approve(Exchange exchange) {
        guard.requireTrusted(exchange);
        Signed signed = exchange.body(Signed.class);
        byte[] signature;
        try {
            signature = Base64.getUrlDecoder().decode(requireNonNullElse(signed.signature(), ""));
        } catch (IllegalArgumentException e) {
            throw RUNTIME.refusal("invalid_request", "signature");
        }
        PublicKey key = guard.devices().keyOf(exchange.caller());
        if (isConsent(exchange)) {
            Set<String> scopes = signed.scopes() == null
                    ? null
                    : signed.scopes().stream().map(String::valueOf).collect(toSet());
            guard.consents().approve(exchange.id(), exchange.caller(), key, signature, scopes);
            exchange.answer(RUNTIME.text("consent.given"), Map.of());
        } else {
            exchange.reply(approvals.approve(exchange.context(platform), exchange.id(), key, signature));
        }
    }

    private void deny(Exchange exchange) {
        if (isConsent(exchange)) {
            guard.consents().deny(exchange.id(), exchange.caller());
            exchange.refuse(RUNTIME.refusal("denied"));
        } else {
            exchange.reply(approvals.deny(exchange.context(platform), exchange.id()));
        }
    }

    private boolean isConsent(Exchange exchange) {
        return guard.consents().find(platform.database(), exchange.id()).isPresent();
    }

    private void pause(Exchange exchange, boolean paused) {
        approvals.setPaused(exchange.caller(), paused);
        exchange.answer(RUNTIME.text(paused ? "paused" : "resumed"), Map.of("paused", paused));
    }
}
