package dev.steward.testkit.feishu;

import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** The tenant's monthly quota and each endpoint's rate. */
final class Limits {
    private static final ZoneId BILLING_ZONE = ZoneId.of("Asia/Shanghai");

    private record Window(Instant end, int calls) {}

    private final Tenant tenant;
    private final Map<YearMonth, Long> callsByMonth = new HashMap<>();
    private final Map<Endpoint, Window> windows = new EnumMap<>(Endpoint.class);
    private long monthlyQuota = Long.MAX_VALUE;
    private boolean ratesEnforced;

    Limits(Tenant tenant) {
        this.tenant = tenant;
    }

    void monthlyQuota(long calls) {
        monthlyQuota = calls;
    }

    void enforceRates(boolean enforced) {
        ratesEnforced = enforced;
    }

    void admit(Endpoint endpoint) {
        ApiError.QUOTA_SPENT.unless(callsByMonth.getOrDefault(month(), 0L) < monthlyQuota, "wait for the next month");
        if (ratesEnforced) {
            checkRate(endpoint);
        }
    }

    void count(Endpoint endpoint, Reply reply) {
        if (endpoint != Endpoint.TOKEN && reply.isHttpSuccess()) {
            callsByMonth.merge(month(), 1L, Long::sum);
        }
    }

    long calls() {
        return callsByMonth.values().stream().mapToLong(Long::longValue).sum();
    }

    private void checkRate(Endpoint endpoint) {
        Instant now = tenant.now();
        Instant end = now.truncatedTo(endpoint.window).plus(1, endpoint.window);
        Window last = windows.get(endpoint);
        int calls = last != null && last.end.equals(end) ? last.calls + 1 : 1;
        if (calls > endpoint.callsPerWindow) {
            throw new Refusal(Reply.rateLimited(endpoint.callsPerWindow, end.getEpochSecond() - now.getEpochSecond()));
        }
        windows.put(endpoint, new Window(end, calls));
    }

    private YearMonth month() {
        return YearMonth.from(tenant.now().atZone(BILLING_ZONE));
    }
}
