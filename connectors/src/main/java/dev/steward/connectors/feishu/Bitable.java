package dev.steward.connectors.feishu;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One base's tables and columns. It can add them, and can neither change nor remove one. */
public final class Bitable {
    private final Feishu feishu;
    private final String token;

    public record About(String name, Optional<ZoneId> zone) {}

    public record Table(String id, String name) {}

    Bitable(Feishu feishu, String token) {
        this.feishu = feishu;
        this.token = token;
    }

    public String token() {
        return token;
    }

    public About about() {
        JsonNode app = feishu.read("base:app:read", path(), null).path("app");
        // Feishu has a name for its own zone that the tz database lacks.
        String zone = app.path("time_zone").asText().replace("Asia/Beijing", "Asia/Shanghai");
        return new About(
                app.path("name").asText(),
                Optional.of(zone).filter(ZoneId.getAvailableZoneIds()::contains).map(ZoneId::of));
    }

    public List<Table> tables() {
        return list("base:table:read", path() + "/tables").stream()
                .map(table -> new Table(
                        table.path("table_id").asText(), table.path("name").asText()))
                .toList();
    }

    /** The primary column comes first. */
    public List<Field> fields(String table) {
        return list("base:field:read", path(table) + "/fields").stream()
                .map(Field::parse)
                .toList();
    }

    public Table createTable(String name, List<Field> fields) {
        var table = Map.of(
                "name", name, "fields", fields.stream().map(Field::definition).toList());
        JsonNode created = feishu.write("base:table:create", "POST", path() + "/tables", Map.of("table", table));
        return new Table(created.path("table_id").asText(), name);
    }

    public void createField(String table, Field field) {
        feishu.write("base:field:create", "POST", path(table) + "/fields", field.definition());
    }

    /**
     * The only way to a table's rows.
     *
     * @param fields all of the table's, as of {@code listedAt}
     * @param reach the ids of those that may be read and written
     */
    public Records records(String table, List<Field> fields, Instant listedAt, Set<String> reach) {
        var columns = new Columns(() -> fields(table), feishu::now, fields, listedAt, reach);
        return new Records(feishu, path(table) + "/records", columns);
    }

    private List<JsonNode> list(String scope, String path) {
        List<JsonNode> items = new ArrayList<>();
        for (String page = ""; page != null; ) {
            JsonNode data = feishu.read(scope, path + "?page_size=100" + page, null);
            data.path("items").forEach(items::add);
            page = nextPage(data);
        }
        return items;
    }

    /** The query for the next page. The last one can carry a token too. */
    static @Nullable String nextPage(JsonNode data) {
        String token = data.path("page_token").asText();
        return data.path("has_more").asBoolean() && !token.isEmpty()
                ? "&page_token=" + URLEncoder.encode(token, UTF_8)
                : null;
    }

    private String path() {
        return "/bitable/v1/apps/" + token;
    }

    private String path(String table) {
        return path() + "/tables/" + table;
    }
}
