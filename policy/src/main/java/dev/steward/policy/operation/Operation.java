package dev.steward.policy.operation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.rules.Policy;
import dev.steward.policy.tool.Store;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * @param version grows with every change, so a writer that lost a race or a lease changes nothing
 * @param leasedUntil until then, one attempt has the operation to itself
 */
public record Operation(
        UUID id,
        Order order,
        State state,
        Progress progress,
        int version,
        Instant createdAt,
        Instant updatedAt,
        Instant leasedUntil) {

    /**
     * What was asked and what it was planned to mean. It never changes.
     *
     * @param fingerprint a keyed digest of the tool and its arguments
     * @param summary the action in plain words
     */
    public record Order(
            Caller caller,
            Locale language,
            Instant sentAt,
            JsonNode arguments,
            String fingerprint,
            Policy.Request request,
            String store,
            JsonNode action,
            String summary,
            boolean assumesToday,
            @Nullable UUID undoes) {}

    /** The actions of those {@code operations} that belong to {@code store}. */
    public static <A extends Record> List<A> actions(Stream<Operation> operations, Store<A> store) {
        return operations
                .filter(operation -> operation.order.store().equals(store.name()))
                .map(operation -> Json.convert(operation.order.action(), store.actionType()))
                .toList();
    }

    /** A token sees its own operations; the owner sees all. */
    public boolean isVisibleTo(Caller caller) {
        return caller.isOwner() || caller.id().equals(order.caller().id());
    }

    /** The progress so far, with the reason why there is no more. */
    public Progress stoppedBy(Refusal reason) {
        return progress.reporting(Progress.Report.of(reason.in(order.language()), progress.receipts()));
    }

    public Provenance.Privacy privacy() {
        return order.request().provenance().privacy();
    }

    public String tool() {
        return order.request().tool();
    }
}
