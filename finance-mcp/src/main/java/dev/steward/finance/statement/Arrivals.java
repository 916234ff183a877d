package dev.steward.finance.statement;

import static dev.steward.finance.statement.read.Statement.STATEMENT;
import static java.util.stream.Collectors.toMap;

import dev.steward.connectors.mail.Mailbox;
import dev.steward.finance.statement.read.Statements;
import dev.steward.kit.domain.Domain;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.language.Lexicon;
import dev.steward.kit.settings.Preferences;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Arguments;
import dev.steward.policy.tool.Plan;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Files that came by mail. They only ever wait here: the owner opens one, and approves it like any other import. */
public record Arrivals(Platform platform) {
    private static final Duration KEPT = Duration.ofDays(30);
    private static final int MOST_WAITING = 50;
    private static final String DEALT_WITH = "finance.arrival:";
    private static final String POSITION = "finance.mailbox";
    private static final Pattern READABLE =
            Pattern.compile("(?i).*\\.(csv|tsv|txt|xlsx?|zip|pdf|ofx|qfx|qif|xml|sta|mt940|940)");

    public record Dismiss(UUID file) {}

    /** With no mailbox set, there is nothing to watch. */
    public Optional<Mailbox> mailbox(Function<UUID, Text> preview) {
        Settings settings = platform.settings();
        return settings.get("mail_url", Mailbox::address, "like imaps://imap.example.com, or imap:// on this machine")
                .map(url -> {
                    Function<String, String> required = key -> settings.get(key)
                            .orElseThrow(() -> new Settings.Invalid("With mail_url, set " + key + " too."));
                    List<String> senders = List.of(required.apply("mail_senders")
                            .toLowerCase(Locale.ROOT)
                            .split("\\s*,\\s*"));
                    var account =
                            new Mailbox.Account(url, required.apply("mail_user"), required.apply("mail_password"));
                    return new Mailbox(account, Statements.MOST_BYTES, new Mailbox.Reader() {
                        @Override
                        public Optional<Mailbox.Position> position() {
                            return platform.preferences().get(POSITION, Mailbox.Position.class);
                        }

                        @Override
                        public boolean wants(String sender, String file) {
                            return READABLE.matcher(file).matches()
                                    && senders.stream()
                                            .anyMatch(allowed -> allowed.startsWith("@")
                                                    ? sender.endsWith(allowed)
                                                    : sender.equals(allowed));
                        }

                        @Override
                        public void take(String sender, String file, byte[] content) {
                            keep(sender, file, content, preview);
                        }

                        @Override
                        public void reached(Mailbox.Position position) {
                            Preferences.put(platform.database(), POSITION, position);
                        }
                    });
                });
    }

    /** Its id comes of its content, so a message that is fetched twice, or by two nodes, arrives once. */
    private void keep(String sender, String name, byte[] content, Function<UUID, Text> preview) {
        UUID id = UUID.nameUUIDFromBytes(content);
        var arrival = new Arrival(
                id,
                Arguments.plain(name),
                Arguments.plain(sender),
                platform.clock().instant(),
                Map.of());
        int added = platform.database()
                .update(
                        "insert into finance.arrival values (?, ?, ?, ?) on conflict do nothing",
                        id,
                        arrival.at(),
                        platform.keys().seal("arrival " + id, arrival),
                        platform.keys().seal("file " + id, content));
        if (added > 0) {
            Text text = preview.apply(id);
            Map<String, String> previews = Lexicon.LANGUAGES.stream().collect(toMap(Locale::getLanguage, text::in));
            platform.database()
                    .update(
                            "update finance.arrival set sealed = ? where id = ?",
                            platform.keys()
                                    .seal(
                                            "arrival " + id,
                                            new Arrival(id, arrival.name(), arrival.from(), arrival.at(), previews)),
                            id);
        }
    }

    private record Arrival(UUID id, String name, String from, Instant at, Map<String, String> previews) {}

    public List<Domain.File> waiting(Locale language) {
        return platform
                .database()
                .list(
                        "select id, sealed from finance.arrival a where content is not null and not exists (select from kit.preference where key = ? || a.id) order by at desc limit ?",
                        row -> platform.keys().unseal("arrival " + row.getString(1), row.getBytes(2), Arrival.class),
                        DEALT_WITH,
                        MOST_WAITING)
                .stream()
                .map(each -> new Domain.File(
                        each.id(),
                        each.name(),
                        each.from(),
                        each.at(),
                        each.previews().getOrDefault(language.getLanguage(), "")))
                .toList();
    }

    Optional<byte[]> bytes(UUID id) {
        return platform.database()
                .first(
                        "select content from finance.arrival where id = ? and content is not null",
                        row -> platform.keys().unseal("file " + id, row.getBytes(1), byte[].class),
                        id);
    }

    /** The preference that takes it out of the inbox, if it came by mail. */
    Map<String, String> onceImported(UUID id) {
        return exists(id) ? Map.of(DEALT_WITH + id, "imported") : Map.of();
    }

    public Plan dismiss(Dismiss call, Context context) {
        if (!exists(call.file())) {
            throw STATEMENT.refusal("unknown_file");
        }
        return platform.preferences().plan(DEALT_WITH + call.file(), "dismissed", STATEMENT.text("dismissed"), context);
    }

    public void upkeep() {
        platform.database()
                .update(
                        "update finance.arrival set content = null where at < ? and content is not null",
                        platform.clock().instant().minus(KEPT));
    }

    public void forget(Instant before) {
        platform.database()
                .update(
                        "with gone as (delete from finance.arrival where at < ? returning id) delete from kit.preference where key in (select ? || id from gone)",
                        before,
                        DEALT_WITH);
    }

    private boolean exists(UUID id) {
        return platform.database()
                .first("select from finance.arrival where id = ?", row -> true, id)
                .isPresent();
    }
}
