package dev.steward.kit.logbook;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.caller.Context;
import dev.steward.policy.database.Sql;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Attempt;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Verdict;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A store of encrypted records that are added and never edited. Undoing one takes it out.
 *
 * @param shared whether what is said of a record may reach hosts and remote models
 */
public record Logbook<R extends Logbook.Logged>(Platform platform, String name, Class<R> type, boolean shared)
        implements Store.Local<Logbook.Change> {
    private static final Messages KIT = new Messages("messages.kit");

    public interface Logged {
        LocalDate firstDay();

        default LocalDate lastDay() {
            return firstDay();
        }

        /** A noun phrase, to follow "Recorded". */
        Text summary();

        /** What its receipt holds. */
        default Object shown() {
            return this;
        }
    }

    public record Change(UUID id, JsonNode content, boolean removes) {}

    public Plan.Write<Change> add(R content, Context context) {
        return new Plan.Write<>(this, new Change(context.newId(0), Json.tree(content), false));
    }

    /** Those that touch these days, in the order in which they were added. */
    public List<R> between(LocalDate from, LocalDate to) {
        return select("last_day >= ? and first_day <= ? order by seq", from, to);
    }

    @Override
    public Class<Change> actionType() {
        return Change.class;
    }

    @Override
    public Text describe(Change change) {
        return KIT.text(
                change.removes() ? "logbook.intent.remove" : "logbook.intent.add",
                content(change).summary());
    }

    @Override
    public boolean isLocalOnly(Change change) {
        return !shared;
    }

    @Override
    public void apply(Change change, Sql transaction) {
        if (change.removes()) {
            transaction.send("delete from kit.logbook where id = ?", change.id());
        } else {
            R content = content(change);
            transaction.send(
                    "insert into kit.logbook (id, book, first_day, last_day, sealed) values (?, ?, ?, ?, ?)",
                    change.id(),
                    name,
                    content.firstDay(),
                    content.lastDay(),
                    platform.keys().seal("logbook " + change.id(), content));
        }
    }

    @Override
    public Verdict verify(Change change, Attempt attempt) {
        R content = content(change);
        if (!select("id = ?", change.id()).equals(change.removes() ? List.of() : List.of(content))) {
            return new Verdict.Diverged(KIT.text("logbook.differs"), List.of());
        }
        Object shown = content.shown();
        Receipt receipt = attempt.receipt(
                name, change.id().toString(), change.removes() ? shown : null, change.removes() ? null : shown, null);
        return new Verdict.Verified(
                KIT.text(change.removes() ? "logbook.done.remove" : "logbook.done.add", content.summary()),
                List.of(receipt),
                null);
    }

    @Override
    public Plan.Write<?> undo(Change change, Context context) {
        return new Plan.Write<>(this, new Change(change.id(), change.content(), !change.removes()));
    }

    private R content(Change change) {
        return Json.convert(change.content(), type);
    }

    private List<R> select(String condition, Object... parameters) {
        return platform.database()
                .list(
                        "select id, sealed from kit.logbook where book = ? and " + condition,
                        row -> platform.keys().unseal("logbook " + row.getString(1), row.getBytes(2), type),
                        Stream.concat(Stream.of(name), Stream.of(parameters)).toArray());
    }
}
