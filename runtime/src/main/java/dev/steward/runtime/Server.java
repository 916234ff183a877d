package dev.steward.runtime;

import dev.steward.kit.settings.Settings;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.vertx.http.HttpServerStart;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.ObservesAsync;
import java.util.Locale;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Ties {@link Steward} to the life of the Quarkus application. */
@ApplicationScoped
@Readiness
public class Server implements HealthCheck {
    private volatile boolean announced;

    void mount(@Observes Router router, Vertx vertx) {
        Main.Running running = Main.running();
        Steward steward = running.steward();
        steward.mount(router);
        try {
            running.outside().ifPresent(outside -> outside.start(vertx, router));
        } catch (Settings.Invalid e) {
            Main.fail(e);
        }
        steward.startBackgroundWork(running.home());
    }

    void listening(@ObservesAsync HttpServerStart event) {
        Main.Running running = Main.running();
        running.home().announce(running.address().local(), running.steward().localSession());
        announced = true;
        System.err.println("Steward is ready at " + running.address().local());
    }

    @Override
    public HealthCheckResponse call() {
        Steward steward = Main.running().steward();
        boolean up = announced && steward.isHealthy();
        // A silent job is for whoever watches this to see, and no reason to stop sending it messages.
        return HealthCheckResponse.named("steward")
                .status(up)
                .withData(
                        "silent_jobs",
                        up ? steward.jobs().notices(Locale.ENGLISH).size() : 0)
                .build();
    }

    void stop(@Observes ShutdownEvent event) throws Exception {
        Main.Running running = Main.running();
        running.steward().close();
        running.postgres().close();
    }
}
