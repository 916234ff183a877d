package dev.steward.finance.feishu.sheet;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Currency;
import java.util.List;
import java.util.UUID;

/**
 * The connected base, as it is stored.
 *
 * @param id new with every change
 * @param zone whose midnights its dates are
 * @param credentials sealed
 * @param leftOut the ids of the tables that were not connected, so that they are not proposed again
 */
public record Connection(
        UUID id,
        String site,
        String base,
        String name,
        ZoneId zone,
        Currency currency,
        String credentials,
        Instant madeAt,
        List<Mapping> tables,
        List<String> leftOut) {
    public Connection with(List<Mapping> tables, List<String> leftOut) {
        return new Connection(id, site, base, name, zone, currency, credentials, madeAt, tables, leftOut);
    }

    public Connection in(Currency currency) {
        return new Connection(id, site, base, name, zone, currency, credentials, madeAt, tables, leftOut);
    }

    public String link() {
        return site + "/base/" + base;
    }
}
