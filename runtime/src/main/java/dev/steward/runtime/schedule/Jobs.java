package dev.steward.runtime.schedule;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.github.kagkarlsson.scheduler.ScheduledExecution;
import com.github.kagkarlsson.scheduler.ScheduledExecutionsFilter;
import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.jdbc.PostgreSqlJdbcCustomization;
import com.github.kagkarlsson.scheduler.serializer.JacksonSerializer;
import com.github.kagkarlsson.scheduler.task.CompletionHandler;
import com.github.kagkarlsson.scheduler.task.ExecutionComplete;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.CustomTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.language.Lexicon;
import dev.steward.kit.schedule.Cadence;
import dev.steward.kit.schedule.Deliveries;
import dev.steward.kit.schedule.Job;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps db-scheduler's table in step with the jobs that exist. An execution stores the last due time that it has done, so a
 * retry, a restart or another node carries on from there.
 */
public final class Jobs implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Jobs.class.getName());
    private static final String TASK = "job";
    private static final Duration POLL = Duration.ofSeconds(10);
    private static final Duration FIRST_RETRY = Duration.ofMinutes(2);
    private static final int MOST_DOUBLINGS = 6;

    /** How long after its due time a job that has not succeeded counts as silent. */
    private static final Duration GRACE = Duration.ofHours(1);

    /** @param trouble why its last try failed, by language; sealed, since it may quote the owner */
    public record Mark(Instant through, Map<String, byte[]> trouble) {}

    /** @param due its next due time, which lies in the past while it is failing */
    public record Standing(
            String id,
            String name,
            @Nullable Instant lastSuccess,
            @Nullable OffsetDateTime due,
            boolean silent,
            @Nullable String trouble) {}

    private final Platform platform;
    private final Supplier<List<Job>> jobs;
    private final CustomTask<Mark> task;
    private final Scheduler scheduler;

    private final BooleanSupplier held;

    /** @param held nothing starts until this has been false */
    public Jobs(Platform platform, Supplier<List<Job>> jobs, BooleanSupplier held) {
        this.held = held;
        this.platform = platform;
        this.jobs = jobs;
        this.task = Tasks.custom(TASK, Mark.class)
                .onDeadExecutionRevive()
                .execute((instance, context) -> run(instance, context.getExecution().consecutiveFailures));
        this.scheduler = Scheduler.create(platform.database().pool(), task)
                .tableName("runtime.job")
                .jdbcCustomization(new PostgreSqlJdbcCustomization(false, false))
                .serializer(new JacksonSerializer(Json.MAPPER))
                .schedulerName(new SchedulerName.Fixed(UUID.randomUUID().toString()))
                .clock(platform.clock()::instant)
                .threads(2)
                .pollingInterval(POLL)
                .heartbeatInterval(Duration.ofSeconds(30))
                .shutdownMaxWait(Duration.ofSeconds(5))
                .build();
    }

    /** Takes in jobs that are new or changed, drops those that are gone, and begins what is due. */
    public synchronized void look() {
        if (!scheduler.getSchedulerState().isStarted()) {
            if (held.getAsBoolean()) {
                return;
            }
            scheduler.start();
        }
        // Executions first: one that another node adds in between then has its job in the list.
        Map<String, ScheduledExecution<Mark>> known = executions();
        for (Job job : jobs.get()) {
            Instant since = requireNonNullElse(job.since(), platform.clock().instant());
            if (known.remove(instance(job)) == null) {
                next(job, since)
                        .ifPresent(due -> scheduler.scheduleIfNotExists(
                                task.instance(instance(job), new Mark(since, Map.of())), due.toInstant()));
            }
        }
        platform.database()
                .update("delete from runtime.job where task_instance = any (?) and not picked", known.keySet());
        scheduler.triggerCheckForDueExecutions();
    }

    public List<Standing> standings(Locale language) {
        Map<String, ScheduledExecution<Mark>> known = executions();
        Instant overdue = platform.clock().instant().minus(GRACE);
        return jobs.get().stream()
                .flatMap(job -> Stream.ofNullable(known.get(instance(job))).map(execution -> {
                    Optional<ZonedDateTime> due = next(job, execution.getData().through());
                    return new Standing(
                            job.id(),
                            job.name().in(language),
                            execution.getLastSuccess(),
                            due.map(ZonedDateTime::toOffsetDateTime).orElse(null),
                            due.filter(time -> time.toInstant().isBefore(overdue))
                                    .isPresent(),
                            Optional.ofNullable(execution.getData().trouble().get(language.getLanguage()))
                                    .map(cipher -> platform.keys().unseal(TASK, cipher, String.class))
                                    .orElse(null));
                }))
                .toList();
    }

    /** A line for each job that is silent. */
    public Map<String, String> notices(Locale language) {
        return standings(language).stream()
                .filter(job -> job.silent() && !held.getAsBoolean())
                .collect(toMap(
                        job -> "silent " + job.id() + " " + job.due(),
                        job -> RUNTIME.text(
                                        "job.silent",
                                        job.name(),
                                        Cadence.dated(requireNonNull(job.due()).toLocalDate()),
                                        requireNonNullElse(job.trouble(), ""))
                                .in(language)
                                .strip()));
    }

    /** It does not run on the scheduler, which may be what is silent. */
    public void tellOfSilence() {
        for (String key : notices(Locale.ENGLISH).keySet()) {
            platform.deliveries()
                    .say(
                            key,
                            Deliveries.Kind.NOTICE,
                            language -> notices(language).getOrDefault(key, ""));
        }
    }

    private CompletionHandler<Mark> run(TaskInstance<Mark> instance, int failures) {
        Optional<Job> found = jobs.get().stream()
                .filter(job -> instance(job).equals(instance.getId()))
                .findAny();
        if (found.isEmpty()) {
            return (done, operations) -> operations.stop();
        }
        Job job = found.get();
        Instant now = platform.clock().instant();
        Instant through = instance.getData().through();
        List<ZonedDateTime> dues = job.cadence()
                .after(through)
                .takeWhile(due -> !due.toInstant().isAfter(now))
                .toList();
        int skipped = Math.max(0, dues.size() - job.catchUp());
        try {
            for (ZonedDateTime due : dues.subList(skipped, dues.size())) {
                job.work().accept(due);
                if (skipped > 0 && through.equals(instance.getData().through())) {
                    job.skipped().accept(dues.subList(0, skipped));
                }
                through = due.toInstant();
            }
        } catch (RuntimeException e) {
            return retry(job, through, failures, e);
        }
        var mark = new Mark(through, Map.of());
        return (done, operations) -> next(job, mark.through())
                .ifPresentOrElse(due -> operations.reschedule(done, due.toInstant(), mark), operations::stop);
    }

    private CompletionHandler<Mark> retry(Job job, Instant through, int failures, RuntimeException cause) {
        Text trouble = cause instanceof Refusal refusal ? refusal.text() : RUNTIME.text("job.failed");
        LOG.log(System.Logger.Level.WARNING, "Job " + job.id() + " will be tried again", cause);
        var mark = new Mark(
                through,
                Lexicon.LANGUAGES.stream()
                        .collect(toMap(
                                Locale::getLanguage, language -> platform.keys().seal(TASK, trouble.in(language)))));
        Instant now = platform.clock().instant();
        return (done, operations) -> operations.reschedule(
                ExecutionComplete.failure(done.getExecution(), now, now, cause),
                now.plus(FIRST_RETRY.multipliedBy(1L << Math.min(failures, MOST_DOUBLINGS))),
                mark);
    }

    private Map<String, ScheduledExecution<Mark>> executions() {
        return scheduler.getScheduledExecutionsForTask(TASK, Mark.class, ScheduledExecutionsFilter.all()).stream()
                .collect(toMap(execution -> execution.getTaskInstance().getId(), execution -> execution));
    }

    /** With other times it is another execution, which begins afresh. */
    private String instance(Job job) {
        return job.id() + "@"
                + platform.keys().derivedId("job", Json.write(job.cadence()), String.valueOf(job.since()));
    }

    private static Optional<ZonedDateTime> next(Job job, Instant after) {
        return job.cadence().after(after).findFirst();
    }

    @Override
    public void close() {
        if (scheduler.getSchedulerState().isStarted()) {
            scheduler.stop();
        }
    }
}
