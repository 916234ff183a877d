package dev.steward.policy.database;

import dev.steward.policy.json.Json;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Somewhere to run statements: the database itself, a statement at a time, or one transaction. */
public interface Sql {
    /** Put before a query that may read much of a table. It is then planned for its own parameters, with every kind of scan. */
    String WIDE =
            "select set_config('enable_seqscan', 'on', true), set_config('enable_bitmapscan', 'on', true), set_config('plan_cache_mode', 'force_custom_plan', true); ";

    @FunctionalInterface
    interface Work<I, O> {
        O apply(I input) throws SQLException;
    }

    <T> T withConnection(Work<Connection, T> work);

    default int update(String sql, @Nullable Object... parameters) {
        return withStatement(sql, parameters, PreparedStatement::executeUpdate);
    }

    /** An update whose count nobody needs. A transaction holds it back until its next statement or its commit. */
    default void send(String sql, @Nullable Object... parameters) {
        update(sql, parameters);
    }

    /** Of several statements sent together, the rows of the last. */
    default <T> List<T> list(String sql, Work<ResultSet, T> mapper, @Nullable Object... parameters) {
        return withStatement(sql, parameters, statement -> {
            statement.execute();
            ResultSet rows = statement.getResultSet();
            while (statement.getMoreResults(Statement.KEEP_CURRENT_RESULT)) {
                rows = statement.getResultSet();
            }
            List<T> values = new ArrayList<>();
            while (rows.next()) {
                values.add(mapper.apply(rows));
            }
            return values;
        });
    }

    default <T> Optional<T> first(String sql, Work<ResultSet, T> mapper, @Nullable Object... parameters) {
        return list(sql, mapper, parameters).stream().findFirst();
    }

    static Instant instant(ResultSet row, String column) throws SQLException {
        return row.getObject(column, OffsetDateTime.class).toInstant();
    }

    default <T> T withStatement(String sql, @Nullable Object[] parameters, Work<PreparedStatement, T> work) {
        return withConnection(connection -> {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                for (int i = 0; i < parameters.length; i++) {
                    statement.setObject(i + 1, toJdbc(parameters[i]));
                }
                return work.apply(statement);
            }
        });
    }

    private static @Nullable Object toJdbc(@Nullable Object value) {
        if (value instanceof Instant instant) {
            return instant.atOffset(ZoneOffset.UTC);
        }
        if (value instanceof Collection<?> texts) {
            return texts.stream().map(String::valueOf).toArray(String[]::new);
        }
        return value instanceof Enum<?> constant ? Json.name(constant) : value;
    }
}
