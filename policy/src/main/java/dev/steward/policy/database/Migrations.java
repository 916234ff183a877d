package dev.steward.policy.database;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationInfoService;
import org.flywaydb.core.api.MigrationState;

/** Brings each module's schema up to date from its scripts in {@code db/<schema>}. */
public final class Migrations {
    /** A schema's comment marks it as ours, and names the build that last checked it. */
    public static final String MARK = "steward ";

    /** Set by the launcher. A build that has checked a schema need not do so at each start. */
    private static final String BUILD = System.getProperty("steward.build", "");

    private final Database database;
    private final String ownerUrl;
    private Runnable beforeUpgrade = () -> {};

    Migrations(Database database, String ownerUrl) {
        this.database = database;
        this.ownerUrl = ownerUrl;
    }

    /** It runs once, before the first script that changes a schema which is in use. */
    public void beforeUpgrade(Runnable work) {
        beforeUpgrade = work;
    }

    public void migrate(String schema) {
        boolean checked = database.first(
                        "select from pg_namespace where nspname = ? and obj_description(oid, 'pg_namespace') = ?",
                        row -> true,
                        schema,
                        MARK + BUILD)
                .isPresent();
        if (BUILD.isEmpty() || !checked) {
            migrate(schema, "latest", BUILD);
        }
    }

    /** To the version that a backup was made at. */
    public void migrate(String schema, String version) {
        migrate(schema, version, "");
    }

    private void migrate(String schema, String version, String build) {
        Flyway flyway = Flyway.configure()
                .dataSource(ownerUrl, null, null)
                .schemas(schema)
                .locations("classpath:db/" + schema)
                .failOnMissingLocations(true)
                .ignoreMigrationPatterns(new String[0])
                .target(version)
                .placeholders(Map.of(
                        "application",
                        database.first("select quote_ident(current_user)", row -> row.getString(1))
                                .orElseThrow()))
                .load();
        if (schemas().contains(schema)) {
            MigrationInfoService info = flyway.info();
            if (Stream.of(info.all()).map(MigrationInfo::getState).anyMatch(MigrationState.FUTURE_SUCCESS::equals)) {
                throw new IllegalStateException(
                        "Its data was last opened by a newer Steward. Install that one, or restore a backup from before the upgrade.");
            }
            if (info.pending().length > 0) {
                beforeUpgrade.run();
                beforeUpgrade = () -> {};
            }
        }
        flyway.migrate();
        // Nodes that start together would otherwise both rewrite one row of the catalogue.
        asOwner(sql -> sql.list(
                "select pg_advisory_xact_lock(8047); comment on schema %s is '%s'; select 1"
                        .formatted(schema, MARK + build),
                row -> true));
    }

    /** Those that have been migrated, in the order of their making. */
    public List<String> schemas() {
        return database.list(
                "select nspname from pg_namespace where starts_with(obj_description(oid, 'pg_namespace'), ?) order by oid",
                row -> row.getString(1),
                MARK);
    }

    /** One transaction, as the role that owns the tables. */
    public <T> T asOwner(Function<Sql, T> work) {
        try (Connection connection = DriverManager.getConnection(ownerUrl)) {
            return Database.transaction(connection, work);
        } catch (SQLException e) {
            throw new DatabaseException(e);
        }
    }
}
