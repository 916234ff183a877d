package dev.steward.runtime.care;

import dev.steward.policy.audit.AuditEntry;
import dev.steward.policy.gate.Books;
import dev.steward.policy.json.Json;
import dev.steward.policy.operation.Operation;
import dev.steward.policy.operation.State;
import dev.steward.policy.outcome.Messages;
import dev.steward.runtime.http.Route;
import dev.steward.runtime.schedule.Jobs;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.vertx.core.buffer.Buffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** For Prometheus. Every label is a word of the program's own, and never one of the owner's. */
public final class Metrics {
    public static final String SCOPE = "metrics.read";

    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final Histogram requests = Histogram.builder()
            .name("steward_request_seconds")
            .help("Time to handle a request")
            .labelNames("method", "route")
            .classicOnly()
            .withoutExemplars()
            .register(registry);

    public Metrics(Books books, Jobs jobs, Backups backups) {
        gauge(
                "audit_entries",
                "Length of the audit log",
                () -> books.audit().latest(1).stream()
                        .mapToLong(AuditEntry::seq)
                        .sum());
        gauge(
                "heap_bytes",
                "Heap in use",
                () -> Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
        gauge(
                "database_bytes",
                "Size of the database",
                () -> books.database()
                        .first("select pg_database_size(current_database())", row -> row.getLong(1))
                        .orElseThrow());
        gauge(
                "last_backup_seconds",
                "Time of the last backup, or 0",
                () -> seconds(backups.standing().last()));
        gauge(
                "silent_jobs",
                "Jobs that are over an hour late",
                () -> jobs.notices(Locale.ENGLISH).size());
        GaugeWithCallback.builder()
                .name("steward_job_last_success_seconds")
                .help("Time of a job's last success, or 0")
                .labelNames("id")
                .callback(report -> jobs.standings(Locale.ENGLISH)
                        .forEach(job -> report.call(seconds(job.lastSuccess()), job.id())))
                .register(registry);
        GaugeWithCallback.builder()
                .name("steward_unfinished_operations")
                .help("Writes that are not finished")
                .labelNames("state")
                .callback(report -> {
                    List<Operation> unfinished = books.operations().unfinished(books.database());
                    Stream.of(State.values())
                            .filter(state -> !state.isFinal())
                            .forEach(state -> report.call(
                                    (double) unfinished.stream()
                                            .filter(operation -> operation.state() == state)
                                            .count(),
                                    Json.name(state)));
                })
                .register(registry);
    }

    public Route timed(Route route) {
        return new Route(
                route.method(),
                route.path(),
                route.access(),
                route.maxBytes(),
                route.spool(),
                exchange -> requests.labelValues(route.method(), route.path())
                        .time(() -> route.handler().accept(exchange)));
    }

    public Route route() {
        return Route.get("/metrics", Route.Access.CALLER, exchange -> {
            if (!exchange.caller().holdsAny(Set.of(SCOPE))) {
                throw Messages.GATE.refusal("insufficient_scope", "/metrics", SCOPE);
            }
            var text = new ByteArrayOutputStream();
            try {
                PrometheusTextFormatWriter.create().write(text, registry.scrape());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            exchange.response()
                    .putHeader("Content-Type", PrometheusTextFormatWriter.CONTENT_TYPE)
                    .end(Buffer.buffer(text.toByteArray()));
        });
    }

    private void gauge(String name, String help, DoubleSupplier value) {
        GaugeWithCallback.builder()
                .name("steward_" + name)
                .help(help)
                .callback(report -> report.call(value.getAsDouble()))
                .register(registry);
    }

    private static double seconds(@Nullable Instant instant) {
        return instant == null ? 0 : (double) instant.getEpochSecond();
    }
}
