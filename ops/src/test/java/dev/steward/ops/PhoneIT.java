package dev.steward.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.testkit.Radicale;
import dev.steward.testkit.model.Dialect;
import dev.steward.testkit.model.ModelSimulator;
import dev.steward.testkit.model.Move;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the web app's own tests, which drive Chromium against the packaged server. */
@Tag("node")
class PhoneIT {
    @Test
    void passes(@TempDir Path folder, @TempDir Path vault, @TempDir Path calendars) throws IOException {
        try (var calendar = new Radicale(calendars);
                var model = new ModelSimulator(Dialect.GLM);
                var steward = new Installation(folder)) {
            model.improvise(message -> message.contains("joke")
                    ? Move.says("Recorded <b>everything</b>.")
                    : Move.calls("finance_log_expense", "{'name':'Corner Shop','amount':'86.40'}"));
            steward.use(model);
            steward.settings.put("STEWARD_VAULT", vault.toString());
            steward.settings.put("STEWARD_CALDAV_URL", calendar.url());
            steward.settings.put("STEWARD_CALDAV_USER", Radicale.USER);
            steward.settings.put("STEWARD_CALDAV_PASSWORD", Radicale.PASSWORD);
            // The app belongs to its origin, which must outlast a restart.
            try (var probe = new ServerSocket(0)) {
                steward.settings.put("STEWARD_PORT", String.valueOf(probe.getLocalPort()));
            }
            Map<String, String> environment = new HashMap<>(steward.settings);
            environment.put("STEWARD", steward.command().get(0));

            Installation.Result result =
                    Installation.execute(List.of("node", "--test", "../phone/src/test/node/app.test.js"), environment);

            assertThat(result.status()).as(result.out() + result.err()).isZero();
        }
    }
}
