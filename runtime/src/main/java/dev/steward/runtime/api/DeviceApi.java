package dev.steward.runtime.api;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.Objects.requireNonNullElse;

import dev.steward.policy.gate.Books;
import dev.steward.policy.operation.State;
import dev.steward.policy.outcome.Text;
import dev.steward.runtime.http.Address;
import dev.steward.runtime.http.Exchange;
import dev.steward.runtime.http.Route;
import dev.steward.runtime.identity.AccessTokens;
import dev.steward.runtime.identity.Authenticator;
import dev.steward.runtime.identity.Devices;
import dev.steward.runtime.identity.LocalGuard;
import dev.steward.runtime.identity.Pairing;
import dev.steward.runtime.identity.Proofs;
import dev.steward.runtime.identity.Tokens;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Pairing, signing in, and what to do about a lost phone. */
public record DeviceApi(
        Books books, Address address, Authenticator authenticator, AccessTokens accessTokens, LocalGuard guard) {
    private static final Duration RECENT = Duration.ofDays(7);

    record NewDevice(@Nullable String code, @Nullable String name) {}

    record Session(Devices.Device device, String accessToken, String tokenType, long expiresIn) {}

    /** @param recoveryCode until a device has been paired */
    record Invitation(
            String code,
            Instant expiresAt,
            String server,
            String url,
            @Nullable String recoveryCode) {}

    record Write(UUID operation, Instant at, String askedBy, State state, String summary) {}

    record Revoked(Devices.Device device, List<Tokens.Token> tokens, List<Write> writes) {}

    public List<Route> routes() {
        return List.of(
                Route.post("/v1/pairings", Route.Access.OWNER, this::invite),
                Route.post("/v1/recovery-code", Route.Access.OWNER, this::replaceRecoveryCode),
                Route.post("/v1/devices", Route.Access.ANYONE, this::pair),
                Route.post(
                        "/v1/sessions",
                        Route.Access.HOLDER,
                        exchange -> signIn(exchange, new Proofs(books).read(exchange, null))),
                Route.get(
                        "/v1/devices",
                        Route.Access.OWNER,
                        exchange -> exchange.answer(
                                Text.verbatim(""),
                                Map.of(
                                        "devices",
                                        guard.devices().list(),
                                        "you",
                                        exchange.caller().id()))),
                Route.delete("/v1/devices/:id", Route.Access.OWNER, this::revoke));
    }

    private void invite(Exchange exchange) {
        guard.withConsent(exchange, "devices.pair", RUNTIME.text("consent.pair"), Map.of(), () -> {
            Pairing pairing = guard.pairing();
            // Until a device is paired, any program on this machine may have asked for one, so none outlasts this.
            String recovery = pairing.hasHappened() ? null : pairing.newRecoveryCode(exchange.caller());
            Pairing.Code code = pairing.open(exchange.caller());
            String server = address.publicUrl().orElse(exchange.site()).toString();
            exchange.answer(
                    RUNTIME.text("pairing.open", code.code()),
                    new Invitation(code.code(), code.expiresAt(), server, server + "/pair#" + code.code(), recovery));
        });
    }

    private void replaceRecoveryCode(Exchange exchange) {
        if (!guard.pairing().hasHappened()) {
            throw RUNTIME.refusal("not_paired");
        }
        guard.withConsent(
                exchange,
                "devices.recovery_code",
                RUNTIME.text("consent.recovery"),
                Map.of(),
                () -> exchange.answer(
                        RUNTIME.text("recovery.new"),
                        Map.of("recovery_code", guard.pairing().newRecoveryCode(exchange.caller()))));
    }

    private void pair(Exchange exchange) {
        Proofs.Proof proof = new Proofs(books).read(exchange, null);
        NewDevice wanted = exchange.body(NewDevice.class);
        guard.pairing().redeem(requireNonNullElse(wanted.code(), ""), proof.key(), TokenApi.name(wanted.name()));
        signIn(exchange, proof);
    }

    private void signIn(Exchange exchange, Proofs.Proof proof) {
        Devices.Device device = authenticator.holder(exchange, proof);
        AccessTokens.Issued issued = accessTokens.forDevice(device, proof);
        exchange.answer(
                RUNTIME.text("signed_in", device.name()),
                new Session(device, issued.accessToken(), issued.tokenType(), issued.expiresIn()));
    }

    private void revoke(Exchange exchange) {
        Devices.Device device = guard.devices().find(exchange.path("id"));
        if (device.local()) {
            throw RUNTIME.refusal("local_device");
        }
        guard.withConsent(
                exchange,
                "devices.revoke",
                RUNTIME.text("consent.revoke", device.name()),
                Map.of("device", device.id()),
                () -> {
                    List<Tokens.Token> tokens = guard.devices().revoke(device, exchange.caller());
                    List<String> callers = guard.devices().callersOf(device);
                    List<Write> writes =
                            books.operations().since(books.clock().instant().minus(RECENT), callers).stream()
                                    .map(write -> new Write(
                                            write.id(),
                                            write.createdAt(),
                                            write.order().caller().name(),
                                            write.state(),
                                            write.order().summary()))
                                    .toList();
                    exchange.answer(
                            RUNTIME.text("device.revoked", device.name(), tokens.size(), writes.size()),
                            new Revoked(device, tokens, writes));
                });
    }
}
