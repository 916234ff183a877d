package dev.steward.finance.statement.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.steward.kit.language.Lexer;
import dev.steward.policy.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words by which a row says what it is. {@code statement/cues.properties} has them. */
public enum Cue {
    OUT,
    IN,
    NEUTRAL,
    CAPTION_OUT,
    CAPTION_IN,
    PENDING,
    NOT_PAID,
    CLOSED,
    TOTAL,
    BALANCE,
    REFUND,
    REFUNDED,
    REPAYMENT,
    /** A repayment in words that only a card's statement uses. */
    REPAID,
    /** Words of a repayment that a friend might write too. */
    PERSONAL,
    PURCHASE,
    EARNING,
    OWN_MONEY,
    TRANSFER,
    HOLD,
    WALLET,
    CARD,
    NOBODY;

    private static final Pattern ACCENTS = Pattern.compile("\\p{M}");

    private static final class Patterns {
        static final Properties SOURCE = load("cues");
        static final List<Pattern> BY_CUE = Stream.of(values())
                .map(cue -> Pattern.compile(SOURCE.getProperty(Json.name(cue))))
                .toList();
    }

    public boolean isIn(String text) {
        return isInFolded(fold(text));
    }

    @SuppressWarnings("EnumOrdinal") // The list is made from the constants.
    public boolean isInFolded(String folded) {
        return !folded.isEmpty()
                && Patterns.BY_CUE.get(ordinal()).matcher(folded).find();
    }

    /** Lower case, simplified characters, and no accents. */
    public static String fold(String text) {
        boolean plain = text.chars().allMatch(character -> character < 128);
        return plain
                ? text.strip().toLowerCase(Locale.ROOT)
                : ACCENTS.matcher(Normalizer.normalize(Lexer.key(text), Normalizer.Form.NFD))
                        .replaceAll("");
    }

    static Properties load(String name) {
        try (InputStream input = requireNonNull(Cue.class.getResourceAsStream("/statement/" + name + ".properties"))) {
            var properties = new Properties();
            properties.load(new InputStreamReader(input, UTF_8));
            return properties;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
