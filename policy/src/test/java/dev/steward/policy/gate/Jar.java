package dev.steward.policy.gate;

import dev.steward.policy.caller.Context;
import dev.steward.policy.database.Database;
import dev.steward.policy.database.Sql;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Attempt;
import dev.steward.policy.tool.Delivery;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Doubt;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Present;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Tier;
import dev.steward.policy.tool.Tool;
import dev.steward.policy.tool.Verdict;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The smallest domain that has both kinds of store: coins put in a jar here, or posted to a faulty one far away. */
final class Jar {
    record Put(
            @Doc("What for.") String label,
            @Doc("A number.") BigDecimal amount,
            @Nullable LocalDate date) {}

    record Coin(UUID id, String label, BigDecimal amount, boolean taken) {}

    /** Stands for the process dying: nothing in the gate catches it. */
    static final class Crash extends Error {}

    enum Mishap {
        CRASH_BEFORE_SENDING,
        CRASH_AFTER_SENDING,
        CRASH_BEFORE_READING_BACK,
        LOSE_REPLY,
        LAG,
        BLOCK,
        REJECT,
        ALTER
    }

    final Near near = new Near();
    final Far far = new Far();
    private final Database database;

    Jar(Database database) {
        this.database = database;
    }

    List<Tool<?>> tools() {
        return List.of(
                Tool.named("jar.put", Put.class)
                        .scopes("jar.write")
                        .writes(Tier.WRITE, (put, context) -> plan(near, put)),
                Tool.named("jar.post", Put.class)
                        .scopes("jar.write")
                        .writes(Tier.WRITE, (put, context) -> plan(far, put)),
                Tool.named("jar.smash", Put.class).writes(Tier.DESTRUCTIVE, (put, context) -> plan(near, put)),
                Tool.named("jar.count", Put.class)
                        .scopes("jar.read")
                        .reads((put, context) -> new Plan.Answer(Text.verbatim("Counted."), coins())));
    }

    int coins() {
        return database.first("select count(*) from coin", row -> row.getInt(1)).orElseThrow();
    }

    private static Plan plan(Store<Coin> store, Put put) {
        if (put.label().equals("bug")) {
            throw new IllegalStateException("a secret detail");
        }
        return new Plan.Write<>(store, new Coin(UUID.randomUUID(), put.label(), put.amount(), false))
                .spending(put.amount())
                .assumingToday(put.date() == null);
    }

    abstract static class Coins {
        public Class<Coin> actionType() {
            return Coin.class;
        }

        public Text describe(Coin coin) {
            return Text.verbatim(coin.label() + " " + coin.amount() + ".");
        }

        static Verdict verified(Coin coin, Attempt attempt) {
            return new Verdict.Verified(
                    Text.verbatim("Done."),
                    List.of(attempt.receipt("jar", coin.id().toString(), null, coin, null)),
                    null);
        }
    }

    static final class Near extends Coins implements Store.Local<Coin> {
        volatile boolean crashBeforeReadingBack;

        @Override
        public String name() {
            return "near";
        }

        @Override
        public Optional<Doubt> check(Coin coin, Present present) {
            int twins = present.sql()
                    .list("select from coin where label = ?", row -> 1, coin.label())
                    .size();
            return twins == 0 || coin.taken()
                    ? Optional.empty()
                    : Optional.of(new Doubt("duplicate", Text.verbatim("There are " + twins + ".")));
        }

        @Override
        public void apply(Coin coin, Sql transaction) {
            if (coin.taken()) {
                transaction.update("delete from coin where id = ?", coin.id());
            } else {
                transaction.update("insert into coin values (?, ?)", coin.id(), coin.label());
            }
        }

        @Override
        public Verdict verify(Coin coin, Attempt attempt) {
            if (crashBeforeReadingBack) {
                throw new Crash();
            }
            return verified(coin, attempt);
        }

        @Override
        public Plan.Write<?> undo(Coin coin, Context context) {
            return new Plan.Write<>(this, new Coin(coin.id(), coin.label(), coin.amount(), true));
        }
    }

    /** Keeps one coin for each token that it is sent. */
    static final class Far extends Coins implements Store.Remote<Coin> {
        record Journal(UUID token) {}

        final Map<UUID, Coin> received = new ConcurrentHashMap<>();
        final Deque<Mishap> mishaps = new java.util.concurrent.ConcurrentLinkedDeque<>();

        @Override
        public String name() {
            return "far";
        }

        @Override
        public Delivery apply(Coin coin, Attempt attempt) {
            Journal journal = attempt.journal(Journal.class).orElseGet(() -> new Journal(UUID.randomUUID()));
            attempt.note(journal);
            crashAt(Mishap.CRASH_BEFORE_SENDING);
            if (happens(Mishap.BLOCK)) {
                return new Delivery.Blocked(trouble("quota"));
            }
            if (happens(Mishap.REJECT)) {
                return new Delivery.Rejected(trouble("bad_value"));
            }
            received.put(journal.token(), coin);
            crashAt(Mishap.CRASH_AFTER_SENDING);
            return happens(Mishap.LOSE_REPLY) ? new Delivery.Unknown(trouble("timeout")) : new Delivery.Done();
        }

        @Override
        public Verdict verify(Coin coin, Attempt attempt) {
            crashAt(Mishap.CRASH_BEFORE_READING_BACK);
            if (happens(Mishap.ALTER)) {
                return new Verdict.Diverged(Text.verbatim("Altered."), List.of());
            }
            return happens(Mishap.LAG) ? new Verdict.Unseen(trouble("lag"), List.of()) : verified(coin, attempt);
        }

        @Override
        public Plan.Write<?> undo(Coin coin, Context context) {
            throw trouble("not_undoable");
        }

        private boolean happens(Mishap mishap) {
            return mishaps.peek() == mishap && mishaps.remove(mishap);
        }

        private void crashAt(Mishap mishap) {
            if (happens(mishap)) {
                throw new Crash();
            }
        }

        private static Refusal trouble(String code) {
            return new Refusal(code, Text.verbatim(code + "."));
        }
    }
}
