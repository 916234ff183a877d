package dev.steward.testkit;

import dev.steward.connectors.postgres.EmbeddedPostgres;
import dev.steward.connectors.postgres.Site;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.file.PathUtils;

/** One real PostgreSQL for a test JVM, with a new database for each test that asks. */
public final class TestPostgres {
    private static final EmbeddedPostgres SERVER = start();
    private static final AtomicInteger DATABASES = new AtomicInteger();

    private TestPostgres() {}

    /** JDBC addresses of one empty database. */
    public record Urls(String name, String application, String admin) {
        /** Hundreds of databases take longer to delete at the JVM's exit than a build waits. */
        public void drop() {
            execute(SERVER.adminUrl("postgres"), "drop database if exists " + name + " with (force)");
        }
    }

    public static Urls newDatabase() {
        return urlsOf(copyOf("template1"));
    }

    /** Copies of one database, which is prepared once. A copy takes a tenth of the time that migrations do. */
    public static Supplier<Urls> copiesOf(Consumer<Urls> preparation) {
        String template = copyOf("template1");
        preparation.accept(urlsOf(template));
        return () -> urlsOf(copyOf(template));
    }

    private static String copyOf(String template) {
        String name = "test_" + DATABASES.incrementAndGet();
        execute(SERVER.adminUrl("postgres"), "create database " + name + " template " + template);
        return name;
    }

    private static Urls urlsOf(String database) {
        return new Urls(database, SERVER.applicationUrl(database), SERVER.adminUrl(database));
    }

    public static void execute(String url, String statement) {
        try (Connection connection = DriverManager.getConnection(url);
                Statement sql = connection.createStatement()) {
            sql.execute(statement);
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    /** Every row of every table, as text. */
    public static String dump(String url) {
        try (Connection connection = DriverManager.getConnection(url);
                Statement sql = connection.createStatement();
                ResultSet rows = sql.executeQuery("""
            select string_agg(query_to_xml(format('select t::text from %I.%I t', schemaname, tablename), false, false, '')::text, '')
            from pg_tables where schemaname not in ('pg_catalog', 'information_schema')""")) {
            rows.next();
            return rows.getString(1);
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    private static EmbeddedPostgres start() {
        try {
            Path scratch = Files.createTempDirectory("steward-test-");
            Site site = Site.at(scratch.resolve("postgres"));
            EmbeddedPostgres server = EmbeddedPostgres.start(site, scratch.resolve("postgres.log"));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(server, site, scratch)));
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void remove(EmbeddedPostgres server, Site site, Path scratch) {
        try {
            server.close();
            PathUtils.deleteDirectory(site.folder());
            PathUtils.deleteDirectory(scratch);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
