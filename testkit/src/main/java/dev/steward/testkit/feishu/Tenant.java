package dev.steward.testkit.feishu;

import dev.steward.testkit.feishu.Modes.BatchOrder;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The simulated world: its time, its bases and the one lock that guards all of it. Public methods elsewhere enter
 * through {@link #call} or {@link #run}; package-private ones assume that their caller has.
 */
final class Tenant {
    private static final String ID_ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

    private record LateCommit(Instant due, Runnable write) {}

    private final Clock clock;
    private final Modes modes = new Modes();
    private final List<Base> bases = new ArrayList<>();
    private final List<LateCommit> lateCommits = new ArrayList<>();
    // A fixed seed makes failures repeatable and keeps a link valid across restarts.
    private final Random random = new Random(0);
    private @Nullable Instant committingAt;

    Tenant(Clock clock) {
        this.clock = clock;
    }

    synchronized <T> T call(Supplier<T> action) {
        landLateCommits();
        return action.get();
    }

    synchronized void run(Runnable action) {
        landLateCommits();
        action.run();
    }

    Instant now() {
        return committingAt != null ? committingAt : clock.instant();
    }

    Modes modes() {
        return modes;
    }

    Base createBase(String name, String timeZone) {
        Base base = new Base(this, name, timeZone);
        bases.add(base);
        return base;
    }

    List<Base> bases() {
        return List.copyOf(bases);
    }

    Optional<Base> findBase(Function<Base, String> key, String value) {
        return bases.stream().filter(base -> key.apply(base).equals(value)).findFirst();
    }

    String newId(String prefix, int randomLength) {
        StringBuilder id = new StringBuilder(prefix);
        random.ints(randomLength, 0, ID_ALPHABET.length()).forEach(index -> id.append(ID_ALPHABET.charAt(index)));
        return id.toString();
    }

    <T> List<T> inBatchOrder(List<T> asSent) {
        List<T> ordered = new ArrayList<>(asSent);
        if (modes.batchOrder == BatchOrder.SHUFFLED) {
            Collections.shuffle(ordered, random);
        }
        return ordered;
    }

    void commitLate(Runnable write) {
        lateCommits.add(new LateCommit(now().plus(modes.lateCommitDelay), write));
        lateCommits.sort(Comparator.comparing(LateCommit::due));
    }

    /** Each write runs as of its due time, so the result does not depend on when somebody looked. */
    private void landLateCommits() {
        while (committingAt == null
                && !lateCommits.isEmpty()
                && !lateCommits.get(0).due.isAfter(clock.instant())) {
            LateCommit commit = lateCommits.remove(0);
            committingAt = commit.due;
            try {
                commit.write.run();
            } finally {
                committingAt = null;
            }
        }
    }
}
