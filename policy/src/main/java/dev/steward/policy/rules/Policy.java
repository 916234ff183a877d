package dev.steward.policy.rules;

import static dev.steward.policy.outcome.Messages.GATE;

import dev.steward.policy.caller.Origin;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.tool.Tier;
import java.math.BigDecimal;
import java.util.Map;

/** The values of {@code policy.yaml}. Amounts are in the ledger's currency. */
public record Policy(int callsPerMinute, BigDecimal approveAbove, BigDecimal dailyTotal, Map<String, Tier> tiers) {
    /** What the owner types is trusted; this only catches a slip such as an extra zero. */
    private static final BigDecimal OWNER_ALLOWANCE = BigDecimal.TEN;

    public static Policy defaults(BigDecimal approveAbove) {
        return new Policy(600, approveAbove, approveAbove.multiply(BigDecimal.valueOf(5)), Map.of());
    }

    /** One write, as far as policy cares. */
    public record Request(
            String tool, Tier declared, Tier planned, Origin origin, Provenance provenance, BigDecimal spending) {

        /** Typed, tapped or signed ahead by the owner, with no model in between. */
        public boolean isOwners() {
            return origin != Origin.TOKEN && !provenance.isModel();
        }
    }

    /**
     * @param spentToday what callers other than the owner have logged today without asking
     * @param deniedBefore the owner lately denied this caller this very call
     * @param deniedAlike the owner lately denied this caller a call for the same amount
     */
    public record Facts(boolean paused, BigDecimal spentToday, boolean deniedBefore, boolean deniedAlike) {}

    /** The first rule that applies decides. */
    public Decision decide(Request request, Facts facts) {
        if (facts.paused()) {
            return new Decision.Deny(GATE.refusal("paused"));
        }
        if (facts.deniedBefore()) {
            return new Decision.Deny(GATE.refusal("denied.before"));
        }
        return switch (tierOf(request)) {
            case DESTRUCTIVE -> new Decision.AskOwner("destructive", GATE.text("rule.destructive"), 2);
            case APPROVAL -> ask("approval");
            case READ, WRITE -> withinLimits(request, facts);
        };
    }

    private Tier tierOf(Request request) {
        Tier tool = request.declared() == Tier.DESTRUCTIVE
                ? Tier.DESTRUCTIVE
                : tiers.getOrDefault(request.tool(), request.declared());
        return tool.atLeast(request.planned());
    }

    private Decision withinLimits(Request request, Facts facts) {
        if (request.provenance().mayBeMisled()) {
            return ask("untrusted");
        }
        boolean owner = request.isOwners();
        BigDecimal limit = owner ? approveAbove.multiply(OWNER_ALLOWANCE) : approveAbove;
        if (request.spending().compareTo(limit) > 0 && request.origin() != Origin.JOB) {
            return ask("approve_above", limit.toPlainString());
        }
        if (!owner
                && request.spending().signum() > 0
                && facts.spentToday().add(request.spending()).compareTo(dailyTotal) > 0) {
            return ask("daily_total", dailyTotal.toPlainString());
        }
        return facts.deniedAlike() ? ask("denied_alike") : new Decision.Allow();
    }

    private static Decision ask(String rule, Object... arguments) {
        return new Decision.AskOwner(rule, GATE.text("rule." + rule, arguments), 1);
    }
}
