package dev.steward.runtime.api;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.Objects.requireNonNullElse;

import dev.steward.kit.domain.Platform;
import dev.steward.policy.gate.Approvals;
import dev.steward.policy.outcome.Text;
import dev.steward.runtime.http.Exchange;
import dev.steward.runtime.http.Route;
import dev.steward.runtime.identity.Devices;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What waits for the owner, their decisions, and the pause. */
public record ApprovalApi(Approvals approvals, Devices devices, Platform platform) {
    /** @param signature base64url, of the 64 raw bytes */
    record Signed(@Nullable String signature) {}

    public List<Route> routes() {
        return List.of(
                Route.get(
                        "/v1/approvals",
                        Route.Access.OWNER,
                        exchange -> exchange.answer(Text.verbatim(""), Map.of("approvals", approvals.waiting()))),
                Route.post("/v1/approvals/:id/approve", Route.Access.OWNER, this::approve),
                Route.post(
                        "/v1/approvals/:id/deny",
                        Route.Access.OWNER,
                        exchange -> exchange.reply(approvals.deny(exchange.context(platform), exchange.id()))),
                Route.post("/v1/pause", Route.Access.OWNER, exchange -> pause(exchange, true)),
                Route.delete("/v1/pause", Route.Access.OWNER, exchange -> pause(exchange, false)));
    }

    private void approve(Exchange exchange) {
        byte[] signature;
        try {
            signature = Base64.getUrlDecoder()
                    .decode(requireNonNullElse(exchange.body(Signed.class).signature(), ""));
        } catch (IllegalArgumentException e) {
            throw RUNTIME.refusal("invalid_request", "signature");
        }
        exchange.reply(approvals.approve(
                exchange.context(platform), exchange.id(), devices.keyOf(exchange.caller()), signature));
    }

    private void pause(Exchange exchange, boolean paused) {
        approvals.setPaused(exchange.caller(), paused);
        exchange.answer(RUNTIME.text(paused ? "paused" : "resumed"), Map.of("paused", paused));
    }
}
