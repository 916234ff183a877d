package dev.steward.runtime.http;

import static dev.steward.runtime.http.Exchange.RUNTIME;

import dev.steward.policy.caller.Caller;
import dev.steward.policy.database.DatabaseException;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Problem;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.rules.RateLimit;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Executors;

/** Puts the same checks before every route: Host and Origin, size, then the caller. */
public record HttpFront(Address address, Authentication authentication, RateLimit strangers) {
    /** For each address: requests to routes that are open to anyone, and failures to sign in. */
    public static final int STRANGERS_CALLS_A_MINUTE = 120;

    private static final System.Logger LOG = System.getLogger(HttpFront.class.getName());

    /** Says who sent a request, or throws the refusal. */
    @FunctionalInterface
    public interface Authentication {
        Caller authenticate(Exchange exchange);
    }

    public void mount(Router router, List<Route> routes) {
        router.route("/q/*").order(Integer.MIN_VALUE).handler(http -> {
            if (address.isDirectFromThisMachine(http.request()) || admitsStranger(http.request())) {
                http.next();
            } else {
                refuse(http, tooMany(http.request()));
            }
        });
        for (Route route : routes) {
            router.route(HttpMethod.valueOf(route.method()), route.path()).handler(http -> receive(http, route));
        }
        router.errorHandler(404, http -> refuse(http, RUNTIME.refusal("not_found")));
        router.errorHandler(405, http -> refuse(http, RUNTIME.refusal("method_not_allowed")));
    }

    private void receive(RoutingContext http, Route route) {
        HttpServerRequest request = http.request();
        String origin = request.getHeader("Origin");
        URI site = address.siteOf(request).orElse(null);
        boolean foreign = site == null || (origin != null && !address.isOwnOrigin(origin));
        boolean open = route.access() == Route.Access.ANYONE;
        if (site == null || foreign || (open && !admitsStranger(request))) {
            refuse(http, foreign ? RUNTIME.refusal("forbidden_host") : tooMany(request));
            request.resume();
            return;
        }

        Runnable failures = () -> {
            if (!admitsStranger(request)) {
                throw tooMany(request);
            }
        };
        Buffer body = Buffer.buffer();
        var exchange = new Exchange(http, site, body, failures);
        if (route.takesFiles()) {
            request.pause();
            work(http, route, exchange, () -> identify(route, exchange)).onComplete(checked -> {
                if (route.spool() == null || http.response().ended()) {
                    read(http, route, body, () -> work(http, route, exchange, () -> handle(route, exchange)));
                } else {
                    spool(
                            http,
                            route,
                            exchange,
                            route.spool().resolve(UUID.randomUUID().toString()));
                }
            });
        } else {
            read(
                    http,
                    route,
                    body,
                    () -> work(http, route, exchange, () -> {
                        identify(route, exchange);
                        handle(route, exchange);
                    }));
        }
    }

    private void spool(RoutingContext http, Route route, Exchange exchange, Path file) {
        invite(http);
        exchange.spooled(file);
        Spooled.receive(http, file, route.maxBytes())
                .onFailure(e ->
                        exchange.refuse(e instanceof Refusal refusal ? refusal : RUNTIME.refusal("unavailable.spool")))
                .compose(whole -> work(http, route, exchange, () -> handle(route, exchange)))
                .onComplete(done -> http.vertx().fileSystem().delete(file.toString()));
    }

    private static void invite(RoutingContext http) {
        if (!http.response().ended()
                && "100-continue".equalsIgnoreCase(http.request().getHeader("Expect"))) {
            http.response().writeContinue();
        }
    }

    /** Once a request has been refused, the rest of it is thrown away. */
    private void read(RoutingContext http, Route route, Buffer body, Runnable then) {
        HttpServerRequest request = http.request();
        long limit = route.limit(request.getHeader("Authorization") != null);
        invite(http);
        request.handler(chunk -> {
            if (http.response().ended()) {
                return;
            }
            if (body.appendBuffer(chunk).length() > limit) {
                refuse(http, RUNTIME.refusal("too_large", limit));
            }
        });
        request.endHandler(end -> {
            if (!http.response().ended()) {
                then.run();
            }
        });
        request.resume();
    }

    private void identify(Route route, Exchange exchange) {
        if (route.access().needsCaller()) {
            countingFailure(exchange, () -> exchange.authenticated(authentication.authenticate(exchange)));
        }
        if (route.access() == Route.Access.OWNER && !exchange.caller().isOwner()) {
            throw Messages.GATE.refusal("insufficient_scope.owner");
        }
    }

    private static void handle(Route route, Exchange exchange) {
        if (route.access() == Route.Access.HOLDER) {
            countingFailure(exchange, () -> route.handler().accept(exchange));
        } else {
            route.handler().accept(exchange);
        }
    }

    private static Future<Object> work(RoutingContext http, Route route, Exchange exchange, Runnable work) {
        return http.vertx().executeBlocking(Executors.callable(() -> guarded(route, exchange, work)), false);
    }

    /** Runs on a worker thread, to its end, whether or not the client is still there. */
    private static void guarded(Route route, Exchange exchange, Runnable work) {
        try {
            work.run();
        } catch (Refusal refusal) {
            exchange.refuse(refusal);
        } catch (RuntimeException | LinkageError e) {
            LOG.log(System.Logger.Level.ERROR, route.method() + " " + route.path() + " failed", e);
            // Not "refused": that would promise that nothing was written.
            Problem problem = RUNTIME.refusal("internal").in(exchange.language());
            exchange.reply(e instanceof DatabaseException ? 503 : 500, Outcome.unsure(problem));
        }
    }

    /** Good credentials always pass, so that a stranger at the same address cannot lock the owner out. */
    private static void countingFailure(Exchange exchange, Runnable check) {
        try {
            check.run();
        } catch (Refusal refusal) {
            exchange.countFailure();
            throw refusal;
        }
    }

    private boolean admitsStranger(HttpServerRequest request) {
        return strangers.admits(address.callerOf(request), STRANGERS_CALLS_A_MINUTE);
    }

    private static Refusal tooMany(HttpServerRequest request) {
        request.response().putHeader("Retry-After", "60");
        return RUNTIME.refusal("rate_limited", STRANGERS_CALLS_A_MINUTE);
    }

    private void refuse(RoutingContext http, Refusal refusal) {
        new Exchange(http, address.local(), Buffer.buffer(), () -> {}).refuse(refusal);
    }
}
