package dev.steward.finance.query;

import static dev.steward.finance.entry.Wording.FINANCE;

import dev.steward.finance.bookkeeping.Fields;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Money;
import dev.steward.finance.ledger.Ledger;
import dev.steward.finance.loan.Debt;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Plan;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who owes what, over all time: the answer to a query that is grouped by debtor.
 *
 * @param total what the owner is owed, less what they owe
 */
public record Debts(BigDecimal total, Currency currency, long count, List<Report.Group> groups) {
    static Plan.Answer answer(@Nullable String person, Ledger ledger, Currency currency, Context context) {
        List<Text> warnings = context.preview()
                ? List.of()
                : ledger.refresh(Fields.EARLIEST, Fields.LATEST, Set.of(Kind.TRANSFER))
                        .warnings();
        List<Debt> debts = person == null
                ? ledger.debts().stream().filter(debt -> !debt.isSettled()).toList()
                : ledger.debtWith(person).stream().toList();
        List<Text> lines = new ArrayList<>();
        for (Debt debt : debts) {
            lines.add(debt.text());
            if (person != null) {
                debt.entries().stream()
                        .skip(Math.max(0, debt.entries().size() - Reporter.PAGE))
                        .forEach(entry -> lines.add(ReportText.listed(entry, ledger.wording())));
            }
        }
        if (debts.isEmpty()) {
            lines.add(person == null ? FINANCE.text("debt.none") : FINANCE.text("debt.none.named", person));
        }
        lines.addAll(warnings);
        List<Report.Group> groups = debts.stream()
                .map(debt -> new Report.Group(
                        debt.person(), null, debt.owed(), debt.entries().size()))
                .toList();
        var report = new Debts(
                groups.stream()
                        .map(Report.Group::total)
                        .reduce(Money.round(BigDecimal.ZERO, currency), BigDecimal::add),
                currency,
                groups.stream().mapToLong(Report.Group::count).sum(),
                groups);
        return new Plan.Answer(Text.lines(lines), report, true);
    }
}
