package dev.steward.finance.budget;

import static dev.steward.finance.entry.Wording.PLANNING;
import static java.util.stream.Collectors.toSet;

import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Money;
import dev.steward.finance.entry.Wording;
import dev.steward.kit.language.Lexer;
import dev.steward.kit.schedule.Deliveries;
import dev.steward.kit.settings.Preferences;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Text;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a ledger stands against the owner's budgets and goals, in figures and in words. */
public record Standings(Preferences preferences, Totals totals, Wording wording) {
    public List<Budget.Standing> budgets(YearMonth month) {
        return preferences.startingWith(Budget.PREFIX, Budget.class).stream()
                .flatMap(budget -> budget.standing(month, totals).stream())
                .toList();
    }

    public List<Goal.Standing> goals(LocalDate day) {
        return preferences.startingWith(Goal.PREFIX, Goal.class).stream()
                .filter(goal -> goal.currency().equals(totals.currency()))
                .map(goal -> goal.standing(day, totals))
                .toList();
    }

    /** What a receipt for these entries adds: the budgets that they draw on and that are nearly spent, and the goals that they move. */
    public List<Text> touchedBy(List<Entry> entries) {
        List<Text> lines = new ArrayList<>();
        for (Budget budget : preferences.startingWith(Budget.PREFIX, Budget.class)) {
            entries.stream()
                    .filter(entry -> entry.kind().isSpending()
                            && (budget.category() == null || budget.category().equals(entry.category())))
                    .map(entry -> YearMonth.from(entry.date()))
                    .max(Comparator.naturalOrder())
                    .flatMap(month -> budget.standing(month, totals))
                    .filter(standing -> standing.threshold() > 0)
                    .ifPresent(standing -> lines.add(text(standing)));
        }
        Set<String> accounts = entries.stream()
                .filter(entry -> entry.kind() == Kind.TRANSFER)
                .flatMap(entry -> Stream.of(entry.account(), entry.toAccount()).filter(Objects::nonNull))
                .map(Lexer::key)
                .collect(toSet());
        if (!accounts.isEmpty()) {
            goals(wording.today().get()).stream()
                    .filter(goal -> accounts.contains(Lexer.key(goal.name())))
                    .forEach(goal -> lines.add(text(goal)));
        }
        return lines;
    }

    /** The one fact most worth a morning's glance: the tightest budget, or else the month's spending. */
    public Optional<Text> headline(LocalDate today) {
        YearMonth month = YearMonth.from(today);
        BigDecimal spent = totals.sum(totals.byCategory(month.atDay(1), today).values());
        return budgets(month).stream()
                .max(Comparator.comparing(Budget.Standing::threshold))
                .map(this::text)
                .or(() -> Optional.of(PLANNING.text("spent_so_far", month(month), money(spent)))
                        .filter(text -> spent.signum() > 0));
    }

    /** Whatever spent it: a message, a Shortcut, an import or a row typed by hand. */
    public void announce(YearMonth month, Deliveries deliveries) {
        for (Budget.Standing budget : budgets(month)) {
            String key = Budget.key(budget.category()) + " " + month + " " + budget.monthly() + " ";
            if (budget.threshold() > 0 && !deliveries.has(key + 100) && !deliveries.has(key + budget.threshold())) {
                deliveries.add(
                        key + budget.threshold(),
                        Deliveries.Kind.BUDGET,
                        language -> Outcome.answered(text(budget).in(language), Map.of("budgets", List.of(budget))));
            }
        }
    }

    public Text text(Budget.Standing budget) {
        return PLANNING.text(
                budget.left().signum() < 0 ? "budget.over" : "budget.left",
                subject(budget.category()),
                month(budget.month()),
                money(budget.left().abs()),
                money(budget.limit()),
                budget.carried().signum() > 0 ? PLANNING.text("budget.carried", money(budget.carried())) : "");
    }

    public Text text(Goal.Standing goal) {
        return PLANNING.text(
                goal.saved().compareTo(goal.target()) >= 0 ? "goal.reached" : "goal.saved",
                goal.name(),
                money(goal.saved()),
                money(goal.target()),
                goal.monthly() == null || goal.by() == null
                        ? ""
                        : PLANNING.text("goal.monthly", money(goal.monthly()), wording.day(goal.by())));
    }

    public static Text subject(@Nullable String category) {
        return category == null ? PLANNING.text("budget.overall") : Wording.category(category);
    }

    public Text month(YearMonth month) {
        return wording.period(month.atDay(1), month.atEndOfMonth());
    }

    public String money(BigDecimal amount) {
        return Money.format(amount, totals.currency());
    }
}
