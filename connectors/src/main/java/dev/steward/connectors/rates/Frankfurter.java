package dev.steward.connectors.rates;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Currency;
import java.util.Optional;

public final class Frankfurter {
    public static final URI PUBLIC_URL = URI.create("https://api.frankfurter.dev/v1");

    /** Someone is waiting for a receipt, and can be asked for the rate instead. */
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    private static final int MAX_REPLY_BYTES = 64 * 1024;
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    /** @param day the last working day up to the one that was asked for */
    public record Quote(LocalDate day, BigDecimal rate) {}

    private final URI url;

    public Frankfurter(URI url) {
        this.url = url;
    }

    /** How much of {@code quote} one unit of {@code base} bought. Empty if there is no such rate, or no answer. */
    public Optional<Quote> rate(LocalDate day, Currency base, Currency quote) {
        try {
            var connection = (HttpURLConnection) URI.create("%s/%s?base=%s&symbols=%s".formatted(url, day, base, quote))
                    .toURL()
                    .openConnection();
            connection.setConnectTimeout((int) TIMEOUT.toMillis());
            connection.setReadTimeout((int) TIMEOUT.toMillis());
            try (InputStream body = connection.getInputStream()) {
                JsonNode reply = JSON.readTree(body.readNBytes(MAX_REPLY_BYTES));
                BigDecimal rate =
                        reply.path("rates").path(quote.getCurrencyCode()).decimalValue();
                boolean sound = rate.signum() > 0
                        && Math.abs(rate.scale()) < 20
                        && reply.path("base").asText(base.toString()).equals(base.toString());
                return sound
                        ? Optional.of(
                                new Quote(LocalDate.parse(reply.path("date").asText()), rate))
                        : Optional.empty();
            }
        } catch (IOException | DateTimeException e) {
            return Optional.empty();
        }
    }
}
