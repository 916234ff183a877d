package dev.steward.policy.gate;

import static dev.steward.policy.outcome.Messages.GATE;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.policy.audit.AuditEntry;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Callers;
import dev.steward.policy.caller.Context;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.database.DatabaseException;
import dev.steward.policy.json.Json;
import dev.steward.policy.operation.Operation;
import dev.steward.policy.operation.State;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Status;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.policy.rules.Policy;
import dev.steward.policy.rules.PolicyFile;
import dev.steward.policy.rules.RateLimit;
import dev.steward.policy.tool.Arguments;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Tool;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Every tool call, from every caller, passes through {@link #call}. A write goes five steps:
 *
 * <ol>
 *   <li><b>Plan.</b> The tool turns arguments into an exact action, without effects.
 *   <li><b>Decide.</b> Policy allows it, denies it, or holds it for the owner ({@link Admission}).
 *   <li><b>Record.</b> Key, action and audit entry commit together ({@link Admission}).
 *   <li><b>Apply.</b> The store writes, with no transaction open across a network ({@link Execution}).
 *   <li><b>Verify.</b> The record is read back and compared, and becomes the receipt ({@link Execution}).
 * </ol>
 */
public final class Gate {
    private static final System.Logger LOG = System.getLogger(Gate.class.getName());

    /** A retry comes within moments. After this long, the same key more likely means a careless new call. */
    public static final Duration RETRY_WINDOW = Duration.ofHours(1);

    private final Books books;
    private final Catalog catalog;
    private final PolicyFile policy;
    private final RateLimit rateLimit;
    private final Admission admission;
    private final Execution execution;
    private final Approvals approvals;
    private final LongAdder previews = new LongAdder();

    /** @param zone the owner's, whose days the daily limit counts */
    public record Rules(Path file, Supplier<Policy> defaults, Supplier<ZoneId> zone, Callers callers) {}

    public Gate(Books books, Rules rules, List<Tool<?>> tools, List<Store<?>> stores) {
        this.books = books;
        this.catalog = new Catalog(tools, stores, books);
        this.policy = new PolicyFile(rules.file(), rules.defaults(), catalog.writingTools());
        this.rateLimit = new RateLimit(books.clock());
        var controls = new Controls(books, rules.zone());
        this.admission = new Admission(books, catalog, policy, controls);
        this.execution = new Execution(books, catalog, controls, rules.callers());
        this.approvals = new Approvals(books, admission, execution, controls, rules.callers());
        execution.verifyLocalWrites();
    }

    /** Never throws. Whatever goes wrong, including a check that fails to run, the outcome says what was written. */
    public Outcome call(ToolCall call, Context context) {
        var trace = new Trace(context.caller());
        Outcome outcome;
        try {
            Tool<?> tool = catalog.find(call.tool());
            trace.tool = tool.name();
            admit(tool, context);
            trace.localOnly = tool.is(Tool.Trait.LOCAL_ONLY);
            outcome = run(tool, call.arguments(), context, trace);
        } catch (Ask ask) {
            outcome = Outcome.asking(ask.in(context.language()));
        } catch (Refusal refusal) {
            outcome = Outcome.refused(refusal.in(context.language()));
        } catch (RuntimeException e) {
            return failure(e, trace, context);
        }
        try {
            if (context.preview()) {
                previews.increment();
            } else if (!trace.recorded) {
                books.audit().append(trace.event(outcome));
            }
            return outcome.marked(Outcome.Mark.LOCAL_ONLY, trace.localOnly);
        } catch (RuntimeException e) {
            return failure(e, trace, context);
        }
    }

    private void admit(Tool<?> tool, Context context) {
        Caller caller = context.caller();
        if (!context.preview() && !rateLimit.admits(caller.id(), policy.callsPerMinute())) {
            throw GATE.refusal("rate_limited", policy.callsPerMinute());
        }
        if (!caller.holdsAny(tool.scopes())) {
            throw !tool.scopes().isEmpty()
                    ? GATE.refusal("insufficient_scope", tool.name(), String.join(", ", new TreeSet<>(tool.scopes())))
                    : GATE.refusal("insufficient_scope.owner");
        }
        if (context.provenance().isModel()
                ? !tool.isOffered(context)
                : tool.is(Tool.Trait.LOCAL_ONLY) && !context.staysLocal()) {
            throw GATE.refusal("insufficient_scope.owner");
        }
    }

    private <A extends Record> Outcome run(Tool<A> tool, ObjectNode given, Context context, Trace trace) {
        A arguments = Arguments.read(given, tool.arguments());
        String callerId = context.caller().id();
        String fingerprint = books.keys().digest("call", callerId, tool.name(), Json.write(arguments));
        trace.digest = fingerprint;

        Optional<UUID> keyed = Arguments.key(given)
                .filter(key -> tool.isWriting() && !context.preview())
                .map(key -> books.keys().derivedId("operation", callerId, key));
        Supplier<Optional<Outcome>> replayed =
                () -> keyed.flatMap(books.operations()::find).map(twin -> replay(twin, fingerprint, context, trace));
        // A retry must not be planned again: the first call has changed what planning would see.
        Optional<Outcome> earlier = replayed.get();
        if (earlier.isPresent()) {
            return earlier.get();
        }

        // However planning ends, a twin of this call may have been carried out meanwhile.
        Plan plan;
        try {
            plan = tool.planner().plan(arguments, keyed.map(context::as).orElse(context));
        } catch (Ask | Refusal e) {
            return replayed.get().orElseThrow(() -> e);
        }
        if (!(plan instanceof Plan.Write<?> write)) {
            return replayed.get().orElseGet(() -> reply(plan, context));
        }
        if (context.preview()) {
            return admission.preview(write, context);
        }

        UUID id = keyed.orElseGet(UUID::randomUUID);
        trace.candidate = id;
        Context marked = context.from(context.provenance().atLeast(privacyOf(tool, write)));
        var admitted = admission.record(id, Admission.order(tool, arguments, fingerprint, write, marked), write);
        if (!admitted.isNew()) {
            return replay(admitted.operation(), fingerprint, context, trace);
        }
        trace.operation = id;
        trace.recorded = true;
        return present(execution.carryOut(admitted.operation()), context);
    }

    /** An undo tells of what it undoes. */
    private Provenance.Privacy privacyOf(Tool<?> tool, Plan.Write<?> write) {
        return Optional.ofNullable(write.undoes())
                .flatMap(books.operations()::find)
                .map(Operation::privacy)
                .orElse(
                        tool.is(Tool.Trait.LOCAL_ONLY) || write.isLocalOnly()
                                ? Provenance.Privacy.LOCAL_ONLY
                                : Provenance.Privacy.SHARED);
    }

    private Outcome replay(Operation earlier, String fingerprint, Context context, Trace trace) {
        if (!earlier.order().fingerprint().equals(fingerprint)) {
            throw GATE.refusal("key_reused");
        }
        trace.operation = earlier.id();
        Instant retriesBegin = context.sentAt().toInstant().minus(RETRY_WINDOW);
        if (earlier.state() == State.VERIFIED
                && earlier.order().assumesToday()
                && earlier.order().sentAt().isBefore(retriesBegin)
                && earlier.updatedAt().isBefore(retriesBegin)) {
            throw new Ask(Arguments.KEY, GATE.text("stale_key", earlier.order().summary(), earlier.id()));
        }
        return present(execution.join(earlier), context).asReplay();
    }

    private Outcome reply(Plan plan, Context context) {
        if (plan instanceof Plan.Answer answer) {
            return Outcome.answered(answer.text().in(context.language()), answer.result())
                    .marked(Outcome.Mark.UNTRUSTED, answer.untrusted())
                    .marked(Outcome.Mark.LOCAL_ONLY, answer.localOnly());
        }
        if (plan instanceof Plan.Follow follow) {
            return present(books.operations().find(follow.operation()).orElseThrow(), context);
        }
        Operation operation =
                books.operations().find(((Plan.Withdraw) plan).operation()).orElseThrow();
        return context.preview()
                ? Outcome.preview(
                        GATE.text("withdraw", operation.order().summary()).in(context.language()), List.of())
                : present(approvals.withdraw(operation, context.caller()), context);
    }

    /** Once an operation may have been recorded, "nothing was written" is no longer ours to say. */
    private Outcome failure(RuntimeException e, Trace trace, Context context) {
        UUID operation = trace.operation == null && e instanceof DatabaseException.CommitUnknown
                ? trace.candidate
                : trace.operation;
        LOG.log(System.Logger.Level.ERROR, "Call to " + trace.tool + " failed; operation " + operation, e);
        if (operation != null) {
            return Outcome.of(
                    operation,
                    Status.PENDING,
                    GATE.text("interrupted", operation).in(context.language()));
        }
        Outcome outcome = Outcome.refused(GATE.refusal("unavailable").in(context.language()));
        if (!(e instanceof DatabaseException)) {
            books.tryToAudit(trace.event(outcome));
        }
        return outcome;
    }

    private Outcome present(Operation operation, Context context) {
        return Outcomes.of(operation, context.canAsk(), books.clock().instant());
    }

    /** The tools that hosts and models are offered. */
    public List<Tool<?>> toolsFor(Context context) {
        return tools().stream().filter(tool -> tool.isOffered(context)).toList();
    }

    public List<Tool<?>> tools() {
        return catalog.tools();
    }

    public SortedSet<String> scopes() {
        return tools().stream().flatMap(tool -> tool.scopes().stream()).collect(Collectors.toCollection(TreeSet::new));
    }

    public Approvals approvals() {
        return approvals;
    }

    public Optional<Refusal> policyFault() {
        return policy.fault();
    }

    /** Previews come with every keystroke, so they are counted and not audited. */
    public long previews() {
        return previews.sum();
    }

    /** Carries on with what was left unfinished, here or on another node. Call it every second or so. */
    public void recover() {
        approvals.expire();
        execution.recover();
    }

    /** What is known about a call so far, for its audit entry. */
    private static final class Trace {
        final Caller caller;
        String tool = "unknown";

        @Nullable
        String digest;

        @Nullable
        UUID candidate;

        @Nullable
        UUID operation;

        boolean recorded;
        boolean localOnly;

        Trace(Caller caller) {
            this.caller = caller;
        }

        AuditEntry.Event event(Outcome outcome) {
            String result = outcome.replay() != null ? "replayed" : Json.name(outcome.status());
            String rule = outcome.error() == null ? null : outcome.error().code();
            return new AuditEntry.Event(caller.id(), tool, result, rule, outcome.operation(), digest);
        }
    }
}
