package dev.steward.runtime.home;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.pool.HikariPool;
import dev.steward.connectors.postgres.EmbeddedPostgres;
import dev.steward.connectors.postgres.Site;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.database.Database;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The database that the settings name or, by default, the one in the home folder. */
public final class Postgres implements AutoCloseable {
    private static final String EXPECTED = "like postgresql://user:password@host:5432/database";

    private final String url;
    private final String migrationUrl;
    private final @Nullable EmbeddedPostgres embedded;

    private Postgres(String url, String migrationUrl, @Nullable EmbeddedPostgres embedded) {
        this.url = url;
        this.migrationUrl = migrationUrl;
        this.embedded = embedded;
    }

    public static Postgres open(Home home, Settings settings) throws IOException {
        Optional<String> outside = settings.get("database_url", Postgres::jdbcUrl, EXPECTED);
        if (outside.isPresent()) {
            return new Postgres(
                    outside.get(),
                    settings.get("database_owner_url", Postgres::jdbcUrl, EXPECTED)
                            .orElse(outside.get()),
                    null);
        }
        Site site = Site.at(home.postgres());
        if (Files.isSymbolicLink(home.postgres())) {
            System.err.println("PostgreSQL cannot run as root or reach a private folder of root's, so its files are in "
                    + site.folder());
        }
        EmbeddedPostgres embedded = EmbeddedPostgres.start(site, home.log("postgres.log"));
        String database = EmbeddedPostgres.APPLICATION;
        return new Postgres(embedded.applicationUrl(database), embedded.adminUrl(database), embedded);
    }

    public Database connect() {
        try {
            return new Database(url, migrationUrl);
        } catch (HikariPool.PoolInitializationException e) {
            String cause = String.valueOf(requireNonNullElse(e.getCause(), e).getMessage());
            throw new Settings.Invalid(
                    "The database did not accept a connection: " + cause + " Check STEWARD_DATABASE_URL.");
        }
    }

    /** Takes the form that hosting providers give, and JDBC's own. */
    static String jdbcUrl(String given) {
        String jdbc = given;
        if (given.matches("postgres(ql)?://.*")) {
            Matcher parts = Pattern.compile("\\w+://(?:([^:/]*)(?::(.*))?@)?([^?]*)\\??(.*)")
                    .matcher(given);
            List<String> query = new ArrayList<>();
            if (parts.matches() && parts.group(1) != null) {
                query.add("user=" + asQueryValue(parts.group(1)));
                query.add("password=" + asQueryValue(requireNonNullElse(parts.group(2), "")));
            }
            query.add(parts.group(4));
            jdbc = "jdbc:postgresql://" + parts.group(3) + "?" + String.join("&", query);
        }
        if (!Database.accepts(jdbc)) {
            throw new IllegalArgumentException();
        }
        return jdbc;
    }

    private static String asQueryValue(String userInfo) {
        return URLEncoder.encode(URLDecoder.decode(userInfo.replace("+", "%2B"), UTF_8), UTF_8);
    }

    @Override
    public void close() throws IOException {
        if (embedded != null) {
            embedded.close();
        }
    }
}
