package dev.steward.runtime.care;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.Objects.requireNonNullElse;

import dev.steward.kit.domain.Platform;
import dev.steward.policy.audit.AuditEntry;
import dev.steward.policy.gate.Books;
import dev.steward.policy.outcome.Text;
import dev.steward.runtime.http.Exchange;
import dev.steward.runtime.http.Route;
import dev.steward.runtime.identity.LocalGuard;
import dev.steward.runtime.model.Advisor;
import dev.steward.runtime.schedule.Jobs;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Backups, keys and the check-up, for the owner's devices. */
public record CareApi(Books books, Platform platform, LocalGuard guard, Backups backups, Jobs jobs, Advisor advisor) {
    record RecoveryKey(@Nullable String key) {}

    public List<Route> routes() {
        return List.of(
                Route.post("/v1/backups", Route.Access.OWNER, this::backUp),
                Route.post("/v1/keys/recovery", Route.Access.OWNER, this::setRecoveryKey),
                Route.post(
                        "/v1/keys/rotation",
                        Route.Access.OWNER,
                        exchange -> guard.withConsent(
                                exchange, "keys.rotate", RUNTIME.text("consent.rotate"), Map.of(), () -> {
                                    Rotation.Done done = new Rotation(books, platform).rotate(exchange.caller());
                                    exchange.answer(
                                            RUNTIME.text(
                                                    done.master() ? "keys.rotated" : "keys.rotated.shared",
                                                    done.resealed()),
                                            done);
                                })),
                Route.get(
                        "/v1/checkup",
                        Route.Access.OWNER,
                        exchange -> exchange.answer(
                                Text.verbatim(""),
                                Map.of(
                                        "findings",
                                        new Checkup(books, platform, backups, jobs, advisor)
                                                .run(exchange.language())))));
    }

    private void backUp(Exchange exchange) {
        books.audit().append(new AuditEntry.Event(exchange.caller().id(), "backup", "made", null, null, null));
        if (exchange.flag("fetch")) {
            UUID file = UUID.randomUUID();
            backups.write(platform.spool().resolve(file.toString()));
            exchange.answer(Text.verbatim(""), Map.of("file", file));
        } else {
            exchange.answer(RUNTIME.text("backup.made", backups.keep()), Map.of());
        }
    }

    /** Whoever holds that key can open every later backup, so setting it is like pairing a device. */
    private void setRecoveryKey(Exchange exchange) {
        String key = requireNonNullElse(exchange.body(RecoveryKey.class).key(), "");
        if (!Age.isRecipient(key)) {
            throw RUNTIME.refusal("invalid_request", "key");
        }
        guard.withConsent(
                exchange, "keys.recovery", RUNTIME.text("consent.recovery_key", key), new RecoveryKey(key), () -> {
                    books.audit().inTurn(turn -> {
                        backups.setRecipient(turn, key);
                        turn.append(new AuditEntry.Event(exchange.caller().id(), "keys", "recovery", null, null, null));
                        return key;
                    });
                    exchange.answer(RUNTIME.text("keys.recovery", backups.keep()), Map.of());
                });
    }
}
