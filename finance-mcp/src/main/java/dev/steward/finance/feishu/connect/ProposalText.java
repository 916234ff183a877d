package dev.steward.finance.feishu.connect;

import static dev.steward.finance.feishu.sheet.Troubles.FEISHU;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.steward.connectors.feishu.Field;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Money;
import dev.steward.finance.entry.Wording;
import dev.steward.finance.feishu.sheet.Layout;
import dev.steward.finance.feishu.sheet.Role;
import dev.steward.finance.feishu.sheet.RowReader;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Text;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** A proposal in words, with the monthly totals by which the owner can tell whether it reads their ledger right. */
final class ProposalText {
    private ProposalText() {}

    static List<Text> of(Survey.Found found, Currency currency) {
        Blueprint blueprint = found.blueprint();
        Layout layout = blueprint.layout();
        List<Text> lines = new ArrayList<>(List.of(FEISHU.text(
                "table",
                layout.name(),
                FEISHU.text("holds." + Json.name(layout.holds())),
                layout.year() == null ? FEISHU.text("any_year") : layout.year(),
                found.rows().size())));
        lines.add(FEISHU.text(
                "columns",
                list(blueprint.columns().entrySet().stream()
                        .filter(column -> column.getKey() != Role.MARKER && column.getKey() != Role.MODIFIED)
                        .map(column -> FEISHU.text(
                                "pair", column.getValue(), column.getKey().label())))));
        for (Role role : List.of(Role.CATEGORY, Role.KIND, Role.FAMILY)) {
            List<Text> pairs = found.sheet().choices(role).entrySet().stream()
                    .map(choice -> pair(role, found.sheet().label(role, choice.getKey()), choice.getValue()))
                    .toList();
            if (!pairs.isEmpty()) {
                lines.add(FEISHU.text("options", role.label(), list(pairs.stream())));
            }
        }
        lines.add(FEISHU.text(layout.receives() ? "receives" : "counted"));
        if (layout.signs() == Layout.Signs.SIGNED) {
            lines.add(FEISHU.text("signed"));
        }
        List<Text> lacking = Stream.of(Role.CATEGORY, Role.FAMILY, Role.ACCOUNT, Role.NOTE)
                .filter(role -> layout.holds() == Layout.Holds.SPENDING
                        && !blueprint.columns().containsKey(role))
                .map(Role::label)
                .toList();
        if (!lacking.isEmpty()) {
            lines.add(FEISHU.text("lacking", list(lacking.stream())));
        }
        if (!blueprint.additions().isEmpty()) {
            lines.add(FEISHU.text("adds", names(blueprint.additions())));
        }
        lines.addAll(totals(found, found.sheet().currency()));
        if (!found.sheet().currency().equals(currency)) {
            lines.add(FEISHU.text("foreign", found.sheet().currency()));
        }
        return lines;
    }

    static Text ofNew(Blueprint blueprint) {
        return FEISHU.text("creates", blueprint.layout().name(), names(blueprint.additions()));
    }

    static Text names(List<Field> fields) {
        return list(fields.stream().map(field -> Text.verbatim(field.name())));
    }

    private static Text pair(Role role, String label, String meaning) {
        Text meant = role == Role.CATEGORY
                ? Wording.category(meaning)
                : role == Role.KIND ? FEISHU.text("kind." + meaning) : Wording.FINANCE.text("scope." + meaning);
        return language -> meant.in(language).equals(label)
                ? label
                : FEISHU.text("pair", label, meant).in(language);
    }

    private static List<Text> totals(Survey.Found found, Currency currency) {
        var reader = new RowReader(found.sheet());
        List<RowReader.Result> read =
                found.rows().stream().map(row -> reader.read(row.cells())).toList();
        List<Text> lines = new ArrayList<>();
        read.stream()
                .flatMap(result -> Stream.ofNullable(result.entry()))
                .filter(entry -> entry.currency().equals(currency))
                .collect(groupingBy(entry -> YearMonth.from(entry.date()), TreeMap::new, toList()))
                .forEach((month, entries) -> {
                    List<Text> figures = new ArrayList<>();
                    BiConsumer<String, Function<Entry, BigDecimal>> total = (key, share) -> {
                        BigDecimal sum = entries.stream().map(share).reduce(BigDecimal.ZERO, BigDecimal::add);
                        if (sum.signum() != 0) {
                            figures.add(FEISHU.text("total." + key, Money.format(sum, currency)));
                        }
                    };
                    total.accept("spending", Entry::spending);
                    total.accept("income", entry -> entry.kind() == Kind.INCOME ? entry.amount() : BigDecimal.ZERO);
                    total.accept(
                            "fund",
                            entry -> !entry.movesFamilyFund()
                                    ? BigDecimal.ZERO
                                    : entry.toAccount() == null ? entry.amount().negate() : entry.amount());
                    lines.add(FEISHU.text("month", month, list(figures.stream())));
                });
        long unreadable =
                read.stream().filter(result -> result.problem() != null).count();
        if (unreadable > 0) {
            lines.add(FEISHU.text("left_out", unreadable));
        }
        return lines;
    }

    private static Text list(Stream<Text> parts) {
        List<Text> all = parts.toList();
        return language ->
                Text.join(Wording.FINANCE.text("separator").in(language), all).in(language);
    }
}
