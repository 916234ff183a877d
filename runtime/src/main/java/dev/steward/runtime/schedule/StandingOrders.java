package dev.steward.runtime.schedule;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.schedule.Cadence;
import dev.steward.kit.schedule.Deliveries;
import dev.steward.kit.schedule.Job;
import dev.steward.kit.schedule.Schedule;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.gate.Gate;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Status;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.policy.tool.Arguments;
import dev.steward.policy.tool.Tool;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Carries out a schedule: through the gate, as a caller of its own with one scope, and keyed by its due time. */
public record StandingOrders(Platform platform, Supplier<Gate> gate, List<PhraseReader> readers) {
    /** Each missed entry is a payment. Of anything else, only the last is news. */
    private static final int ENTRIES_CAUGHT_UP = 31;

    Job job(Schedule schedule) {
        boolean writes = schedule.kind() == Schedule.Kind.ENTRY;
        Text name = platform.schedules().text(schedule);
        return new Job(
                schedule.id().toString(),
                name,
                schedule.cadence(),
                schedule.since(),
                writes ? ENTRIES_CAUGHT_UP : 1,
                due -> run(schedule, due),
                missed -> {
                    if (writes) {
                        platform.deliveries()
                                .say(
                                        "skipped " + schedule.id() + missed.get(0),
                                        Deliveries.Kind.NOTICE,
                                        RUNTIME.text(
                                                "schedule.skipped",
                                                name,
                                                missed.size(),
                                                Cadence.dated(missed.get(0).toLocalDate()),
                                                Cadence.dated(missed.get(missed.size() - 1)
                                                        .toLocalDate())));
                    }
                });
    }

    /** The reading tool that code would answer these words with, if a token could call it too. */
    Optional<Tool<?>> answering(String question, Context context) {
        return read(question, context)
                .flatMap(call -> gate.get().tools().stream()
                        .filter(tool -> tool.name().equals(call.tool()))
                        .findAny())
                .filter(tool -> !tool.isWriting() && tool.isListed());
    }

    private void run(Schedule schedule, ZonedDateTime due) {
        // By the day, so that moving it to a later hour does not write today's again.
        String key = schedule.kind() == Schedule.Kind.ENTRY
                ? due.toLocalDate().toString()
                : schedule.id() + " " + due.toInstant();
        Caller caller = Caller.job(
                schedule.id(),
                RUNTIME.text("schedule.caller").in(schedule.language()),
                Stream.ofNullable(schedule.scope()).collect(toSet()));
        var context = new Context(caller, due.toOffsetDateTime(), schedule.language(), false, false);
        switch (schedule.kind()) {
            case REMINDER -> platform.deliveries().say(key, Deliveries.Kind.REMINDER, Text.verbatim(schedule.name()));
            case QUESTION -> {
                // It is read again, since "this week" moves. The scope keeps another reading from doing more than this
                // one.
                Outcome answer = call(
                        read(schedule.name(), context)
                                .orElseThrow(() -> RUNTIME.refusal("not_understood.schedule", schedule.name())),
                        context);
                platform.deliveries().add(key, Deliveries.Kind.REMINDER, language -> answer);
            }
            case ENTRY -> call(requireNonNull(schedule.call()).with("date", key).with(Arguments.KEY, key), context);
        }
        if (schedule.cadence().after(due.toInstant()).findAny().isEmpty()) {
            platform.schedules().retire(schedule.id());
        }
    }

    /** Once a write is an operation, the gate sees it through. A key that is taken means that this day had its entry before a change. */
    private Outcome call(ToolCall call, Context context) {
        Outcome outcome = gate.get().call(call, context);
        boolean had = outcome.error() != null && outcome.error().code().equals("key_reused");
        if (outcome.operation() == null && outcome.status() != Status.ANSWERED && !had) {
            throw new Refusal(
                    outcome.error() == null ? "question" : outcome.error().code(), Text.verbatim(outcome.text()));
        }
        return outcome;
    }

    private Optional<ToolCall> read(String question, Context context) {
        try {
            return readers.stream()
                    .map(reader -> reader.read(question, context))
                    .flatMap(reading ->
                            reading instanceof Reading.Call call && call.open().isEmpty()
                                    ? Stream.of(call.call())
                                    : Stream.empty())
                    .findFirst();
        } catch (Refusal unreadable) {
            return Optional.empty();
        }
    }
}
