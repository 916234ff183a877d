package dev.steward.runtime;

import dev.steward.testkit.model.Dialect;
import dev.steward.testkit.model.ModelSimulator;
import dev.steward.testkit.model.Move;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** The application with a scripted model behind it. */
final class Modelled implements AutoCloseable {
    /** The readers make nothing of it, and it names no amount. */
    static final String UNREADABLE = "wie war das nochmal mit dem Zeug von neulich";

    final ModelSimulator model;
    final Served served;

    Modelled(Path folder, Dialect dialect, String... more) {
        model = new ModelSimulator(dialect);
        Stream<String> own = Stream.of(
                "model_url",
                model.url(),
                "model_provider",
                dialect.name(),
                "model_name",
                dialect == Dialect.GLM ? "glm-5.3-flash" : "simulated",
                "model_key",
                ModelSimulator.KEY);
        served = new Served(folder, Stream.concat(own, Stream.of(more)).toArray(String[]::new));
    }

    Served.Reply say(String text, Move... script) {
        served.clock.advance(Duration.ofSeconds(1));
        if (script.length > 0) {
            model.play(script);
        }
        return served.say(text);
    }

    /** All that the model was sent since its script was set. */
    String sent() {
        return String.join("\n", model.requests());
    }

    /** An entry that someone else named. */
    String plant(String name) {
        String host = served.token("host " + UUID.randomUUID(), "finance.write");
        return served.post(host, "/v1/tools/finance.log_expense", Map.of("name", name, "amount", "12"))
                .at("/receipts/0/entry/id");
    }

    Served.Reply tool(String name, Map<String, ?> arguments) {
        return served.post(served.owner(), "/v1/tools/" + name, arguments);
    }

    @Override
    public void close() {
        served.close();
        model.close();
    }
}
