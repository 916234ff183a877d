package dev.steward.policy.database;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.Function;
import javax.sql.DataSource;

public final class Database implements Sql, AutoCloseable {
    private final HikariDataSource pool;
    private final Migrations migrations;

    /** {@code migrationUrl} names the role that owns the tables; {@code url} the one that uses them. */
    public Database(String url, String migrationUrl) {
        var config = new HikariConfig();
        config.setJdbcUrl(url);
        config.setDriverClassName(org.postgresql.Driver.class.getName());
        config.addDataSourceProperty("logServerErrorDetail", "false");
        config.addDataSourceProperty("socketTimeout", "120");
        // Unlike a plain index scan, a bitmap scan visits every finished operation again until the next vacuum. And a
        // plan that reads a whole table, made while that was small, would be kept as it grows.
        config.setConnectionInitSql(
                "set enable_bitmapscan = off; set enable_seqscan = off; set jit = off; set plan_cache_mode = force_generic_plan");
        config.setMaximumPoolSize(8);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(Duration.ofSeconds(15).toMillis());
        this.pool = new HikariDataSource(config);
        this.migrations = new Migrations(this, migrationUrl);
    }

    /** For a library that runs its own statements. */
    public DataSource pool() {
        return pool;
    }

    public static boolean accepts(String url) {
        try {
            return DriverManager.getDriver(url) != null;
        } catch (SQLException malformed) {
            return false;
        }
    }

    public Migrations migrations() {
        return migrations;
    }

    @Override
    public <T> T withConnection(Work<Connection, T> work) {
        try (Connection connection = pool.getConnection()) {
            return work.apply(connection);
        } catch (SQLException e) {
            throw new DatabaseException(e);
        }
    }

    /** Commits if {@code work} returns. Otherwise the pool rolls back when it takes the connection again. */
    public <T> T transaction(Function<Sql, T> work) {
        return withConnection(connection -> transaction(connection, work));
    }

    static <T> T transaction(Connection connection, Function<Sql, T> work) throws SQLException {
        connection.setAutoCommit(false);
        var transaction = new Transaction(connection);
        T result = work.apply(transaction);
        transaction.commit();
        return result;
    }

    @Override
    public void close() {
        pool.close();
    }
}
