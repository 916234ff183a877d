package dev.steward.runtime.memory;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.Objects.requireNonNull;

import dev.steward.kit.domain.Platform;
import dev.steward.policy.caller.Context;
import dev.steward.policy.database.Sql;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Arguments;
import dev.steward.policy.tool.Attempt;
import dev.steward.policy.tool.Doubt;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Present;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The memories, encrypted. They are searched in this process, which is why there is a limit to their number. */
public record Memories(Platform platform) implements Store.Local<Memories.Edit> {
    public static final String NAME = "memory";
    private static final int MOST = 2_000;

    public record Edit(@Nullable Memory before, @Nullable Memory after) {
        Memory memory() {
            return requireNonNull(after == null ? before : after);
        }
    }

    /** Newest first. */
    public List<Memory> all() {
        return select(platform.database(), "true order by seq desc");
    }

    /** A summary is Steward's own housekeeping and no caller's write. Two nodes that make the same one keep the first. */
    public void addEpisode(UUID id, String summary, boolean localOnly, boolean untrusted, Instant at) {
        String text = Arguments.plain(summary.substring(0, Math.min(summary.length(), Memory.MAX_LENGTH)));
        insert(
                platform.database(),
                new Memory(id, Memory.Kind.EPISODE, text, Memory.Source.MODEL, localOnly, untrusted, at));
    }

    void forgetFaded() {
        platform.database()
                .update(
                        "delete from runtime.memory where fades_at < ?",
                        platform.clock().instant());
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Class<Edit> actionType() {
        return Edit.class;
    }

    @Override
    public Text describe(Edit edit) {
        return worded("memory.intent.", edit);
    }

    @Override
    public Optional<Doubt> check(Edit edit, Present present) {
        if (!find(present.sql(), edit).equals(Optional.ofNullable(edit.before()))) {
            throw RUNTIME.refusal("memory_changed");
        }
        if (edit.before() == null
                && present.sql()
                        .first(
                                "select from runtime.memory where fades_at is null offset ? limit 1",
                                row -> true,
                                MOST - 1)
                        .isPresent()) {
            throw RUNTIME.refusal("memory_full", MOST);
        }
        return Optional.empty();
    }

    @Override
    public void apply(Edit edit, Sql transaction) {
        transaction.update(
                "delete from runtime.memory where id = ?", edit.memory().id());
        if (edit.after() != null) {
            insert(transaction, edit.after());
        }
    }

    @Override
    public Verdict verify(Edit edit, Attempt attempt) {
        if (!find(platform.database(), edit).equals(Optional.ofNullable(edit.after()))) {
            return new Verdict.Diverged(RUNTIME.text("memory_changed"), List.of());
        }
        Receipt receipt = attempt.receipt(NAME, edit.memory().id().toString(), edit.before(), edit.after(), null);
        return new Verdict.Verified(worded("memory.done.", edit), List.of(receipt), null);
    }

    @Override
    public Plan.Write<?> undo(Edit edit, Context context) {
        return new Plan.Write<>(this, new Edit(edit.after(), edit.before()));
    }

    private static Text worded(String tense, Edit edit) {
        Memory memory = edit.memory();
        String verb = edit.after() == null ? "forget" : memory.kind() == Memory.Kind.CORRECTION ? "rule" : "remember";
        return RUNTIME.text(tense + verb, memory.text(), memory.localOnly() ? RUNTIME.text("memory.local") : "");
    }

    private void insert(Sql sql, Memory memory) {
        sql.update(
                "insert into runtime.memory (id, fades_at, sealed) values (?, ?, ?) on conflict do nothing",
                memory.id(),
                memory.kind() == Memory.Kind.EPISODE ? memory.at().plus(Memory.EPISODE_LIFETIME) : null,
                platform.keys().seal("memory " + memory.id(), memory));
    }

    private Optional<Memory> find(Sql sql, Edit edit) {
        return select(sql, "id = ?", edit.memory().id()).stream().findAny();
    }

    private List<Memory> select(Sql sql, String condition, Object... parameters) {
        return sql.list(
                "select id, sealed from runtime.memory where " + condition,
                row -> platform.keys().unseal("memory " + row.getString(1), row.getBytes(2), Memory.class),
                parameters);
    }
}
