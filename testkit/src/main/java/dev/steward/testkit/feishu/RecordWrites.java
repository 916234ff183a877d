package dev.steward.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Creates, updates and deletes. A batch is all or nothing, and a reply echoes what was sent, not what was stored. */
final class RecordWrites {
    private static final int MAX_BATCH = 1000;

    private final Tenant tenant;
    private final ClientTokens clientTokens;

    RecordWrites(Tenant tenant, ClientTokens clientTokens) {
        this.tenant = tenant;
        this.clientTokens = clientTokens;
    }

    Reply create(Call call) {
        return Reply.success(
                Map.of("record", createAll(call, List.of(call.body())).get(0)));
    }

    Reply batchCreate(Call call) {
        return batchReply(createAll(call, batch(call)));
    }

    Reply update(Call call) {
        return Reply.success(Map.of(
                "record",
                updateAll(call.table(), List.of(call.recordId()), List.of(call.body()))
                        .get(0)));
    }

    Reply batchUpdate(Call call) {
        List<JsonNode> records = batch(call);
        List<String> ids = records.stream()
                .map(record -> record.path("record_id").asText())
                .toList();
        return batchReply(updateAll(call.table(), ids, records));
    }

    Reply delete(Call call) {
        return Reply.success(deleteAll(call.table(), List.of(call.recordId())).get(0));
    }

    Reply batchDelete(Call call) {
        return batchReply(deleteAll(
                call.table(),
                batch(call).stream().map(JsonNode::asText).distinct().toList()));
    }

    private List<Map<String, Object>> createAll(Call call, List<JsonNode> records) {
        Table table = call.table();
        List<String> ids = clientTokens.deduplicate(call, table.history::exists, () -> {
            List<Edit> edits = parse(table, records);
            table.history.requireRoomFor(edits.size());
            return edits.stream().map(table.history::insert).toList();
        });
        return echo(ids, records);
    }

    private List<Map<String, Object>> updateAll(Table table, List<String> ids, List<JsonNode> records) {
        ids.forEach(table.history::require);
        List<Edit> edits = parse(table, records);
        for (int i = 0; i < ids.size(); i++) {
            table.history.update(ids.get(i), edits.get(i));
        }
        return echo(ids, records);
    }

    private static List<Map<String, Object>> deleteAll(Table table, List<String> ids) {
        ids.forEach(table.history::require);
        ids.forEach(table.history::delete);
        return ids.stream()
                .map(id -> Map.<String, Object>of("deleted", true, "record_id", id))
                .toList();
    }

    private List<Edit> parse(Table table, List<JsonNode> records) {
        return records.stream()
                .map(record -> Edit.parse(record.path("fields"), table.schema, tenant.modes()))
                .toList();
    }

    private Reply batchReply(List<Map<String, Object>> records) {
        return Reply.success(Map.of("records", tenant.inBatchOrder(records)));
    }

    private static List<JsonNode> batch(Call call) {
        JsonNode records = call.body().path("records");
        ApiError.BAD_BODY.unless(records.isArray() && !records.isEmpty(), "records is required");
        return Json.elements(records, MAX_BATCH, ApiError.BATCH_TOO_LARGE);
    }

    /** The lengths differ when a client token is replayed with another body. */
    private static List<Map<String, Object>> echo(List<String> ids, List<JsonNode> records) {
        return IntStream.range(0, Math.min(ids.size(), records.size()))
                .mapToObj(i -> Map.<String, Object>of(
                        "record_id",
                        ids.get(i),
                        "id",
                        ids.get(i),
                        "fields",
                        records.get(i).path("fields")))
                .toList();
    }
}
