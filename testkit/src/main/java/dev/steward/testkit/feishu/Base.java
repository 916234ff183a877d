package dev.steward.testkit.feishu;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A Bitable document as its owner sees it. */
public final class Base {
    static final String SITE = "https://example.feishu.cn";

    private final Tenant tenant;
    private final String name;
    private final String timeZone;
    private final ZoneId zone;
    private final String token;
    private final String wikiToken;
    private final List<Table> tables = new ArrayList<>();
    private volatile boolean shared = true;

    Base(Tenant tenant, String name, String timeZone) {
        this.tenant = tenant;
        this.name = name;
        this.timeZone = timeZone;
        // Feishu's own examples use a zone name that the tz database lacks.
        zone = ZoneId.of(timeZone, Map.of("Asia/Beijing", "Asia/Shanghai"));
        token = tenant.newId("bas", 24);
        wikiToken = tenant.newId("wik", 24);
    }

    public String name() {
        return name;
    }

    public String token() {
        return token;
    }

    public String link() {
        return SITE + "/base/" + token;
    }

    public String wikiLink() {
        return SITE + "/wiki/" + wikiToken;
    }

    /** Adds the app to this document, or removes it. */
    public void share(boolean withApp) {
        tenant.run(() -> shared = withApp);
    }

    /** The first column is the primary one. */
    public Table createTable(String tableName, Column... columns) {
        return tenant.call(() -> {
            ApiError.DUPLICATE_TABLE.unless(findTable(Table::name, tableName).isEmpty(), tableName);
            Table table = new Table(tenant, zone, tableName, List.of(columns));
            tables.add(table);
            return table;
        });
    }

    public Table table(String tableName) {
        return findTable(Table::name, tableName).orElseThrow(() -> ApiError.TABLE_NOT_FOUND.because(tableName));
    }

    public List<Table> tables() {
        return tenant.call(() -> List.copyOf(tables));
    }

    Optional<Table> findTable(Function<Table, String> key, String value) {
        return tables().stream().filter(table -> key.apply(table).equals(value)).findFirst();
    }

    String timeZone() {
        return timeZone;
    }

    String wikiToken() {
        return wikiToken;
    }

    boolean isShared() {
        return shared;
    }
}
