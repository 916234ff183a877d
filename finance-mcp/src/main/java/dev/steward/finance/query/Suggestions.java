package dev.steward.finance.query;

import dev.steward.finance.category.Categories;
import dev.steward.finance.ledger.Ledger;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Plan;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a client offers for a tap. A tap sends the name as a message, so only names that the owner gave are offered. */
public record Suggestions(List<String> spending, List<String> income, List<Habit> frequent) {
    private static final int RECENT_DAYS = 60;

    /** @param amount only if it is the same most times */
    public record Habit(String name, @Nullable BigDecimal amount) {}

    public static Plan.Reply of(Ledger ledger, Context context) {

        List<Habit> frequent = ledger.entries()
                .sql()
                .list(
                        """
                        with recent as (
                            select name, name_key, amount, count(*) over (partition by name_key, amount) as alike
                            from finance.entry
                            where ledger = ? and date > ? and kind = 'expense' and original_amount is null
                                and length(name) <= 24 and starts_with(written_by, ?))
                        select mode() within group (order by name),
                            case when max(alike) * 2 > count(*) then mode() within group (order by amount) end
                        from recent group by name_key having count(*) > 2 order by count(*) desc, name_key limit 8""",
                        row -> new Habit(row.getString(1), row.getBigDecimal(2)),
                        ledger.entries().ledger(),
                        context.today().minusDays(RECENT_DAYS),
                        Caller.DEVICES);
        Categories categories = ledger.categories();
        return new Plan.Answer(
                Text.verbatim(""), new Suggestions(categories.spending(), categories.income(), frequent));
    }
}
