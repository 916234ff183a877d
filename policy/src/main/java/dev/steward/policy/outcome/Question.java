package dev.steward.policy.outcome;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * @param id set once the question is kept for a later answer
 * @param field the argument that the answer fills; {@code entries/1/amount} reaches into a list
 * @param call the call that the answer completes, where that is not the one that raised the question
 */
public record Question(
        @Nullable UUID id,
        String field,
        String text,
        List<Option> options,
        @Nullable ToolCall call) {
    public record Option(String value, String label) {}

    public Question keptAs(UUID id) {
        return new Question(id, field, text, options, call);
    }

    public Question completing(ToolCall call) {
        return new Question(id, field, text, options, call);
    }
}
