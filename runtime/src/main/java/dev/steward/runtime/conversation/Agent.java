package dev.steward.runtime.conversation;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.Objects.requireNonNull;

import dev.steward.connectors.model.Media;
import dev.steward.kit.domain.PhraseReader;
import dev.steward.policy.caller.Callers;
import dev.steward.policy.caller.Context;
import dev.steward.policy.gate.Approvals;
import dev.steward.policy.gate.Books;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Problem;
import dev.steward.policy.outcome.Status;
import dev.steward.policy.tool.Arguments;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes a message to its outcome: read it, store the reading, act on it. */
public final class Agent {
    /** Longer than any consultation, so that resuming one rarely wastes a model's work. It is safe at any time. */
    private static final Duration ABANDONED = Duration.ofMinutes(5);

    /** After this long, the owner has surely said it again, or no longer expects it. */
    private static final Duration TOO_LATE = Duration.ofHours(1);

    private final Books books;
    private final Approvals approvals;
    private final ToolClient tools;
    private final Consultant consultant;
    private final Turns turns;
    private final Drafts drafts;
    private final Interpreter interpreter;
    private final Companions companions;
    private final Map<UUID, CompletableFuture<Turn>> consultations = new ConcurrentHashMap<>();

    public Agent(
            Books books, Approvals approvals, ToolClient tools, List<PhraseReader> readers, Consultant consultant) {
        this.books = books;
        this.approvals = approvals;
        this.tools = tools;
        this.consultant = consultant;
        this.turns = new Turns(books);
        this.drafts = new Drafts(books);
        this.companions = new Companions(books.operations(), tools, readers);
        this.interpreter = new Interpreter(drafts, turns, readers, consultant.isConfigured());
    }

    /** What {@link #handle} would do, with nothing stored and no model asked. */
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
                ? tools.call(
                        requireNonNull(draft.call()),
                        context.in(draft.language()).from(draft.provenance()))
                : Outcome.asking(draft.open().get(0));
    }

    /** @param progress told what is going on while a model is at work */
    public Outcome handle(String key, Message message, Context context, Consumer<String> progress) {
        UUID id = books.keys().derivedId("message", context.caller().id(), key);
        String fingerprint = books.keys()
                .digest(
                        "message",
                        message.text(),
                        message.timed() ? context.sentAt() : "",
                        String.valueOf(message.replyTo()),
                        message.picture() == null ? "" : message.picture().base64());
        Optional<Turn> earlier = turns.find(id);
        Turn turn = earlier.orElseGet(() -> new Turn(
                id,
                fingerprint,
                context.caller(),
                context.sentAt(),
                message.text(),
                interpreter.interpret(id, message, context),
                null));
        boolean retry = earlier.isPresent() || !turns.begin(turn);
        if (retry && earlier.isEmpty()) {
            turn = turns.find(id).orElseThrow();
        }
        if (!turn.fingerprint().equals(fingerprint)) {
            throw Messages.GATE.refusal("key_reused");
        }
        return finish(consulted(turn, message.picture(), progress), retry);
    }

    /** Carries on with the turns that a crash cut short, and that nobody has retried. */
    public void resume(Callers callers) {
        Instant now = books.clock().instant();
        Set<Turn> recent = new HashSet<>(turns.unfinished(now.minus(ABANDONED)));
        for (Turn stale : turns.unfinished(now.minus(TOO_LATE))) {
            recent.remove(stale);
            giveUp(stale);
        }
        for (Turn turn : recent) {
            if (callers.isActive(books.database(), turn.caller())) {
                finish(consulted(turn, null, progress -> {}), true);
            }
        }
    }

    /** The write may have gone through just before the crash, and then that is what came of it. */
    private void giveUp(Turn turn) {
        Problem cutShort = RUNTIME.refusal("interrupted").in(turn.context().language());
        if (turn.step().brief() == null) {
            turns.finish(turn, Outcome.unsure(cutShort));
        } else {
            finish(turn.taking(Step.saying(turn.step().draft(), false, Outcome.refused(cutShort))), true);
        }
    }

    /** Copies of one message share one consultation. */
    private Turn consulted(Turn turn, @Nullable Media picture, Consumer<String> progress) {
        Step step = turn.step();
        if (step.brief() == null) {
            return turn;
        }
        var own = new CompletableFuture<Turn>();
        CompletableFuture<Turn> running = consultations.putIfAbsent(turn.id(), own);
        if (running != null) {
            return running.join();
        }
        try {
            var question = new Consultant.Case(
                    turn.text(),
                    step.brief(),
                    requireNonNull(step.reply()),
                    picture,
                    text -> progress.accept(text.in(step.draft().language())));
            own.complete(turns.settle(turn.taking(step.following(consultant.consult(question, turn.context())))));
        } catch (RuntimeException e) {
            own.completeExceptionally(e);
            throw e;
        } finally {
            consultations.remove(turn.id());
        }
        return own.join();
    }

    private Outcome finish(Turn turn, boolean retry) {
        Outcome outcome = act(turn.step(), turn.context(), retry);
        // The companion comes first, so that a crash leaves the turn to be resumed. It has a place of its own in the
        // timeline.
        Outcome whole = companions.follow(turn.step().draft(), outcome, turn.context());
        turns.finish(turn, outcome);
        return whole;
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
}
