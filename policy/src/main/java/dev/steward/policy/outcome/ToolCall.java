package dev.steward.policy.outcome;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;

/** A tool's name and its arguments, as yet unchecked. */
public record ToolCall(String tool, ObjectNode arguments) {
    /** A copy with one more argument; {@code field} is spelled as in {@link Question}. */
    public ToolCall with(String field, JsonNode value) {
        ObjectNode copy = arguments.deepCopy();
        int slash = field.lastIndexOf('/');
        ObjectNode holder = slash < 0 ? copy : (ObjectNode) copy.at("/" + field.substring(0, slash));
        holder.set(field.substring(slash + 1), value);
        return new ToolCall(tool, copy);
    }

    public ToolCall with(String field, String value) {
        return with(field, TextNode.valueOf(value));
    }
}
