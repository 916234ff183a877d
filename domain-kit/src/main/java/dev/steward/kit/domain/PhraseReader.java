package dev.steward.kit.domain;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.ToolCall;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads a domain's everyday messages with plain code: no model, key or network. */
public interface PhraseReader {
    /** As the value of an answer: it was meant as one but settles nothing, as "about 50" does, so the question stands. */
    String UNSURE = "";

    default Reading read(String text, Context context) {
        return new Reading.NotMine();
    }

    /** Reads a message that names this domain, as "note: …" does. No other reader sees it, and it answers no open question. */
    default Optional<Reading> claim(String text, Context context) {
        return Optional.empty();
    }

    /** Reads one clause of a longer message, if it is a whole write of this domain's. No other reader then sees it. */
    default Optional<Reading.Call> clause(String text, Context context) {
        return Optional.empty();
    }

    /** The writes of this domain's that the same message calls for, once another's has been recorded. */
    default List<ToolCall> beside(String text, Receipt recorded, Context context) {
        return List.of();
    }

    /**
     * Reads {@code text} as the answer to one of this domain's questions, where it is not simply one of the options.
     *
     * @param field the last part of the question's field
     * @param known the arguments beside that field
     * @return the arguments that it supplies; none if it is no answer, and should be read on its own
     */
    default Map<String, String> answer(String field, String text, JsonNode known, Context context) {
        return Map.of();
    }

    /**
     * Reads a message that only changes the question before it, as "and last month?" does.
     *
     * @param earlier the call that the owner's last message made, if that was just now
     */
    default Optional<Reading> followUp(String text, Supplier<Optional<Exchange>> earlier, Context context) {
        return Optional.empty();
    }

    /** @param result a missing node where the call gave none */
    record Exchange(ToolCall call, JsonNode result, List<Receipt> receipts) {}

    /** Holds a model's write against the words that it came from. Empty if it is not this domain's. */
    default Optional<Proposal.Grounded> ground(Proposal proposal, Context context) {
        return Optional.empty();
    }

    /** Told of each answer that was taken, so that what should be asked once can be remembered. */
    default void answered(String field, String value, Context context) {}
}
