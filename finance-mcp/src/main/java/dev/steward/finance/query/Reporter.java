package dev.steward.finance.query;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.steward.finance.bookkeeping.Fields;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Money;
import dev.steward.finance.entry.Scope;
import dev.steward.finance.ledger.Entries;
import dev.steward.finance.ledger.FamilyFund;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.caller.Context;
import dev.steward.policy.database.Sql;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Plan;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers {@code finance.query_expenses}. */
public record Reporter(Platform platform, Supplier<Ledger> ledgers) {
    static final int PAGE = 20;
    private static final int MAX_PAGE = 200;

    /** One row of the aggregate. Every figure of a report is a sum over these, so they all agree. */
    private record Cell(
            String key, @Nullable String month, Kind kind, String currency, BigDecimal amount, long count) {}

    public Plan.Reply answer(Query query, Context context) {
        Ledger ledger = ledgers.get();
        Currency currency = platform.region().currency();
        if (query.groupBy() == Query.Grouping.DEBTOR) {
            if (query.from() != null || query.to() != null) {
                throw FINANCE.refusal("invalid_argument.debtor");
            }
            return Debts.answer(query.name(), ledger, currency, context);
        }
        LocalDate from = requireNonNullElse(query.from(), LocalDate.of(1, 1, 1));
        LocalDate to = requireNonNullElse(query.to(), Fields.LATEST);
        var selection = new Selection(query, from, to, ledger.categories());
        if ((query.compareFrom() == null) != (query.compareTo() == null)) {
            throw FINANCE.refusal("invalid_argument.compare");
        }
        boolean showsFund = query.scope() == Scope.FAMILY;
        Ledger.Freshness freshness = context.preview()
                ? new Ledger.Freshness(Optional.empty(), false, List.of())
                : refresh(ledger, query, from, to, showsFund);

        var figures = new Figures(query, currency);
        Entries entries = ledger.entries();
        List<Cell> cells = cells(entries, source(query), selection, query.groupBy());
        Report.Tally tally = figures.tally(cells);
        List<Entry> pending = ledger.waiting();
        Report.Tally waiting = figures.tally(
                pending.isEmpty() ? List.of() : cells(entries, entries.waiting(pending), selection, null));
        List<Text> warnings = new ArrayList<>(freshness.warnings());
        long foreign = cells.stream()
                .filter(cell -> !cell.currency().equals(currency.toString()))
                .mapToLong(Cell::count)
                .sum();
        if (foreign > 0) {
            warnings.add(FINANCE.text("warning.currency", foreign, currency));
        }
        int limit = requireNonNullElse(query.limit(), PAGE);
        if (limit < 0 || limit > MAX_PAGE) {
            throw FINANCE.refusal("invalid_argument.limit", MAX_PAGE);
        }
        List<Entry> page = query.groupBy() == null && limit > 0
                ? query.byAmount()
                        ? largest(entries, selection, figures.kinds(), limit)
                        : page(entries, selection, figures.kinds(), query.cursor(), limit + 1)
                : null;
        boolean more = page != null && page.size() > limit;
        var report = new Report(
                tally.total(),
                currency,
                tally.count(),
                freshness
                        .asOf()
                        .map(instant -> instant.truncatedTo(ChronoUnit.SECONDS))
                        .orElse(null),
                freshness.stale() ? true : null,
                query.from(),
                query.to(),
                query.coversAllSpending()
                        ? figures.sum(cells, Set.of(Kind.INCOME)).total()
                        : null,
                Boolean.TRUE.equals(query.average()) ? figures.average(cells, context.today()) : null,
                query.groupBy() == null ? null : figures.groups(cells),
                page != null && more ? page.subList(0, limit) : page,
                page != null && more ? cursorAt(entries, page.get(limit - 1)) : null,
                waiting.count() == 0 ? null : waiting,
                compare(query, ledger, figures, tally),
                showsFund ? FamilyFund.of(entries, pending).balance(currency).orElse(null) : null,
                warnings.isEmpty()
                        ? null
                        : warnings.stream()
                                .map(warning -> warning.in(context.language()))
                                .toList());
        return new Plan.Answer(
                new ReportText(query, report, ledger, context.caller().isOwner()).text(),
                report,
                report.quotesTheLedger());
    }

    /** One refresh covers both periods. The fund's balance needs every year. */
    private static Ledger.Freshness refresh(
            Ledger ledger, Query query, LocalDate from, LocalDate to, boolean showsFund) {
        if (showsFund) {
            return ledger.refresh(Fields.EARLIEST, Fields.LATEST, EnumSet.allOf(Kind.class));
        }
        return ledger.refresh(
                Collections.min(List.of(from, requireNonNullElse(query.compareFrom(), from))),
                Collections.max(List.of(to, requireNonNullElse(query.compareTo(), to))),
                query.kind() == null ? EnumSet.complementOf(EnumSet.of(Kind.TRANSFER)) : Set.of(query.kind()));
    }

    private static Report.@Nullable Comparison compare(
            Query query, Ledger ledger, Figures figures, Report.Tally first) {
        LocalDate from = query.compareFrom();
        LocalDate to = query.compareTo();
        if (from == null || to == null) {
            return null;
        }
        var selection = new Selection(query, from, to, ledger.categories());
        Report.Tally second = figures.tally(cells(ledger.entries(), source(query), selection, null));
        return new Report.Comparison(
                from, to, second.total(), second.count(), first.total().subtract(second.total()));
    }

    private static Entries.Source source(Query query) {
        boolean needsEntries = query.groupBy() == Query.Grouping.TRIP
                || query.groupBy() == Query.Grouping.ACCOUNT
                || query.groupBy() == Query.Grouping.NAME
                || Stream.of(
                                query.trip(),
                                query.account(),
                                query.toAccount(),
                                query.name(),
                                query.except(),
                                query.minAmount(),
                                query.maxAmount())
                        .anyMatch(Objects::nonNull);
        return needsEntries ? Entries.Source.RECORDED : Entries.Source.BY_DAY;
    }

    private static List<Cell> cells(
            Entries entries, Entries.Source source, Selection selection, Query.@Nullable Grouping grouping) {
        String firstOfMonth = "date_trunc('month', date::timestamp)";
        String key = grouping == null
                ? "null::text"
                : switch (grouping) {
                    case CATEGORY, MONTH_CATEGORY -> "category";
                    case MONTH, DEBTOR -> "null::text";
                    case DAY -> "date";
                    case TRIP, SCOPE, ACCOUNT, NAME, KIND -> Json.name(grouping);
                };
        boolean byMonth = grouping == Query.Grouping.MONTH || grouping == Query.Grouping.MONTH_CATEGORY;
        String absent = key.equals("category") ? Selection.UNCATEGORISED : Fields.NONE;
        List<Object> leading = new ArrayList<>(source.parameters());
        leading.add(entries.ledger());
        return entries.sql()
                .list(
                        (source.equals(Entries.Source.RECORDED) ? Sql.WIDE : "")
                                + "select %s, %s, kind, currency, sum(amount), %s from %s where ledger = ? and %s group by 1, 2, 3, 4"
                                        .formatted(
                                                key,
                                                byMonth ? firstOfMonth : "null::text",
                                                source.count(),
                                                source.sql(),
                                                selection.sql()),
                        row -> {
                            String month = byMonth ? row.getString(2).substring(0, "2027-01".length()) : null;
                            boolean monthIsKey = grouping == Query.Grouping.MONTH;
                            return new Cell(
                                    requireNonNullElse(monthIsKey ? month : row.getString(1), absent),
                                    monthIsKey ? null : month,
                                    Json.constant(Kind.class, row.getString(3)),
                                    row.getString(4),
                                    row.getBigDecimal(5),
                                    row.getLong(6));
                        },
                        selection.between(leading, List.of()));
    }

    /** Newest first, from a position and not an offset, so that a write between two pages repeats and skips nothing. */
    private static List<Entry> page(
            Entries entries, Selection selection, Set<Kind> kinds, @Nullable String cursor, int size) {
        LocalDate day = Fields.LATEST;
        long seq = Long.MAX_VALUE;
        if (cursor != null) {
            if (!cursor.matches("-?\\d{1,6}\\.\\d{1,18}")) {
                throw FINANCE.refusal("invalid_argument.cursor");
            }
            day = LocalDate.ofEpochDay(Long.parseLong(cursor.substring(0, cursor.indexOf('.'))));
            seq = Long.parseLong(cursor.substring(cursor.indexOf('.') + 1));
        }
        return entries.where(
                selection.sql() + " and kind = any (?) and (date, seq) < (?, ?) order by date desc, seq desc limit "
                        + size,
                selection.between(List.of(), List.of(names(kinds), day, seq)));
    }

    /** A large refund is no large expense. */
    private static List<Entry> largest(Entries entries, Selection selection, Set<Kind> kinds, int size) {
        Object listed = names(kinds.contains(Kind.EXPENSE) ? Set.of(Kind.EXPENSE) : kinds);
        return entries.where(
                selection.sql() + " and kind = any (?) order by amount desc, seq desc limit " + size,
                selection.between(List.of(), List.of(listed)));
    }

    private static String[] names(Set<Kind> kinds) {
        return kinds.stream().map(Json::name).toArray(String[]::new);
    }

    private static String cursorAt(Entries entries, Entry last) {
        long seq = entries.sql()
                .first("select seq from finance.entry where id = ?", row -> row.getLong(1), last.id())
                .orElse(0L);
        return last.date().toEpochDay() + "." + seq;
    }

    /** Adds cells up. Returns count against spending, and for themselves when they are what was asked for. */
    private record Figures(Query query, Currency currency) {
        Set<Kind> kinds() {
            return query.kind() == null
                    ? EnumSet.of(Kind.EXPENSE, Kind.REFUND, Kind.REIMBURSEMENT)
                    : Set.of(query.kind());
        }

        Report.Tally tally(List<Cell> cells) {
            return sum(cells, kinds());
        }

        Report.Tally sum(List<Cell> cells, Set<Kind> kinds) {
            BigDecimal total = Money.round(BigDecimal.ZERO, currency);
            long count = 0;
            for (Cell cell : cells) {
                if (kinds.contains(cell.kind()) && cell.currency().equals(currency.toString())) {
                    total = total.add(
                            kinds.size() > 1 && cell.kind().isReturn()
                                    ? cell.amount().negate()
                                    : cell.amount());
                    count += cell.count();
                }
            }
            return new Report.Tally(total, count);
        }

        /** Over the calendar's days or months up to today, and from the first entry where the query has no start. A trip ends with its last entry. */
        @Nullable
        BigDecimal average(List<Cell> cells, LocalDate today) {
            Report.Tally tally = tally(cells);
            if (tally.count() == 0) {
                return null;
            }
            // A refund lowers the price of a purchase, and is not one more.
            long parts = Math.max(
                    1,
                    sum(cells, Set.of(requireNonNullElse(query.kind(), Kind.EXPENSE)))
                            .count());
            boolean monthly = query.groupBy() == Query.Grouping.MONTH;
            if (monthly || query.groupBy() == Query.Grouping.DAY) {
                List<String> keys =
                        groups(cells).stream().map(Report.Group::key).toList();
                String earliest = Collections.min(keys);
                LocalDate first =
                        requireNonNullElse(query.from(), LocalDate.parse(monthly ? earliest + "-01" : earliest));
                LocalDate end = query.trip() == null || monthly ? today : LocalDate.parse(Collections.max(keys));
                LocalDate last = Collections.min(List.of(requireNonNullElse(query.to(), end), today));
                parts = Math.max(
                                0,
                                monthly
                                        ? ChronoUnit.MONTHS.between(first.withDayOfMonth(1), last)
                                        : ChronoUnit.DAYS.between(first, last))
                        + 1;
            }
            return Money.round(tally.total().divide(BigDecimal.valueOf(parts), MathContext.DECIMAL64), currency);
        }

        /** Days and months in their order; anything else, largest first. */
        List<Report.Group> groups(List<Cell> cells) {
            boolean chronological = !query.byAmount()
                    && (query.groupBy() == Query.Grouping.MONTH || query.groupBy() == Query.Grouping.DAY);
            Comparator<Report.Group> order =
                    Comparator.comparing(group -> chronological ? group.key() : requireNonNullElse(group.month(), ""));
            return cells.stream().collect(groupingBy(cell -> cell.month() + " " + cell.key())).values().stream()
                    .map(same -> {
                        Cell first = same.get(0);
                        Report.Tally tally = query.groupBy() == Query.Grouping.KIND && query.kind() == null
                                ? sum(same, Set.of(first.kind()))
                                : tally(same);
                        return new Report.Group(first.key(), first.month(), tally.total(), tally.count());
                    })
                    .filter(group -> group.count() > 0)
                    .sorted(order.thenComparing(Report.Group::total, Comparator.reverseOrder())
                            .thenComparing(Report.Group::key))
                    .toList();
        }
    }
}
