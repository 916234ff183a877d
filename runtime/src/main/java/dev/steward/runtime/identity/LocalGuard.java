package dev.steward.runtime.identity;

import static dev.steward.runtime.http.Exchange.RUNTIME;

import dev.steward.policy.audit.AuditEntry;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.gate.Books;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import dev.steward.policy.outcome.Text;
import dev.steward.runtime.http.Exchange;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Guards approvals and security settings. A coding agent has the owner's shell, so once another device is paired, the
 * local command no longer speaks for them alone. A phone may be in other hands, so one with a passkey must show it.
 */
public record LocalGuard(Books books, Devices devices, Pairing pairing, Consents consents, Passkeys passkeys) {
    private static final String RECOVERY_CODE = "Steward-Recovery-Code";

    public void requireTrusted(Exchange exchange) {
        if (!isTrusted(exchange)) {
            books.audit()
                    .append(new AuditEntry.Event(
                            exchange.caller().id(), "approve", "refused", "device_required", null, null));
            throw RUNTIME.refusal("device_required");
        }
    }

    /** Does {@code work} now, or else asks a paired device, and does it when the same request comes again with its consent. */
    public void withConsent(Exchange exchange, String tool, Text summary, Object action, Runnable work) {
        if (isTrusted(exchange)) {
            work.run();
            return;
        }
        Caller caller = exchange.caller();
        Locale language = exchange.language();
        Consents.Consent consent = consents.ask(
                books.keys().derivedId("consent", caller.id(), tool, Json.write(action)),
                new Consents.Request(
                        tool,
                        caller.name(),
                        RUNTIME.text("consent.local").in(language),
                        summary.in(language),
                        Json.tree(action),
                        Set.of()));
        if (consent.state() == Consents.State.WAITING) {
            exchange.reply(Outcome.of(
                    consent.id(),
                    Status.NEEDS_APPROVAL,
                    RUNTIME.text("consent.waiting", summary, consent.id()).in(language)));
        } else if (consents.use(books.database(), consent)) {
            work.run();
        } else {
            throw RUNTIME.refusal("denied");
        }
    }

    private boolean isTrusted(Exchange exchange) {

        String id = exchange.caller().id();
        if (!pairing.hasHappened()
                || devices.list().stream()
                        .anyMatch(device -> !device.local() && device.id().equals(id))) {
            passkeys.require(exchange);
            return true;
        }
        Optional<String> code = exchange.header(RECOVERY_CODE);
        if (code.isPresent()) {
            boolean right = pairing.isRecoveryCode(books.database(), code.get());
            books.audit()
                    .append(new AuditEntry.Event(id, "recovery code", right ? "used" : "refused", null, null, null));
            if (!right) {
                throw RUNTIME.refusal("bad_code.recovery");
            }
        }
        return code.isPresent();
    }
}
