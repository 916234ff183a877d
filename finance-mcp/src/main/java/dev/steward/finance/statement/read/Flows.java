package dev.steward.finance.statement.read;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.steward.finance.statement.read.Figures.Figure;
import dev.steward.finance.statement.read.Row.Flow;
import dev.steward.finance.statement.read.Row.Skip;
import dev.steward.finance.statement.read.Signs.Movement;
import dev.steward.finance.statement.read.Statement.Holder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which way the money of each row of a table went, and as what. */
final class Flows {
    private static final Pattern FEE = Pattern.compile("服务费\\W?(\\d{1,9}\\.\\d\\d)");

    private final Header header;
    private final Figures figures;
    private final List<Movement> movements;
    private final boolean unsigned;

    /** A word for each movement, or none at all where the figures must tell. */
    private final List<String> directions;

    private final Signs.Positive positive;
    private final Holder holder;

    Flows(Section section, Figures figures, List<Movement> movements, Choices choices) {
        this.header = section.header();
        this.figures = figures;
        this.movements = movements;
        this.unsigned =
                movements.stream().allMatch(each -> each.figure().value().signum() >= 0);
        this.directions = directions(section);
        Profile profile = header.profile();
        boolean bySign = directions.isEmpty() && !header.isTwoSided() && profile.holder() != Holder.STEWARD;
        this.positive = !bySign
                ? Signs.Positive.RECEIVED
                : Optional.ofNullable(profile.positive())
                        .orElseGet(() -> Signs.of(movements, header.layout(), choices));
        this.holder =
                requireNonNullElse(profile.holder(), positive == Signs.Positive.SPENT ? Holder.CARD : Holder.BANK);
    }

    Holder holder() {
        return holder;
    }

    void assign() {
        for (int i = 0; i < movements.size(); i++) {
            Movement movement = movements.get(i);
            String direction = directions.isEmpty() ? "" : Cue.fold(directions.get(i));
            if (movement.row().skip == null) {
                classify(movement.row(), movement.line(), signed(movement, direction), direction);
            }
        }
    }

    /** From the column under that heading, or any whose every cell says "debit" or "credit", or else from captions. */
    private List<String> directions(Section section) {
        if (header.has(Role.DIRECTION)) {
            return column(header.column(Role.DIRECTION)).toList();
        }
        if (header.isTwoSided() || !unsigned) {
            return List.of();
        }
        return IntStream.range(0, header.names().size())
                .filter(index -> column(index).distinct().allMatch(word -> Cue.OUT.isIn(word) || Cue.IN.isIn(word)))
                .mapToObj(index -> column(index).toList())
                .findFirst()
                .orElseGet(() -> captions(section));
    }

    private Stream<String> column(int index) {
        return movements.stream().map(each -> each.line().at(index));
    }

    /** Some statements list deposits and withdrawals apart, with no signs. Captions count only if they show both ways. */
    private List<String> captions(Section section) {
        List<String> found = new ArrayList<>();
        String direction = "";
        for (Line line : Stream.concat(section.preamble().stream(), section.body().stream())
                .toList()) {
            if (found.size() < movements.size()
                    && line.equals(movements.get(found.size()).line())) {
                found.add(direction);
            } else if (!line.hasFigures()
                    && line.cells().stream().filter(cell -> !cell.isEmpty()).count() == 1) {
                String caption = String.join("", line.cells());
                boolean out = Cue.CAPTION_OUT.isIn(caption);
                direction = out == Cue.CAPTION_IN.isIn(caption) ? direction : out ? "out" : "in";
            }
        }
        return found.contains("out") && found.contains("in") && !found.contains("") ? found : List.of();
    }

    private BigDecimal signed(Movement movement, String direction) {
        Figure figure = movement.figure();
        BigDecimal signed = figure.value();
        if (Cue.OUT.isInFolded(direction) || Cue.IN.isInFolded(direction)) {
            signed = Cue.OUT.isInFolded(direction) ? signed.abs().negate() : signed.abs();
        } else if (positive == Signs.Positive.SPENT) {
            boolean credit = figure.marked()
                    || (unsigned && movement.line().cells().stream().anyMatch("CR"::equalsIgnoreCase));
            signed = credit ? signed : signed.negate();
        } else if (!directions.isEmpty() && unsigned && signed.signum() != 0 && holder != Holder.WALLET) {
            movement.row().skipped(Skip.UNREADABLE);
        }
        boolean arrivedNet = signed.signum() > 0 && header.isNetOfFees();
        return signed.subtract(figures.read(header.cell(movement.line(), Role.FEE))
                .filter(fee -> !arrivedNet)
                .map(Figure::value)
                .orElse(BigDecimal.ZERO)
                .abs());
    }

    private void classify(Row row, Line line, BigDecimal signed, String direction) {
        if (row.skip != null || row.signed(signed).skip != null) {
            return;
        }
        if (row.flow == Flow.IN && !header.text(line, Role.PAYER).isEmpty()) {
            row.party = header.text(line, Role.PAYER);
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
            if (Cue.REFUND.isInFolded(words)) {
                row.flow = Flow.REFUND;
            } else if (isRepayment(row, words)) {
                row.flow = Flow.NEUTRAL;
            } else if (holder == Holder.CARD && !Cue.EARNING.isInFolded(words)) {
                row.flow = Cue.TRANSFER.isInFolded(words) || words.contains("payment") ? Flow.NEUTRAL : Flow.REFUND;
            }
        }
    }

    /** Where a balance runs, a type of "payment" or a word of thanks is as likely to be someone paying the owner. */
    private boolean isRepayment(Row row, String words) {
        if (holder == Holder.CARD || !header.has(Role.BALANCE)) {
            return Cue.REPAYMENT.isInFolded(words);
        }
        return Cue.REPAID.isInFolded(words)
                || (!Cue.PERSONAL.isInFolded(words) && Cue.REPAYMENT.isIn(row.party + " | " + row.detail));
    }

    /** A refund also shows as a status on its purchase, which still counts in full. */
    private void classifyInWallet(Row row, Line line, String direction) {
        if (Cue.OUT.isIn(direction) || Cue.REFUNDED.isIn(header.cell(line, Role.AMOUNT))) {
            row.flow = Flow.OUT;
        } else if (Cue.REFUNDED.isIn(header.cell(line, Role.STATUS))
                || row.detail.startsWith("退款")
                || row.label.endsWith("退款")) {
            row.flow = Flow.REFUND;
        } else if (!Cue.IN.isIn(direction)) {
            row.flow = Flow.NEUTRAL;
            row.fee = FEE.matcher(header.cell(line, Role.NOTE))
                    .results()
                    .map(fee -> new BigDecimal(fee.group(1)))
                    .findFirst()
                    .filter(fee -> fee.compareTo(row.amount) < 0)
                    .orElse(BigDecimal.ZERO);
        }
    }
}
