package dev.steward.finance.currency;

import dev.steward.connectors.rates.Frankfurter;
import dev.steward.kit.domain.Platform;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Currency;
import java.util.Optional;

/** The ECB's rate for a day, fetched once. */
public final class Rates {
    /** Over a long weekend, the latest rate is this many days old. An older one is not the payment day's. */
    private static final int LONGEST_GAP_DAYS = 5;

    private static final Duration PROVISIONAL = Duration.ofHours(1);

    private final Platform platform;
    private final Frankfurter source;

    public Rates(Platform platform) {
        this.platform = platform;
        this.source = new Frankfurter(platform.settings().url("rates_url").orElse(Frankfurter.PUBLIC_URL));
    }

    public Optional<BigDecimal> on(LocalDate day, Currency base, Currency quote) {
        Instant now = platform.clock().instant();
        return platform.database()
                .first(
                        "select rate from finance.rate where day = ? and base = ? and quote = ? and coalesce(expires_at > ?, true)",
                        row -> row.getBigDecimal(1),
                        day,
                        base.toString(),
                        quote.toString(),
                        now)
                .or(() -> fetch(day, base, quote, now));
    }

    private Optional<BigDecimal> fetch(LocalDate day, Currency base, Currency quote, Instant now) {
        Optional<Frankfurter.Quote> found =
                source.rate(day, base, quote).filter(rate -> !rate.day().isBefore(day.minusDays(LONGEST_GAP_DAYS)));
        found.ifPresent(rate -> {
            boolean settled =
                    rate.day().equals(day) || day.isBefore(platform.today().minusDays(1));
            platform.database()
                    .update(
                            """
                            insert into finance.rate values (?, ?, ?, ?, ?) on conflict (day, base, quote)
                            do update set rate = excluded.rate, expires_at = excluded.expires_at""",
                            day,
                            base.toString(),
                            quote.toString(),
                            rate.rate(),
                            settled ? null : now.plus(PROVISIONAL));
        });
        return found.map(Frankfurter.Quote::rate);
    }
}
