package dev.steward.kit.schedule;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.steward.kit.language.Lexicon;
import dev.steward.policy.database.Database;
import dev.steward.policy.database.Sql;
import dev.steward.policy.json.Json;
import dev.steward.policy.keys.KeyRing;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Text;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** What Steward says without being asked. It goes to the owner's timeline, and nowhere else. */
public record Deliveries(Database database, KeyRing keys, Clock clock) {

    public enum Kind {
        REVIEW,
        BUDGET,
        NOTICE,
        BRIEFING,
        /** The owner chose its time, so quiet hours and the daily cap do not hold its push back. */
        REMINDER
    }

    public record Delivered(UUID id, Instant at, Kind kind, Outcome outcome) {}

    private record Content(Map<String, Outcome> byLanguage) {}

    /** Once for each key, on whichever node is first. */
    public void add(String key, Kind kind, Function<Locale, Outcome> outcome) {
        store(key, kind, outcome, "nothing");
    }

    public boolean has(String key) {
        return database.first("select from kit.delivery where id = ?", row -> true, keys.derivedId("delivery", key))
                .isPresent();
    }

    public void say(String key, Kind kind, Text text) {
        add(key, kind, language -> Outcome.answered(text.in(language), Map.of()));
    }

    /** The same, but one that is there is replaced, and moves to the present. */
    public void renew(String key, Kind kind, Function<Locale, Outcome> outcome) {
        store(key, kind, outcome, "update set at = excluded.at, sealed = excluded.sealed");
    }

    /** Newest first, with all of the last instant. */
    public List<Delivered> before(Instant end, int limit, Locale language) {
        return database.list(
                "select * from kit.delivery where at < ? order by at desc fetch first ? rows with ties",
                row -> {
                    Map<String, Outcome> outcomes = keys.unseal(
                                    "delivery " + row.getString("id"), row.getBytes("sealed"), Content.class)
                            .byLanguage();
                    return new Delivered(
                            row.getObject("id", UUID.class),
                            Sql.instant(row, "at"),
                            Json.constant(Kind.class, row.getString("kind")),
                            requireNonNull(outcomes.getOrDefault(language.getLanguage(), outcomes.get("en"))));
                },
                end,
                limit);
    }

    public void forget(Instant before) {
        database.update("delete from kit.delivery where at < ?", before);
    }

    private void store(String key, Kind kind, Function<Locale, Outcome> outcome, String onConflict) {
        UUID id = keys.derivedId("delivery", key);
        var content = new Content(Lexicon.LANGUAGES.stream().collect(toMap(Locale::getLanguage, outcome)));
        database.update(
                "insert into kit.delivery (id, at, kind, sealed) values (?, ?, ?, ?) on conflict (id) do " + onConflict,
                id,
                clock.instant(),
                kind,
                keys.seal("delivery " + id, content));
    }
}
