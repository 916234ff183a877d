package dev.steward.finance.statement.read;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.steward.finance.statement.read.Figures.Figure;
import dev.steward.finance.statement.read.Row.Skip;
import dev.steward.finance.statement.read.Signs.Movement;
import dev.steward.finance.statement.read.Statement.Holder;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one reader of every bank's and wallet's table, whatever held it. */
final class Table {
    private static final Pattern DAY_IN_TEXT = Pattern.compile(
            "\\d{1,4}[-/.年]\\d{1,2}[-/.月]\\d{2,4}|\\d{1,2} \\p{L}{3,9} \\d{4}|\\p{L}{3,9} \\d{1,2}, \\d{4}");
    private static final Pattern ACCOUNT = Pattern.compile(
            "(?i)(?:卡\\s*号|账\\s*号|account(?: number| no\\.?)?|iban|konto(?:nummer)?)\\W{1,8}[\\w*][\\w* -]{2,40}?(\\d{4})(?![\\w*])");
    private static final Pattern UNIT = Pattern.compile(
            "(?i)(?:币\\s*种|currency|währung|devise)\\W{1,8}(\\p{L}{2,4})\\b", Pattern.UNICODE_CHARACTER_CLASS);
    /** Only a mainland bank writes these characters so, and it names any currency but the yuan. */
    private static final Pattern MAINLAND = Pattern.compile("[额账]");

    private final Section section;
    private final Header header;
    private final Reading reading;
    private final Profile profile;
    private final String preamble;
    private final List<Line> body;
    private final Figures figures;
    private final Days days;
    private final Optional<Currency> statedCurrency;
    private final Optional<Currency> impliedCurrency;
    private final Map<String, Optional<Currency>> currencies = new HashMap<>();

    /** The sides whose amounts are written with a minus. */
    private final Set<Role> negativeSides;

    private Table(Section section, Reading reading) {
        this.section = section;
        this.header = section.header();
        this.reading = reading;
        this.profile = header.profile();
        this.preamble = section.preamble().stream().map(Line::text).collect(joining("\n"));
        this.body = section.body();
        this.figures = Figures.of(
                Stream.of(Role.AMOUNT, Role.OUT, Role.IN, Role.FEE)
                        .filter(header::has)
                        .flatMap(this::column),
                column(Role.BALANCE),
                profile.decimal(),
                header.layout(),
                reading.choices());
        this.negativeSides = Stream.of(Role.OUT, Role.IN)
                .filter(side -> header.isTwoSided()
                        && column(side)
                                        .flatMap(cell -> figures.read(cell).stream())
                                        .mapToInt(figure -> figure.value().signum())
                                        .sum()
                                < 0)
                .collect(toSet());
        Stream<String> otherDays = IntStream.range(0, header.names().size())
                .filter(column -> column != header.column(Role.DATE)
                        && header.names().get(column).matches(".*(date|datum|日期).*"))
                .boxed()
                .flatMap(column -> body.stream().map(line -> line.at(column)).distinct());
        this.days = Days.of(
                column(Role.DATE).toList(),
                Stream.concat(otherDays, DAY_IN_TEXT.matcher(preamble).results().map(MatchResult::group))
                        .toList(),
                profile.dateOrder(),
                header.layout(),
                reading.choices());
        String heading = header.cell(section.headings(), header.isTwoSided() ? Role.OUT : Role.AMOUNT);
        this.statedCurrency = Optional.ofNullable(profile.currency())
                .or(() -> Stream.of(heading.split("[\\s()（）]+"))
                        .skip(1)
                        .flatMap(unit -> reading.currency(unit).stream())
                        .findFirst())
                .or(() -> UNIT.matcher(preamble)
                        .results()
                        .flatMap(found -> reading.currency(found.group(1)).stream())
                        .findFirst());
        boolean mainland = MAINLAND.matcher(section.headings().text()).find();
        this.impliedCurrency = Optional.of(Currency.getInstance("CNY")).filter(yuan -> mainland);
    }

    static List<Statement> read(List<Line> lines, Reading reading) {
        return Section.of(lines, reading.profiles()).stream()
                .map(section -> new Table(section, reading).read())
                .toList();
    }

    private Stream<String> column(Role role) {
        return body.stream().map(line -> header.cell(line, role));
    }

    private Statement read() {
        List<Movement> movements = new ArrayList<>();
        for (Line line : body) {
            LocalDate dayBefore = movements.isEmpty()
                    ? null
                    : movements.get(movements.size() - 1).row().date;
            transaction(line, dayBefore).ifPresent(movements::add);
        }
        var flows = new Flows(section, figures, movements, reading.choices());
        flows.assign();
        Holder holder = flows.holder();
        var balances = new Balances();
        movements.forEach(each -> balances.add(each.row(), each.balance()));
        String account = ACCOUNT.matcher(preamble)
                .results()
                .map(number -> number.group(1))
                .findFirst()
                .or(() -> column(Role.ACCOUNT)
                        .map(number -> number.replaceAll("\\D", ""))
                        .filter(number -> number.length() >= 4)
                        .findFirst()
                        .map(number -> number.substring(number.length() - 4)))
                .filter(number -> holder == Holder.BANK || holder == Holder.CARD)
                .orElse("");
        return new Statement(
                (profile.name().isEmpty() ? header.layout() : profile.name()) + " " + account,
                (profile.name() + (account.isEmpty() ? "" : " …" + account)).strip(),
                holder,
                movements.stream().map(Movement::row).toList(),
                Stream.concat(section.notes().stream(), balances.verdict().stream())
                        .toList());
    }

    /** Empty for a heading, a total or a remark. A line with a day or an amount is never passed over in silence. */
    private Optional<Movement> transaction(Line line, @Nullable LocalDate dayBefore) {
        String dayCell = header.cell(line, Role.DATE);
        Optional<LocalDate> day = days.read(dayCell);
        Optional<Figure> figure = figure(line);
        if (day.isEmpty()
                && (figure.isEmpty() || line.cells().stream().anyMatch(Cue.TOTAL::isIn) || header.isRepeatedBy(line))) {
            boolean misplaced = figure.isEmpty()
                    && line.cells().size() >= header.columns().size()
                    && line.cells().stream().anyMatch(Days::hasYear)
                    && line.text().matches(".*\\d[.,]\\d\\d\\b(?![.,]\\d).*");
            return misplaced ? Optional.of(unreadable(line)) : Optional.empty();
        }
        var row = new Row(line.number());
        row.party = header.text(line, Role.PARTY);
        row.detail = header.text(line, Role.DETAIL);
        row.label = header.text(line, Role.LABEL);
        row.method = header.text(line, Role.METHOD);
        row.order = header.text(line, Role.ORDER);
        boolean described = !(row.party + row.detail + row.label).isEmpty();
        if (dayCell.isEmpty() && !described) {
            return Optional.empty();
        }
        // A printed statement, with its running balance, gives a day only on that day's first line.
        row.date = day.orElse(dayCell.isEmpty() && header.has(Role.BALANCE) ? dayBefore : null);
        row.time = Days.timeIn(header.has(Role.TIME) ? header.cell(line, Role.TIME) : dayCell);
        row.amount = figure.map(Figure::value).orElse(BigDecimal.ZERO).abs();
        row.currency = currency(header.cell(line, Role.CURRENCY))
                .or(() -> statedCurrency)
                .or(() -> figure.flatMap(given -> currency(given.unit())))
                .or(() -> impliedCurrency)
                .orElse(null);
        figures.read(header.cell(line, Role.ORIGINAL_AMOUNT))
                .filter(paid -> paid.value().signum() != 0)
                .ifPresent(paid -> currency(header.cell(line, Role.ORIGINAL_CURRENCY))
                        .or(() -> currency(paid.unit()))
                        .filter(other -> !other.equals(row.currency))
                        .ifPresent(other ->
                                row.original = new Row.Paid(paid.value().abs(), other)));
        skipOf(line, row, figure).ifPresent(row::skipped);
        BigDecimal balance =
                figures.read(header.cell(line, Role.BALANCE)).map(Figure::value).orElse(null);
        return Optional.of(new Movement(line, row, figure.orElse(new Figure(BigDecimal.ZERO, false, "")), balance));
    }

    private static Movement unreadable(Line line) {
        return new Movement(
                line, new Row(line.number()).skipped(Skip.UNREADABLE), new Figure(BigDecimal.ZERO, false, ""), null);
    }

    private Optional<Currency> currency(String unit) {
        return currencies.computeIfAbsent(unit, reading::currency);
    }

    private Optional<Figure> figure(Line line) {
        if (!header.isTwoSided()) {
            return figures.read(header.cell(line, Role.AMOUNT));
        }
        Optional<Figure> out = side(line, Role.OUT);
        Optional<Figure> in = side(line, Role.IN);
        BigDecimal net = in.map(Figure::value)
                .orElse(BigDecimal.ZERO)
                .subtract(out.map(Figure::value).orElse(BigDecimal.ZERO));
        return out.or(() -> in).map(either -> new Figure(net, false, either.unit()));
    }

    /** Below zero only for a reversal, whose sign goes against its column's. */
    private Optional<Figure> side(Line line, Role side) {
        return figures.read(header.cell(line, side))
                .map(figure -> negativeSides.contains(side)
                        ? new Figure(figure.value().negate(), figure.marked(), figure.unit())
                        : figure);
    }

    private Optional<Skip> skipOf(Line line, Row row, Optional<Figure> figure) {
        String status = Cue.fold(header.cell(line, Role.STATUS));
        if (Cue.PENDING.isInFolded(status) || (row.date == null && Cue.PENDING.isIn(header.cell(line, Role.DATE)))) {
            return Optional.of(Skip.PENDING);
        }
        // A wallet also closes an order that was paid and then refunded, and gives the refund a row of its own.
        boolean paidFirst = !row.method.isEmpty() && Cue.OUT.isIn(header.cell(line, Role.DIRECTION));
        if (Cue.NOT_PAID.isInFolded(status) || (Cue.CLOSED.isInFolded(status) && !paidFirst)) {
            return Optional.of(Skip.NOT_PAID);
        }
        if (profile.holder() == null && Cue.BALANCE.isIn(row.words())) {
            return Optional.of(Skip.BALANCE);
        }
        boolean blank = Stream.of(Role.AMOUNT, Role.OUT, Role.IN)
                .allMatch(role -> header.text(line, role).isEmpty());
        boolean spills = header.index() >= 0
                && line.cells().stream().skip(header.names().size()).anyMatch(extra -> extra.matches(".*\\d.*"));
        return Optional.of(Skip.UNREADABLE).filter(skip -> row.date == null || (figure.isEmpty() && !blank) || spills);
    }
}
