package dev.steward.finance.statement.read;

import static dev.steward.finance.statement.read.Statement.STATEMENT;
import static java.util.stream.Collectors.toSet;

import dev.steward.policy.tool.Arguments;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a file's amounts in one style. */
public record Figures(Mark mark) {
    /** The decimal one. */
    public enum Mark {
        POINT,
        COMMA
    }

    /** @param marked it says that it is a credit or a debit, by a word or a plus */
    record Figure(BigDecimal value, boolean marked, String unit) {}

    private static final Pattern CELL = Pattern.compile(
            "([^\\d.,]{0,12}?)([.,]?\\d(?:[\\d.,'’ \\u202F]{0,24}\\d)?)[.,]?(?:\\([^()]*退款[^()]*\\))?([^\\d]{0,12})");
    private static final Pattern WITH_POINT = Pattern.compile("(\\d{1,3}(,\\d{2,3})*,\\d{3}|\\d*)(\\.\\d+)?");
    private static final Pattern SCIENTIFIC = Pattern.compile("-?\\d([.,]\\d{1,15})?[eE][-+]?0?\\d");
    private static final Pattern SPACES = Pattern.compile("['’ \\u202F]");
    private static final Pattern NOT_UNIT = Pattern.compile("[-−–+()\\s]|\\b(cr|dr|db|[cdsh])\\b\\.?");
    private static final Pattern WORD = Pattern.compile("\\b(?:(cr|[ch])|dr|db|[ds])\\b(?!\\$)");
    private static final Map<String, String> SYMBOLS = Map.ofEntries(
            Map.entry("€", "EUR"),
            Map.entry("euro", "EUR"),
            Map.entry("euros", "EUR"),
            Map.entry("£", "GBP"),
            Map.entry("us$", "USD"),
            Map.entry("hk$", "HKD"),
            Map.entry("a$", "AUD"),
            Map.entry("c$", "CAD"),
            Map.entry("s$", "SGD"),
            Map.entry("nt$", "TWD"),
            Map.entry("r$", "BRL"),
            Map.entry("₹", "INR"),
            Map.entry("₩", "KRW"),
            Map.entry("zł", "PLN"),
            Map.entry("円", "JPY"),
            Map.entry("元", "CNY"),
            Map.entry("rmb", "CNY"),
            Map.entry("人民币", "CNY"),
            Map.entry("人民币元", "CNY"),
            Map.entry("美元", "USD"),
            Map.entry("港币", "HKD"),
            Map.entry("港元", "HKD"),
            Map.entry("欧元", "EUR"),
            Map.entry("日元", "JPY"),
            Map.entry("英镑", "GBP"));
    private static final Set<String> DOLLARS = Set.of("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN");
    private static final Set<String> CODES = Currency.getAvailableCurrencies().stream()
            .filter(currency -> currency.getDefaultFractionDigits() >= 0)
            .map(Currency::getCurrencyCode)
            .collect(toSet());

    /** A cell for each set of marks that some cell can be read with. */
    private static Map<Set<Mark>, String> examples(Stream<String> cells) {
        Map<Set<Mark>, String> examples = new HashMap<>();
        cells.filter(cell -> !cell.startsWith(Line.NUMBER)).forEach(cell -> {
            Matcher parts = CELL.matcher(Normalizer.normalize(cell, Normalizer.Form.NFKC));
            if (parts.matches()
                    && (parts.group(2).contains(".") || parts.group(2).contains(","))) {
                examples.putIfAbsent(
                        Stream.of(Mark.values())
                                .filter(mark -> fits(parts.group(2), mark))
                                .collect(toSet()),
                        cell);
            }
        });
        return examples;
    }

    /**
     * One cell that can be read only one way settles all. With none, and a cell like 3.000, the owner is asked.
     *
     * @param balances count only where the amounts leave it open, since some banks write them in another style
     */
    static Figures of(
            Stream<String> amounts, Stream<String> balances, @Nullable Mark stated, String layout, Choices choices) {
        Map<Set<Mark>, String> examples = examples(amounts);
        if (!examples.containsKey(Set.of(Mark.POINT)) && !examples.containsKey(Set.of(Mark.COMMA))) {
            examples(balances).forEach(examples::putIfAbsent);
        }
        String point = examples.get(Set.of(Mark.POINT));
        String comma = examples.get(Set.of(Mark.COMMA));
        String open = examples.get(Set.of(Mark.values()));
        if (stated != null) {
            return new Figures(stated);
        }
        if (point != null && comma != null) {
            throw STATEMENT.refusal("unreadable_file.mixed_figures", Arguments.plain(point), Arguments.plain(comma));
        }
        if (point != null || comma != null) {
            return new Figures(choices.learn(layout, "decimal", point != null ? Mark.POINT : Mark.COMMA));
        }
        return new Figures(open == null ? Mark.POINT : choices.settle(layout, "decimal", List.of(Mark.values()), open));
    }

    private static boolean fits(String digits, Mark mark) {
        String number = withPoint(digits, mark);
        return WITH_POINT.matcher(number).matches() && !number.startsWith("0,");
    }

    private static String withPoint(String digits, Mark mark) {
        String packed = SPACES.matcher(digits).replaceAll("");
        return mark == Mark.POINT
                ? packed
                : packed.replace('.', '_').replace(',', '.').replace('_', ',');
    }

    /** A debit is negative, whether by a sign, brackets or a word. */
    Optional<Figure> read(String cell) {
        if (SCIENTIFIC.matcher(cell).matches()) {
            return Optional.of(new Figure(new BigDecimal(cell.replace(',', '.')), false, ""));
        }
        boolean typed = cell.startsWith(Line.NUMBER);
        Matcher parts = CELL.matcher(typed ? cell.substring(1) : Normalizer.normalize(cell, Normalizer.Form.NFKC));
        Mark style = typed ? Mark.POINT : mark;
        if (!parts.matches() || !fits(parts.group(2), style)) {
            return Optional.empty();
        }
        var value = new BigDecimal(withPoint(parts.group(2), style).replace(",", ""));
        String around = Cue.fold(parts.group(1) + " " + parts.group(3));
        if (around.isEmpty() || around.equals("-")) {
            return Optional.of(new Figure(around.isEmpty() ? value : value.negate(), false, ""));
        }
        Matcher word = WORD.matcher(around);
        boolean worded = word.find();
        boolean debit = worded ? word.group(1) == null : around.chars().anyMatch(sign -> "-−–(".indexOf(sign) >= 0);
        String unit =
                NOT_UNIT.matcher(around.replace("$", "\u00A4")).replaceAll("").replace("\u00A4", "$");
        return Optional.of(new Figure(debit ? value.negate() : value, worded || around.contains("+"), unit));
    }

    /** For a figure that stands alone, whose last mark is its decimal one. */
    static Optional<BigDecimal> withEitherMark(String text) {
        return new Figures(text.lastIndexOf(',') > text.lastIndexOf('.') ? Mark.COMMA : Mark.POINT)
                .read(text)
                .map(Figure::value);
    }

    static boolean isCurrencyCode(String code) {
        return CODES.contains(code.toUpperCase(Locale.ROOT));
    }

    /** A sign that several currencies share is the ledger's if it can be. */
    static Optional<Currency> currency(String unit, Currency ledger) {
        String folded = Cue.fold(unit);
        String code = switch (folded) {
            case "$" -> DOLLARS.contains(ledger.toString()) ? ledger.toString() : "USD";
            case "¥" -> ledger.toString().equals("JPY") ? "JPY" : "CNY";
            default -> SYMBOLS.getOrDefault(folded, folded.toUpperCase(Locale.ROOT));
        };
        return Optional.of(code).filter(CODES::contains).map(Currency::getInstance);
    }
}
