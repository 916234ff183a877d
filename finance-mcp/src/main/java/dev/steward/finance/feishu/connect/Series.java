package dev.steward.finance.feishu.connect;

import static java.util.stream.Collectors.groupingBy;

import dev.steward.finance.feishu.sheet.Layout;
import dev.steward.finance.feishu.sheet.Terms;
import dev.steward.policy.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Of the tables for one purpose, new entries go to the series with the most rows: "2026", not "2026 renovation". */
record Series(Layout.Holds holds, boolean yearly, String stem) {
    private static Series of(Survey.Found table) {
        Layout layout = table.blueprint().layout();
        return new Series(layout.holds(), layout.year() != null, Tables.stem(layout.name()));
    }

    static boolean receives(Survey.Found table, List<Survey.Found> all) {
        Series own = of(table);
        Series main = all.stream()
                .filter(other -> of(other).holds == own.holds)
                .collect(groupingBy(
                        Series::of,
                        LinkedHashMap::new,
                        Collectors.summingInt(other -> other.rows().size())))
                .entrySet()
                .stream()
                .max(Map.Entry.<Series, Integer>comparingByValue()
                        .thenComparing(series -> series.getKey().isPlain()))
                .orElseThrow()
                .getKey();
        Integer year = table.blueprint().layout().year();
        boolean standsIn = own.yearly
                && main.yearly
                && own.isPlain()
                && all.stream()
                        .noneMatch(other -> of(other).equals(main)
                                && Objects.equals(other.blueprint().layout().year(), year));
        return own.equals(main) || standsIn;
    }

    /** Its name says no more than its purpose. */
    private boolean isPlain() {
        return stem.isEmpty() || Terms.names("table." + Json.name(holds), stem);
    }
}
