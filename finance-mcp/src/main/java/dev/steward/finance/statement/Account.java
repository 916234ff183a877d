package dev.steward.finance.statement;

import static dev.steward.finance.statement.read.Statement.STATEMENT;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Money;
import dev.steward.finance.entry.Wording;
import dev.steward.finance.statement.Candidate.Fate;
import dev.steward.finance.statement.read.Choices;
import dev.steward.finance.statement.read.Row;
import dev.steward.finance.statement.read.Statement;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Arguments;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Currency;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What becomes of each row of a file, in figures and in words. */
record Account(List<Statement> statements, Reconciliation reconciled, Choices choices, Wording wording) {
    private static final int MOST_LINES_NAMED = 10;

    /**
     * @param date empty where a row has none, as is {@code currency}
     * @param entry the one that it is matched to, or may be
     */
    record Shown(
            int row,
            String date,
            BigDecimal amount,
            String currency,
            @JsonProperty("class") Row.Flow flow,
            String name,
            @Nullable String category,
            Fate fate,
            Row.@Nullable Skip reason,
            @Nullable UUID entry) {}

    List<Shown> rows() {
        return reconciled.candidates.stream()
                .map(each -> new Shown(
                        each.number,
                        Objects.toString(each.row.date, ""),
                        each.row
                                .amount
                                .stripTrailingZeros()
                                .setScale(Math.max(
                                        each.row.amount.stripTrailingZeros().scale(),
                                        each.currency.getDefaultFractionDigits())),
                        Objects.toString(each.row.currency, ""),
                        each.row.flow,
                        each.name,
                        each.category,
                        each.fate,
                        each.reason(),
                        each.twin == null || each.isOpen() ? null : each.twin.id()))
                .toList();
    }

    Map<String, Long> counts() {
        return Stream.of(Fate.values())
                .collect(toMap(Json::name, fate -> withFate(fate).count(), Long::sum, LinkedHashMap::new));
    }

    private Stream<Candidate> withFate(Fate fate) {
        return reconciled.candidates.stream().filter(candidate -> candidate.fate == fate);
    }

    /** @param heading the key of its first line */
    Text text(String heading, List<Text> more) {
        List<LocalDate> days = reconciled.candidates.stream()
                .flatMap(each -> Stream.ofNullable(each.row.date))
                .sorted()
                .toList();
        String titles = statements.stream()
                .map(Statement::title)
                .filter(title -> !title.isEmpty())
                .distinct()
                .limit(3)
                .collect(joining(", "));
        List<Text> lines = new ArrayList<>(List.of(STATEMENT.text(
                heading,
                titles.isEmpty() ? STATEMENT.text("untitled") : Arguments.plain(titles),
                days.isEmpty() ? "" : wording.period(days.get(0), days.get(days.size() - 1)),
                reconciled.candidates.size())));
        for (Fate fate : EnumSet.range(Fate.NEW, Fate.ALREADY_IMPORTED)) {
            long count = withFate(fate).count();
            if (count > 0) {
                lines.add(STATEMENT.text(
                        "fate." + Json.name(fate), count, sum(fate, Kind.EXPENSE), sum(fate, Kind.INCOME)));
            }
        }
        withFate(Fate.SKIPPED)
                .collect(groupingBy(each -> requireNonNull(each.reason()), TreeMap::new, toList()))
                .forEach((reason, rows) -> lines.add(STATEMENT.text(
                        "fate.skipped", rows.size(), STATEMENT.text("skip." + Json.name(reason)), where(rows))));
        long unsorted = withFate(Fate.NEW)
                .filter(each -> each.kind == Kind.EXPENSE && each.category == null)
                .count();
        if (unsorted > 0) {
            lines.add(STATEMENT.text("unsorted", unsorted));
        }
        if (reconciled.candidates.stream().anyMatch(each -> each.row.currency == null && each.isOpen())) {
            lines.add(STATEMENT.text("no_currency", reconciled.unstated()));
        }
        Stream.of(
                        choices.notes().stream(),
                        statements.stream().flatMap(statement -> statement.notes().stream()),
                        more.stream())
                .flatMap(some -> some)
                .forEach(lines::add);
        return language -> lines.stream()
                .map(line -> line.in(language))
                .distinct()
                .limit(30)
                .collect(joining("\n"));
    }

    private String sum(Fate fate, Kind kind) {
        Map<String, BigDecimal> sums = withFate(fate)
                .filter(each -> each.kind == kind)
                .collect(toMap(each -> each.currency.toString(), Candidate::amount, BigDecimal::add, TreeMap::new));
        return sums.isEmpty()
                ? "0"
                : sums.entrySet().stream()
                        .map(each -> Money.formatForeign(each.getValue(), Currency.getInstance(each.getKey())))
                        .collect(joining(" + "));
    }

    private static String where(List<Candidate> rows) {
        return rows.stream()
                        .limit(MOST_LINES_NAMED)
                        .map(each -> String.valueOf(each.row.line))
                        .collect(joining(", "))
                + (rows.size() > MOST_LINES_NAMED ? "…" : "");
    }
}
