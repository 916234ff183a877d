package dev.steward.runtime.phone;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.Objects.requireNonNullElse;

import dev.steward.connectors.push.PushService;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.outcome.Text;
import dev.steward.runtime.http.Exchange;
import dev.steward.runtime.http.Route;
import dev.steward.runtime.identity.Passkeys;
import java.net.URI;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A device's own passkey and push subscription. */
public record PhoneApi(Passkeys passkeys, Pushes pushes) {
    record Phone(boolean passkey, boolean push, String pushKey) {}

    record Subscribing(
            @Nullable URI endpoint,
            @Nullable String p256dh,
            @Nullable String auth) {}

    record Whereabouts(@Nullable String zone) {}

    public List<Route> routes() {
        return List.of(
                Route.get("/v1/phone", Route.Access.OWNER, this::describe),
                Route.post("/v1/phone/passkey", Route.Access.OWNER, describing(passkeys::enrol)),
                Route.delete("/v1/phone/passkey", Route.Access.OWNER, describing(passkeys::remove)),
                Route.post("/v1/phone/zone", Route.Access.OWNER, describing(this::locate)),
                Route.post("/v1/phone/push", Route.Access.OWNER, describing(this::subscribe)),
                Route.delete(
                        "/v1/phone/push",
                        Route.Access.OWNER,
                        describing(
                                exchange -> pushes.unsubscribe(exchange.caller().id()))));
    }

    private Consumer<Exchange> describing(Consumer<Exchange> change) {
        return change.andThen(this::describe);
    }

    private void describe(Exchange exchange) {
        Caller device = exchange.caller();
        exchange.answer(
                Text.verbatim(""),
                new Phone(passkeys.isEnrolled(device), pushes.isSubscribed(device), pushes.applicationKey()));
    }

    private void locate(Exchange exchange) {
        try {
            pushes.locate(
                    exchange.caller(),
                    ZoneId.of(
                            requireNonNullElse(exchange.body(Whereabouts.class).zone(), "")));
        } catch (DateTimeException e) {
            throw RUNTIME.refusal("invalid_request", "zone");
        }
    }

    private void subscribe(Exchange exchange) {
        Subscribing given = exchange.body(Subscribing.class);
        String point = requireNonNullElse(given.p256dh(), "");
        String secret = requireNonNullElse(given.auth(), "");
        if (given.endpoint() == null || !point.matches("[\\w-]{87}") || !secret.matches("[\\w-]{22}")) {
            throw RUNTIME.refusal("invalid_request", "endpoint, p256dh or auth");
        }
        pushes.subscribe(exchange.caller(), new PushService.Subscription(given.endpoint(), point, secret));
    }
}
