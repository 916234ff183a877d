package dev.steward.runtime.conversation;

import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.database.Sql;
import dev.steward.policy.gate.Books;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Question;
import dev.steward.policy.outcome.ToolCall;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Entries that raised a question. Each waits here until it is answered or dismissed. */
public record Drafts(Books books) {
    /** After this long, a bare "45" is more likely the start of something new than an answer. */
    private static final Duration ATTENTION = Duration.ofHours(1);

    /** @param text the message that it began with */
    public record Listed(Instant createdAt, String text, Question question) {}

    /** Oldest first. A doubt is left out, since it waits among the approvals. */
    public List<Listed> open() {
        return books
                .database()
                .list(
                        "select * from runtime.draft where sealed is not null order by created_at",
                        row -> Map.entry(Sql.instant(row, "created_at"), draft(row)))
                .stream()
                .filter(found -> found.getValue().operation() == null)
                .map(found -> new Listed(
                        found.getKey(),
                        found.getValue().text(),
                        found.getValue().question()))
                .toList();
    }

    /**
     * The question that the caller's last message left open, unless this message was typed before that one. An "ok" that
     * was typed while a model was still at work agrees to nothing.
     */
    Optional<Draft> current(Context context) {
        Instant sentAt = context.sentAt().toInstant();
        return books.database()
                .first(
                        """
                        select d.* from (select * from runtime.message where speaker = ? order by seq desc limit 1) m
                        join runtime.draft d on d.id = m.draft
                        where d.sealed is not null and date_trunc('second', m.sent_at) between ? and ?""",
                        row -> {
                            boolean unseen = Sql.instant(row, "created_at").isAfter(sentAt.plusSeconds(1));
                            return Optional.of(draft(row))
                                    .filter(draft ->
                                            !(unseen && draft.provenance().isModel()));
                        },
                        Turns.speaker(context.caller()),
                        sentAt.minus(ATTENTION),
                        sentAt)
                .flatMap(found -> found);
    }

    /** A token can answer only its own questions. */
    Optional<Draft> find(UUID id, Caller caller) {
        return books.database()
                .first(
                        "select * from runtime.draft where id = ? and sealed is not null and (? or caller = ?)",
                        this::draft,
                        id,
                        caller.isOwner(),
                        caller.id());
    }

    /** A call that nobody asked for, which waits for the owner's yes. One that has been answered does not come back. */
    public void offer(String key, String about, Ask question, ToolCall call, Locale language) {
        UUID id = books.keys().derivedId("offer", key);
        Provenance provenance = Provenance.DIRECT.marked(true).atLeast(Provenance.Privacy.LOCAL_ONLY);
        var draft = new Draft(
                id, about, language, "offer " + id, call, null, List.of(question.in(language)), false, provenance);
        keep(draft, Caller.device("offer", "offer"), true);
    }

    /** A retried message finds its draft further along, or closed, and must leave it so. */
    void keep(Draft draft, Caller caller, boolean retry) {
        books.database()
                .update(
                        "insert into runtime.draft values (?, ?, ?, ?) on conflict (id) do update set sealed = excluded.sealed where not ?",
                        draft.id(),
                        caller.id(),
                        books.clock().instant(),
                        books.keys().seal("draft " + draft.id(), draft),
                        retry);
    }

    void close(Draft draft) {
        books.database().update("update runtime.draft set sealed = null where id = ?", draft.id());
    }

    private Draft draft(ResultSet row) throws SQLException {
        return books.keys().unseal("draft " + row.getString("id"), row.getBytes("sealed"), Draft.class);
    }
}
