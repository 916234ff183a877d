package dev.steward.finance.planning;

import static dev.steward.finance.entry.Wording.PLANNING;
import static java.util.Objects.requireNonNullElse;

import dev.steward.finance.bookkeeping.Fields;
import dev.steward.finance.budget.Budget;
import dev.steward.finance.budget.Goal;
import dev.steward.finance.budget.Standings;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Money;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.schedule.Schedule;
import dev.steward.kit.schedule.Schedules;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Rare;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collections;
import java.util.Currency;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets budgets and goals, and says how they stand. */
public record Planner(Platform platform, Supplier<Ledger> ledgers) {
    private static final int MOST_NAME = 60;

    public record SetBudget(
            @Nullable @Doc("A month. 0 removes it.") BigDecimal amount,
            @Nullable @Doc("Omit it for all spending.") String category,

            @Rare @Nullable @Doc("Any day of its first month.")
            LocalDate from,

            @Nullable @Doc("For that month only.") LocalDate month,

            @Nullable Boolean rollover) {}

    public record SetGoal(
            String name,
            @Doc("0 removes it.") BigDecimal target,
            @Nullable LocalDate by) {}

    public record QueryPlans(
            @Nullable @Doc("Any day of it.") LocalDate month) {}

    record Plans(
            Currency currency,
            List<Budget.Standing> budgets,
            List<Goal.Standing> goals,
            List<Schedules.Listed> recurring) {}

    public Plan setBudget(SetBudget call, Context context) {
        Ledger ledger = ledgers.get();
        Standings standings = ledger.standings();
        Currency currency = standings.totals().currency();
        String category = call.category() == null ? null : ledger.category(call.category(), Kind.EXPENSE, context);
        boolean once = call.month() != null;
        YearMonth month = YearMonth.from(Fields.date(once ? call.month() : call.from(), context));
        Budget before = platform.preferences()
                .get(Budget.key(category), Budget.class)
                .filter(budget -> budget.currency().equals(currency))
                .orElse(new Budget(category, currency, List.of(), List.of()));
        Budget.Step present = once ? before.in(month) : before.usualIn(month);
        if (call.amount() == null && (call.rollover() == null || present.limit().signum() == 0)) {
            throw new Ask("amount", PLANNING.text("budget.ask"));
        }
        BigDecimal limit = amountOrZero(requireNonNullElse(call.amount(), present.limit()), currency);
        if (limit.signum() == 0 && before.in(month).limit().signum() == 0) {
            throw PLANNING.refusal("unknown_budget", Standings.subject(category));
        }
        var step = new Budget.Step(month, limit, requireNonNullElse(call.rollover(), present.rollover()));
        Budget after = once
                ? before.except(month, step)
                : call.amount() == null ? before.from(step) : before.from(step).except(month, null);
        Text summary = PLANNING.text(
                "budget." + (limit.signum() == 0 ? "removed" : "set") + (once ? ".once" : ""),
                Standings.subject(category),
                standings.month(month),
                standings.money(limit),
                step.rollover() ? PLANNING.text("budget.rollover") : "");
        return platform.preferences().plan(Budget.key(category), after, summary, context);
    }

    public Plan setGoal(SetGoal call, Context context) {
        Standings standings = ledgers.get().standings();
        Currency currency = standings.totals().currency();
        BigDecimal target = amountOrZero(call.target(), currency);
        Optional<Goal> before = platform.preferences().get(Goal.key(call.name()), Goal.class);
        String name = before.map(Goal::name).orElse(call.name());
        if (target.signum() == 0) {
            if (before.isEmpty()) {
                throw PLANNING.refusal("unknown_goal", name);
            }
            return platform.preferences().plan(Goal.key(name), null, PLANNING.text("goal.removed", name), context);
        }
        if (name.length() > MOST_NAME || (call.by() != null && call.by().isBefore(context.today()))) {
            throw PLANNING.refusal("invalid_argument.goal", MOST_NAME);
        }
        LocalDate by = call.by() == null ? before.map(Goal::by).orElse(null) : call.by();
        Text summary = PLANNING.text(
                "goal.set",
                name,
                standings.money(target),
                by == null ? "" : PLANNING.text("goal.by", standings.wording().day(by)));
        return platform.preferences().plan(Goal.key(name), new Goal(name, target, currency, by), summary, context);
    }

    public Plan.Reply query(QueryPlans call, Context context) {
        Ledger ledger = ledgers.get();
        YearMonth month = YearMonth.from(Fields.date(call.month(), context));
        List<Text> warnings = context.preview()
                ? List.of()
                : ledger.refresh(Fields.EARLIEST, month.atEndOfMonth(), EnumSet.allOf(Kind.class))
                        .warnings();
        Standings standings = ledger.standings();
        var plans = new Plans(
                standings.totals().currency(),
                standings.budgets(month),
                standings.goals(Collections.min(List.of(month.atEndOfMonth(), context.today()))),
                platform.schedules().coming(context).stream()
                        .filter(listed -> listed.kind() == Schedule.Kind.ENTRY)
                        .toList());
        List<Text> lines = Stream.of(
                        plans.budgets().stream().map(standings::text),
                        plans.goals().stream().map(standings::text),
                        Schedules.lines(plans.recurring()).stream())
                .flatMap(some -> some)
                .toList();
        return new Plan.Answer(
                lines.isEmpty()
                        ? PLANNING.text("plans.none")
                        : Text.lines(
                                Stream.concat(lines.stream(), warnings.stream()).toList()),
                plans);
    }

    private static BigDecimal amountOrZero(BigDecimal amount, Currency currency) {
        return amount.signum() == 0 ? Money.exactOrZero(amount, currency) : Money.exact(amount, currency);
    }
}
