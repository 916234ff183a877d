package dev.steward.policy.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One transaction. A round trip costs more than most statements, so updates that nobody waits for travel with the commit. */
final class Transaction implements Sql {
    private final Connection connection;
    private final List<String> held = new ArrayList<>();
    private final List<@Nullable Object> parameters = new ArrayList<>();

    Transaction(Connection connection) {
        this.connection = connection;
    }

    @Override
    public void send(String sql, @Nullable Object... given) {
        held.add(sql);
        Collections.addAll(parameters, given);
    }

    @Override
    public <T> T withConnection(Work<Connection, T> work) {
        flush();
        try {
            return work.apply(connection);
        } catch (SQLException e) {
            throw new DatabaseException(e);
        }
    }

    /** If it fails, nobody knows whether it has happened, unless PostgreSQL lived to say why not. */
    void commit() throws SQLException {
        send("commit");
        try {
            flush();
        } catch (DatabaseException e) {
            if (e.getCause() instanceof SQLException cause
                    && !String.valueOf(cause.getSQLState()).matches("(2[23]|42).*")) {
                throw new DatabaseException.CommitUnknown(cause);
            }
            throw e;
        }
        // The pool has not seen that statement, and would otherwise roll back.
        connection.commit();
    }

    private void flush() {
        if (!held.isEmpty()) {
            String statements = String.join("; ", held);
            @Nullable Object[] values = parameters.toArray();
            held.clear();
            parameters.clear();
            withStatement(statements, values, PreparedStatement::execute);
        }
    }
}
