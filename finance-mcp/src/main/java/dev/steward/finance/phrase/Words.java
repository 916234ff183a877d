package dev.steward.finance.phrase;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.kit.language.Sum;
import dev.steward.policy.outcome.Ask;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the owner has said, as far as it can bear out a model's figures. */
record Words(Phrase message, List<Phrase> earlier) {

    /** A model's amount, if it is a number at all. */
    static Optional<BigDecimal> amount(JsonNode proposed) {
        return Optional.of(proposed.asText().strip())
                .filter(text -> text.matches("\\d{1,15}(\\.\\d{1,8})?"))
                .map(BigDecimal::new);
    }

    /** Where the message states {@code amount}. */
    List<Integer> placesOf(BigDecimal amount) {
        return message.findAll(piece -> states(piece, amount));
    }

    /** The exact sum of that amount, in this message or an earlier one. */
    Optional<Sum> sumOf(BigDecimal amount) {
        return pieces().filter(piece -> states(piece, amount))
                .map(Piece::money)
                .filter(Sum::isExact)
                .findFirst();
    }

    /** Only in this message: the "yesterday" of an earlier one was another day. */
    boolean name(String day) {
        return message.any(piece -> piece.isWhen()
                && piece.time().isDay()
                && piece.time().from().toString().equals(day));
    }

    /** The message's own amounts, to answer a question with. */
    List<Ask.Choice> amounts() {
        return EntryDraft.choices(message.pieces().stream()
                .filter(piece -> piece.isSum() && piece.money().isExact())
                .map(piece -> piece.money().value().toPlainString())
                .distinct()
                .toList());
    }

    private Stream<Piece> pieces() {
        return Stream.concat(Stream.of(message), earlier.stream()).flatMap(phrase -> phrase.pieces().stream());
    }

    private static boolean states(Piece piece, BigDecimal amount) {
        return piece.isSum() && piece.money().readings().stream().anyMatch(value -> value.compareTo(amount) == 0);
    }
}
