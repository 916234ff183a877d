package dev.steward.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.testkit.feishu.Modes.EmptyResult;
import dev.steward.testkit.feishu.Modes.Paging;
import dev.steward.testkit.feishu.Modes.Visibility;
import dev.steward.testkit.feishu.Page.Moment;
import dev.steward.testkit.feishu.Version.Stamp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads by id and searches, each from as far in the past as the visibility mode demands. */
final class RecordReads {
    private static final int MAX_IDS = 100;
    private static final int MAX_PAGE = 500;
    private static final int MAX_FIELD_NAMES = 200;
    private static final Map<String, String> AUTHOR = Cells.person("ou_owner");

    private record Search(Table table, JsonNode body, Moment moment) {}

    private final Tenant tenant;
    private final Modes modes;
    // Kept so that paging through a large table scans and sorts it once, not once a page.
    private @Nullable Search lastSearch;
    private List<Version> lastMatches = List.of();

    RecordReads(Tenant tenant) {
        this.tenant = tenant;
        modes = tenant.modes();
    }

    Reply batchGet(Call call) {
        Table table = call.table();
        JsonNode body = call.body();
        List<JsonNode> ids = Json.elements(body.path("record_ids"), MAX_IDS, ApiError.BAD_BODY);
        ApiError.BAD_BODY.unless(!ids.isEmpty(), "record_ids is required");
        Predicate<Stamp> reader = reader(call, now(table));
        List<Object> records = new ArrayList<>();
        List<JsonNode> absent = new ArrayList<>();
        if (modes.emptyResult != EmptyResult.ROWS_HIDDEN) {
            for (JsonNode id : ids) {
                table.history
                        .find(id.asText(), reader)
                        .ifPresentOrElse(
                                row -> records.add(describe(row, table.schema.fields(), body)), () -> absent.add(id));
            }
        }
        Map<String, @Nullable Object> data = modes.emptyResult.listing("records", tenant.inBatchOrder(records));
        data.putAll(modes.emptyResult.listing("absent_record_ids", absent));
        data.putAll(modes.emptyResult.listing("forbidden_record_ids", List.of()));
        return Reply.success(data);
    }

    Reply search(Call call) {
        Table table = call.table();
        JsonNode body = call.body();
        List<Field> fields = requestedFields(table.schema, body.path("field_names"));
        Predicate<Version> filter = new Filter(table, modes, tenant.now()).parse(body.path("filter"));
        Sort sort = Sort.parse(body.path("sort"), table.schema);
        Page page = Page.of(call, MAX_PAGE, now(table));
        Search search = new Search(table, body, modes.paging == Paging.STABLE ? page.began() : now(table));
        if (page.offset() == 0 || !search.equals(lastSearch)) {
            lastMatches =
                    sort.apply(table.history.rows(reader(call, search.moment)).filter(filter));
            lastSearch = search;
        }
        List<Version> matches = modes.emptyResult == EmptyResult.ROWS_HIDDEN ? List.of() : lastMatches;
        return page.reply(matches, row -> describe(row, fields, body), modes.emptyResult);
    }

    private Moment now(Table table) {
        return new Moment(table.history.revision(), tenant.now().toEpochMilli());
    }

    private Predicate<Stamp> reader(Call call, Moment moment) {
        boolean lagging = modes.visibility != Visibility.IMMEDIATE;
        return change -> change.revision() <= moment.revision()
                && !(lagging
                        && change.visibility()
                                .hides(call.endpoint(), (moment.epochMillis() - change.epochMillis()) / 1000));
    }

    private static List<Field> requestedFields(Schema schema, JsonNode fieldNames) {
        List<Field> named = Json.elements(fieldNames, MAX_FIELD_NAMES, ApiError.BAD_FIELD_NAMES).stream()
                .map(name -> schema.field(name.asText(), ApiError.BAD_FIELD_NAMES))
                .toList();
        return named.isEmpty() ? schema.fields() : named;
    }

    private Map<String, Object> describe(Version row, List<Field> fields, JsonNode options) {
        Map<String, Object> cells = new LinkedHashMap<>();
        for (Field field : fields) {
            Object cell = Cells.present(field, row, modes);
            if (cell != null) {
                cells.put(field.name(), cell);
            }
        }
        Map<String, Object> record = new HashMap<>(Map.of("record_id", row.recordId(), "fields", cells));
        if (options.path("automatic_fields").booleanValue()) {
            record.put("created_time", row.createdMillis());
            record.put("last_modified_time", row.modifiedMillis());
            record.put("created_by", AUTHOR);
            record.put("last_modified_by", AUTHOR);
        }
        if (options.path("with_shared_url").booleanValue()) {
            record.put("shared_url", Base.SITE + "/record/" + row.recordId());
        }
        return record;
    }
}
