package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.domain.Reading;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.operation.Operation;
import dev.steward.policy.outcome.Receipt;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads "undo", "delete that last one" and "put it back". */
record Removals(Platform platform, Ledger ledger, Context context) {
    static final String TOOL = "finance.remove_entry";

    /** "Never mind", 水果不要了, "the refund never came, remove it". None is a plain order, so the owner confirms it. */
    Optional<Reading> regret(Phrase message) {
        Phrase closing = message.clauseAround(message.size() - 1)
                .without(piece -> piece.isAny("that", "filler") && !piece.is("regretting"));
        boolean named =
                message.size() == 2 && message.at(0).isThing() && message.at(1).isAny("discard", "redoing");
        boolean undelivered =
                message.has("unpaid") && closing.size() == 1 && closing.at(0).is("remove");
        boolean bare = message.has("regretting")
                && !message.any(piece -> !piece.isAny("regretting", "aside", "actually") && !piece.endsClause());
        if (!named && !undelivered && !bare) {
            return Optional.empty();
        }
        return new EarlierEntries(ledger, context)
                .fresh(Target.of(message.without(piece -> !piece.isThing() && !piece.is("sort")), null))
                .map(entry -> new Reading.Call(
                                TOOL, Json.object().put("id", entry.id().toString()))
                        .onceConfirmed(
                                FINANCE.text("ask.remove", ledger.wording().entry(entry))));
    }

    Optional<Reading> removal(Phrase message, Piece verb, @Nullable String id) {
        Phrase description = message.without(piece -> piece.isAny("undo", "remove"));
        Optional<Integer> count = id == null ? Target.count(description) : Optional.empty();
        if (count.isPresent()) {
            // The last two changes need not be two new entries.
            return Optional.of(
                    verb.is("undo")
                            ? new Reading.NoWrite(FINANCE.text("no_write.undo_several"))
                            : new Reading.Call(
                                    TOOL, Json.object().put("id", "last").put("count", count.get())));
        }
        ObjectNode target = Target.of(description, id);
        if (verb.is("undo")
                && id != null
                && platform.operations().find(toUuid(id)).isPresent()) {
            return Optional.of(new Reading.Call("operations.undo", Json.object().put("operation", id)));
        }
        if (verb.is("undo") && id == null && target.size() == 1) {
            Operation last = platform.operations()
                    .latest(context.caller())
                    .orElseThrow(() -> FINANCE.refusal("nothing_to_undo"));
            if (verb.is("reverting")
                    && last.progress().receipts().stream()
                            .anyMatch(receipt -> receipt.change() == Receipt.Change.CREATED)) {
                throw FINANCE.refusal("nothing_to_undo.revert");
            }
            return Optional.of(new Reading.Call(
                    "operations.undo", Json.object().put("operation", last.id().toString())));
        }
        // "Remove stains 30" and 删除照片 are not about the ledger.
        boolean aboutAnEntry = id != null
                || message.hasAny("that", "kind")
                || (message.has("account") && !message.any(Piece::isUnknown))
                || !target.has("named")
                || message.any(Piece::isThing);
        return aboutAnEntry ? Optional.of(new Reading.Call(TOOL, target)) : Optional.empty();
    }

    /** "Put it back" reverses the last change only if that took something away, and 撤销刚才的撤销 only if it was an undo. */
    Reading restoration(boolean ofAnUndo) {
        Operation last = platform
                .operations()
                .since(
                        context.sentAt().toInstant().minus(Duration.ofDays(1)),
                        List.of(context.caller().id()))
                .stream()
                .findFirst()
                .filter(operation -> ofAnUndo
                        ? operation.order().undoes() != null
                        : operation.progress().receipts().stream()
                                .anyMatch(receipt -> receipt.change() == Receipt.Change.REMOVED))
                .orElseThrow(() -> FINANCE.refusal("nothing_to_undo.restore"));
        return new Reading.Call(
                "operations.undo", Json.object().put("operation", last.id().toString()));
    }

    private static UUID toUuid(String id) {
        return id.matches("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}") ? UUID.fromString(id) : new UUID(0, 0);
    }
}
