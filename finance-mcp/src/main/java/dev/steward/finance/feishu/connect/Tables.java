package dev.steward.finance.feishu.connect;

import static java.util.Objects.requireNonNullElse;

import dev.steward.finance.feishu.sheet.Layout;
import dev.steward.finance.feishu.sheet.Terms;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a table's name says about it. */
final class Tables {
    private static final Pattern YEAR = Pattern.compile("(?<!\\d)(?:20(\\d\\d)(?!\\d)|([23]\\d)年)");

    private Tables() {}

    /** Null for a name with none, and for one like "2024-2026". */
    static @Nullable Integer yearIn(String name) {
        List<Integer> years = YEAR.matcher(name)
                .results()
                .map(found -> 2000 + Integer.parseInt(requireNonNullElse(found.group(1), found.group(2))))
                .toList();
        return years.size() == 1 ? years.get(0) : null;
    }

    static Optional<Layout.Holds> holds(String name) {
        // "收入明细" names income, though "明细" alone names spending.
        return Terms.best("table", Layout.Holds.values(), name)
                .map(holds -> holds == Layout.Holds.SPENDING
                                && Terms.mentions("table.income", name)
                                && !Terms.mentions("kind.expense", name)
                        ? Layout.Holds.INCOME
                        : holds);
    }

    /** A budget, a summary or a copy has dates and amounts too, and would be counted twice. */
    static boolean isNoLedger(String name) {
        return Terms.mentions("table.other", name);
    }

    /** What is left of a name without its year and its serial number. */
    static String stem(String name) {
        return YEAR.matcher(name)
                .replaceAll("")
                .replaceAll("年度?|续|[\\d\\p{P}\\s]+", " ")
                .strip();
    }

    static String nameAfter(String name, @Nullable Integer year, Set<String> taken) {
        String stem = year == null
                ? name
                : YEAR.matcher(name).replaceFirst(found -> found.group(1) == null ? year % 100 + "年" : year.toString());
        String plain = stem.replaceFirst(" \\(\\d+\\)$", "");
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> number == 1 ? plain : plain + " (" + number + ")")
                .filter(free -> !taken.contains(free))
                .findFirst()
                .orElseThrow();
    }
}
