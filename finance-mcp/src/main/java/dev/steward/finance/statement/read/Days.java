package dev.steward.finance.statement.read;

import static dev.steward.finance.statement.read.Statement.STATEMENT;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.steward.policy.outcome.Ask;
import dev.steward.policy.tool.Arguments;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.MonthDay;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a column of days in one order. A day is taken as the bank wrote it, whatever zone follows it. */
public final class Days {
    public enum Order {
        DAY_FIRST,
        MONTH_FIRST,
        YEAR_FIRST
    }

    private static final LocalDate SPREADSHEET_EPOCH = LocalDate.of(1899, 12, 30);
    private static final Pattern SERIAL = Pattern.compile("\0?([2-6]\\d{4})(?:[.,](\\d+))?");
    private static final Pattern COMPACT =
            Pattern.compile("\0?((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)(?:\\d{4,6})?(?!\\d).*");
    private static final Pattern PARTS = Pattern.compile(
            "(?:\\p{L}{2,10}[.,]* )??(\\d{1,4}|\\p{L}{3,10})(?:st|nd|rd|th)?[-/.年月 ]*(?:de )?(?<=\\D|\\d(?=\\p{L}))(\\d{1,2}|\\p{L}{3,10})(?:st|nd|rd|th|日)?"
                    + "(?:[-/.,月' ]*(?:de )?(?<=\\D)(\\d{1,4})(?![\\d:]))?(?:[日t,. ].*)?");
    private static final Pattern TIME = Pattern.compile("(?i)(?<![\\d+-])(\\d{1,2}):(\\d\\d)(?::\\d\\d)?\\s*([ap]m)?");
    private static final Map<String, Integer> MONTHS = months();

    private final Order order;
    private final Supplier<LocalDate> end;
    private final Map<String, Optional<LocalDate>> known = new HashMap<>();

    /** @param end the statement's last day, for days that have no year */
    private Days(Order order, Supplier<LocalDate> end) {
        this.order = order;
        this.end = end;
    }

    /**
     * @param cells the column
     * @param others the file's other days, which are written the same way
     */
    static Days of(
            Collection<String> cells,
            Collection<String> others,
            @Nullable Order stated,
            String layout,
            Choices choices) {
        List<String> column = cells.stream().map(Days::withoutTime).distinct().toList();
        List<String> all = Stream.concat(
                        column.stream(), others.stream().map(Days::withoutTime).filter(Days::hasYear))
                .distinct()
                .toList();
        Function<Order, Days> in = order -> new Days(order, () -> lastDay(order, others, choices));
        if (stated != null) {
            return in.apply(stated);
        }
        // A leap year stands in until the order is known, so that the year is not asked for first.
        Map<Order, Days> trials = Stream.of(Order.values())
                .collect(toMap(order -> order, order -> new Days(order, () -> LocalDate.of(2024, 12, 31))));
        Function<Order, Days> trial = order -> requireNonNull(trials.get(order));
        long best = trials.values().stream()
                .mapToLong(days -> days.read(all).size())
                .max()
                .orElse(0);
        List<Order> fitting = new ArrayList<>(Stream.of(Order.values())
                .filter(order -> trial.apply(order).read(all).size() == best)
                .toList());
        if (fitting.size() > 1) {
            // 15/01/24 could be of 2015, but then a month's rows would lie years apart.
            long yearFirst = trial.apply(Order.YEAR_FIRST).span(column);
            boolean closer = fitting.contains(Order.YEAR_FIRST)
                    && yearFirst < trial.apply(fitting.get(0)).span(column)
                    && yearFirst < 366;
            fitting.removeIf(order -> (order == Order.YEAR_FIRST) != closer);
        }
        Days first = trial.apply(fitting.get(0));
        Optional<String> open = column.stream()
                .filter(cell -> fitting.stream()
                        .anyMatch(order -> !trial.apply(order).read(cell).equals(first.read(cell))))
                .findFirst();
        refuseIfMixed(column, first, trials.values());
        if (fitting.size() == 1) {
            return in.apply(choices.learn(layout, "date_order", fitting.get(0)));
        }
        // Nobody who writes dots puts the month first.
        return in.apply(open.filter(cell -> !cell.matches("\\d+\\.\\d+\\..*"))
                .map(cell -> choices.settle(layout, "date_order", fitting, cell))
                .orElse(fitting.get(0)));
    }

    private static void refuseIfMixed(List<String> column, Days chosen, Collection<Days> trials) {
        column.stream()
                .filter(cell -> chosen.read(cell).isEmpty()
                        && trials.stream()
                                .anyMatch(other -> other.order != Order.YEAR_FIRST
                                        && other.read(cell).isPresent()))
                .findFirst()
                .ifPresent(cell -> {
                    throw STATEMENT.refusal("unreadable_file.mixed_days", Arguments.plain(cell));
                });
    }

    private static LocalDate lastDay(Order order, Collection<String> others, Choices choices) {
        var dated = new Days(order, () -> LocalDate.EPOCH);
        return choices.given("year")
                .filter(year -> year.matches("(19|20)\\d\\d"))
                .map(year -> LocalDate.of(Integer.parseInt(year), 12, 31))
                .or(() -> dated.read(others.stream().filter(Days::hasYear).toList()).stream()
                        .max(Comparator.naturalOrder()))
                .orElseThrow(() -> new Ask("year", STATEMENT.text("ask.year")));
    }

    static boolean hasYear(String cell) {
        return Stream.of(Order.DAY_FIRST, Order.MONTH_FIRST)
                .anyMatch(order -> !SERIAL.matcher(cell).matches()
                        && new Days(order, () -> LocalDate.EPOCH)
                                .read(cell)
                                .filter(day -> day.getYear() > 1970)
                                .isPresent());
    }

    private List<LocalDate> read(List<String> cells) {
        return cells.stream().flatMap(cell -> read(cell).stream()).toList();
    }

    private long span(List<String> cells) {
        var days = read(cells).stream().mapToLong(LocalDate::toEpochDay).summaryStatistics();
        return days.getCount() == 0 ? 0 : days.getMax() - days.getMin();
    }

    Optional<LocalDate> read(String cell) {
        return known.computeIfAbsent(withoutTime(cell), day -> {
            try {
                return parse(day.startsWith(Line.NUMBER) ? day : Cue.fold(day));
            } catch (DateTimeException | NumberFormatException e) {
                return Optional.empty();
            }
        });
    }

    private static String withoutTime(String cell) {
        Matcher time = TIME.matcher(cell);
        return cell.indexOf(':') > 0 && time.find() && time.start() > 0
                ? cell.substring(0, time.start()).strip()
                : cell;
    }

    private Optional<LocalDate> parse(String text) {
        Matcher serial = SERIAL.matcher(text);
        if (serial.matches()) {
            return Optional.of(SPREADSHEET_EPOCH.plusDays(Integer.parseInt(serial.group(1))));
        }
        Matcher compact = COMPACT.matcher(text);
        Matcher parts = compact.matches() ? compact : PARTS.matcher(text);
        if (text.length() > 60 || !parts.matches()) {
            return Optional.empty();
        }
        String first = parts.group(1);
        String second = parts.group(2);
        String third = parts.group(3);
        boolean named = MONTHS.containsKey(first) || MONTHS.containsKey(second);
        if (third != null
                && (first.matches("\\d{4}")
                        || (order == Order.YEAR_FIRST && !named && first.length() == 2 && third.length() == 2))) {
            return Optional.of(LocalDate.of(year(first), month(second), Integer.parseInt(third)));
        }
        if (order == Order.YEAR_FIRST && !named && third != null) {
            return Optional.empty();
        }
        boolean monthFirst = named ? MONTHS.containsKey(first) : order != Order.DAY_FIRST || text.contains("月");
        MonthDay day = MonthDay.of(month(monthFirst ? first : second), Integer.parseInt(monthFirst ? second : first));
        if (third != null) {
            return Optional.of(LocalDate.of(year(third), day.getMonth(), day.getDayOfMonth()));
        }
        LocalDate last = end.get();
        return Optional.of(day.atYear(last.getYear() - (day.isAfter(MonthDay.from(last)) ? 1 : 0)));
    }

    private static int year(String digits) {
        int year = Integer.parseInt(digits);
        return digits.length() > 2 ? year : year + (year < 70 ? 2000 : 1900);
    }

    private static int month(String word) {
        return MONTHS.containsKey(word) ? MONTHS.get(word) : Integer.parseInt(word);
    }

    /** As 13:05, or nothing. Midnight is how a spreadsheet writes no time at all. */
    static String timeIn(String cell) {
        Matcher serial = SERIAL.matcher(cell);
        Matcher time = TIME.matcher(cell);
        long minutes = 0;
        if (serial.matches()) {
            minutes = Math.round(Double.parseDouble("0." + requireNonNullElse(serial.group(2), "0")) * 86_400) / 60;
        } else if (time.find()) {
            int hour = Integer.parseInt(time.group(1));
            hour = time.group(3) == null ? hour : hour % 12 + (time.group(3).equalsIgnoreCase("pm") ? 12 : 0);
            minutes = hour * 60L + Integer.parseInt(time.group(2));
        }
        return minutes == 0 ? "" : LocalTime.MIN.plusMinutes(minutes).toString();
    }

    private static Map<String, Integer> months() {
        Map<String, Integer> months = new HashMap<>(Map.of("sept", 9, "mrz", 3));
        for (String language : List.of("pt", "nl", "it", "es", "fr", "de", "en")) {
            for (Month month : Month.values()) {
                for (TextStyle style : List.of(TextStyle.FULL, TextStyle.SHORT)) {
                    months.put(
                            Cue.fold(month.getDisplayName(style, Locale.forLanguageTag(language)))
                                    .replace(".", ""),
                            month.getValue());
                }
            }
        }
        return months;
    }
}
