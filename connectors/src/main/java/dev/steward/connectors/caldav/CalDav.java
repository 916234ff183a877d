package dev.steward.connectors.caldav;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.jspecify.annotations.Nullable;

/** One account. Its password goes only to the host that the owner named. */
public final class CalDav {
    private static final int TIMEOUT_SECONDS = 15;
    private static final int MAX_REPLY_BYTES = 16 * 1024 * 1024;
    private static final int MOST_HOPS = 6;
    private static final DateTimeFormatter UTC =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final String NAMESPACES = "xmlns='DAV:' xmlns:c='urn:ietf:params:xml:ns:caldav'";
    private static final String PROPERTIES =
            "<propfind " + NAMESPACES + "><prop><resourcetype/><displayname/><current-user-principal/>"
                    + "<c:calendar-home-set/><c:supported-calendar-component-set/></prop></propfind>";

    /** @param components like VEVENT; none means that it takes any */
    public record Calendar(URI url, String name, Set<String> components) {
        public boolean holds(String component) {
            return components.isEmpty() || components.contains(component);
        }
    }

    public record Resource(URI url, String etag, String ics) {}

    /** The server answered, and did not do it. */
    public static final class Declined extends IOException {
        private final int status;

        Declined(int status) {
            super("HTTP " + status);
            this.status = status;
        }

        public int status() {
            return status;
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // It is only passed along.
    private record Reply(int status, Map<String, String> headers, byte[] body) {
        Reply successful() throws Declined {
            if (status / 100 != 2) {
                throw new Declined(status);
            }
            return this;
        }
    }

    private final URI account;
    private final String authorization;
    private final CloseableHttpClient http = HttpClients.custom()
            .useSystemProperties()
            .disableAutomaticRetries()
            .disableRedirectHandling()
            .disableContentCompression()
            .setConnectionReuseStrategy((request, response, context) -> false)
            .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                    .setDefaultConnectionConfig(ConnectionConfig.custom()
                            .setConnectTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                            .setSocketTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                            .build())
                    .build())
            .build();

    /** @param account the server, the owner's folder on it, or one calendar */
    public CalDav(URI account, String user, String password) {
        this.account = URI.create(account + "/");
        this.authorization = "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    /** Follows the address to its principal, and that to its calendars, which come in a stable order. */
    public List<Calendar> calendars() throws IOException {
        URI url = account;
        for (int hop = 0; hop < MOST_HOPS; hop++) {
            Reply reply = send("PROPFIND", url, PROPERTIES, "Depth", "1");
            String moved = reply.headers().get("location");
            if (reply.status() / 100 == 3 && moved != null) {
                url = resolve(url, moved);
            } else if (hop == 0 && reply.status() != 207 && reply.status() != 401) {
                url = url.resolve("/.well-known/caldav");
            } else {
                Multistatus found = Multistatus.parse(reply.successful().body());
                List<Calendar> calendars = calendarsIn(found, url);
                URI next = resolve(
                        url,
                        found.text("calendar-home-set")
                                .or(() -> found.text("current-user-principal"))
                                .orElse(url.toString()));
                if (!calendars.isEmpty() || next.equals(url)) {
                    return calendars;
                }
                url = next;
            }
        }
        return List.of();
    }

    private List<Calendar> calendarsIn(Multistatus found, URI base) throws IOException {
        List<Calendar> calendars = new ArrayList<>();
        for (Multistatus response : found.all("response")) {
            if (!response.all("calendar").isEmpty()) {
                URI url = resolve(base, response.text("href").orElse("").replaceFirst("/*$", "/"));
                Set<String> components = response.all("comp").stream()
                        .map(comp -> comp.element().getAttribute("name"))
                        .collect(toSet());
                calendars.add(new Calendar(url, response.text("displayname").orElse(""), components));
            }
        }
        return calendars.stream().sorted(comparing(Calendar::url)).toList();
    }

    /** Those with an occurrence in that time, unexpanded. */
    public List<Resource> events(Calendar calendar, Instant from, Instant to) throws IOException {
        return query(
                calendar, "VEVENT", "<c:time-range start='%s' end='%s'/>".formatted(UTC.format(from), UTC.format(to)));
    }

    public List<Resource> openTasks(Calendar calendar) throws IOException {
        return query(calendar, "VTODO", "<c:prop-filter name='COMPLETED'><c:is-not-defined/></c:prop-filter>");
    }

    private List<Resource> query(Calendar calendar, String component, String condition) throws IOException {
        if (!calendar.holds(component)) {
            return List.of();
        }
        String query = """
                <c:calendar-query %s><prop><getetag/><c:calendar-data/></prop><c:filter><c:comp-filter name='VCALENDAR'>\
                <c:comp-filter name='%s'>%s</c:comp-filter></c:comp-filter></c:filter></c:calendar-query>""".formatted(NAMESPACES, component, condition);
        List<Resource> resources = new ArrayList<>();
        for (Multistatus response : Multistatus.parse(send("REPORT", calendar.url(), query, "Depth", "1")
                        .successful()
                        .body())
                .all("response")) {
            URI url = resolve(calendar.url(), response.text("href").orElse(""));
            response.text("calendar-data")
                    .ifPresent(ics -> resources.add(
                            new Resource(url, response.text("getetag").orElse(""), ics)));
        }
        return resources;
    }

    public Optional<Resource> get(URI url) throws IOException {
        Reply reply = send("GET", url, null, "Cache-Control", "no-cache");
        return reply.status() == 404 || reply.status() == 410
                ? Optional.empty()
                : Optional.of(new Resource(
                        url, reply.successful().headers().getOrDefault("etag", ""), new String(reply.body(), UTF_8)));
    }

    /** Writes {@code ics}, or with null deletes, provided that the server still has {@code expected}, or with null nothing. */
    public void replace(URI url, @Nullable Resource expected, @Nullable String ics) throws IOException {
        send(
                        ics == null ? "DELETE" : "PUT",
                        url,
                        ics,
                        expected == null ? "If-None-Match" : "If-Match",
                        expected == null ? "*" : expected.etag())
                .successful();
    }

    private static URI resolve(URI base, String reference) throws IOException {
        try {
            return base.resolve(reference.replace(" ", "%20"));
        } catch (IllegalArgumentException e) {
            throw new IOException("The server gave a malformed address", e);
        }
    }

    /** iCloud keeps each account on a numbered host of its own. */
    private boolean isOwn(URI url) {
        String host = String.valueOf(url.getHost());
        return account.getScheme().equals(url.getScheme())
                && (account.getHost().endsWith(".icloud.com")
                        ? host.endsWith(".icloud.com")
                        : host.equalsIgnoreCase(account.getHost()) && port(url) == port(account));
    }

    private static int port(URI url) {
        return url.getPort() >= 0 ? url.getPort() : url.getScheme().equals("https") ? 443 : 80;
    }

    private Reply send(String method, URI url, @Nullable String body, String header, String value) throws IOException {
        if (!isOwn(url)) {
            throw new IOException("The server points to another one, " + url.getHost());
        }
        var request = new HttpUriRequestBase(method, url);
        request.setHeader("Authorization", authorization);
        request.setHeader(header, value);
        if (body != null) {
            request.setHeader(
                    "Content-Type", (method.equals("PUT") ? "text/calendar" : "application/xml") + "; charset=utf-8");
            request.setEntity(new ByteArrayEntity(body.getBytes(UTF_8), null));
        }
        return http.execute(
                request,
                response -> new Reply(
                        response.getCode(),
                        Stream.of(response.getHeaders())
                                .collect(toMap(
                                        each -> each.getName().toLowerCase(Locale.ROOT),
                                        Header::getValue,
                                        (first, second) -> first)),
                        response.getEntity() == null
                                ? new byte[0]
                                : EntityUtils.toByteArray(response.getEntity(), MAX_REPLY_BYTES)));
    }
}
