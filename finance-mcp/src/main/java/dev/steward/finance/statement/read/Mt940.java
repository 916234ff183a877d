package dev.steward.finance.statement.read;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.prowidesoftware.swift.io.parser.SwiftParser;
import com.prowidesoftware.swift.model.Tag;
import com.prowidesoftware.swift.model.field.Field61;
import dev.steward.policy.outcome.Text;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** SWIFT's statements, with or without their envelopes. */
final class Mt940 {
    private static final Pattern BALANCE = Pattern.compile("([CD])\\d{6}([A-Z]{3})(\\d{1,15},?\\d{0,4})\\s*");
    private static final Pattern NAME =
            Pattern.compile("\\?32([^?]*)(?:\\?33([^?]*))?|/(?:NAME|CNTP/[^/]*/[^/]*)/([^/]*)");
    private static final Pattern PURPOSE = Pattern.compile("\\?2\\d([^?]*)|/REMI/(?:USTD//)?([^/]*)");

    private Mt940() {}

    static List<Statement> read(String text, Reading reading) {
        List<Statement> statements = new ArrayList<>();
        int count = 0;
        for (String message : text.split("(?m)^(?=:20:)", -1)) {
            if (message.startsWith(":20:")) {
                String body = message.replaceFirst("(?ms)^-(}|\\s*$).*", "")
                        .strip()
                        .replace('{', '(')
                        .replace('}', ')');
                Statement statement =
                        read(SwiftParser.parseBlock4("{4:\n" + body + "\n-}").getTags(), count, reading);
                statements.add(statement);
                count += statement.rows().size();
            }
        }
        return statements;
    }

    private static Statement read(List<Tag> tags, int before, Reading reading) {
        String account = "";
        Currency currency = null;
        List<Row> rows = new ArrayList<>();
        List<BigDecimal> balances = new ArrayList<>();
        for (Tag tag : tags) {
            String value = requireNonNullElse(tag.getValue(), "");
            Matcher balance = BALANCE.matcher(value);
            if (tag.getName().equals("25")) {
                account = value.strip();
            } else if (tag.getName().matches("6[02][FM]") && balance.matches()) {
                currency = reading.currency(balance.group(2)).orElse(null);
                balances.add(new BigDecimal((balance.group(1).equals("D") ? "-" : "")
                        + balance.group(3).replace(',', '.')));
            } else if (tag.getName().equals("61")) {
                Row row = row(new Field61(value), before + rows.size() + 1);
                row.currency = currency;
                Reading.add(rows, row);
            } else if (tag.getName().equals("86") && !rows.isEmpty() && balances.size() < 2) {
                describe(rows.get(rows.size() - 1), value.replaceAll("\\R", ""));
            }
        }
        List<Text> notes =
                balances.size() == 2 ? List.of(Statement.balances(balances.get(0), rows, balances.get(1))) : List.of();
        return Statement.ofAccount(account, Statement.Holder.BANK, rows, notes);
    }

    private static Row row(Field61 line, int number) {
        var row = new Row(number);
        try {
            LocalDate value = LocalDate.parse("20" + line.getComponent1(), DateTimeFormatter.BASIC_ISO_DATE);
            // The day of entry has no year, and may lie across New Year from the value date.
            row.date = line.getComponent2() == null
                    ? value
                    : Stream.of(-1, 0, 1)
                            .map(years -> MonthDay.parse(line.getComponent2(), DateTimeFormatter.ofPattern("MMdd"))
                                    .atYear(value.getYear() + years))
                            .min(comparing(day -> Math.abs(day.toEpochDay() - value.toEpochDay())))
                            .orElseThrow();
            var amount = new BigDecimal(String.valueOf(line.getComponent5()).replace(',', '.'));
            return row.signed(String.valueOf(line.getComponent3()).matches("D|RC") ? amount.negate() : amount);
        } catch (DateTimeException | NumberFormatException e) {
            return row.skipped(Row.Skip.UNREADABLE);
        }
    }

    /** German banks number the parts of this field, and Dutch ones name them. */
    private static void describe(Row row, String information) {
        Function<Pattern, String> parts = pattern -> pattern.matcher(information)
                .results()
                .flatMap(found -> IntStream.rangeClosed(1, found.groupCount()).mapToObj(found::group))
                .filter(Objects::nonNull)
                .collect(joining(" "))
                .strip();
        row.party = parts.apply(NAME);
        row.detail = Optional.of(parts.apply(PURPOSE))
                .filter(purpose -> !purpose.isEmpty())
                .orElse(row.party.isEmpty() ? information.strip() : "");
    }
}
