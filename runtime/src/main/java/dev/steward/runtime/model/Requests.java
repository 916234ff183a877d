package dev.steward.runtime.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.connectors.model.Chat;
import dev.steward.connectors.model.Endpoint;
import dev.steward.connectors.model.ModelException;
import dev.steward.connectors.model.ModelException.Trouble;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.database.Sql;
import dev.steward.policy.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Every request to a model, stored before it is sent. The owner can read them, and they count towards the day's tokens. */
public final class Requests {
    private static final Duration KEPT = Duration.ofDays(7);

    /** A request counts by this until its reply says better, and for good if none comes. */
    private static final int BYTES_A_TOKEN = 3;

    /** @param body exactly as it was sent, less any picture or recording */
    public record Sent(
            Instant at,
            String model,
            String host,
            boolean local,
            long tokens,
            @Nullable Trouble trouble,
            String body) {}

    private final Platform platform;
    private final long dailyTokens;

    public Requests(Platform platform, long dailyTokens) {
        this.platform = platform;
        this.dailyTokens = dailyTokens;
    }

    /** Follows the requests of one exchange. */
    final class Witness implements Consumer<String> {
        private final Endpoint model;
        private @Nullable UUID last;

        Witness(Endpoint model) {
            this.model = model;
        }

        @Override
        public void accept(String body) {
            long estimate = body.getBytes(UTF_8).length / BYTES_A_TOKEN;
            if (tokensToday() + estimate > dailyTokens) {
                throw new ModelException(Trouble.TOKENS_SPENT);
            }
            last = UUID.randomUUID();
            platform.database()
                    .update(
                            "insert into runtime.model_request (id, at, model, host, local, tokens, sealed) values (?, ?, ?, ?, ?, ?, ?)",
                            last,
                            platform.clock().instant(),
                            model.name(),
                            model.url().getHost(),
                            model.local(),
                            estimate,
                            platform.keys().seal("model request " + last, body));
        }

        Chat.Reply counted(Chat.Reply reply) {
            platform.database()
                    .update(
                            "update runtime.model_request set tokens = ? where id = ? and ? > 0",
                            reply.tokens(),
                            last,
                            reply.tokens());
            return reply;
        }

        void failed(ModelException failure) {
            platform.database()
                    .update("update runtime.model_request set trouble = ? where id = ?", failure.trouble(), last);
        }
    }

    /** One question, with no tools and no history. */
    String ask(Endpoint model, Duration patience, String instructions, String text) {
        Witness witness = witness(model);
        try {
            var opening = new Chat.Opening(instructions, text, null, List.of());
            return witness.counted(new Chat(model, opening, patience, witness).next())
                    .text();
        } catch (ModelException e) {
            witness.failed(e);
            throw e;
        }
    }

    Witness witness(Endpoint model) {
        return new Witness(model);
    }

    public long tokensToday() {
        Instant midnight =
                platform.today().atStartOfDay(platform.region().zone()).toInstant();
        return platform.database()
                .first(
                        "select coalesce(sum(tokens), 0) from runtime.model_request where at >= ?",
                        row -> row.getLong(1),
                        midnight)
                .orElseThrow();
    }

    /** Newest first. */
    public List<Sent> latest(int limit) {
        return platform.database()
                .list(
                        "select * from runtime.model_request order by seq desc limit ?",
                        row -> new Sent(
                                Sql.instant(row, "at"),
                                row.getString("model"),
                                row.getString("host"),
                                row.getBoolean("local"),
                                row.getLong("tokens"),
                                trouble(row.getString("trouble")).orElse(null),
                                platform.keys()
                                        .unseal(
                                                "model request " + row.getString("id"),
                                                row.getBytes("sealed"),
                                                String.class)),
                        limit);
    }

    /** What went wrong with the last request to it, if anything. */
    Optional<Trouble> troubleWith(Endpoint model) {
        return platform.database()
                .first(
                        "select trouble from runtime.model_request where model = ? order by seq desc limit 1",
                        row -> trouble(row.getString(1)),
                        model.name())
                .flatMap(found -> found);
    }

    void forgetOld() {
        platform.database()
                .update(
                        "delete from runtime.model_request where at < ?",
                        platform.clock().instant().minus(KEPT));
    }

    private static Optional<Trouble> trouble(@Nullable String name) {
        return Optional.ofNullable(name).map(known -> Json.constant(Trouble.class, known));
    }
}
