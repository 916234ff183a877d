package dev.steward.kit.settings;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.policy.caller.Context;
import dev.steward.policy.database.Database;
import dev.steward.policy.database.Sql;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Attempt;
import dev.steward.policy.tool.Doubt;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Present;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Verdict;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Small named values that every node shares. As a store, it gives a tool that sets one its receipt and its undo. */
public final class Preferences implements Store.Local<Preferences.Edit> {
    private static final Messages KIT = new Messages("messages.kit");

    /** An absent {@code before} or {@code after} means that the key is unset. */
    public record Edit(
            String key, @Nullable JsonNode before, @Nullable JsonNode after, String summary) {}

    private final Database database;
    private final List<Runnable> watchers = new CopyOnWriteArrayList<>();

    public Preferences(Database database) {
        this.database = database;
    }

    public <T> Optional<T> get(String key, Class<T> type) {
        return get(database, key, type);
    }

    public static <T> Optional<T> get(Sql sql, String key, Class<T> type) {
        return sql.first(
                "select value from kit.preference where key = ?", row -> Json.read(row.getString(1), type), key);
    }

    public <T> List<T> startingWith(String prefix, Class<T> type) {
        return database.list(
                "select value from kit.preference where key >= ? and key < ? order by key",
                row -> Json.read(row.getString(1), type),
                prefix,
                prefix + Character.toString(Character.MAX_CODE_POINT));
    }

    public static void put(Sql sql, String key, @Nullable Object value) {
        if (value == null) {
            sql.update("delete from kit.preference where key = ?", key);
        } else {
            sql.update(
                    "insert into kit.preference values (?, ?::jsonb) on conflict (key) do update set value = excluded.value",
                    key,
                    Json.write(value));
        }
    }

    /** Removes the keys from {@code first} up to, and without, {@code end}. */
    public void forget(String first, String end) {
        database.update("delete from kit.preference where key >= ? and key < ?", first, end);
    }

    /** The stored value; if there is none, {@code initial} is stored, unless another node is quicker. */
    <T> T getOrStore(String key, Class<T> type, Supplier<T> initial) {
        return get(key, type).orElseGet(() -> {
            database.update(
                    "insert into kit.preference values (?, ?::jsonb) on conflict do nothing",
                    key,
                    Json.write(initial.get()));
            return get(key, type).orElseThrow();
        });
    }

    /** Runs {@code watcher} after each edit on this node. */
    public void watch(Runnable watcher) {
        watchers.add(watcher);
    }

    /** Plans setting {@code key}, or unsetting it. If it is so already, that is the answer. */
    public Plan plan(String key, @Nullable Object value, Text summary, Context context) {
        JsonNode before = get(key, JsonNode.class).orElse(null);
        JsonNode after = value == null ? null : Json.tree(value);
        return Objects.equals(before, after)
                ? new Plan.Answer(KIT.text("unchanged", summary), Json.object())
                : new Plan.Write<>(this, new Edit(key, before, after, summary.in(context.language())));
    }

    @Override
    public String name() {
        return "preferences";
    }

    @Override
    public Class<Edit> actionType() {
        return Edit.class;
    }

    @Override
    public Text describe(Edit edit) {
        return Text.verbatim(edit.summary());
    }

    @Override
    public Optional<Doubt> check(Edit edit, Present present) {
        if (!holds(present.sql(), edit.key(), edit.before())) {
            throw KIT.refusal("preference_changed");
        }
        return Optional.empty();
    }

    @Override
    public void apply(Edit edit, Sql transaction) {
        put(transaction, edit.key(), edit.after());
    }

    @Override
    public Verdict verify(Edit edit, Attempt attempt) {
        watchers.forEach(Runnable::run);
        if (!holds(database, edit.key(), edit.after())) {
            return new Verdict.Diverged(KIT.text("preference_changed"), List.of());
        }
        Receipt receipt = attempt.receipt(name(), edit.key(), edit.before(), edit.after(), null);
        return new Verdict.Verified(describe(edit), List.of(receipt), null);
    }

    @Override
    public Plan.Write<?> undo(Edit edit, Context context) {
        String summary = KIT.text("undone", edit.summary()).in(context.language());
        return new Plan.Write<>(this, new Edit(edit.key(), edit.after(), edit.before(), summary));
    }

    private static boolean holds(Sql sql, String key, @Nullable JsonNode value) {
        return get(sql, key, JsonNode.class).equals(Optional.ofNullable(value).filter(node -> !node.isNull()));
    }
}
