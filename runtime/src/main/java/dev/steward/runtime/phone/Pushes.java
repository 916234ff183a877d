package dev.steward.runtime.phone;

import static dev.steward.runtime.http.Exchange.RUNTIME;

import dev.steward.connectors.push.PushService;
import dev.steward.connectors.push.PushService.Subscription;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.schedule.Deliveries;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.database.Sql;
import dev.steward.policy.gate.Approvals;
import dev.steward.policy.gate.Books;
import dev.steward.policy.json.Json;
import dev.steward.policy.operation.Operation;
import dev.steward.policy.operation.State;
import dev.steward.policy.outcome.Status;
import dev.steward.runtime.http.Address;
import dev.steward.runtime.identity.Consents;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells phones that something waits. A push says only what kind of thing, so no amount or name reaches a lock screen. */
public final class Pushes {
    /** Apple's, Google's, Mozilla's and Microsoft's. A subscription elsewhere would make this server call any address. */
    private static final String SERVICES =
            "https://*.push.apple.com,https://fcm.googleapis.com,https://*.push.services.mozilla.com,https://*.notify.windows.com";

    /** Anyone can begin a sign-in, so what comes sooner waits for the next push. */
    private static final Duration PAUSE = Duration.ofSeconds(30);

    /** @param toldOf the newest delivery that it knows of, and {@code told} how many pushes for those it had {@code toldOn} its latest day */
    private record Listener(
            String device,
            Subscription subscription,
            ZoneId zone,
            Instant toldOf,
            @Nullable LocalDate toldOn,
            int told) {}

    /** @param askedBy the caller that is looking at it already */
    private record News(UUID id, String kind, String askedBy) {}

    private final Books books;
    private final List<Pattern> services;
    private final String contact;
    private final Approvals approvals;

    private final Platform platform;
    private final Quiet quiet;

    public Pushes(Books books, Platform platform, Address address, Approvals approvals) {
        Settings settings = platform.settings();
        this.platform = platform;
        this.quiet = Quiet.of(settings);
        this.books = books;
        this.services = Stream.of(settings.get("push_services").orElse(SERVICES).split(","))
                .map(service -> Pattern.compile(Pattern.quote(service.strip()).replace("*", "\\E[\\w.-]+\\Q") + "/.*"))
                .toList();
        this.contact = address.publicUrl()
                .map(URI::toString)
                .filter(url -> url.startsWith("https"))
                .orElse("mailto:steward@example.com");
        this.approvals = approvals;
    }

    String applicationKey() {
        return service().applicationKey();
    }

    boolean isSubscribed(Caller device) {
        return listeners().stream().anyMatch(listener -> listener.device().equals(device.id()));
    }

    void subscribe(Caller device, Subscription subscription) {
        if (services.stream()
                .noneMatch(service ->
                        service.matcher(subscription.endpoint().toString()).matches())) {
            throw RUNTIME.refusal("invalid_request.push_service");
        }
        store(device.id(), books.keys().seal("push " + device.id(), subscription));
    }

    void unsubscribe(String device) {
        store(device, null);
    }

    void locate(Caller device, ZoneId zone) {
        books.database().update("update runtime.device set zone = ? where id = ?", zone.getId(), device.id());
    }

    /** Each push goes once, from whichever node is first. */
    public void announce() {
        List<Listener> listeners = listeners();
        listeners.forEach(this::announceDeliveries);
        announceWhatWaits(listeners);
    }

    /** One push stands for all that was delivered since the last. What must wait for the morning goes then. */
    private void announceDeliveries(Listener listener) {
        List<Map.Entry<String, Instant>> untold = books.database()
                .list(
                        "select kind, at from kit.delivery where at > ? order by at desc limit 100",
                        row -> Map.entry(row.getString(1), Sql.instant(row, "at")),
                        listener.toldOf());
        LocalDateTime there = LocalDateTime.ofInstant(books.clock().instant(), listener.zone());
        int told = there.toLocalDate().equals(listener.toldOn()) ? listener.told() : 0;
        boolean chosen = untold.stream().anyMatch(each -> each.getKey().equals(Json.name(Deliveries.Kind.REMINDER)));
        if (untold.isEmpty() || !(chosen || quiet.allows(there.toLocalTime(), told))) {
            return;
        }
        int claimed = books.database()
                .update(
                        "update runtime.device set told_of = ?, told_on = ?, told = ? where id = ? and told_of = ?",
                        untold.get(0).getValue(),
                        there.toLocalDate(),
                        told + (chosen ? 0 : 1),
                        listener.device(),
                        listener.toldOf());
        if (claimed > 0) {
            send(
                    listener,
                    "timeline",
                    Map.of(
                            "kind",
                            chosen
                                    ? Json.name(Deliveries.Kind.REMINDER)
                                    : untold.get(0).getKey()));
        }
    }

    /** For each approval and each write that needs a look, to every phone but the one that asked. */
    private void announceWhatWaits(List<Listener> listeners) {
        Instant now = books.clock().instant();
        if (listeners.isEmpty()
                || books.database()
                        .first("select from runtime.announced where at > ?", row -> true, now.minus(PAUSE))
                        .isPresent()) {
            return;
        }
        List<News> all = news();
        List<News> fresh = all.stream()
                .filter(news -> books.database()
                                .update(
                                        "insert into runtime.announced values (?, ?) on conflict do nothing",
                                        news.id(),
                                        now)
                        > 0)
                .toList();
        books.database()
                .update(
                        "delete from runtime.announced where at < ? and id <> all (?::uuid[])",
                        now.minus(PAUSE),
                        all.stream().map(News::id).toList());
        for (Listener listener : listeners) {
            fresh.stream()
                    .filter(news -> !news.askedBy().equals(listener.device()))
                    .findFirst()
                    .ifPresent(news -> send(listener, "inbox", Map.of("kind", news.kind(), "waiting", all.size())));
        }
    }

    private List<News> news() {
        List<News> news = new ArrayList<>();
        for (Operation write : books.operations().unfinished(books.database())) {
            if (write.state() == State.AWAITING_OWNER) {
                news.add(new News(write.id(), "approval", write.order().caller().id()));
            } else if (approvals.outcomeOf(write).status() == Status.NEEDS_REVIEW) {
                news.add(new News(books.keys().derivedId("review", write.id()), "unconfirmed", ""));
            }
        }
        new Consents(books).waiting().forEach(consent -> news.add(new News(consent.operation(), "approval", "")));
        return news;
    }

    private void send(Listener listener, String topic, Map<String, ?> news) {
        switch (service().send(listener.subscription(), topic, Json.write(news))) {
            case SENT -> {}
            case GONE -> unsubscribe(listener.device());
            case FAILED ->
                System.getLogger(Pushes.class.getName())
                        .log(System.Logger.Level.WARNING, "A push to " + listener.device() + " failed");
        }
    }

    private void store(String device, byte @Nullable [] sealed) {
        books.database()
                .update(
                        "update runtime.device set push = ?, told_of = ? where id = ?",
                        sealed,
                        books.clock().instant(),
                        device);
    }

    private List<Listener> listeners() {
        return books.database()
                .list(
                        "select id, push, zone, told_of, told_on, told from runtime.device where push is not null and revoked_at is null",
                        row -> new Listener(
                                row.getString(1),
                                books.keys().unseal("push " + row.getString(1), row.getBytes(2), Subscription.class),
                                row.getString("zone") == null
                                        ? platform.region().zone()
                                        : ZoneId.of(row.getString("zone")),
                                Sql.instant(row, "told_of"),
                                row.getObject("told_on", LocalDate.class),
                                row.getInt("told")));
    }

    /** The keys are made when they are first needed, by whichever node is quicker. */
    private PushService service() {
        Optional<PushService.Keys> keys = books.database()
                .first(
                        "select sealed from runtime.push_key",
                        row -> books.keys().unseal("push key", row.getBytes(1), PushService.Keys.class));
        if (keys.isEmpty()) {
            books.database().update("insert into runtime.push_key (sealed) values (?) on conflict do nothing", (Object)
                    books.keys().seal("push key", PushService.Keys.generate()));
            return service();
        }
        return new PushService(keys.get(), contact);
    }
}
