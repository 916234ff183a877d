package dev.steward.finance.feishu;

import static dev.steward.finance.feishu.Tenant.TODAY;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.finance.Household;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.Status;
import dev.steward.testkit.feishu.Modes;
import dev.steward.testkit.feishu.Row;
import dev.steward.testkit.feishu.Table;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes, corrections and removals under random faults and crashes, judged by the rows that the simulator ends up with. */
class FaultRunTest {
    private static final int OPERATIONS_A_LEDGER = 500;

    @TempDir
    Path folder;

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(ints = {1, 2, 3, 4})
    void twoThousandOperations(int seed) {
        run(seed, false);
    }

    @Test
    void whereTokensAreIgnoredEveryDoubleIsShownAndNoneRemoved() {
        run(5, true);
    }

    @Tag("long")
    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void aHundredThousandOperations(int seed) {
        run(seed, false);
    }

    static IntStream seeds() {
        return IntStream.range(100, 100 + 100_000 / OPERATIONS_A_LEDGER);
    }

    private void run(int seed, boolean ignoresTokens) {
        try (var home = new Household(folder);
                var tenant = new Tenant(home)) {
            new Run(tenant, new Random(seed), ignoresTokens).play();
        }
    }

    private static final class Crash extends Error {}

    private record Wanted(String id, BigDecimal amount, int year) {}

    private static final class Run {
        final Tenant tenant;
        final Household home;
        final Random random;
        final boolean ignoresTokens;
        final Map<String, Wanted> wanted = new TreeMap<>();
        final Map<UUID, Consumer<Outcome>> pending = new LinkedHashMap<>();
        final Set<String> busy = new HashSet<>();
        int stepsToCrash;
        int crashes;

        Run(Tenant tenant, Random random, boolean ignoresTokens) {
            this.tenant = tenant;
            this.home = tenant.home;
            this.random = random;
            this.ignoresTokens = ignoresTokens;
        }

        void play() {
            tenant.usual("2026");
            tenant.usual("2027");
            tenant.connect();
            tenant.feishu.failRandomly(random.nextLong(), 0.15);
            Thread main = Thread.currentThread();
            home.clock.onRead(() -> {
                if (Thread.currentThread().equals(main) && --stepsToCrash == 0) {
                    throw new Crash();
                }
            });
            for (int i = 0; i < OPERATIONS_A_LEDGER; i++) {
                if (i % 25 == 0) {
                    shuffleModes();
                }
                operate(i);
                tenant.pass(Duration.ofSeconds(random.nextInt(40)));
                mayCrash(() -> {
                    home.gate.recover();
                    return true;
                });
                collect();
            }
            tenant.feishu.heal();
            tenant.run(Duration.ofHours(3), Duration.ofMinutes(5));
            collect();
            judge();
        }

        void operate(int i) {
            List<String> idle = wanted.keySet().stream()
                    .filter(name -> !busy.contains(name))
                    .toList();
            int choice = idle.isEmpty() || ignoresTokens ? 0 : random.nextInt(10);
            String amount = BigDecimal.valueOf(100 + i * 7L, 2).toPlainString();
            if (choice < 6) {
                String entries = IntStream.range(0, choice == 5 ? 3 : 1)
                        .mapToObj(part ->
                                "{'name':'lunch %s-%s','amount':'%s','date':'%s'}".formatted(i, part, amount, day()))
                        .collect(joining(","));
                submit("", "log_entries", "'entries':[" + entries + "],'idempotency_key':'" + i + "'");
            } else if (choice == 9 && random.nextBoolean()) {
                mayCrash(() -> home.query(""));
                operate(i);
            } else {
                String name = idle.get(random.nextInt(idle.size()));
                String target = "'id':'%s','idempotency_key':'%s'"
                        .formatted(wanted.get(name).id(), i);
                submit(
                        name,
                        choice == 6 ? "remove_entry" : "correct_entry",
                        choice == 6 ? target : target + ",'amount':'%s','date':'%s'".formatted(amount, day()));
            }
        }

        /** As a client does: after a crash, again with the same key. */
        void submit(String name, String tool, String arguments) {
            Outcome outcome = null;
            while (outcome == null) {
                outcome = mayCrash(() -> home.call(tool, arguments));
            }
            assertThat(outcome.status()).as(outcome.text()).isIn(Status.RECORDED, Status.PENDING, Status.NEEDS_REVIEW);
            busy.add(name);
            pending.put(outcome.operation(), done -> {
                busy.remove(name);
                done.receipts().forEach(this::believe);
            });
        }

        void collect() {
            pending.entrySet().removeIf(operation -> {
                Outcome outcome = home.call("operations.get", "'operation':'%s'", operation.getKey());
                if (outcome.status() == Status.RECORDED) {
                    operation.getValue().accept(outcome);
                }
                return outcome.status() == Status.RECORDED;
            });
        }

        /** A receipt must be true at the moment that it is given. */
        void believe(Receipt receipt) {
            JsonNode entry = receipt.entry();
            String name = entry.get("name").asText();
            if (receipt.change() == Receipt.Change.REMOVED) {
                wanted.remove(name);
            } else {
                wanted.put(
                        name,
                        new Wanted(
                                entry.get("id").asText(),
                                new BigDecimal(entry.get("amount").asText()).stripTrailingZeros(),
                                LocalDate.parse(entry.get("date").asText()).getYear()));
            }
            List<Wanted> found = rows().getOrDefault(name, List.of());
            assertThat(ignoresTokens ? found.stream().distinct().toList() : found)
                    .as(name)
                    .isEqualTo(Stream.ofNullable(wanted.get(name)).toList());
        }

        void judge() {
            assertThat(home.gate.approvals().underWay()).as("stuck").isEmpty();
            assertThat(pending).as("never recorded").isEmpty();
            assertThat(crashes).isGreaterThan(20);
            Map<String, List<Wanted>> rows = rows();
            assertThat(rows.keySet()).isEqualTo(wanted.keySet());
            rows.forEach((name, found) -> assertThat(found).as(name).containsOnly(wanted.get(name)));
            Set<String> doubled = rows.keySet().stream()
                    .filter(name -> rows.get(name).size() > 1)
                    .collect(toSet());
            assertThat(doubled.isEmpty()).as("doubled: %s", doubled).isEqualTo(!ignoresTokens);
            assertThat(new BigDecimal(home.total("")))
                    .isEqualByComparingTo(rows.values().stream()
                            .flatMap(List::stream)
                            .map(Wanted::amount)
                            .reduce(BigDecimal.ZERO, BigDecimal::add));
            assertThat(removeWhatIsShown()).isEqualTo(doubled);
            assertThat(tenant.rows()).isEqualTo(wanted.size());
        }

        /** As the owner would, by the link in each notice. */
        Set<String> removeWhatIsShown() {
            Set<String> shown = new HashSet<>();
            for (List<String> notices = tenant.notices(); !notices.isEmpty(); notices = tenant.notices()) {
                notices.stream()
                        .flatMap(notice -> Pattern.compile("^(.*?),.*table=(\\w+)&record=(\\w+)")
                                .matcher(notice)
                                .results())
                        .forEach(found -> {
                            shown.add(found.group(1));
                            tenant.base.tables().stream()
                                    .filter(table -> table.id().equals(found.group(2)))
                                    .forEach(table -> table.delete(found.group(3)));
                        });
                tenant.pass(Duration.ofMinutes(6));
                home.query("");
            }
            return shown;
        }

        Map<String, List<Wanted>> rows() {
            Map<String, List<Wanted>> rows = new HashMap<>();
            for (Table table : tenant.base.tables()) {
                for (Row row : table.rows()) {
                    Map<String, Object> cells = row.cells();
                    rows.computeIfAbsent((String) cells.get("名称"), name -> new ArrayList<>())
                            .add(new Wanted(
                                    cells.get("Steward ID").toString().substring(37),
                                    ((BigDecimal) cells.get("金额")).stripTrailingZeros(),
                                    Integer.parseInt(table.name())));
                }
            }
            return rows;
        }

        /** Null if it crashed. The lease then runs out, as it does while a server restarts. */
        <T> T mayCrash(Supplier<T> work) {
            stepsToCrash = random.nextInt(8) == 0 ? 1 + random.nextInt(45) : 0;
            try {
                return work.get();
            } catch (Crash crash) {
                if (++crashes % 10 == 0) {
                    home.restart();
                }
                tenant.pass(Duration.ofSeconds(61));
                return null;
            } finally {
                stepsToCrash = 0;
            }
        }

        void shuffleModes() {
            tenant.feishu
                    .modes()
                    .replay(ignoresTokens ? Modes.Replay.SECOND_ROW : anyBut(Modes.Replay.SECOND_ROW))
                    .changedReplay(any(Modes.ChangedReplay.values()))
                    .rejectedToken(any(Modes.RejectedToken.values()))
                    .uncertainWrite(any(Modes.UncertainWrite.values()))
                    .visibility(anyBut(Modes.Visibility.IMMEDIATE))
                    .emptyResult(anyBut(Modes.EmptyResult.ROWS_HIDDEN))
                    .paging(any(Modes.Paging.values()))
                    .storedValues(any(Modes.StoredValues.values()))
                    .batchOrder(any(Modes.BatchOrder.values()))
                    .expiredTokenStatus(any(Modes.ExpiredTokenStatus.values()));
        }

        LocalDate day() {
            return TODAY.minusDays(random.nextInt(8));
        }

        <E extends Enum<E>> E anyBut(E excluded) {
            List<E> others = List.copyOf(EnumSet.complementOf(EnumSet.of(excluded)));
            return others.get(random.nextInt(others.size()));
        }

        <E> E any(E[] values) {
            return values[random.nextInt(values.length)];
        }
    }
}
