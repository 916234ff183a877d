package dev.steward.runtime.conversation;

import static java.util.Objects.requireNonNull;

import dev.steward.kit.domain.PhraseReader;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.gate.Approvals;
import dev.steward.policy.gate.Books;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import dev.steward.policy.tool.Arguments;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Takes a message to its outcome. */
public final class Agent {
    /**
     * @param timed whether the sender said when it was typed
     * @param replyTo the question that it answers; without one, it may answer the last that was asked
     */
    public record Message(
            String text, boolean timed, @Nullable UUID replyTo) {}

    private record Turn(String fingerprint, Step step) {}

    private final Books books;
    private final Approvals approvals;
    private final ToolClient tools;
    private final Drafts drafts;
    private final Interpreter interpreter;

    public Agent(Books books, Approvals approvals, ToolClient tools, Drafts drafts, List<PhraseReader> readers) {
        this.books = books;
        this.approvals = approvals;
        this.tools = tools;
        this.drafts = drafts;
        this.interpreter = new Interpreter(drafts, readers);
    }

    /** What {@link #handle} would do, with nothing stored. */
    public Outcome preview(Message message, Context context) {
        Step step = interpreter.interpret(UUID.randomUUID(), message, context);
        Draft draft = step.draft();
        if (step.reply() != null) {
            return step.reply();
        }
        if (step.choice() != null) {
            return Outcome.preview(
                    Messages.GATE.text("answer." + Json.name(step.choice())).in(draft.language()), List.of());
        }
        return draft.open().isEmpty()
                ? tools.call(requireNonNull(draft.call()), context.in(draft.language()))
                : Outcome.asking(draft.open().get(0));
    }

    public Outcome handle(String key, Message message, Context context) {
        Caller caller = context.caller();
        UUID id = books.keys().derivedId("message", caller.id(), key);
        String fingerprint = books.keys()
                .digest(
                        "message",
                        message.text(),
                        message.timed() ? context.sentAt() : "",
                        String.valueOf(message.replyTo()));
        Optional<Turn> earlier = find(id);
        Turn turn = earlier.orElseGet(() -> new Turn(fingerprint, interpreter.interpret(id, message, context)));
        boolean retry = earlier.isPresent() || !store(id, turn, context);
        if (retry && earlier.isEmpty()) {
            turn = find(id).orElseThrow();
        }
        if (!turn.fingerprint().equals(fingerprint)) {
            throw Messages.GATE.refusal("key_reused");
        }
        return act(turn.step(), context.in(turn.step().draft().language()), retry);
    }

    private Outcome act(Step step, Context context, boolean retry) {
        Draft draft = step.draft();
        Outcome outcome = step.reply() != null ? step.reply() : perform(step, context);
        Optional<Draft> next = draft.open().isEmpty() || step.choice() != null || step.reply() != null
                ? draft.after(outcome)
                : Optional.of(draft);
        if (next.isPresent()) {
            drafts.keep(next.get(), context.caller(), retry);
            return outcome.withQuestion(next.get().question());
        }
        // An answer that was refused, such as an amount of zero, leaves the question open for a better one.
        if (step.answers() && (outcome.status() != Status.REFUSED || outcome.operation() != null)) {
            drafts.close(draft);
        }
        return outcome;
    }

    private Outcome perform(Step step, Context context) {
        Draft draft = step.draft();
        if (step.choice() != null) {
            return approvals.answer(context, requireNonNull(draft.operation()), step.choice());
        }
        return draft.open().isEmpty()
                ? tools.call(requireNonNull(draft.call()).with(Arguments.KEY, draft.key()), context)
                : Outcome.asking(draft.question());
    }

    private Optional<Turn> find(UUID id) {
        return books.database()
                .first(
                        "select fingerprint, sealed from runtime.message where id = ?",
                        row -> new Turn(
                                row.getString(1), books.keys().unseal("message " + id, row.getBytes(2), Step.class)),
                        id);
    }

    /** False if a twin of this request was quicker. */
    private boolean store(UUID id, Turn turn, Context context) {
        return books.database()
                        .update(
                                "insert into runtime.message (id, caller, fingerprint, sent_at, draft, sealed) values (?, ?, ?, ?, ?, ?) on conflict do nothing",
                                id,
                                context.caller().id(),
                                turn.fingerprint(),
                                context.sentAt(),
                                turn.step().draft().id(),
                                books.keys().seal("message " + id, turn.step()))
                == 1;
    }
}
