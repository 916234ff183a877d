package dev.steward.runtime.memory;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.Objects.requireNonNullElse;

import dev.steward.kit.domain.Domain;
import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.language.Lexer;
import dev.steward.kit.language.Ranking;
import dev.steward.policy.caller.Context;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Tier;
import dev.steward.policy.tool.Tool;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The memory domain. Its tools are the owner's alone; a model may only propose a fact. */
public record Remembering(Memories memories) implements Domain {
    private static final int MOST_OPTIONS = 5;

    record Remember(
            @Doc("One lasting fact about the user, in their words.")
            String text,

            @Nullable @Doc("A standing instruction, and no fact.")
            Boolean rule,

            @Nullable Boolean localOnly) {}

    record Search(@Nullable @Doc("Omit it to list all.") String query) {}

    record Revise(
            @Doc("Its id, or the start of it.") String id,
            @Nullable String text,
            @Nullable Boolean localOnly) {}

    record Forget(
            @Doc("Its id, the start of it, or words from it.")
            String id) {}

    record Everything() {}

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.named("memory.remember", Remember.class)
                        .described("Keeps a fact that the user asked to be remembered. Never for spending.")
                        .adds(this::remember)
                        .with(Tool.Trait.FOR_MODELS),
                Tool.named("memory.search", Search.class)
                        .described("Lists memories, or those that share words with a query.")
                        .reads(this::search)
                        .with(Tool.Trait.LOCAL_ONLY),
                Tool.named("memory.edit", Revise.class)
                        .described("Rewords a memory, which makes it the owner's own, or changes where it may go.")
                        .writes(Tier.WRITE, this::revise)
                        .with(Tool.Trait.LOCAL_ONLY),
                Tool.named("memory.forget", Forget.class)
                        .described("Removes a memory.")
                        .writes(Tier.WRITE, (call, context) -> write(find(call.id()), null))
                        .with(Tool.Trait.LOCAL_ONLY),
                Tool.named("memory.export", Everything.class)
                        .described("All memories, as Markdown in the outcome's text.")
                        .reads((call, context) -> new Plan.Answer(new MemoryText(memories).markdown(), Map.of()))
                        .with(Tool.Trait.LOCAL_ONLY));
    }

    private Plan remember(Remember call, Context context) {
        Provenance provenance = context.provenance();
        boolean own = !provenance.isModel();
        boolean localOnly = Boolean.TRUE.equals(call.localOnly()) || provenance.privacy() != Provenance.Privacy.SHARED;
        var memory = new Memory(
                UUID.randomUUID(),
                own && Boolean.TRUE.equals(call.rule()) ? Memory.Kind.CORRECTION : Memory.Kind.FACT,
                checked(call.text()),
                own ? Memory.Source.OWNER : Memory.Source.MODEL,
                localOnly,
                !own && provenance.untrusted(),
                memories.platform().clock().instant().truncatedTo(ChronoUnit.SECONDS));
        boolean known = own
                && memories.all().stream()
                        .anyMatch(other -> other.kind() == memory.kind()
                                && other.localOnly() == localOnly
                                && Lexer.key(other.text()).equals(Lexer.key(memory.text())));
        return known ? new Plan.Answer(RUNTIME.text("memory.known"), Map.of(), false) : write(null, memory);
    }

    private Plan.Reply search(Search call, Context context) {
        List<Memory> found = call.query() == null ? memories.all() : about(call.query());
        return new Plan.Answer(new MemoryText(memories).list(found), Map.of("memories", found));
    }

    private Plan revise(Revise call, Context context) {
        Memory before = find(call.id());
        boolean localOnly = requireNonNullElse(call.localOnly(), before.localOnly());
        Memory after = call.text() == null || call.text().equals(before.text())
                ? new Memory(
                        before.id(),
                        before.kind(),
                        before.text(),
                        before.source(),
                        localOnly,
                        before.untrusted(),
                        before.at())
                : new Memory(
                        before.id(),
                        before.kind(),
                        checked(call.text()),
                        Memory.Source.OWNER,
                        localOnly,
                        false,
                        before.at());
        return after.equals(before) ? new Plan.Answer(RUNTIME.text("memory.known"), Map.of()) : write(before, after);
    }

    private Plan write(@Nullable Memory before, @Nullable Memory after) {
        return new Plan.Write<>(memories, new Memories.Edit(before, after));
    }

    private Memory find(String reference) {
        List<Memory> found = reference.matches("[0-9a-f]{8}[0-9a-f-]*")
                ? memories.all().stream()
                        .filter(memory -> memory.id().toString().startsWith(reference))
                        .toList()
                : holding(reference);
        if (found.size() > 1) {
            List<Ask.Choice> choices = found.stream()
                    .limit(MOST_OPTIONS)
                    .map(memory -> new Ask.Choice(memory.id().toString(), Text.verbatim(memory.text())))
                    .toList();
            throw new Ask("id", RUNTIME.text("memory.which"), choices);
        }
        return found.stream().findAny().orElseThrow(() -> RUNTIME.refusal("unknown_memory"));
    }

    /** One word in common is enough for a search, and too little to remove something by. */
    private List<Memory> holding(String words) {
        return memories.all().stream()
                .filter(memory -> Ranking.covers(memory.text(), words))
                .toList();
    }

    private List<Memory> about(String query) {
        return Memory.about(query, memories.all(), memories.platform().clock().instant());
    }

    private static String checked(String text) {
        if (text.length() > Memory.MAX_LENGTH) {
            throw RUNTIME.refusal("invalid_argument.memory", Memory.MAX_LENGTH);
        }
        return text;
    }

    @Override
    public List<Store<?>> stores() {
        return List.of(memories);
    }

    @Override
    public PhraseReader reader() {
        return new MemoryReader(words -> !holding(words).isEmpty());
    }

    @Override
    public void upkeep() {
        memories.forgetFaded();
    }
}
