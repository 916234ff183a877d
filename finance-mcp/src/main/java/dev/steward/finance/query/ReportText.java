package dev.steward.finance.query;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.Objects.requireNonNullElse;

import dev.steward.finance.bookkeeping.Fields;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Money;
import dev.steward.finance.entry.Wording;
import dev.steward.finance.ledger.Ledger;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Text;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A report in words. It repeats every filter, so that a misread question cannot pass for the one that was asked. */
record ReportText(Query query, Report report, Ledger ledger, boolean conversing) {
    Text text() {
        List<Text> lines = new ArrayList<>();
        Text subject = FINANCE.text("report." + (query.kind() == null ? "spending" : Json.name(query.kind())));
        // Words that were misread end up as a name, and "¥0.00" would then pass for an answer.
        boolean unmatched = query.name() != null && report.count() == 0;
        lines.add(FINANCE.text(
                unmatched ? "report.unmatched" : "report.headline",
                subject,
                Text.join(" · ", filters()),
                money(report.total()),
                count(report.count())));
        if (report.average() != null) {
            Query.Grouping by = query.groupBy();
            String part = by == Query.Grouping.DAY || by == Query.Grouping.MONTH ? Json.name(by) : "entry";
            lines.add(FINANCE.text("report.average." + part, money(report.average())));
        }
        BigDecimal income = report.income();
        if (income != null && (income.signum() > 0 || query.groupBy() == Query.Grouping.KIND)) {
            lines.add(FINANCE.text("report.against_income", money(income), money(income.subtract(report.total()))));
        }
        Report.Comparison compared = report.compared();
        if (compared != null) {
            String change = (compared.difference().signum() > 0 ? "+" : "") + money(compared.difference());
            lines.add(FINANCE.text(
                    "report.compared",
                    ledger.wording().period(compared.from(), compared.to()),
                    money(compared.total()),
                    change));
        }
        if (report.groups() != null) {
            report.groups()
                    .forEach(group -> lines.add(
                            FINANCE.text("report.group", label(group), money(group.total()), count(group.count()))));
        }
        if (report.entries() != null) {
            if (query.byAmount() && !report.entries().isEmpty()) {
                lines.add(FINANCE.text("report.largest"));
            }
            report.entries().forEach(entry -> lines.add(listed(entry, ledger.wording())));
        }
        if (report.nextCursor() != null) {
            lines.add(FINANCE.text(conversing ? "report.more.say" : "report.more"));
        }
        if (report.waiting() != null) {
            lines.add(FINANCE.text(
                    "report.waiting",
                    money(report.waiting().total()),
                    count(report.waiting().count())));
        }
        if (report.familyFund() != null) {
            lines.add(FINANCE.text("fund.balance", money(report.familyFund())));
        }
        requireNonNullElse(report.warnings(), List.<String>of()).forEach(warning -> lines.add(Text.verbatim(warning)));
        return Text.lines(lines);
    }

    static Text listed(Entry entry, Wording wording) {
        return FINANCE.text("report.entry", Wording.shortId(entry.id()), wording.entry(entry));
    }

    private List<Text> filters() {
        List<Text> filters = new ArrayList<>(List.of(period()));
        if (query.category() != null) {
            filters.add(Wording.category(ledger.categories()
                    .find(query.category(), requireNonNullElse(query.kind(), Kind.EXPENSE))
                    .orElse(null)));
        }
        if (query.scope() != null) {
            filters.add(FINANCE.text("scope." + Json.name(query.scope())));
        }
        BiConsumer<String, @Nullable Object> optional = (key, value) -> {
            if (value != null) {
                filters.add(FINANCE.text(key, value instanceof BigDecimal amount ? money(amount) : value));
            }
        };
        optional.accept("detail.trip", query.trip());
        optional.accept("detail.account", query.account());
        optional.accept("detail.to_account", query.toAccount());
        optional.accept("report.named", query.name());
        String except = query.except();
        optional.accept("report.except", FINANCE.has("scope." + except) ? FINANCE.text("scope." + except) : except);
        optional.accept("report.at_least", query.minAmount());
        optional.accept("report.at_most", query.maxAmount());
        return filters;
    }

    private Text period() {
        LocalDate from = query.from();
        LocalDate to = query.to();
        Wording wording = ledger.wording();
        if (from == null) {
            return to == null ? FINANCE.text("period.all") : FINANCE.text("period.until", wording.day(to));
        }
        return to == null ? FINANCE.text("period.since", wording.day(from)) : wording.period(from, to);
    }

    private Text label(Report.Group group) {
        if (query.groupBy() == Query.Grouping.KIND) {
            return FINANCE.text("report." + group.key());
        }
        if (query.groupBy() == Query.Grouping.SCOPE) {
            return FINANCE.text("scope." + group.key());
        }
        if (query.groupBy() != Query.Grouping.CATEGORY && query.groupBy() != Query.Grouping.MONTH_CATEGORY) {
            return group.key().equals(Fields.NONE) ? FINANCE.text("none") : Text.verbatim(group.key());
        }
        Text category = Wording.category(group.key().equals(Selection.UNCATEGORISED) ? null : group.key());
        return group.month() == null ? category : Text.join(" ", List.of(Text.verbatim(group.month()), category));
    }

    private String money(BigDecimal amount) {
        return Money.format(amount, report.currency());
    }

    private static Text count(long count) {
        return FINANCE.text(count == 1 ? "count.one" : "count.many", count);
    }
}
