package dev.steward.runtime.schedule;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.kit.domain.Domain;
import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Ranking;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.schedule.Cadence;
import dev.steward.kit.schedule.Job;
import dev.steward.kit.schedule.Schedule;
import dev.steward.kit.schedule.Schedules;
import dev.steward.kit.schedule.Timing;
import dev.steward.kit.schedule.TimingPhrase;
import dev.steward.policy.caller.Context;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Tier;
import dev.steward.policy.tool.Tool;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The domain of the owner's own schedules: reminders, and questions that are answered at set times. */
public record Scheduling(Platform platform, StandingOrders orders) implements Domain, PhraseReader {
    private static final String READ = "schedules.read";
    private static final String WRITE = "schedules.write";
    private static final int MOST_CHARACTERS = 300;
    private static final int MOST_OPTIONS = 5;

    record Create(
            @Nullable @Doc("Words to send the owner.") String remind,

            @Nullable @Doc("Or: a question to answer each time, like \"this week's dining\".")
            String ask,

            Cadence.Every every,
            @Nullable Integer interval,
            @Nullable @Doc("Of the month.") Integer day,
            @Nullable @Doc("Like \"mon,thu\".") String weekdays,

            @Nullable @Doc("The first day, or the only one.")
            LocalDate from,

            @Nullable LocalDate until,
            @Nullable @Doc("Like \"18:00\". Default 09:00.") String at)
            implements Timing {}

    record Remove(
            @Doc("Its id, the start of it, or words from it.")
            String id) {}

    record Everything() {}

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.named("schedules.create", Create.class)
                        .described(
                                "Sets a reminder, or a question to answer at set times. It waits for the owner's approval.")
                        .scopes(WRITE)
                        .writes(Tier.APPROVAL, this::create),
                Tool.named("schedules.list", Everything.class)
                        .described("Lists schedules, each with its next run.")
                        .scopes(READ)
                        .reads((none, context) -> list(context)),
                Tool.named("schedules.remove", Remove.class)
                        .described("Ends a schedule that you can list.")
                        .scopes(WRITE)
                        .writes(Tier.WRITE, this::remove));
    }

    private Plan create(Create call, Context context) {
        if (call.remind() == null && call.ask() == null) {
            throw new Ask("remind", RUNTIME.text("schedule.what"));
        }
        String words = requireNonNull(call.ask() == null ? call.remind() : call.ask());
        if ((call.remind() != null && call.ask() != null) || words.length() > MOST_CHARACTERS) {
            throw RUNTIME.refusal("invalid_argument.schedule", MOST_CHARACTERS);
        }
        Optional<Tool<?>> tool = Optional.ofNullable(call.ask())
                .map(question -> orders.answering(question, context)
                        .orElseThrow(() -> RUNTIME.refusal("not_understood.schedule", question)));
        return platform.schedules()
                .plan(
                        null,
                        new Schedule(
                                UUID.randomUUID(),
                                tool.isPresent() ? Schedule.Kind.QUESTION : Schedule.Kind.REMINDER,
                                words,
                                RUNTIME.text(tool.isPresent() ? "schedule.ask" : "schedule.remind", words)
                                        .in(context.language()),
                                tool.map(found -> new ToolCall(found.name(), Json.object()))
                                        .orElse(null),
                                tool.map(found -> Collections.min(found.scopes()))
                                        .orElse(null),
                                call.cadence(context, platform.region().zone()),
                                context.provenance().privacy() != Provenance.Privacy.SHARED,
                                context.language(),
                                context.sentAt().toInstant()));
    }

    private Plan.Reply list(Context context) {
        List<Schedules.Listed> coming = platform.schedules().coming(context).stream()
                .filter(listed -> isVisible(listed.kind(), context))
                .toList();
        return new Plan.Answer(
                coming.isEmpty() ? RUNTIME.text("schedule.none") : Text.lines(Schedules.lines(coming)),
                Map.of("schedules", coming),
                true,
                coming.stream().anyMatch(Schedules.Listed::localOnly));
    }

    private Plan remove(Remove call, Context context) {
        List<Schedule> found = described(call.id(), context);
        if (found.size() > 1) {
            throw new Ask(
                    "id",
                    RUNTIME.text("schedule.which"),
                    found.stream()
                            .limit(MOST_OPTIONS)
                            .map(schedule -> new Ask.Choice(
                                    schedule.id().toString(),
                                    platform.schedules().text(schedule)))
                            .toList());
        }
        return platform.schedules()
                .plan(found.stream().findAny().orElseThrow(() -> RUNTIME.refusal("unknown_schedule")), null);
    }

    /** Words never find a recurring entry, so that "cancel the rent reminder" cannot end the rent. */
    private List<Schedule> described(String reference, Context context) {
        return platform.schedules().all().stream()
                .filter(schedule -> isVisible(schedule.kind(), context)
                        && context.caller().holdsAny(Set.of(READ))
                        && (context.staysLocal() || !schedule.localOnly()))
                .filter(schedule -> reference.matches("[0-9a-f]{8}[0-9a-f-]*")
                        ? schedule.id().toString().startsWith(reference)
                        : schedule.kind() != Schedule.Kind.ENTRY && Ranking.covers(schedule.name(), reference))
                .toList();
    }

    /** A host reaches recurring entries through their domain's tools, and with its scopes. */
    private static boolean isVisible(Schedule.Kind kind, Context context) {
        return kind != Schedule.Kind.ENTRY || context.caller().isOwner();
    }

    @Override
    public List<Store<?>> stores() {
        return List.of(platform.schedules());
    }

    @Override
    public PhraseReader reader() {
        return this;
    }

    /** "Remind me to call the bank tomorrow at 10", "every Friday at 6, this week's dining", 取消提醒 交电费. */
    @Override
    public Reading read(String text, Context context) {
        var timing = new TimingPhrase(text, context.sentAt());
        Sentence words = timing.sentence();
        if (!context.caller().holdsAny(Set.of(READ, WRITE))) {
            return new Reading.NotMine();
        }
        if (words.has("listing") && timing.rest("listing").matches("\\??")) {
            return new Reading.Call("schedules.list", Json.object());
        }
        if (words.at(0).is("stop") && words.has("schedule")) {
            return new Reading.Call(
                    "schedules.remove",
                    Json.object().put("id", timing.rest("stop", "schedule", "the", "possessive", "of")));
        }
        ObjectNode arguments = timing.arguments();
        String rest = timing.rest("remind");
        boolean reminds = timing.isFramedBy("remind") && !arguments.isEmpty();
        boolean asks = !reminds
                && timing.repeatsOutright()
                && timing.namesItsMoment()
                && !rest.endsWith("?")
                && orders.answering(rest, context).isPresent();
        return asks || reminds
                ? new Reading.Call("schedules.create", arguments.put(asks ? "ask" : "remind", rest))
                : new Reading.NotMine();
    }

    @Override
    public List<Job> jobs() {
        return platform.schedules().all().stream().map(orders::job).toList();
    }
}
