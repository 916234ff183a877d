package dev.steward.runtime.api;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.stream.Collectors.toMap;

import dev.steward.connectors.model.Endpoint;
import dev.steward.kit.domain.Domain;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.settings.Region;
import dev.steward.policy.audit.AuditEntry;
import dev.steward.policy.audit.AuditLog;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.gate.Approval;
import dev.steward.policy.gate.Books;
import dev.steward.policy.gate.Gate;
import dev.steward.policy.json.Json;
import dev.steward.policy.operation.Operation;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;
import dev.steward.runtime.conversation.Drafts;
import dev.steward.runtime.conversation.Timeline;
import dev.steward.runtime.http.Exchange;
import dev.steward.runtime.http.Route;
import dev.steward.runtime.model.Advisor;
import dev.steward.runtime.model.Models;
import dev.steward.runtime.schedule.Jobs;
import java.net.URI;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How things stand: status, the inbox and the audit log. */
public record OversightApi(
        Gate gate,
        ApprovalApi approvals,
        Books books,
        Advisor advisor,
        List<Domain> domains,
        Jobs jobs,
        Platform platform) {
    private static final int MAX_AUDIT_PAGE = 10_000;
    private static final int MAX_TIMELINE_PAGE = 500;

    /** Everything that waits for the owner, or that they should know. */
    record Inbox(
            List<Approval> approvals,
            List<Drafts.Listed> drafts,
            List<Outcome> underWay,
            List<Domain.File> files,
            List<String> notices) {}

    record Standing(
            @Nullable URI publicUrl,
            Region region,
            boolean paused,
            Map<String, Object> domains,
            Inbox inbox,
            long previews,
            ModelUse models,
            List<Jobs.Standing> jobs) {}

    /** The models by name. */
    record ModelUse(
            List<String> language,
            @Nullable String vision,
            @Nullable String speech,
            long tokensToday,
            long dailyTokens) {}

    public List<Route> routes() {
        return List.of(
                Route.get("/v1/status", Route.Access.OWNER, this::status),
                Route.get(
                        "/v1/inbox",
                        Route.Access.OWNER,
                        exchange -> exchange.answer(Text.verbatim(""), inbox(exchange.language()))),
                Route.get("/v1/timeline", Route.Access.OWNER, this::timeline),
                Route.get("/v1/audit", Route.Access.OWNER, this::latest),
                Route.get("/v1/audit/verification", Route.Access.OWNER, this::verify));
    }

    private void status(Exchange exchange) {
        Map<String, Object> facts = new TreeMap<>();
        domains.forEach(domain -> facts.putAll(domain.status()));
        exchange.answer(
                Text.verbatim(""),
                new Standing(
                        platform.settings().url("public_url").orElse(null),
                        platform.region(),
                        gate.approvals().isPaused(),
                        facts,
                        inbox(exchange.language()),
                        gate.previews(),
                        modelUse(advisor.models()),
                        jobs.standings(exchange.language())));
    }

    private ModelUse modelUse(Models models) {
        return new ModelUse(
                models.language().stream().map(Endpoint::name).toList(),
                models.vision().map(Endpoint::name).orElse(null),
                models.speech().map(Endpoint::name).orElse(null),
                advisor.requests().tokensToday(),
                models.dailyTokens());
    }

    private Inbox inbox(Locale language) {
        List<String> notices = Stream.of(
                        gate.policyFault().map(Refusal::text).stream(),
                        domains.stream().flatMap(domain -> domain.notices().stream()),
                        advisor.notices().stream(),
                        jobs.notices(language).values().stream().map(Text::verbatim))
                .flatMap(some -> some)
                .map(notice -> notice.in(language))
                .toList();
        return new Inbox(
                approvals.waiting(),
                new Drafts(books).open(),
                gate.approvals().underWay(),
                domains.stream()
                        .flatMap(domain -> domain.files(language).stream())
                        .toList(),
                notices);
    }

    private void timeline(Exchange exchange) {
        Instant end;
        try {
            end = Instant.parse(exchange.query("before").orElse("9999-01-01T00:00:00Z"));
        } catch (DateTimeParseException e) {
            throw RUNTIME.refusal("invalid_request", "before");
        }
        exchange.answer(
                Text.verbatim(""),
                new Timeline(books, gate.approvals(), platform.deliveries())
                        .before(end, Math.max(1, exchange.limit(40, MAX_TIMELINE_PAGE)), exchange.language()));
    }

    private void latest(Exchange exchange) {
        int limit = exchange.limit(50, MAX_AUDIT_PAGE);
        Map<String, String> names = platform
                .database()
                .list(
                        "select id, name from runtime.token union all select id, name from runtime.device",
                        row -> Map.entry(row.getString(1), row.getString(2)))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
        List<AuditEntry> entries = books.audit().latest(limit);
        List<UUID> operations = entries.stream()
                .flatMap(entry -> Stream.ofNullable(entry.event().operation()))
                .toList();
        Map<UUID, String> summaries = books.operations().findAll(operations).stream()
                .filter(operation -> operation.privacy() != Provenance.Privacy.PRIVATE)
                .collect(toMap(Operation::id, operation -> operation.order().summary()));
        exchange.answer(Text.verbatim(""), Map.of("entries", entries, "names", names, "summaries", summaries));
    }

    private void verify(Exchange exchange) {
        AuditLog.Verification verification = books.audit().verify();
        if (verification.fault() != null) {
            throw RUNTIME.refusal("audit_broken." + Json.name(verification.fault()), verification.entries() + 1);
        }
        exchange.answer(RUNTIME.text("audit.sound", verification.entries()), verification);
    }
}
