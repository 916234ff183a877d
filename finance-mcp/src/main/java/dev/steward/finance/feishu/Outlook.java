package dev.steward.finance.feishu;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.steward.finance.entry.Entry;
import dev.steward.finance.feishu.mirror.Sync;
import dev.steward.finance.feishu.sheet.Book;
import dev.steward.finance.feishu.sheet.Sheet;
import dev.steward.finance.feishu.sheet.Troubles;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.outcome.Text;
import java.time.LocalDate;
import java.time.Month;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The tables that the ledger is about to need: next year's, or one to follow a table that is filling up. */
public record Outlook(Book book, Sync sync, Platform platform) {
    private static final int FREE_PLAN_ROWS = 2_000;
    private static final int MOST_ROWS = 20_000;

    /** @param after the table whose columns it should have */
    public record Need(Sheet after, @Nullable Integer year, Text why) {}

    /** @param waiting entries that are held up, perhaps for a table */
    public List<Need> needs(List<Entry> waiting) {
        LocalDate today = platform.today();
        Set<Integer> years = new TreeSet<>(Set.of(today.getYear()));
        if (today.getMonth() == Month.DECEMBER) {
            years.add(today.getYear() + 1);
        }
        List<Need> needs = new ArrayList<>();
        book.sheets().stream()
                .filter(sheet -> sheet.layout().receives())
                .collect(groupingBy(sheet -> sheet.layout().holds(), TreeMap::new, toList()))
                .forEach((holds, sheets) -> {
                    Sheet latest = sheets.stream()
                            .max(Comparator.<Sheet>comparingInt(sheet ->
                                            requireNonNullElse(sheet.layout().year(), 0))
                                    .thenComparing(sheets::indexOf))
                            .orElseThrow();
                    Set<Integer> wanted = new TreeSet<>(years);
                    waiting.stream()
                            .filter(latest::takes)
                            .forEach(entry -> wanted.add(entry.date().getYear()));
                    for (int year : wanted) {
                        LocalDate day = LocalDate.of(year, 1, 1);
                        Optional<Sheet> used = sheets.stream()
                                .filter(sheet -> sheet.layout().covers(day, day))
                                .max(comparingInt(sheets::indexOf));
                        if (used.isEmpty()) {
                            needs.add(new Need(
                                    latest,
                                    year,
                                    Troubles.FEISHU.text(
                                            "need.year", year, latest.layout().name())));
                        } else if (needs.stream().noneMatch(need -> need.after() == used.get())) {
                            room(used.get()).ifPresent(needs::add);
                        }
                    }
                });
        return needs;
    }

    /** Feishu does not say what a plan allows. A table that is past the free plan's limit is on another. */
    private Optional<Need> room(Sheet sheet) {
        int rows = sync.mirror().count(sheet);
        int limit = platform.settings()
                .get("feishu_row_limit", Integer::parseUnsignedInt, "a number like 2000")
                .orElse(rows > FREE_PLAN_ROWS ? MOST_ROWS : FREE_PLAN_ROWS);
        boolean filling = sync.scans().fullAt(sheet).isPresent() || (rows >= limit * 0.95 && rows <= limit);
        return Optional.of(new Need(
                        sheet,
                        sheet.layout().year(),
                        Troubles.FEISHU.text("need.room", sheet.layout().name(), rows)))
                .filter(need -> filling);
    }
}
