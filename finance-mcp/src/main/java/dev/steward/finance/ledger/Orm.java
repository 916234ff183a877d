package dev.steward.finance.ledger;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.steward.finance.entry.Entry;
import dev.steward.policy.database.Sql;
import dev.steward.policy.json.Json;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.hibernate.SessionFactory;
import org.hibernate.StatelessSession;
import org.hibernate.boot.model.naming.PhysicalNamingStrategySnakeCaseImpl;
import org.hibernate.cfg.AvailableSettings;
import org.hibernate.cfg.Configuration;
import org.hibernate.engine.jdbc.connections.internal.UserSuppliedConnectionProviderImpl;

/** Hibernate, on whichever connection it is handed, so that an entry commits with the gate's record of it. */
public final class Orm {
    private static final CompletableFuture<SessionFactory> SESSIONS = CompletableFuture.supplyAsync(
            () -> new Configuration()
                    .addAnnotatedClass(EntryRow.class)
                    .setPhysicalNamingStrategy(new PhysicalNamingStrategySnakeCaseImpl())
                    .setProperty(AvailableSettings.JAKARTA_HBM2DDL_DB_NAME, "PostgreSQL")
                    .setProperty(AvailableSettings.JAKARTA_HBM2DDL_DB_MAJOR_VERSION, 15)
                    .setProperty(AvailableSettings.ALLOW_METADATA_ON_BOOT, false)
                    .setProperty(AvailableSettings.CONNECTION_PROVIDER, UserSuppliedConnectionProviderImpl.class)
                    .buildSessionFactory(),
            task -> new Thread(task, "hibernate-start").start());

    private static final ObjectMapper COLUMNS = Json.builder()
            .visibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
            .build();

    private Orm() {}

    /** Hibernate takes seconds to start and needs no database for it, so it can do so while PostgreSQL starts. */
    public static CompletableFuture<?> start() {
        return SESSIONS;
    }

    static <T> T with(Sql sql, Function<StatelessSession, T> work) {
        SessionFactory sessions = SESSIONS.join();
        return sql.withConnection(connection -> {
            try (StatelessSession session = sessions.openStatelessSession(connection)) {
                return work.apply(session);
            }
        });
    }

    /** Entries as JSON that {@code jsonb_populate_recordset} turns into rows. */
    static String asRows(String ledger, List<Entry> entries) {
        return COLUMNS.valueToTree(entries.stream()
                        .map(entry -> EntryRow.of(ledger, entry))
                        .toList())
                .toString();
    }
}
