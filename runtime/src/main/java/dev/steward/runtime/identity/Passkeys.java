package dev.steward.runtime.identity;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.Objects.requireNonNull;

import com.webauthn4j.WebAuthnManager;
import com.webauthn4j.credential.CredentialRecordImpl;
import com.webauthn4j.data.AuthenticationParameters;
import com.webauthn4j.data.RegistrationData;
import com.webauthn4j.data.RegistrationParameters;
import com.webauthn4j.data.client.Origin;
import com.webauthn4j.data.client.challenge.DefaultChallenge;
import com.webauthn4j.server.ServerProperty;
import dev.steward.contract.DeviceKey;
import dev.steward.policy.audit.AuditEntry;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.gate.Books;
import dev.steward.runtime.http.Exchange;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A device's key says which phone it is; its passkey says that the owner is holding it. The challenge is the hash of the
 * request's own DPoP proof, so an assertion fits one request, once, and the server keeps no challenges.
 */
public record Passkeys(Books books) {
    private static final String HEADER = "Steward-Passkey";

    private static final class Library {
        static final WebAuthnManager WEBAUTHN = WebAuthnManager.createNonStrictWebAuthnManager();
    }

    public boolean isEnrolled(Caller device) {
        return stored(device).isPresent();
    }

    /** The body is the browser's credential, as JSON. */
    public void enrol(Exchange exchange) {
        require(exchange);
        try {
            Library.WEBAUTHN.verifyRegistrationResponseJSON(
                    exchange.text(), new RegistrationParameters(server(exchange), null, true, true));
        } catch (RuntimeException e) {
            throw RUNTIME.refusal("invalid_request.passkey");
        }
        store(exchange.caller(), exchange.text(), "created");
    }

    public void remove(Exchange exchange) {
        require(exchange);
        store(exchange.caller(), null, "removed");
    }

    /** @throws Refusal if the device has a passkey, and the request does not show it */
    void require(Exchange exchange) {
        stored(exchange.caller()).ifPresent(registration -> {
            try {
                RegistrationData made = Library.WEBAUTHN.parseRegistrationResponseJSON(registration);
                var credential =
                        new CredentialRecordImpl(requireNonNull(made.getAttestationObject()), null, null, null);
                Library.WEBAUTHN.verifyAuthenticationResponseJSON(
                        exchange.header(HEADER).orElseThrow(),
                        new AuthenticationParameters(server(exchange), credential, null, true, true));
            } catch (RuntimeException e) {
                throw RUNTIME.refusal("passkey_required");
            }
        });
    }

    private static ServerProperty server(Exchange exchange) {
        return ServerProperty.builder()
                .origin(new Origin(exchange.site().toString()))
                .rpId(exchange.site().getHost())
                .challenge(new DefaultChallenge(
                        DeviceKey.hash(exchange.header("DPoP").orElseThrow())))
                .build();
    }

    private Optional<String> stored(Caller device) {
        return books.database()
                .first(
                        "select passkey from runtime.device where id = ? and passkey is not null",
                        row -> row.getString(1),
                        device.id());
    }

    private void store(Caller device, @Nullable String registration, String result) {
        books.audit().inTurn(turn -> {
            turn.append(new AuditEntry.Event(device.id(), "passkey", result, null, null, null));
            return turn.update("update runtime.device set passkey = ? where id = ?", registration, device.id());
        });
    }
}
