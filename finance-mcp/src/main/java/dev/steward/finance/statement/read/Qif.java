package dev.steward.finance.statement.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Quicken's format: a letter and a value on each line, and "^" after each record. It fixes no order of day and month. */
final class Qif {
    private static final Pattern ACCOUNT = Pattern.compile("(?i)!type:\\s*(bank|cash|ccard|oth [al]).*");
    private static final String LAYOUT = "qif";

    private Qif() {}

    static Statement read(String text, Reading reading) {
        List<Map<Character, String>> records = new ArrayList<>();
        Map<Character, String> record = new HashMap<>();
        String section = "";
        boolean card = false;
        for (String line : (text + "\n^")
                .lines()
                .map(String::strip)
                .filter(each -> !each.isEmpty())
                .toList()) {
            if (line.startsWith("!")) {
                section = line;
                card |= line.toLowerCase(Locale.ROOT).contains("ccard");
            } else if (line.startsWith("^")) {
                if (!record.isEmpty() && ACCOUNT.matcher(section).matches()) {
                    Reading.add(records, record);
                }
                record = new HashMap<>();
            } else {
                record.putIfAbsent(line.charAt(0), line.substring(1).strip());
            }
        }
        Function<Map<Character, String>, String> day = each ->
                each.getOrDefault('D', "").replaceAll("(?<=[/'])\\s+", "").replaceFirst("'(\\d)$", "'0$1");
        Function<Map<Character, String>, String> amount = each -> each.getOrDefault('T', each.getOrDefault('U', ""));
        Days days = Days.of(records.stream().map(day).toList(), List.of(), null, LAYOUT, reading.choices());
        Figures figures = Figures.of(records.stream().map(amount), Stream.empty(), null, LAYOUT, reading.choices());
        List<Row> rows = new ArrayList<>();
        for (Map<Character, String> each : records) {
            var row = new Row(rows.size() + 1);
            row.party = each.getOrDefault('P', "");
            row.detail = each.getOrDefault('M', "");
            row.label = each.getOrDefault('L', "");
            row.date = days.read(day.apply(each)).orElse(null);
            rows.add(figures.read(amount.apply(each))
                    .filter(figure -> row.date != null)
                    .map(figure -> Cue.BALANCE.isIn(row.party)
                            ? row.signed(figure.value()).skipped(Row.Skip.BALANCE)
                            : row.signed(figure.value()))
                    .orElseGet(() -> row.skipped(Row.Skip.UNREADABLE)));
        }
        return new Statement(LAYOUT + card, "", card ? Statement.Holder.CARD : Statement.Holder.BANK, rows, List.of());
    }
}
