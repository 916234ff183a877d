package dev.steward.finance.review;

import static java.util.Objects.requireNonNull;

import dev.steward.finance.budget.Budget;
import dev.steward.finance.budget.Goal;
import dev.steward.finance.entry.Change;
import dev.steward.finance.entry.Entry;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A day has its {@code day}, and a week or a month its {@code analysis}. */
public record Review(
        Period period,
        LocalDate from,
        LocalDate to,
        Currency currency,
        BigDecimal spending,
        BigDecimal income,
        @Nullable Day day,
        @Nullable Analysis analysis,
        List<String> warnings) {
    /**
     * @param byHand what was typed, changed or removed in the ledger itself
     * @param unsettled on their way to the ledger, or waiting for the owner, and in no figure
     * @param seen stands for these entries, so that accepting them accepts no later one
     */
    public record Day(
            List<Entry> entries,
            List<Change> byHand,
            List<Entry> unsettled,
            long uncategorised,
            State state,
            String seen) {}

    public enum State {
        OPEN,
        ACCEPTED,
        /** It was accepted, and has had an entry since. */
        REOPENED
    }

    /**
     * @param savingsRate the percentage of the income that was not spent
     * @param trend spending in the six periods up to this one
     */
    public record Analysis(
            @Nullable Integer savingsRate,
            List<Category> categories,
            List<Point> trend,
            List<Entry> largest,
            List<Compared> unusual,
            List<Compared> subscriptions,
            List<Budget.Standing> budgets,
            List<Goal.Standing> goals) {}

    /** @param usual its average over earlier periods, if the ledger has any */
    public record Category(
            String key, BigDecimal total, @Nullable BigDecimal usual) {}

    public record Point(LocalDate from, BigDecimal total) {}

    /** @param before what is usual for its category, or what the subscription last cost; none if that is new */
    public record Compared(Entry entry, @Nullable BigDecimal before) {}

    boolean isEmpty() {
        return day != null
                ? day.entries().isEmpty()
                        && day.byHand().isEmpty()
                        && day.unsettled().isEmpty()
                : spending.signum() == 0
                        && income.signum() == 0
                        && requireNonNull(analysis).largest().isEmpty();
    }
}
