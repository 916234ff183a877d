package dev.steward.policy.database;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

public final class Database implements Sql, AutoCloseable {
    private final HikariDataSource pool;
    private final String migrationUrl;

    /** {@code migrationUrl} names the role that owns the tables; {@code url} the one that uses them. */
    public Database(String url, String migrationUrl) {
        var config = new HikariConfig();
        config.setJdbcUrl(url);
        config.setDriverClassName(org.postgresql.Driver.class.getName());
        config.addDataSourceProperty("logServerErrorDetail", "false");
        config.addDataSourceProperty("socketTimeout", "120");
        // Unlike a plain index scan, a bitmap scan visits every finished operation again until the next vacuum.
        config.setConnectionInitSql("set enable_bitmapscan = off");
        config.setMaximumPoolSize(8);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(Duration.ofSeconds(15).toMillis());
        this.pool = new HikariDataSource(config);
        this.migrationUrl = migrationUrl;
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

    /** Brings one module's schema up to date from its scripts in {@code db/<schema>}. */
    public void migrate(String schema) {
        String role = first("select quote_ident(current_user)", row -> row.getString(1))
                .orElseThrow();
        Flyway.configure()
                .dataSource(migrationUrl, null, null)
                .schemas(schema)
                .locations("classpath:db/" + schema)
                .failOnMissingLocations(true)
                .ignoreMigrationPatterns(new String[0])
                .placeholders(Map.of("application", role))
                .load()
                .migrate();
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
        return withConnection(connection -> {
            connection.setAutoCommit(false);
            T result = work.apply(new Transaction(connection));
            try {
                connection.commit();
            } catch (SQLException e) {
                throw new DatabaseException.CommitUnknown(e);
            }
            return result;
        });
    }

    @Override
    public void close() {
        pool.close();
    }

    private record Transaction(Connection connection) implements Sql {
        @Override
        public <T> T withConnection(Work<Connection, T> work) {
            try {
                return work.apply(connection);
            } catch (SQLException e) {
                throw new DatabaseException(e);
            }
        }
    }
}
