package dev.steward.testkit.feishu;

import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;

/** One Feishu tenant with one custom app, served over HTTP. Safe to use from any thread. */
public final class FeishuSimulator implements AutoCloseable {
    public static final String APP_ID = "cli_simulated_app";
    public static final String APP_SECRET = "simulated-app-secret";

    private final Tenant tenant;
    private final AccessTokens tokens;
    private final Limits limits;
    private final Faults faults = new Faults();
    private final Gateway gateway;
    private final Server server;

    private FeishuSimulator(Clock clock, int port) {
        tenant = new Tenant(clock);
        tokens = new AccessTokens(tenant);
        limits = new Limits(tenant);
        gateway = new Gateway(tenant, tokens, limits, faults);
        server = new Server(port, gateway);
    }

    public static FeishuSimulator start(Clock clock) {
        return start(clock, 0);
    }

    public static FeishuSimulator start(Clock clock, int port) {
        return new FeishuSimulator(clock, port);
    }

    /** Stands in for {@code https://open.feishu.cn}. */
    public URI url() {
        return server.url();
    }

    /** Creates a base that has no tables and is shared with the app. */
    public Base createBase(String name, String timeZone) {
        return tenant.call(() -> tenant.createBase(name, timeZone));
    }

    public List<Base> bases() {
        return tenant.call(tenant::bases);
    }

    public Modes modes() {
        return tenant.modes();
    }

    /** Delays every request in real time, whatever the clock says. */
    public void latency(Duration latency) {
        server.latency(latency);
    }

    /** Caps the counted calls of each month, including those already made. There is no cap at first. */
    public void monthlyQuota(long calls) {
        tenant.run(() -> limits.monthlyQuota(calls));
    }

    /** Off at first, because a clock that stands still never opens the next window. */
    public void rateLimits(boolean enforced) {
        tenant.run(() -> limits.enforceRates(enforced));
    }

    /** The app starts with every narrow scope and without {@code bitable:app}. */
    public void revokeScope(String scope) {
        tenant.run(() -> gateway.revokeScope(scope));
    }

    public void grantScope(String scope) {
        tenant.run(() -> gateway.grantScope(scope));
    }

    /** While down, every connection is dropped and nothing is written. */
    public void down(boolean down) {
        server.down(down);
    }

    /** Queues a fault for the endpoint's next request that passes the token, scope, quota and rate checks. */
    public void failNext(Endpoint endpoint, Fault fault) {
        tenant.run(() -> faults.failNext(endpoint, fault));
    }

    public void failRandomly(long seed, double probability) {
        tenant.run(() -> faults.failRandomly(seed, probability));
    }

    /** Ends queued faults, random faults and an outage. Late commits already travelling still land. */
    public void heal() {
        tenant.run(faults::clear);
        down(false);
    }

    /** Calls counted against the quota since the start: all but authentication and HTTP 4xx or 5xx failures. */
    public long calls() {
        return tenant.call(limits::calls);
    }

    /** The latest 10,000 requests, oldest first, including those that were dropped. */
    public List<Request> requests() {
        return server.requests();
    }

    public void clearRequests() {
        server.clearRequests();
    }

    @Override
    public void close() {
        server.stop();
    }
}
