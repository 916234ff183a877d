package dev.steward.finance.planning;

import static dev.steward.finance.entry.Wording.PLANNING;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.bookkeeping.Bookkeeper;
import dev.steward.finance.bookkeeping.Fields;
import dev.steward.finance.bookkeeping.LogExpense;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Scope;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.language.Lexer;
import dev.steward.kit.schedule.Cadence;
import dev.steward.kit.schedule.Schedule;
import dev.steward.kit.schedule.Timing;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Rare;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Plans an entry that repeats. All but its day is settled now, so that each run writes what the owner signed. */
public record Recurring(Platform platform, Supplier<Ledger> ledgers, Bookkeeper bookkeeper) {
    public record SetRecurring(
            @Doc("Replaces its namesake.") String name,
            @Doc("0 ends it.") BigDecimal amount,
            @Doc("Default month.") Cadence.@Nullable Every every,
            @Nullable Integer interval,
            @Nullable @Doc("Of the month.") Integer day,
            @Nullable @Doc("Like \"mon,thu\".") String weekdays,
            @Nullable LocalDate from,
            @Nullable LocalDate until,
            @Rare @Nullable @Doc("Like \"18:00\".") String at,
            @Nullable String currency,
            @Nullable String category,
            @Rare @Nullable Scope scope,
            @Nullable Kind kind,
            @Rare @Nullable String account,
            @Rare @Nullable String toAccount)
            implements Timing {}

    private Optional<Schedule> named(String name) {
        return platform.schedules().all().stream()
                .filter(schedule -> schedule.kind() == Schedule.Kind.ENTRY
                        && Lexer.key(schedule.name()).equals(Lexer.key(name)))
                .findAny();
    }

    public Plan plan(SetRecurring call, Context context) {
        Optional<Schedule> before = named(call.name());
        if (call.amount().signum() == 0) {
            return platform.schedules()
                    .plan(before.orElseThrow(() -> PLANNING.refusal("unknown_recurring", call.name())), null);
        }
        Cadence cadence = call.cadence(context, platform.region().zone());
        Entry entry = bookkeeper.entry(
                template(call, call.kind(), call.category(), call.scope()), ledgers.get(), List.of(), context);
        LogExpense template = template(call, entry.kind(), entry.category(), entry.scope());
        return platform.schedules()
                .plan(
                        before.orElse(null),
                        new Schedule(
                                before.map(Schedule::id).orElseGet(UUID::randomUUID),
                                Schedule.Kind.ENTRY,
                                call.name(),
                                ledgers.get().wording().template(entry).in(context.language()),
                                new ToolCall("finance.log_expense", Json.convert(template, ObjectNode.class)),
                                "finance.log",
                                cadence,
                                // Its entries go to the ledger, as a private message's do.
                                false,
                                context.language(),
                                context.sentAt().toInstant()));
    }

    /** Rent is no part of a trip, and is not in its currency, wherever the owner is that day. */
    private LogExpense template(
            SetRecurring call, @Nullable Kind kind, @Nullable String category, @Nullable Scope scope) {
        boolean comesBack = kind != null && kind.isReturn();
        return new LogExpense(
                call.name(),
                call.amount(),
                requireNonNullElse(call.currency(), platform.region().currency().toString()),
                null,
                category,
                scope,
                kind,
                Fields.NONE,
                call.account(),
                call.toAccount(),
                null,
                comesBack ? Fields.NONE : null,
                null,
                null);
    }
}
