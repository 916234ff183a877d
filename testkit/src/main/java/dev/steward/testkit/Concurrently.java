package dev.steward.testkit;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Releases many copies of a task at the same moment. */
public final class Concurrently {
    private Concurrently() {}

    public static <T> List<T> run(int copies, IntFunction<T> task) {
        ExecutorService threads = Executors.newFixedThreadPool(copies);
        var gate = new CompletableFuture<Void>();
        try {
            List<CompletableFuture<T>> results = IntStream.range(0, copies)
                    .mapToObj(copy -> gate.thenApplyAsync(ignored -> task.apply(copy), threads))
                    .toList();
            gate.complete(null);
            return results.stream().map(CompletableFuture::join).toList();
        } finally {
            threads.shutdownNow();
        }
    }
}
