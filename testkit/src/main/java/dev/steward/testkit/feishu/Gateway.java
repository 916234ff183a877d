package dev.steward.testkit.feishu;

import static java.util.stream.Collectors.toCollection;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The path of every request: admit it, let a fault interfere, carry it out, count it. */
final class Gateway {
    private static final String ALL_OF_BITABLE = "bitable:app";

    private final Tenant tenant;
    private final AccessTokens tokens;
    private final Limits limits;
    private final Faults faults;
    private final SchemaApi schema;
    private final RecordWrites writes;
    private final RecordReads reads;
    private final Set<String> scopes =
            Arrays.stream(Endpoint.values()).map(endpoint -> endpoint.scope).collect(toCollection(HashSet::new));

    Gateway(Tenant tenant, AccessTokens tokens, Limits limits, Faults faults) {
        this.tenant = tenant;
        this.tokens = tokens;
        this.limits = limits;
        this.faults = faults;
        ClientTokens clientTokens = new ClientTokens(tenant);
        schema = new SchemaApi(tenant, clientTokens);
        writes = new RecordWrites(tenant, clientTokens);
        reads = new RecordReads(tenant);
    }

    void grantScope(String scope) {
        scopes.add(scope);
    }

    void revokeScope(String scope) {
        scopes.remove(scope);
    }

    Reply answer(Request request, @Nullable String authorization) {
        return tenant.call(() -> orRefusal(() -> {
            Call call = Call.route(tenant, request);
            if (call.endpoint() != Endpoint.TOKEN) {
                tokens.check(authorization);
                checkScope(call.endpoint());
                limits.admit(call.endpoint());
            }
            return faults.next(call.endpoint())
                    .map(fault -> suffer(call, fault))
                    .orElseGet(() -> serve(call));
        }));
    }

    private void checkScope(Endpoint endpoint) {
        List<String> sufficient =
                endpoint.isBitable() ? List.of(ALL_OF_BITABLE, endpoint.scope) : List.of(endpoint.scope);
        ApiError.SCOPE_MISSING.unless(
                sufficient.stream().anyMatch(scopes::contains),
                "Access denied. One of the following scopes is required: " + sufficient);
    }

    private Reply serve(Call call) {
        Reply reply = execute(call);
        limits.count(call.endpoint(), reply);
        return reply;
    }

    private Reply suffer(Call call, Fault fault) {
        if (fault == Fault.EXPIRED_TOKEN) {
            tokens.expireAll();
        }
        Reply reply = fault.reply(call.endpoint(), tenant.modes());
        Reply billed = switch (fault.outcome(tenant.modes())) {
            case NOT_WRITTEN -> reply;
            case WRITTEN -> {
                Reply withheld = execute(call);
                yield reply.equals(Reply.NONE) ? withheld : reply;
            }
            case WRITTEN_LATER -> {
                tenant.commitLate(() -> execute(call));
                yield reply;
            }
        };
        limits.count(call.endpoint(), billed);
        return reply;
    }

    private Reply execute(Call call) {
        return orRefusal(() -> switch (call.endpoint()) {
            case TOKEN -> tokens.issue(call.body());
            case WIKI_NODE -> schema.wikiNode(call);
            case CREATE_BASE -> schema.createBase(call);
            case GET_BASE -> schema.getBase(call);
            case LIST_TABLES -> schema.listTables(call);
            case CREATE_TABLE -> schema.createTable(call);
            case LIST_FIELDS -> schema.listFields(call);
            case CREATE_FIELD -> schema.createField(call);
            case CREATE -> writes.create(call);
            case BATCH_CREATE -> writes.batchCreate(call);
            case BATCH_GET -> reads.batchGet(call);
            case SEARCH -> reads.search(call);
            case UPDATE -> writes.update(call);
            case BATCH_UPDATE -> writes.batchUpdate(call);
            case DELETE -> writes.delete(call);
            case BATCH_DELETE -> writes.batchDelete(call);
        });
    }

    private static Reply orRefusal(Supplier<Reply> step) {
        try {
            return step.get();
        } catch (Refusal refusal) {
            return refusal.reply();
        }
    }
}
