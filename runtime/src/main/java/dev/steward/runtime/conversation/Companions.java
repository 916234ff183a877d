package dev.steward.runtime.conversation;

import static java.util.Objects.requireNonNull;

import dev.steward.kit.domain.PhraseReader;
import dev.steward.policy.caller.Context;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.json.Json;
import dev.steward.policy.operation.Operations;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.Status;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.policy.tool.Arguments;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** What one domain records beside another's write, such as the contact in "coffee with Wen 38". An "undo" takes back both. */
record Companions(Operations operations, ToolClient tools, List<PhraseReader> readers) {
    /** @return {@code outcome}, with the text and the receipt of its companion if it has one */
    Outcome follow(Draft draft, Outcome outcome, Context context) {
        UUID operation = outcome.operation();
        if (operation == null
                || outcome.status() != Status.RECORDED
                || draft.followUp()
                || !draft.provenance().equals(Provenance.DIRECT)) {
            return outcome;
        }
        List<Receipt> receipts = requireNonNull(outcome.receipts());
        Optional<ToolCall> companion = draft.call() != null
                        && draft.call().tool().equals("operations.undo")
                ? operations
                        .find(UUID.fromString(
                                draft.call().arguments().get("operation").asText()))
                        .flatMap(undone -> operations.find(operations.companionOf(undone)))
                        .map(found -> new ToolCall(
                                "operations.undo",
                                Json.object().put("operation", found.id().toString())))
                : readers.stream()
                        .flatMap(reader -> reader.beside(draft.text(), receipts.get(0), context).stream())
                        .findFirst();
        return companion
                .map(call ->
                        outcome.and(tools.call(call.with(Arguments.KEY, Operations.companionKey(operation)), context)))
                .orElse(outcome);
    }
}
