package dev.steward.runtime.conversation;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Reading;
import dev.steward.policy.caller.Context;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.operation.Operation;
import dev.steward.policy.operation.Operations;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.Status;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.policy.tool.Arguments;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** What other domains record beside a write: the contact in "coffee with Wen 38", the run in "run 5k, coffee 18". An "undo" takes back all. */
record Companions(Operations operations, ToolClient tools, List<PhraseReader> readers) {
    /** @return {@code outcome}, with the texts and the receipts of its companions */
    Outcome follow(Draft draft, Outcome outcome, Context context) {
        UUID operation = outcome.operation();
        if (operation == null
                || outcome.status() != Status.RECORDED
                || draft.followUp()
                || draft.provenance().isModel()
                || draft.provenance().untrusted()) {
            return outcome;
        }
        ToolCall main = requireNonNull(draft.call());
        List<ToolCall> calls = (main.tool().equals("operations.undo")
                        ? undoing(main)
                        : implied(draft, requireNonNull(outcome.receipts()).get(0), context))
                .limit(Operations.MOST_COMPANIONS)
                .toList();
        Outcome whole = outcome;
        for (int i = 0; i < calls.size(); i++) {
            whole = whole.and(
                    tools.call(calls.get(i).with(Arguments.KEY, Operations.companionKey(operation, i)), context));
        }
        return whole;
    }

    private Stream<ToolCall> undoing(ToolCall undo) {
        return operations.find(UUID.fromString(undo.arguments().get("operation").asText())).stream()
                .flatMap(undone -> operations.findAll(operations.companionsOf(undone)).stream())
                .sorted(comparing(Operation::id))
                .map(found -> undo.with("operation", found.id().toString()));
    }

    /** A private message leaves no trace that it did not ask for. */
    private Stream<ToolCall> implied(Draft draft, Receipt recorded, Context context) {
        if (readers.stream()
                .anyMatch(reader -> reader.claim(draft.text(), context).isPresent())) {
            return Stream.empty();
        }
        Clauses clauses = Clauses.of(draft.text(), readers, context);
        return Stream.concat(
                clauses.following().stream().map(Reading.Call::call).filter(call -> !call.equals(draft.call())),
                readers.stream()
                        .filter(reader -> draft.provenance().privacy() != Provenance.Privacy.PRIVATE)
                        .flatMap(reader -> reader.beside(clauses.rest(), recorded, context).stream()));
    }
}
