package dev.steward.ops.measure;

import dev.steward.ops.client.Api;
import dev.steward.ops.client.Doc;
import dev.steward.ops.client.Failure;
import dev.steward.ops.command.Subcommand;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times a write and a query through both interfaces, one call at a time, with every check on. */
@Command(description = "Time writes and queries over HTTP, on a throw-away ledger.")
public final class Bench extends Subcommand {
    private static final List<String> THINGS =
            List.of("lunch", "coffee", "taxi", "groceries", "book", "movie", "rent", "shoes", "medicine", "gift");
    private static final int DAYS = 3 * 365;
    private static final int BATCH = 50;

    @Option(
            names = "--entries",
            split = ",",
            paramLabel = "N",
            description = "Ledger sizes, rising. Default 1000,100000.")
    List<Integer> sizes = List.of(1_000, 100_000);

    @Option(names = "--calls", paramLabel = "N", description = "Timed calls for each row. Default 1000.")
    int calls = 1_000;

    private final Random random = new Random(1);
    private final LocalDate today = LocalDate.now(ZoneOffset.UTC);
    private int serial;

    @Override
    public Integer call() throws IOException {
        List<Object> rows = new ArrayList<>();
        var table = new StringBuilder("| Entries | Work | Median ms | p99 ms |\n|---:|---|---:|---:|");
        try (var scratch = new ScratchServer("CNY", "UTC", Map.of())) {
            Api owner = scratch.connectUnlimited();
            var host = Api.bearing(
                    owner.url(),
                    owner.post(
                                    "/v1/tokens",
                                    Doc.of("name", "bench", "scopes", List.of("finance.read", "finance.write")))
                            .text("result/token"));
            Map<String, Runnable> work = work(owner, host);
            for (int size : sizes) {
                System.err.println("Filling the ledger to " + size + " entries");
                fill(owner, size);
                work.forEach((name, call) -> {
                    double[] millis = time(call, name.contains("36 months") ? Math.max(1, calls / 10) : calls);
                    double median = millis[millis.length / 2];
                    double p99 = millis[millis.length * 99 / 100];
                    rows.add(Map.of("entries", size, "work", name, "median_ms", median, "p99_ms", p99));
                    table.append(String.format(Locale.ROOT, "\n| %,d | %s | %.2f | %.2f |", size, name, median, p99));
                });
            }
        }
        return show(Doc.of("status", "answered", "text", table, "result", Doc.of("rows", rows)));
    }

    /** Queries come first, so that they see the stated size. Writes land after the days that are queried. */
    private Map<String, Runnable> work(Api owner, Api host) {
        YearMonth month = YearMonth.from(today).minusMonths(1);
        Doc oneMonth = Doc.of("from", month.atDay(1), "to", month.atEndOfMonth(), "group_by", "category");
        Doc threeYears = Doc.of(
                "from", month.minusMonths(35).atDay(1), "to", month.atEndOfMonth(), "group_by", "month_category");
        Map<String, Runnable> work = new LinkedHashMap<>();
        work.put("a month by category, /mcp", () -> expect("answered", mcp(host, "finance_query_expenses", oneMonth)));
        work.put("a month by category, /v1/messages", () -> expect("answered", say(owner, "last month by category")));
        work.put(
                "36 months by month and category, /mcp",
                () -> expect("answered", mcp(host, "finance_query_expenses", threeYears)));
        work.put(
                "preview of a message, /v1/messages",
                () -> expect("preview", preview(owner, thing() + " " + amount())));
        work.put(
                "a hostile 10 KB message, /v1/messages",
                () -> expect("answered", preview(owner, "1 x 两百块5 ".repeat(700))));
        work.put(
                "verified write, /mcp",
                () -> expect(
                        "recorded",
                        mcp(
                                host,
                                "finance_log_expense",
                                Doc.of("name", thing(), "amount", amount(), "idempotency_key", UUID.randomUUID()))));
        work.put("verified write, /v1/messages", () -> expect("recorded", say(owner, thing() + " " + amount())));
        return work;
    }

    private void fill(Api owner, int size) {
        for (int held = Integer.parseInt(owner.get("/v1/status").text("result/domains/entries"));
                held < size;
                held += BATCH) {
            List<Object> entries = Stream.<Object>generate(() -> Doc.of(
                                    "name",
                                    thing(),
                                    "amount",
                                    amount(),
                                    "date",
                                    today.minusDays(1L + random.nextInt(DAYS)))
                            .json())
                    .limit(Math.min(BATCH, size - held))
                    .toList();
            expect("recorded", owner.post("/v1/tools/finance.log_entries", Doc.of("entries", entries)));
        }
    }

    /** Sorted. As many calls again go first, untimed, for the JIT compiler. */
    private static double[] time(Runnable call, int count) {
        return IntStream.range(0, 2 * count)
                .mapToDouble(i -> {
                    long start = System.nanoTime();
                    call.run();
                    return (System.nanoTime() - start) / 1e6;
                })
                .skip(count)
                .sorted()
                .toArray();
    }

    private String thing() {
        return THINGS.get(random.nextInt(THINGS.size()));
    }

    /** No two are equal, so none is a duplicate. */
    private String amount() {
        return BigDecimal.valueOf(100L + ++serial, 2).toPlainString();
    }

    private static Doc say(Api api, String text) {
        return api.post("/v1/messages", Doc.of("text", text));
    }

    private static Doc preview(Api api, String text) {
        return api.post("/v1/messages", Doc.of("text", text, "preview", true));
    }

    private static Doc mcp(Api api, String tool, Doc arguments) {
        Doc request = Doc.of(
                "jsonrpc",
                "2.0",
                "id",
                1,
                "method",
                "tools/call",
                "params",
                Doc.of("name", tool, "arguments", arguments));
        return api.post("/mcp", request, Map.of("MCP-Protocol-Version", "2025-11-25"))
                .at("result/structuredContent");
    }

    private static void expect(String status, Doc outcome) {
        if (!outcome.is("status", status)) {
            throw new Failure("Expected " + status + ", and got " + outcome);
        }
    }
}
