package dev.steward.testkit.feishu;

import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Serves a sample ledger until the process is stopped. */
public final class SimulatorMain {
    private static final String USAGE = "Usage: SimulatorMain [--port N] [--rows N] [--latency-ms N]";

    private SimulatorMain() {}

    public static void main(String[] args) {
        Map<String, Integer> options = parse(args);
        Clock clock = Clock.systemUTC();
        FeishuSimulator simulator = FeishuSimulator.start(clock, options.getOrDefault("--port", 0));
        simulator.latency(Duration.ofMillis(options.getOrDefault("--latency-ms", 0)));
        Base base = SampleLedger.seed(simulator, clock, options.getOrDefault("--rows", 600));
        System.out.println("Ledger: " + base.link());
        System.out.println("STEWARD_FEISHU_URL=" + simulator.url());
        System.out.println("STEWARD_FEISHU_APP_ID=" + FeishuSimulator.APP_ID);
        System.out.println("STEWARD_FEISHU_APP_SECRET=" + FeishuSimulator.APP_SECRET);
    }

    private static Map<String, Integer> parse(String[] args) {
        Map<String, Integer> options = new HashMap<>();
        for (int i = 0; i < args.length; i += 2) {
            if (!args[i].matches("--(port|rows|latency-ms)")
                    || i + 1 == args.length
                    || !args[i + 1].matches("\\d{1,9}")) {
                throw new IllegalArgumentException(USAGE);
            }
            options.put(args[i], Integer.valueOf(args[i + 1]));
        }
        return options;
    }
}
