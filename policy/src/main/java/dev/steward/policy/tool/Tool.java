package dev.steward.policy.tool;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.policy.caller.Context;
import java.util.EnumSet;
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
 */
public record Tool<A extends Record>(
        String name,
        String description,
        Class<A> arguments,
        Set<String> scopes,
        Tier tier,
        Set<Trait> traits,
        Planner<A, ?> planner) {

    public enum Trait {
        /** It changes no existing record, which hosts use to decide whether to ask before a call. */
        ONLY_ADDS,
        /** It has no scopes, and is still offered to a model that speaks for the owner. */
        FOR_MODELS,
        /** A token with its scopes may call it, but no host or model is told of it. */
        UNLISTED,
        /** Its arguments and results never reach a remote model or an outside host. */
        LOCAL_ONLY
    }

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
            return new Tool<>(name, text, arguments, admitted, Tier.READ, Set.of(), planner);
        }

        public Tool<A> adds(Planner<A, Plan> planner) {
            return new Tool<>(name, text, arguments, admitted, Tier.WRITE, Set.of(Trait.ONLY_ADDS), planner);
        }

        public Tool<A> writes(Tier tier, Planner<A, Plan> planner) {
            return new Tool<>(name, text, arguments, admitted, tier.atLeast(Tier.WRITE), Set.of(), planner);
        }
    }

    public Tool<A> with(Trait trait) {
        Set<Trait> all = EnumSet.of(trait, traits.toArray(Trait[]::new));
        return new Tool<>(name, description, arguments, scopes, tier, all, planner);
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /** Whether a host or a model in this {@code context} is told of it, and may call it. */
    public boolean isOffered(Context context) {
        return context.caller().holdsAny(scopes)
                && (isListed() || (is(Trait.FOR_MODELS) && context.provenance().isModel()))
                && (context.staysLocal() || !is(Trait.LOCAL_ONLY));
    }

    public boolean isWriting() {
        return tier != Tier.READ;
    }

    public boolean isListed() {
        return !scopes.isEmpty() && !is(Trait.UNLISTED);
    }

    /** Major hosts reject a name with a dot. */
    public String wireName() {
        return name.replace('.', '_');
    }

    public ObjectNode inputSchema() {
        ObjectNode schema = Schemas.listed(arguments);
        if (isWriting()) {
            schema.withObjectProperty("properties").putObject(Arguments.KEY).put("type", "string");
        }
        return schema;
    }
}
