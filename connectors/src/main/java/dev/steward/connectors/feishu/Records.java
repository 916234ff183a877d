package dev.steward.connectors.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.connectors.feishu.FeishuException.Reason;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The rows of one table, as far as its mapped columns go. */
public final class Records {
    public static final int MAX_BATCH = 500;
    public static final int MAX_IDS = 100;
    private static final int SHORT_PAGE = 100;

    private final Feishu feishu;
    private final String path;
    private final Columns columns;

    /**
     * A search lags behind writes by up to minutes, so what it does not list may be there all the same.
     *
     * @param total of all pages, read or not
     */
    public record Listing(List<Row> rows, int total, boolean complete) {}

    /** An id that is in neither is hidden from the app. */
    public record Found(List<Row> rows, Set<String> absent) {}

    Records(Feishu feishu, String path, Columns columns) {
        this.feishu = feishu;
        this.path = path;
        this.columns = columns;
    }

    public Columns columns() {
        return columns;
    }

    public Listing all() {
        return search(Map::of, MAX_BATCH, row -> false);
    }

    /** Latest first by a column of dates or times, up to the first page that ends in a row that is {@code enough}. */
    public Listing latest(String column, Predicate<Row> enough) {
        return search(() -> Map.of("sort", descending(column)), SHORT_PAGE, enough);
    }

    /** The same, of the days before the one that begins at {@code midnight}. */
    public Listing latestBefore(String column, Instant midnight, Predicate<Row> enough) {
        String day = String.valueOf(midnight.toEpochMilli());
        return search(
                () -> Map.of("sort", descending(column), "filter", filter(column, "isLess", "ExactDate", day)),
                SHORT_PAGE,
                enough);
    }

    public Listing containing(String column, String text) {
        return search(() -> Map.of("filter", filter(column, "contains", text)), MAX_BATCH, row -> false);
    }

    public Found get(List<String> ids) {
        var found = new Found(new ArrayList<>(), new HashSet<>());
        for (int from = 0; from < ids.size(); from += MAX_IDS) {
            List<String> some = ids.subList(from, Math.min(ids.size(), from + MAX_IDS));
            found.rows.addAll(withCurrentNames(() -> {
                JsonNode data = feishu.read(
                        "base:record:read",
                        path + "/batch_get",
                        Map.of("record_ids", some, "automatic_fields", true, "with_shared_url", true));
                data.path("absent_record_ids").forEach(id -> found.absent.add(id.asText()));
                return rows(data.path("records"));
            }));
        }
        return found;
    }

    /** All or none. The ids come in no particular order, and prove nothing until their rows are read. */
    public List<String> create(UUID clientToken, List<Map<String, String>> rows) {
        var records = rows.stream()
                .map(cells -> Map.of("fields", columns.write(cells)))
                .toList();
        JsonNode data = feishu.write(
                "base:record:create",
                "POST",
                path + "/batch_create?client_token=" + clientToken,
                Map.of("records", records));
        List<String> ids = data.path("records")
                .valueStream()
                .map(record -> record.path("record_id").asText())
                .toList();
        if (ids.size() != rows.size()) {
            throw new FeishuException(Reason.UNKNOWN, "a reply without the new rows");
        }
        return ids;
    }

    public void update(String id, Map<String, String> cells) {
        feishu.write("base:record:update", "PUT", path + "/" + id, Map.of("fields", columns.write(cells)));
    }

    public void delete(String id) {
        feishu.write("base:record:delete", "DELETE", path + "/" + id, null);
    }

    private Listing search(Supplier<Map<String, Object>> criteria, int firstPage, Predicate<Row> enough) {
        return withCurrentNames(() -> {
            Map<String, Object> body = new HashMap<>(criteria.get());
            body.put("field_names", columns.inReach().map(Field::name).toList());
            body.put("automatic_fields", true);
            List<Row> rows = new ArrayList<>();
            String page = "";
            JsonNode data;
            do {
                int size = rows.isEmpty() ? firstPage : MAX_BATCH;
                data = feishu.read("base:record:retrieve", path + "/search?page_size=" + size + page, body);
                rows.addAll(rows(data.path("items")));
                page = Bitable.nextPage(data);
            } while (page != null && !rows.isEmpty() && !enough.test(rows.get(rows.size() - 1)));
            return new Listing(rows, data.path("total").asInt(), page == null);
        });
    }

    private <T> T withCurrentNames(Supplier<T> read) {
        try {
            return read.get();
        } catch (FeishuException e) {
            if (e.reason() != Reason.COLUMNS_CHANGED) {
                throw e;
            }
            columns.reload();
            return read.get();
        }
    }

    private List<Row> rows(JsonNode records) {
        return records.valueStream()
                .map(record -> new Row(
                        record.path("record_id").asText(),
                        columns.read(record.path("fields")),
                        Instant.ofEpochMilli(record.path("created_time").asLong()),
                        Instant.ofEpochMilli(record.path("last_modified_time").asLong()),
                        record.path("shared_url").textValue()))
                .toList();
    }

    private Object descending(String column) {
        return List.of(Map.of("field_name", columns.require(column).name(), "desc", true));
    }

    private Object filter(String column, String operator, String... value) {
        var condition = Map.of("field_name", columns.require(column).name(), "operator", operator, "value", value);
        return Map.of("conjunction", "and", "conditions", List.of(condition));
    }
}
