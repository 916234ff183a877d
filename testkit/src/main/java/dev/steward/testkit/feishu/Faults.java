package dev.steward.testkit.feishu;

import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.SplittableRandom;

/** Decides which requests fail: those a test has queued a fault for, then others by chance. */
final class Faults {
    private static final List<Fault> ALL = List.of(Fault.values());
    /** The other services never answer with Bitable's codes. */
    private static final List<Fault> OF_THE_NETWORK = List.of(Fault.DROPPED, Fault.HTML_ERROR, Fault.EMPTY_REPLY);

    private final Map<Endpoint, Queue<Fault>> queued = new EnumMap<>(Endpoint.class);
    private SplittableRandom random = new SplittableRandom(0);
    private double probability;

    void failNext(Endpoint endpoint, Fault fault) {
        queue(endpoint).add(fault);
    }

    void failRandomly(long seed, double probability) {
        this.random = new SplittableRandom(seed);
        this.probability = probability;
    }

    void clear() {
        queued.clear();
        probability = 0;
    }

    Optional<Fault> next(Endpoint endpoint) {
        return Optional.ofNullable(queue(endpoint).poll())
                .or(() -> byChance(endpoint.isBitable() ? ALL : OF_THE_NETWORK));
    }

    private Optional<Fault> byChance(List<Fault> faults) {
        return random.nextDouble() < probability
                ? Optional.of(faults.get(random.nextInt(faults.size())))
                : Optional.empty();
    }

    private Queue<Fault> queue(Endpoint endpoint) {
        return queued.computeIfAbsent(endpoint, unused -> new ArrayDeque<>());
    }
}
