package dev.steward.policy.tool;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.policy.caller.Context;
import java.util.Set;

/**
 * A tool, declared once. Its JSON Schema, its MCP listing and its reference page all come from this.
 *
 * <pre>{@code
 * Tool.named("finance.log_expense", LogExpense.class)
 *         .described("Records money spent.")
 *         .scopes("finance.write", "finance.log")
 *         .adds(bookkeeper::logExpense);
 * }</pre>
 *
 * A tool only plans. It returns what should happen, and the gate makes that happen, so no tool can skip a check or has
 * to repeat the protocol.
 *
 * @param scopes any one of them admits a token; with none, the tool is the owner's alone and is not listed
 * @param onlyAdds it changes no existing record, which hosts use to decide whether to ask before a call
 */
public record Tool<A extends Record>(
        String name,
        String description,
        Class<A> arguments,
        Set<String> scopes,
        Tier tier,
        boolean onlyAdds,
        Planner<A, ?> planner) {

    /** Turns arguments into a plan, without effects, or throws {@link Ask} or {@link Refusal}. */
    @FunctionalInterface
    public interface Planner<A, P extends Plan> {
        P plan(A arguments, Context context);
    }

    public static <A extends Record> Declaration<A> named(String name, Class<A> arguments) {
        return new Declaration<>(name, arguments, "", Set.of());
    }

    public record Declaration<A extends Record>(String name, Class<A> arguments, String text, Set<String> admitted) {
        public Declaration<A> described(String description) {
            return new Declaration<>(name, arguments, description, admitted);
        }

        public Declaration<A> scopes(String... scopes) {
            return new Declaration<>(name, arguments, text, Set.of(scopes));
        }

        /** The planner's type keeps a reading tool from returning a write. */
        public Tool<A> reads(Planner<A, Plan.Reply> planner) {
            return new Tool<>(name, text, arguments, admitted, Tier.READ, false, planner);
        }

        public Tool<A> adds(Planner<A, Plan> planner) {
            return new Tool<>(name, text, arguments, admitted, Tier.WRITE, true, planner);
        }

        public Tool<A> writes(Tier tier, Planner<A, Plan> planner) {
            return new Tool<>(name, text, arguments, admitted, tier.atLeast(Tier.WRITE), false, planner);
        }
    }

    public boolean isWriting() {
        return tier != Tier.READ;
    }

    public boolean isListed() {
        return !scopes.isEmpty();
    }

    /** Major hosts reject a name with a dot. */
    public String wireName() {
        return name.replace('.', '_');
    }

    public ObjectNode inputSchema() {
        ObjectNode schema = Schemas.of(arguments);
        if (isWriting()) {
            schema.withObjectProperty("properties")
                    .putObject(Arguments.KEY)
                    .put("type", "string")
                    .put("description", "Repeat only on a retry.");
        }
        return schema;
    }
}
