package dev.steward.finance.feishu;

import static dev.steward.finance.feishu.sheet.Troubles.FEISHU;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Money;
import dev.steward.finance.entry.Wording;
import dev.steward.finance.feishu.sheet.Book;
import dev.steward.finance.feishu.sheet.Role;
import dev.steward.finance.feishu.sheet.Sheet;
import dev.steward.finance.ledger.Entries;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.database.Sql;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Arguments;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the mirror shows that the owner should look at. Steward mends none of it by itself. */
record Findings(Book book, Entries entries, Platform platform) {
    private static final int MOST = 10;
    private static final Duration TWIN_MEMORY = Duration.ofDays(30);

    /** Rows that make the totals of these days doubtful. */
    List<Text> in(LocalDate from, LocalDate to) {
        return Stream.of(unreadable(from, to), doubles(from, to))
                .flatMap(List::stream)
                .toList();
    }

    private List<Text> unreadable(LocalDate from, LocalDate to) {
        return capped(platform.database()
                .list(
                        """
                select table_id, record_id, problem, cells from finance.feishu_row
                where problem is not null and gone_at is null and coalesce(day between ? and ?, true) order by day desc, record_id""",
                        row -> {
                            Sheet sheet = book.sheet(row.getString(1)).orElse(null);
                            if (sheet == null) {
                                return Text.verbatim("");
                            }
                            JsonNode cells = Json.read(row.getString(4), JsonNode.class);
                            Function<Role, String> shown = role -> Arguments.plain(sheet.field(role)
                                    .map(field -> cells.path(field.id()).asText())
                                    .orElse(""));
                            return FEISHU.text(
                                    "unreadable",
                                    shown.apply(Role.NAME),
                                    sheet.layout().name(),
                                    FEISHU.text("unreadable." + row.getString(3)),
                                    sheet.link(row.getString(2)));
                        },
                        from,
                        to));
    }

    private List<Text> doubles(LocalDate from, LocalDate to) {
        List<Map.Entry<Suspect, Suspect>> pairs = new ArrayList<>();
        for (List<Suspect> day : suspects(from, to).stream()
                .collect(groupingBy(Suspect::day, TreeMap::new, toList()))
                .descendingMap()
                .values()) {
            day.forEach(row -> day.stream().filter(row::mayRepeat).forEach(other -> pairs.add(Map.entry(row, other))));
        }
        Map<UUID, Entry> involved = entries.findAll(pairs.stream()
                .flatMap(
                        pair -> Stream.of(pair.getKey().entry(), pair.getValue().entry()))
                .collect(toSet()));
        var wording = new Wording(platform::today);
        Map<Suspect, Text> doubles = new LinkedHashMap<>();
        for (var pair : pairs) {
            Suspect row = pair.getKey();
            Entry entry = involved.get(row.entry());
            Entry other = involved.get(pair.getValue().entry());
            if (entry != null && other != null && entry.isTwinOf(other)) {
                String amount = Money.format(entry.amount(), entry.currency());
                doubles.put(
                        row,
                        FEISHU.text(
                                "double",
                                entry.name(),
                                amount,
                                wording.day(entry.date()),
                                link(row.table(), row.record())));
            }
        }
        return capped(List.copyOf(doubles.values()));
    }

    private record Suspect(
            String table,
            String record,
            UUID entry,
            LocalDate day,
            String marker,
            Instant created,
            Instant foundAt,
            @Nullable Instant checkedAt) {
        /**
         * A second row with one marker is what a forgotten token leaves. Or a row typed by hand was there before ours,
         * and could not be seen when we looked for one.
         */
        boolean mayRepeat(Suspect other) {
            if (!marker.isEmpty() && marker.equals(other.marker)) {
                return !marker.endsWith(entry.toString())
                        && (other.marker.endsWith(other.entry.toString()) || other.record.compareTo(record) < 0);
            }
            return checkedAt != null
                    && other.marker.isEmpty()
                    && other.foundAt.isAfter(checkedAt)
                    && !other.created.isAfter(created);
        }
    }

    private List<Suspect> suspects(LocalDate from, LocalDate to) {
        Instant lately = platform.clock().instant().minus(TWIN_MEMORY);
        return platform.database()
                .list(
                        """
                select * from finance.feishu_row where gone_at is null and day between ? and ? and (
                    checked_at > ?
                    or marker is null and found_at > (select min(checked_at) from finance.feishu_row where checked_at > ?)
                    or marker = any (array(select marker from finance.feishu_row where right(marker, 36) <> entry::text)))
                order by record_id""",
                        row -> new Suspect(
                                row.getString("table_id"),
                                row.getString("record_id"),
                                row.getObject("entry", UUID.class),
                                row.getObject("day", LocalDate.class),
                                requireNonNullElse(row.getString("marker"), ""),
                                Sql.instant(row, "created"),
                                Sql.instant(row, "found_at"),
                                row.getObject("checked_at") == null ? null : Sql.instant(row, "checked_at")),
                        from,
                        to,
                        lately,
                        lately);
    }

    private String link(String table, String record) {
        return book.sheet(table).map(sheet -> sheet.link(record)).orElse(record);
    }

    private static List<Text> capped(List<Text> all) {
        return all.size() <= MOST
                ? all
                : Stream.concat(all.stream().limit(MOST), Stream.of(FEISHU.text("more", all.size() - MOST)))
                        .toList();
    }
}
