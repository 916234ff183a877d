package dev.steward.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.testkit.feishu.Modes.EmptyResult;
import java.time.DateTimeException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The calls about wiki nodes, bases, tables and fields. */
final class SchemaApi {
    private static final int MAX_PAGE = 100;
    private static final int MAX_TABLES = 100;
    private static final int BLANK_ROWS = 10;
    private static final Column DEFAULT_COLUMN = Column.text("文本");

    private final Tenant tenant;
    private final ClientTokens clientTokens;

    SchemaApi(Tenant tenant, ClientTokens clientTokens) {
        this.tenant = tenant;
        this.clientTokens = clientTokens;
    }

    Reply wikiNode(Call call) {
        String token = call.query("token");
        Base base = tenant.findBase(Base::wikiToken, token).orElseThrow(() -> ApiError.NODE_MISSING.because(token));
        ApiError.NODE_FORBIDDEN.unless(base.isShared(), "the node is not shared with the app");
        return Reply.success(Map.of(
                "node",
                Map.of("node_token", token, "obj_token", base.token(), "obj_type", "bitable", "title", base.name())));
    }

    Reply createBase(Call call) {
        JsonNode body = call.body();
        Base base;
        try {
            base = tenant.createBase(
                    body.path("name").asText(""), body.path("time_zone").asText("Asia/Shanghai"));
        } catch (DateTimeException e) {
            throw ApiError.BAD_BODY.because("unknown time_zone");
        }
        Table table = base.createTable("数据表", DEFAULT_COLUMN);
        for (int i = 0; i < BLANK_ROWS; i++) {
            table.add(Map.of());
        }
        String folder = body.path("folder_token").asText("");
        return Reply.success(Map.of(
                "app",
                Map.of(
                        "app_token",
                        base.token(),
                        "name",
                        base.name(),
                        "folder_token",
                        folder,
                        "url",
                        base.link(),
                        "default_table_id",
                        table.id())));
    }

    Reply getBase(Call call) {
        Base base = call.base();
        long revision = base.tables().stream()
                .mapToLong(table -> table.history.revision())
                .sum();
        boolean advanced = tenant.modes().emptyResult == EmptyResult.ROWS_HIDDEN;
        return Reply.success(Map.of(
                "app",
                Map.of(
                        "app_token",
                        base.token(),
                        "name",
                        base.name(),
                        "revision",
                        revision,
                        "is_advanced",
                        advanced,
                        "time_zone",
                        base.timeZone())));
    }

    Reply listTables(Call call) {
        return list(
                call,
                call.base().tables(),
                table -> Map.of("table_id", table.id(), "name", table.name(), "revision", table.history.revision()));
    }

    Reply createTable(Call call) {
        Base base = call.base();
        JsonNode definition = call.body().path("table");
        String name = definition.path("name").asText("");
        ApiError.BAD_BODY.unless(!name.isBlank(), "table.name is required");
        ApiError.BAD_BODY.unless(base.tables().size() < MAX_TABLES, "too many tables");
        Table table = base.createTable(name, columns(definition.path("fields")).toArray(Column[]::new));
        List<String> fieldIds = table.schema.fields().stream().map(Field::id).toList();
        return Reply.success(
                Map.of("table_id", table.id(), "default_view_id", tenant.newId("vew", 7), "field_id_list", fieldIds));
    }

    Reply listFields(Call call) {
        return list(call, call.table().schema.fields(), Field::describe);
    }

    Reply createField(Call call) {
        Schema schema = call.table().schema;
        Column column = Column.parse(call.body());
        List<String> ids = clientTokens.deduplicate(
                call,
                id -> schema.find(Field::id, id).isPresent(),
                () -> List.of(schema.add(column).id()));
        return Reply.success(Map.of("field", new Field(ids.get(0), column, false).describe()));
    }

    private <T> Reply list(Call call, List<T> all, Function<T, Object> describe) {
        return Page.of(call, MAX_PAGE).reply(all, describe, tenant.modes().emptyResult);
    }

    private static List<Column> columns(JsonNode fields) {
        List<Column> columns = Json.elements(fields, Schema.MAX_FIELDS, ApiError.BAD_BODY).stream()
                .map(Column::parse)
                .toList();
        if (columns.isEmpty()) {
            return List.of(DEFAULT_COLUMN);
        }
        ApiError.BAD_BODY.unless(columns.get(0).type.canBePrimary(), "the first field's type cannot be primary");
        if (columns.stream().map(column -> column.name).distinct().count() < columns.size()) {
            // Only this endpoint sends the code with HTTP 400.
            throw new Refusal(ApiError.DUPLICATE_FIELD.reply().withStatus(400));
        }
        return columns;
    }
}
