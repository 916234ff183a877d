package dev.steward.connectors.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** PostgreSQL on loopback, with fsync, checksums and passwords, and an application role that owns nothing. */
public final class EmbeddedPostgres implements AutoCloseable {
    public static final String ADMIN = "steward_admin";
    public static final String APPLICATION = "steward";

    private static final Duration START_TIMEOUT = Duration.ofSeconds(90);

    /**
     * Stops the server when standard input closes, which the kernel does however this JVM ends. The shell ignores
     * the terminal's signals so that it outlives a Ctrl-C, and exits as soon as the server does.
     */
    private static final String SUPERVISOR = """
            trap '' INT HUP
            exec 3<&0
            "$@" </dev/null &
            server=$!
            { read -r _ <&3; kill -INT "$server"; } &
            wait "$server"
            """;

    private static final Duration RESTART_DELAY = Duration.ofSeconds(3);

    private final ProcessBuilder launcher;
    private volatile Process supervisor;
    private boolean closed;
    private final int port;
    private final String adminPassword;
    private final String applicationPassword;

    private EmbeddedPostgres(ProcessBuilder launcher, int port, String adminPassword, String applicationPassword)
            throws IOException {
        this.launcher = launcher;
        this.supervisor = launcher.start();
        this.port = port;
        this.adminPassword = adminPassword;
        this.applicationPassword = applicationPassword;
    }

    /** Starts the cluster of {@code site}, creating it first if need be. The caller must hold the folder alone. */
    public static EmbeddedPostgres start(Site site, Path log) throws IOException {
        Path bin = Binaries.unpackInto(site).resolve("bin");
        Path data = site.folder().resolve("data");
        String adminPassword = site.password("admin");
        if (!Files.exists(data)) {
            initialise(site, bin, data);
        }
        awaitPredecessor(data);
        int port = freePort();
        List<String> command = new ArrayList<>(List.of("sh", "-c", SUPERVISOR, "steward-postgres"));
        command.addAll(List.of(bin.resolve("postgres").toString(), "-D", data.toString(), "-p", String.valueOf(port)));
        for (String setting : List.of(
                "listen_addresses=127.0.0.1",
                "unix_socket_directories=",
                "fsync=on",
                "synchronous_commit=on",
                "max_connections=40",
                "jit=off",
                "log_checkpoints=off",
                "max_wal_size=256MB",
                // Error details and statements can quote an entry.
                "log_error_verbosity=terse",
                "log_min_error_statement=panic")) {
            command.addAll(List.of("-c", setting));
        }
        ProcessBuilder launcher = site.process(command).redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        var postgres = new EmbeddedPostgres(launcher, port, adminPassword, site.password("application"));
        try {
            postgres.provision(log);
        } catch (IOException e) {
            postgres.close();
            throw e;
        }
        postgres.watch();
        return postgres;
    }

    /** It stops for good when its disk is full, and must come back once there is room. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failure to start is followed by another try.
    private void watch() {
        supervisor
                .onExit()
                .thenRunAsync(
                        this::restart,
                        CompletableFuture.delayedExecutor(RESTART_DELAY.toMillis(), TimeUnit.MILLISECONDS));
    }

    private synchronized void restart() {
        if (!closed) {
            try {
                supervisor.getOutputStream().close();
                supervisor = launcher.start();
            } catch (IOException e) {
                System.getLogger(EmbeddedPostgres.class.getName())
                        .log(System.Logger.Level.WARNING, "PostgreSQL will be started again", e);
            }
            watch();
        }
    }

    /** The JDBC address for migrations. It holds a password. */
    public String adminUrl(String database) {
        return url(database, ADMIN, adminPassword);
    }

    /** The JDBC address for everything else. It holds a password. */
    public String applicationUrl(String database) {
        return url(database, APPLICATION, applicationPassword);
    }

    private String url(String database, String user, String password) {
        return "jdbc:postgresql://127.0.0.1:%d/%s?sslmode=disable&user=%s&password=%s"
                .formatted(port, database, user, password);
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        supervisor.getOutputStream().close();
        supervisor.onExit().completeOnTimeout(supervisor, 30, TimeUnit.SECONDS).join();
    }

    /** Builds the cluster aside and renames it, so that an interrupted first start leaves no half of one. */
    private static void initialise(Site site, Path bin, Path data) throws IOException {
        Path draft = site.emptyFolder("data.new");
        Process initdb = site.process(List.of(
                        bin.resolve("initdb").toString(),
                        "--pgdata=" + draft,
                        "--username=" + ADMIN,
                        "--pwfile=" + site.passwordFile("admin"),
                        "--auth=scram-sha-256",
                        "--encoding=UTF8",
                        "--locale=C",
                        "--locale-provider=builtin",
                        "--builtin-locale=C.UTF-8",
                        "--data-checksums"))
                .start();
        String output = new String(initdb.getInputStream().readAllBytes(), UTF_8);
        if (initdb.onExit().join().exitValue() != 0) {
            throw new IOException("PostgreSQL could not create its files in " + draft + ":\n" + output.strip());
        }
        Files.move(draft, data, StandardCopyOption.ATOMIC_MOVE);
    }

    /** After a {@code kill -9} of the JVM, its PostgreSQL needs a moment to shut down. */
    private static void awaitPredecessor(Path data) {
        for (int tries = 0; tries < 300 && isServed(data); tries++) {
            pause();
        }
    }

    private static boolean isServed(Path data) {
        try (Stream<String> lines = Files.lines(data.resolve("postmaster.pid"))) {
            return lines.findFirst()
                    .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid.strip())))
                    .isPresent();
        } catch (IOException | NumberFormatException gone) {
            return false;
        }
    }

    private void provision(Path log) throws IOException {
        try (Connection connection = awaitConnection(log);
                Statement sql = connection.createStatement()) {
            if (!finds(sql, "select from pg_roles where rolname = '" + APPLICATION + "'")) {
                sql.execute("create role %s login password '%s'".formatted(APPLICATION, applicationPassword));
            }
            if (!finds(sql, "select from pg_database where datname = '" + APPLICATION + "'")) {
                sql.execute("create database " + APPLICATION);
            }
        } catch (SQLException e) {
            throw new IOException("PostgreSQL refused its set-up. See " + log, e);
        }
    }

    private Connection awaitConnection(Path log) throws IOException {
        long deadline = System.nanoTime() + START_TIMEOUT.toNanos();
        while (true) {
            try {
                return DriverManager.getConnection(adminUrl("postgres"));
            } catch (SQLException e) {
                if (!supervisor.isAlive() || System.nanoTime() > deadline) {
                    throw new IOException("PostgreSQL did not start. See " + log, e);
                }
                pause();
            }
        }
    }

    private static boolean finds(Statement sql, String query) throws SQLException {
        try (ResultSet rows = sql.executeQuery(query)) {
            return rows.next();
        }
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static void pause() {
        LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
    }
}
