package dev.steward.runtime.conversation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.steward.kit.domain.PhraseReader;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.database.Sql;
import dev.steward.policy.gate.Books;
import dev.steward.policy.outcome.Outcome;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The conversation. The owner's devices share one; each token has its own, which nothing reads back. */
public record Turns(Books books) {
    private static final String OWNER = "owner";

    /** Of the turns that are no secret, the finished ones. */
    private static final String SHOWN = "stage = 'done' and not private";

    private static final Duration TOPIC = Duration.ofMinutes(15);

    private enum Stage {
        CONSULTING,
        /** Only its sender has the picture, so only a retry can carry on with it. */
        LOOKING,
        ACTING,
        DONE
    }

    static String speaker(Caller caller) {
        return caller.isOwner() ? OWNER : caller.id();
    }

    /** Everyone's, newest first. */
    public List<Said> before(Instant end, int limit) {
        return said(SHOWN + " and received_at < ? order by received_at desc fetch first ? rows with ties", end, limit);
    }

    /** The owner's, newest first. */
    public List<Said> since(Instant start, int limit) {
        return said(SHOWN + " and speaker = ? and received_at > ? order by seq desc limit ?", OWNER, start, limit);
    }

    /** The owner's that went to a model and are in no summary yet, oldest first. */
    public List<Said> unsummarised(Instant end, int limit) {
        return said(SHOWN + " and to_summarise and received_at < ? order by seq limit ?", end, limit);
    }

    /** For each of these operations that a message led to, private or not, the last such message. */
    public Map<UUID, UUID> lastAbout(Collection<UUID> operations) {
        return books
                .database()
                .list(
                        "select distinct on (operation) operation, id from runtime.message where operation = any (?::uuid[]) order by operation, seq desc",
                        row -> Map.entry(row.getObject(1, UUID.class), row.getObject(2, UUID.class)),
                        operations)
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public void summarised(List<Said> turns) {
        books.database()
                .update(
                        "update runtime.message set to_summarise = false where id = any (?::uuid[])",
                        turns.stream().map(Said::id).toList());
    }

    Optional<Turn> find(UUID id) {
        return books.database().first("select * from runtime.message where id = ?", this::turn, id);
    }

    /** What the owner's last message called, if code read it and it came within the minutes before this one. One that came to nothing is passed over. */
    Optional<PhraseReader.Exchange> lastCall(Context context) {
        return justBefore(context)
                .takeWhile(turn -> turn.step().brief() == null
                        && !turn.step().draft().provenance().isModel())
                .flatMap(turn -> Stream.ofNullable(turn.step().draft().call())
                        .map(call -> new PhraseReader.Exchange(call, turn.result(), turn.receipts())))
                .findFirst();
    }

    /** A bare number has no language of its own. */
    Optional<Locale> lastLanguage(Context context) {
        return justBefore(context).map(turn -> turn.step().draft().language()).findFirst();
    }

    /** The owner's last two turns, newest first, if this is the owner too. */
    private Stream<Turn> justBefore(Context context) {
        Instant sentAt = context.sentAt().toInstant();
        return !context.caller().isOwner()
                ? Stream.empty()
                : books
                        .database()
                        .list(
                                "select * from runtime.message where speaker = ? order by seq desc limit 2",
                                this::turn,
                                OWNER)
                        .stream()
                        .filter(turn -> turn.sentAt().toInstant().isAfter(sentAt.minus(TOPIC))
                                && !turn.sentAt().toInstant().isAfter(sentAt.plusSeconds(1)));
    }

    List<Turn> unfinished(Instant before) {
        return books.database()
                .list(
                        "select * from runtime.message where stage <> 'done' and stage <> 'looking' and received_at < ? order by seq limit 20",
                        this::turn,
                        before);
    }

    /** False if a twin of this request was quicker. */
    boolean begin(Turn turn) {
        boolean consults = turn.step().brief() != null;
        return books.database()
                        .update(
                                """
                insert into runtime.message (id, speaker, sent_at, received_at, draft, private, to_summarise, stage, sealed)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?) on conflict do nothing""",
                                turn.id(),
                                speaker(turn.caller()),
                                turn.sentAt(),
                                books.clock().instant(),
                                turn.step().draft().id(),
                                turn.step().draft().provenance().privacy() == Provenance.Privacy.PRIVATE,
                                consults && turn.caller().isOwner(),
                                turn.step().brief() == Consultant.Brief.PICTURE
                                        ? Stage.LOOKING
                                        : consults ? Stage.CONSULTING : Stage.ACTING,
                                seal(turn))
                == 1;
    }

    /** A model answers differently each time, so of two consultations, on any nodes, the first to end stands. */
    Turn settle(Turn advised) {
        books.database()
                .update(
                        "update runtime.message set stage = ?, sealed = ? where id = ? and stage in (?, ?)",
                        Stage.ACTING,
                        seal(advised),
                        advised.id(),
                        Stage.CONSULTING,
                        Stage.LOOKING);
        return find(advised.id()).orElseThrow();
    }

    /**
     * It does not wait for the disk: a turn that a crash leaves unfinished is resumed, to the same end. An "undo" or a
     * "change that" tells of the entry that it follows, and so is as private as that was.
     */
    void finish(Turn turn, Outcome outcome) {
        UUID operation = outcome.operation();
        boolean ofPrivate = operation != null
                && outcome.marks().contains(Outcome.Mark.LOCAL_ONLY)
                && books.operations()
                        .find(operation)
                        .filter(found -> found.privacy() == Provenance.Privacy.PRIVATE)
                        .isPresent();
        books.database()
                .update(
                        """
                        update runtime.message m set stage = ?, operation = ?, sealed = ?, private = private or ? or ? and coalesce(
                            (select private from runtime.message where speaker = m.speaker and seq < m.seq order by seq desc limit 1), false)
                        where id = ? and set_config('synchronous_commit', 'off', true) = 'off'""",
                        Stage.DONE,
                        operation,
                        seal(turn.ending(outcome)),
                        ofPrivate,
                        operation != null && outcome.marks().contains(Outcome.Mark.UNTRUSTED),
                        turn.id());
    }

    private byte[] seal(Turn turn) {
        return books.keys().seal("message " + turn.id(), turn);
    }

    private Turn turn(ResultSet row) throws SQLException {
        return books.keys().unseal("message " + row.getString("id"), row.getBytes("sealed"), Turn.class);
    }

    private List<Said> said(String condition, Object... parameters) {
        return books.database().list("select * from runtime.message where " + condition, this::said, parameters);
    }

    private Said said(ResultSet row) throws SQLException {
        Turn turn = turn(row);
        Draft draft = turn.step().draft();
        return new Said(
                turn.id(),
                Sql.instant(row, "received_at"),
                turn.sentAt(),
                turn.caller(),
                turn.text(),
                turn.step().answers(),
                draft.call() == null ? null : draft.call().tool(),
                requireNonNull(turn.outcome()),
                draft.provenance());
    }
}
