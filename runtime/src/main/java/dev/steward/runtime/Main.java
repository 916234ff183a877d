package dev.steward.runtime;

import static java.util.Objects.requireNonNullElse;

import dev.steward.kit.domain.Domain;
import dev.steward.kit.settings.Settings;
import dev.steward.runtime.care.Archive;
import dev.steward.runtime.home.Home;
import dev.steward.runtime.home.OutboundProxy;
import dev.steward.runtime.home.Postgres;
import dev.steward.runtime.http.Address;
import dev.steward.runtime.http.Outside;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.Console;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** {@code steward serve}. PostgreSQL, the domains and the HTTP server all start side by side. */
@QuarkusMain
public final class Main {
    private static final CompletableFuture<Running> RUNNING = new CompletableFuture<>();

    /** What the HTTP layer needs, once it is ready. */
    record Running(Home home, Address address, Optional<Outside> outside, Steward steward, AutoCloseable postgres) {}

    private Main() {}

    public static void main(String... arguments) {
        if (arguments.length > 0) {
            restore(
                    arguments[0],
                    Path.of(arguments[1]),
                    Path.of(arguments[2]),
                    List.of(arguments).subList(3, arguments.length));
        }
        try {
            Home home = Home.open(Home.location(System.getenv()));
            if (Files.exists(home.folder().resolve(Home.RESTORING))) {
                throw new Settings.Invalid("A restore into " + home.folder() + " did not finish. Run it again.");
            }
            Settings settings = Settings.load(home.config(), System.getenv());
            OutboundProxy.properties(settings, System.getenv()).forEach(System::setProperty);
            Address address = Address.claim(settings);
            Optional<Outside> outside = Outside.of(settings, address);
            System.setProperty("steward.log", home.log("steward.log").toString());
            // By default it is one folder for all users, which the first would lock the others out of.
            System.setProperty("vertx.cacheDirBase", home.cache().toString());
            address.quarkusProperties().forEach(System::setProperty);
            List<Domain.Provider> domains = Steward.installedDomains();
            domains.forEach(domain -> new Thread(domain::warmUp, "warm-up").start());
            new Thread(() -> assemble(home, settings, address, outside, domains), "assemble").start();
        } catch (RuntimeException e) {
            fail(e);
        }
        Quarkus.run(null, (status, cause) -> {
            if (cause != null) {
                fail(requireNonNullElse(cause.getCause(), cause));
            }
            System.exit(status);
        });
    }

    /** @param mode drill, restore, or ask, which is a restore at a terminal */
    private static void restore(String mode, Path file, Path key, List<String> revoked) {
        var restore = new Restore(new Archive(file), key, System.out);
        try {
            if (mode.equals("drill")) {
                restore.drill();
            } else {
                restore.restore(Home.location(System.getenv()), System.getenv(), () -> {
                    Console terminal = mode.equals("ask") && revoked.isEmpty() ? System.console() : null;
                    String typed = terminal == null
                            ? ""
                            : requireNonNullElse(
                                    terminal.readLine("Names to revoke, with commas between (Enter keeps all): "), "");
                    return typed.isBlank() ? revoked : List.of(typed.strip().split("\\s*,\\s*"));
                });
            }
        } catch (IOException | RuntimeException e) {
            fail(mode.equals("drill") ? "The drill failed." : "Nothing was restored.", e);
        }
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }

    static Running running() {
        return RUNNING.join();
    }

    private static void assemble(
            Home home, Settings settings, Address address, Optional<Outside> outside, List<Domain.Provider> domains) {
        try {
            Postgres postgres = Postgres.open(home, settings);
            RUNNING.complete(new Running(
                    home,
                    address,
                    outside,
                    new Steward(home, settings, address, postgres.connect(), Steward.World.real(domains)),
                    postgres));
        } catch (IOException | RuntimeException e) {
            fail(e);
        }
    }

    /** One line for the owner. Halting is safe at any point: PostgreSQL stops itself when this process is gone. */
    static void fail(Throwable e) {
        fail("Steward cannot start.", e);
    }

    private static void fail(String result, Throwable e) {
        Throwable cause = e instanceof UncheckedIOException || e instanceof CompletionException
                ? requireNonNullElse(e.getCause(), e)
                : e;
        boolean bare = cause.getMessage() == null || cause instanceof java.nio.file.FileSystemException;
        System.err.println(result + " " + (bare ? cause : cause.getMessage()));
        Runtime.getRuntime().halt(1);
    }
}
