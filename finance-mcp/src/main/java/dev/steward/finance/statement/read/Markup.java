package dev.steward.finance.statement.read;

import static dev.steward.finance.statement.read.Statement.STATEMENT;

import dev.steward.policy.outcome.Text;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;

/** OFX and CAMT.053. Both are read as a stream by a forgiving parser, since OFX leaves tags open, and no entity is expanded. */
final class Markup {
    private final Reading reading;
    private final List<Statement> statements = new ArrayList<>();
    private List<Row> rows = new ArrayList<>();
    private int count;

    private Markup(Reading reading) {
        this.reading = reading;
    }

    static List<Statement> read(String text, Reading reading) {
        if (text.contains("<!ENTITY")) {
            throw STATEMENT.refusal("unreadable_file.entities");
        }
        var markup = new Markup(reading);
        try (StreamParser parser = new StreamParser(Parser.xmlParser().setMaxDepth(200)).parse(text, "")) {
            parser.stream().forEach(markup::closed);
        }
        return markup.statements;
    }

    private void closed(Element element) {
        switch (name(element)) {
            case "stmttrn" -> add(ofxRow(element), element);
            case "ntry" -> add(camtRow(element), element);
            case "stmtrs", "ccstmtrs" ->
                end(
                        value(element, "acctid"),
                        value(element, "curdef"),
                        name(element).startsWith("cc") ? Statement.Holder.CARD : Statement.Holder.BANK,
                        List.of());
            case "stmt", "rpt", "ntfctn" ->
                end(
                        value(element, "acct id iban") + value(element, "acct id othr id"),
                        "",
                        Statement.Holder.BANK,
                        camtBalances(element));
            default -> {}
        }
    }

    private void add(Row row, Element source) {
        Reading.add(rows, row);
        source.empty();
    }

    private void end(String account, String currency, Statement.Holder holder, List<Text> notes) {
        rows.stream()
                .filter(row -> row.currency == null)
                .forEach(row -> row.currency = reading.currency(currency).orElse(null));
        statements.add(Statement.ofAccount(account, holder, rows, notes));
        rows = new ArrayList<>();
    }

    private Row ofxRow(Element transaction) {
        var row = new Row(++count);
        row.party = value(transaction, "name");
        row.detail = value(transaction, "memo");
        row.label = value(transaction, "trntype");
        row.currency = reading.currency(value(transaction, "currency cursym")).orElse(null);
        return dated(
                row,
                value(transaction, "dtuser"),
                value(transaction, "dtposted"),
                Figures.withEitherMark(value(transaction, "trnamt")));
    }

    private Row camtRow(Element entry) {
        var row = new Row(++count);
        Optional<BigDecimal> signed = camtAmount(entry);
        row.party =
                value(entry, "rltdpties " + (signed.orElse(BigDecimal.ZERO).signum() < 0 ? "cdtr" : "dbtr") + " nm");
        row.detail = (value(entry, "ustrd") + " " + value(entry, "addtlntryinf")).strip();
        row.currency = find(entry, "amt")
                .flatMap(amount -> reading.currency(amount.attr("Ccy")))
                .orElse(null);
        dated(row, value(entry, "bookgdt dt") + value(entry, "bookgdt dttm"), value(entry, "valdt dt"), signed);
        return (value(entry, "sts") + value(entry, "sts cd")).matches("PDNG|INFO|FUTR")
                ? row.skipped(Row.Skip.PENDING)
                : row;
    }

    private static Optional<BigDecimal> camtAmount(Element holder) {
        return Figures.withEitherMark(value(holder, "amt"))
                .map(amount -> value(holder, "cdtdbtind").equals("DBIT") ? amount.negate() : amount);
    }

    private List<Text> camtBalances(Element statement) {
        Function<String, Optional<BigDecimal>> balance = codes -> statement.children().stream()
                .filter(child -> name(child).equals("bal") && value(child, "cd").matches(codes))
                .findFirst()
                .flatMap(Markup::camtAmount);
        return balance.apply("OPBD|PRCD").stream()
                .flatMap(opening ->
                        balance.apply("CLBD").map(closing -> Statement.balances(opening, rows, closing)).stream())
                .toList();
    }

    /** The digits of the day as written: a zone after them would move it. */
    private static Row dated(Row row, String day, String otherwise, Optional<BigDecimal> amount) {
        String digits = (day.isEmpty() ? otherwise : day).replace("-", "");
        try {
            row.date = LocalDate.parse(
                    digits.substring(0, Math.min(8, digits.length())), DateTimeFormatter.BASIC_ISO_DATE);
            return amount.map(row::signed).orElseGet(() -> row.skipped(Row.Skip.UNREADABLE));
        } catch (DateTimeException e) {
            return row.skipped(Row.Skip.UNREADABLE);
        }
    }

    /** @param path names, each somewhere within the one before */
    private static String value(Element parent, String path) {
        return find(parent, path).map(Element::ownText).orElse("").strip();
    }

    private static Optional<Element> find(Element parent, String path) {
        Optional<Element> found = Optional.of(parent);
        for (String step : path.split(" ", -1)) {
            found = found.flatMap(outer -> outer.stream()
                    .skip(1)
                    .filter(inner -> name(inner).equals(step))
                    .findFirst());
        }
        return found;
    }

    private static String name(Element element) {
        return element.normalName().substring(element.normalName().indexOf(':') + 1);
    }
}
