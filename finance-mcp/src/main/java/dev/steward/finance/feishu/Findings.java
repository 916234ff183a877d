package dev.steward.finance.feishu;

import dev.steward.policy.tool.Arguments;
import dev.steward.finance.feishu.sheet.Book;
import java.util.Currency;
import java.time.Duration;
import java.util.function.Function;
import dev.steward.policy.json.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.time.LocalDate;
import dev.steward.finance.entry.Money;
import dev.steward.kit.domain.Platform;
import dev.steward.finance.feishu.sheet.Role;
import dev.steward.finance.feishu.sheet.Sheet;
import java.util.stream.Stream;
import dev.steward.policy.outcome.Text;
import dev.steward.finance.entry.Wording;

import static dev.steward.finance.feishu.sheet.Troubles.FEISHU;

/** What the mirror shows that the owner should look at. Steward mends none of it by itself. */
record Findings(Book book, Platform platform) {
    private static final int MOST = 10;
    private static final Duration TWIN_MEMORY = Duration.ofDays(30);

    /** Rows that make the totals of these days doubtful. */
    List<Text> in(LocalDate from, LocalDate to) {
        return Stream.of(unreadable(from, to), doubles(from, to)).flatMap(List::stream).toList();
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
                            Function<Role, String> shown = role -> Arguments.plain(
                                    sheet.field(role).map(field -> cells.path(field.id()).asText()).orElse(""));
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

    /**
     * Equal rows with one marker, which a forgotten token leaves; and a row typed by hand that was there before ours,
     * but could not be seen when we looked for one.
     */
    private List<Text> doubles(LocalDate from, LocalDate to) {
        var wording = new Wording(platform::today);
        return capped(platform.database()
                .list(
                        """
                with live as not materialized (select * from finance.feishu_row where gone_at is null and day between ? and ?),
                suspect as (
                    select a.entry one, b.entry other, b.table_id, b.record_id from live a join live b using (marker)
                    where a.marker in (select marker from live where marker is not null and right(marker, 36) <> entry::text)
                        and (a.checked_at is null, a.record_id) < (b.checked_at is null, b.record_id)
                    union
                    select b.entry, a.entry, a.table_id, a.record_id from live a join live b using (day)
                    where a.checked_at > ? and b.marker is null and b.found_at > a.checked_at and b.created <= a.created)
                select distinct table_id, record_id, e.id, e.name, e.amount, e.currency, e.date
                from suspect join finance.entry e on e.id = other join finance.entry f on f.id = one
                where (e.name_key, e.amount, e.date, e.kind) = (f.name_key, f.amount, f.date, f.kind) order by e.date desc, record_id""",
                        row -> {
                            String record = row.getString(2);
                            return FEISHU.text(
                                    "double",
                                    row.getString(4),
                                    Money.format(row.getBigDecimal(5), Currency.getInstance(row.getString(6))),
                                    wording.day(row.getObject(7, LocalDate.class)),
                                    book.sheet(row.getString(1)).map(sheet -> sheet.link(record)).orElse(record));
                        },
                        from,
                        to,
                        platform.clock().instant().minus(TWIN_MEMORY)));
    }

    private static List<Text> capped(List<Text> all) {
        return all.size() <= MOST
                ? all
                : Stream.concat(all.stream().limit(MOST), Stream.of(FEISHU.text("more", all.size() - MOST))).toList();
    }
}
