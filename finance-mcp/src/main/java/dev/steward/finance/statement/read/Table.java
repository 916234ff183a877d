package dev.steward.finance.statement.read;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.steward.finance.statement.read.Figures.Figure;
import dev.steward.finance.statement.read.Row.Flow;
import dev.steward.finance.statement.read.Row.Skip;
import dev.steward.finance.statement.read.Statement.Holder;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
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

    private static final Pattern FEE = Pattern.compile("服务费\\W?(\\d{1,9}\\.\\d\\d)");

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

    /** A line that is a transaction, while its direction is still open. */
    private record Found(Line line, Signs.Movement movement) {}

    private Table(List<Line> lines, Header header, Reading reading) {
        this.header = header;
        this.reading = reading;
        this.profile = header.profile();
        this.preamble = lines.subList(0, Math.max(0, header.index())).stream()
                .map(Line::text)
                .collect(joining("\n"));
        this.body = lines.subList(header.index() + 1, lines.size());
        this.figures = Figures.of(
                Stream.of(Role.AMOUNT, Role.OUT, Role.IN, Role.FEE, Role.BALANCE)
                        .filter(header::has)
                        .flatMap(this::column),
                profile.decimal(),
                header.layout(),
                reading.choices());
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
        String heading = header.index() < 0
                ? ""
                : lines.get(header.index()).at(header.column(header.isTwoSided() ? Role.OUT : Role.AMOUNT));
        this.statedCurrency = Optional.ofNullable(profile.currency())
                .or(() -> Stream.of(heading.split("[\\s()（）]+"))
                        .skip(1)
                        .flatMap(unit -> reading.currency(unit).stream())
                        .findFirst())
                .or(() -> UNIT.matcher(preamble)
                        .results()
                        .flatMap(found -> reading.currency(found.group(1)).stream())
                        .findFirst());
        boolean mainland = header.index() >= 0
                && MAINLAND.matcher(lines.get(header.index()).text()).find();
        this.impliedCurrency = Optional.of(Currency.getInstance("CNY")).filter(yuan -> mainland);
    }

    static Optional<Statement> read(List<Line> lines, Reading reading) {
        return Header.find(lines, reading.profiles())
                .or(() -> Header.guess(lines))
                .map(header -> new Table(lines, header, reading).read());
    }

    private Stream<String> column(Role role) {
        return body.stream().map(line -> cell(line, role));
    }

    private String cell(Line line, Role role) {
        return line.at(header.column(role));
    }

    private String text(Line line, Role role) {
        String text = cell(line, role).replace(Line.NUMBER, "");
        return text.equals("/") || text.equals("-") ? "" : text;
    }

    private Statement read() {
        List<Found> found = new ArrayList<>();
        for (Line line : body) {
            transaction(
                            line,
                            found.isEmpty()
                                    ? null
                                    : found.get(found.size() - 1).movement().row().date)
                    .ifPresent(movement -> found.add(new Found(line, movement)));
        }
        int directions = directionColumn(found);
        boolean bySign = directions < 0 && !header.isTwoSided() && profile.holder() != Holder.STEWARD;
        Signs.Positive positive = !bySign
                ? Signs.Positive.RECEIVED
                : Optional.ofNullable(profile.positive())
                        .orElseGet(() -> Signs.of(
                                found.stream().map(Found::movement).toList(), header.layout(), reading.choices()));
        Holder holder =
                requireNonNullElse(profile.holder(), positive == Signs.Positive.SPENT ? Holder.CARD : Holder.BANK);
        boolean unsigned =
                found.stream().allMatch(each -> each.movement().figure().value().signum() >= 0);
        var balances = new Balances();
        for (Found each : found) {
            Row row = each.movement().row();
            if (row.skip == null) {
                BigDecimal signed = signed(each, directions, positive, unsigned);
                classify(row, each.line(), signed, holder, each.line().at(directions));
                balances.add(row, each.movement().balance());
            }
        }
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
                found.stream().map(each -> each.movement().row()).toList(),
                balances.verdict().stream().toList());
    }

    /** Empty for a heading, a total or a remark. A line with a day or an amount is never passed over in silence. */
    private Optional<Signs.Movement> transaction(Line line, @Nullable LocalDate dayBefore) {
        String dayCell = cell(line, Role.DATE);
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
        row.party = text(line, Role.PARTY);
        row.detail = text(line, Role.DETAIL);
        row.label = text(line, Role.LABEL);
        row.method = text(line, Role.METHOD);
        row.order = text(line, Role.ORDER);
        boolean described = !(row.party + row.detail + row.label).isEmpty();
        if (dayCell.isEmpty() && !described) {
            return Optional.empty();
        }
        // A printed statement, with its running balance, gives a day only on that day's first line.
        row.date = day.orElse(dayCell.isEmpty() && header.has(Role.BALANCE) ? dayBefore : null);
        row.time = Days.timeIn(header.has(Role.TIME) ? cell(line, Role.TIME) : dayCell);
        row.amount = figure.map(Figure::value).orElse(BigDecimal.ZERO).abs();
        row.currency = currency(cell(line, Role.CURRENCY))
                .or(() -> statedCurrency)
                .or(() -> figure.flatMap(given -> currency(given.unit())))
                .or(() -> impliedCurrency)
                .orElse(null);
        figures.read(cell(line, Role.ORIGINAL_AMOUNT))
                .filter(paid -> paid.value().signum() != 0)
                .ifPresent(paid -> currency(cell(line, Role.ORIGINAL_CURRENCY))
                        .filter(other -> !other.equals(row.currency))
                        .ifPresent(other ->
                                row.original = new Row.Paid(paid.value().abs(), other)));
        skipOf(line, row, figure).ifPresent(row::skipped);
        BigDecimal balance =
                figures.read(cell(line, Role.BALANCE)).map(Figure::value).orElse(null);
        return Optional.of(new Signs.Movement(row, figure.orElse(new Figure(BigDecimal.ZERO, false, "")), balance));
    }

    private static Signs.Movement unreadable(Line line) {
        return new Signs.Movement(
                new Row(line.number()).skipped(Skip.UNREADABLE), new Figure(BigDecimal.ZERO, false, ""), null);
    }

    private Optional<Currency> currency(String unit) {
        return currencies.computeIfAbsent(unit, reading::currency);
    }

    private Optional<Figure> figure(Line line) {
        if (!header.isTwoSided()) {
            return figures.read(cell(line, Role.AMOUNT));
        }
        Optional<Figure> out = figures.read(cell(line, Role.OUT));
        Optional<Figure> in = figures.read(cell(line, Role.IN));
        BigDecimal net = in.map(Figure::value)
                .orElse(BigDecimal.ZERO)
                .abs()
                .subtract(out.map(Figure::value).orElse(BigDecimal.ZERO).abs());
        return out.or(() -> in).map(either -> new Figure(net, false, either.unit()));
    }

    private Optional<Skip> skipOf(Line line, Row row, Optional<Figure> figure) {
        String status = Cue.fold(cell(line, Role.STATUS));
        if (Cue.PENDING.isInFolded(status) || (row.date == null && Cue.PENDING.isIn(cell(line, Role.DATE)))) {
            return Optional.of(Skip.PENDING);
        }
        // A wallet also closes an order that was paid and then refunded, and gives the refund a row of its own.
        boolean paidFirst = !row.method.isEmpty() && Cue.OUT.isIn(cell(line, Role.DIRECTION));
        if (Cue.NOT_PAID.isInFolded(status) || (Cue.CLOSED.isInFolded(status) && !paidFirst)) {
            return Optional.of(Skip.NOT_PAID);
        }
        if (profile.holder() == null && Cue.BALANCE.isIn(row.words())) {
            return Optional.of(Skip.BALANCE);
        }
        boolean blank = Stream.of(Role.AMOUNT, Role.OUT, Role.IN)
                .allMatch(role -> text(line, role).isEmpty());
        boolean spills = header.index() >= 0
                && line.cells().stream().skip(header.names().size()).anyMatch(extra -> extra.matches(".*\\d.*"));
        return Optional.of(Skip.UNREADABLE).filter(skip -> row.date == null || (figure.isEmpty() && !blank) || spills);
    }

    /** The one under that heading, or any whose every cell says "debit" or "credit". */
    private int directionColumn(List<Found> found) {
        if (header.has(Role.DIRECTION)
                || header.isTwoSided()
                || found.isEmpty()
                || found.stream()
                        .anyMatch(each -> each.movement().figure().value().signum() < 0)) {
            return header.column(Role.DIRECTION);
        }
        return IntStream.range(0, header.names().size())
                .filter(column -> found.stream()
                        .map(each -> each.line().at(column))
                        .distinct()
                        .allMatch(word -> Cue.OUT.isIn(word) || Cue.IN.isIn(word)))
                .findFirst()
                .orElse(-1);
    }

    private BigDecimal signed(Found found, int directions, Signs.Positive positive, boolean unsigned) {
        Figure figure = found.movement().figure();
        String direction = Cue.fold(found.line().at(directions));
        BigDecimal signed = figure.value();
        if (Cue.OUT.isInFolded(direction) || Cue.IN.isInFolded(direction)) {
            signed = Cue.OUT.isInFolded(direction) ? signed.abs().negate() : signed.abs();
        } else if (positive == Signs.Positive.SPENT) {
            boolean credit = figure.marked()
                    || (unsigned && found.line().cells().stream().anyMatch("CR"::equalsIgnoreCase));
            signed = credit ? signed : signed.negate();
        } else if (directions >= 0 && unsigned && signed.signum() != 0 && profile.holder() != Holder.WALLET) {
            found.movement().row().skipped(Skip.UNREADABLE);
        }
        return signed.subtract(figures.read(cell(found.line(), Role.FEE))
                .map(Figure::value)
                .orElse(BigDecimal.ZERO)
                .abs());
    }

    private void classify(Row row, Line line, BigDecimal signed, Holder holder, String direction) {
        if (row.skip != null || row.signed(signed).skip != null) {
            return;
        }
        String words = row.flow == Flow.IN ? Cue.fold(row.words()) : "";
        if (holder == Holder.STEWARD) {
            row.exported = IntStream.range(0, header.names().size())
                    .boxed()
                    .collect(toMap(
                            header.names()::get,
                            column -> line.at(column).replace(Line.NUMBER, ""),
                            (first, twin) -> first));
            row.flow = switch (row.exported.getOrDefault("kind", "").toLowerCase(Locale.ROOT)) {
                case "expense" -> Flow.OUT;
                case "income" -> Flow.IN;
                case "refund", "reimbursement" -> Flow.REFUND;
                case "transfer" -> Flow.NEUTRAL;
                default -> row.skipped(Skip.UNREADABLE).flow;
            };
        } else if (holder == Holder.WALLET) {
            classifyInWallet(row, line, direction);
        } else if (row.flow == Flow.IN) {
            boolean mayBeCard = holder == Holder.CARD || !header.has(Role.BALANCE) || !words.contains("还款");
            if (Cue.REFUND.isInFolded(words)) {
                row.flow = Flow.REFUND;
            } else if (mayBeCard && Cue.REPAYMENT.isInFolded(words)) {
                row.flow = Flow.NEUTRAL;
            } else if (holder == Holder.CARD && !Cue.EARNING.isInFolded(words)) {
                row.flow = Cue.TRANSFER.isInFolded(words) || words.contains("payment") ? Flow.NEUTRAL : Flow.REFUND;
            }
        }
    }

    /** A refund also shows as a status on its purchase, which still counts in full. */
    private void classifyInWallet(Row row, Line line, String direction) {
        if (Cue.OUT.isIn(direction) || Cue.REFUNDED.isIn(cell(line, Role.AMOUNT))) {
            row.flow = Flow.OUT;
        } else if (Cue.REFUNDED.isIn(cell(line, Role.STATUS))
                || row.detail.startsWith("退款")
                || row.label.endsWith("退款")) {
            row.flow = Flow.REFUND;
        } else if (!Cue.IN.isIn(direction)) {
            row.flow = Flow.NEUTRAL;
            row.fee = FEE.matcher(cell(line, Role.NOTE))
                    .results()
                    .map(fee -> new BigDecimal(fee.group(1)))
                    .findFirst()
                    .filter(fee -> fee.compareTo(row.amount) < 0)
                    .orElse(BigDecimal.ZERO);
        }
    }
}
