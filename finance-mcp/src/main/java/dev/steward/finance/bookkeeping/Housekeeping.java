package dev.steward.finance.bookkeeping;

import static dev.steward.finance.entry.Wording.FINANCE;

import dev.steward.finance.entry.Money;
import dev.steward.finance.ledger.Entries;
import dev.steward.finance.ledger.Ledger;
import dev.steward.finance.ledger.LocalLedger;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.settings.Region;
import dev.steward.kit.settings.Regions;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Tier;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Currency;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The owner's standing choices: currency, zone, and which repeats need no question. */
public record Housekeeping(Platform platform, Supplier<Ledger> ledgers) {
    public record SetRegion(
            @Nullable @Doc("ISO code of the ledger's currency.")
            String currency,

            @Nullable @Doc("Like Asia/Shanghai.") String zone) {}

    public record AskAboutRepeats(
            @Doc("The name whose repeats were always allowed.")
            String name) {}

    /** Entries keep the currency that they were written in, and drop out of totals. So with entries, this is asked twice. */
    public Plan setRegion(SetRegion call, Context context) {
        Region now = platform.region();
        Currency currency = call.currency() == null ? now.currency() : Money.currency(call.currency());
        ZoneId zone;
        try {
            zone = call.zone() == null ? now.zone() : ZoneId.of(call.zone());
        } catch (DateTimeException e) {
            throw FINANCE.refusal("unknown_zone", String.valueOf(call.zone()));
        }
        Entries entries = ledgers.get().entries();
        long stranded = currency.equals(now.currency()) ? 0 : entries.count();
        if (!currency.equals(now.currency()) && !entries.ledger().equals(LocalLedger.ID)) {
            throw FINANCE.refusal("ledger_has_currency", now.currency());
        }
        Text summary = FINANCE.text(stranded == 0 ? "region.set" : "region.stranding", currency, zone, stranded);
        Plan plan = platform.preferences().plan(Regions.KEY, new Region(currency, zone, false), summary, context);
        return stranded > 0 && plan instanceof Plan.Write<?> write ? write.needing(Tier.DESTRUCTIVE) : plan;
    }

    public Plan askAboutRepeats(AskAboutRepeats call, Context context) {
        return platform.preferences()
                .plan(Ledger.repeatKey(call.name()), null, FINANCE.text("repeats.asked", call.name()), context);
    }
}
