package dev.steward.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.ops.client.Api;
import dev.steward.ops.client.Doc;
import dev.steward.ops.client.Failure;
import dev.steward.testkit.Concurrently;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills the server while four clients write. */
class CrashIT {
    @TempDir
    Path folder;

    @Test
    void killsUnderLoadLoseAndDoubleNothing() throws Exception {
        crash(3);
    }

    @Test
    @Tag("long")
    void norDoFifty() throws Exception {
        crash(50);
    }

    private void crash(int kills) throws Exception {
        Set<String> sent = ConcurrentHashMap.newKeySet();
        Set<String> receipted = ConcurrentHashMap.newKeySet();
        var random = new Random(1);
        try (var steward = new Installation(folder)) {
            Files.writeString(folder.resolve("policy.yaml"), "calls_per_minute: 1000000\ndaily_total: 100000000\n");
            String token = steward.token("load");
            for (int kill = 0; kill < kills; kill++) {
                var api = Api.bearing(steward.url(), token);
                assertThat(names(steward)).containsAll(receipted).doesNotHaveDuplicates();
                sent.stream()
                        .filter(name -> !receipted.contains(name))
                        .toList()
                        .forEach(name -> write(api, name, receipted));
                ProcessHandle server = steward.server();
                List<ProcessHandle> postgres = server.descendants().toList();
                int goal = receipted.size() + 50 + random.nextInt(100);

                Concurrently.run(4, client -> {
                    try {
                        while (true) {
                            String name = "item " + UUID.randomUUID();
                            sent.add(name);
                            write(api, name, receipted);
                            if (receipted.size() >= goal) {
                                server.destroyForcibly();
                            }
                        }
                    } catch (Failure killed) {
                        return client;
                    }
                });

                assertThat(postgres).isNotEmpty();
                assertThat(stillRunning(postgres)).isEmpty();
            }
            var api = Api.bearing(steward.url(), token);
            sent.forEach(name -> write(api, name, receipted));

            assertThat(names(steward)).containsExactlyInAnyOrderElementsOf(sent);
            assertThat(steward.out("audit", "verify")).contains("intact");
        }
    }

    private static void write(Api api, String name, Set<String> receipted) {
        Doc outcome = api.post(
                "/v1/tools/finance.log_expense", Doc.of("name", name, "amount", 1), Map.of("Idempotency-Key", name));
        assertThat(outcome.text("status")).as(outcome.toString()).isEqualTo("recorded");
        receipted.add(name);
    }

    private static List<String> names(Installation steward) {
        return steward.out("export")
                .lines()
                .skip(1)
                .map(row -> row.split(",", -1)[2])
                .toList();
    }

    /** A process that has ended and was not reaped has no command any more. */
    private static List<ProcessHandle> stillRunning(List<ProcessHandle> processes) throws InterruptedException {
        List<ProcessHandle> running = processes;
        for (int tries = 0; tries < 300 && !running.isEmpty(); tries++) {
            Thread.sleep(100);
            running = running.stream()
                    .filter(process -> process.info().command().isPresent())
                    .toList();
        }
        return running;
    }
}
