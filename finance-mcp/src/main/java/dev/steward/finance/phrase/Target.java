package dev.steward.finance.phrase;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.kit.domain.Reading;
import dev.steward.policy.json.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The words of a correction or a removal that say which entries it is about. */
final class Target {
    private static final BigDecimal FEW = BigDecimal.valueOf(5);

    private Target() {}

    static ObjectNode of(Phrase description, @Nullable String id) {
        ObjectNode target = Json.object().put("id", requireNonNullElse(id, "last"));
        if (id != null) {
            return target;
        }
        Phrase words = description.without(piece -> piece.isAny(
                        "that",
                        "listing",
                        "spending",
                        "recent",
                        "chat",
                        "anything",
                        "no",
                        "both",
                        "actually",
                        "misrecorded",
                        "redoing")
                || (piece.token().is("digit", "1") && piece.end() == piece.start() + 1));
        // In "the 45 taxi was 48", the scan takes 45 for a part of the name.
        int price = description.at(0).is("the")
                        && description.at(1).number()
                        && description.at(1).token().key().matches("\\d+")
                ? 1
                : -1;
        if (price > 0) {
            target.put("priced", description.at(price).token().key());
        }
        List<Phrase> name = new ArrayList<>(Names.runs(words.without(description.at(price)::equals)));
        // "The refund" and "the cash one" need not be the last entry.
        name.add(words.without(
                piece -> !piece.isCue() || !(piece.is("sort") || (name.isEmpty() && piece.isAny("kind", "account")))));
        Names.join(name).ifPresent(named -> target.put("named", named));
        for (Piece piece : words.pieces()) {
            if (piece.isSum()) {
                target.put("priced", piece.money().value().toPlainString());
            } else if (piece.isWhen() && piece.time().isDay() && !piece.token().is("just_now")) {
                target.put("dated", piece.time().from().toString());
            }
        }
        return target;
    }

    static boolean isLast(Reading.Call edit) {
        return edit.call().arguments().path("id").asText().equals("last");
    }

    /** "The last two", "both", 最后三笔; not "the last 20", which is as likely a price. */
    static Optional<Integer> count(Phrase description) {
        Phrase words = description.without(piece -> !piece.isSum()
                && !piece.number()
                && (piece.isAny("listing", "spending", "measure", "of", "pronoun", "recent", "rearmost")
                        || piece.token().is("just_now")
                        || (!piece.isContent() && !piece.isCue() && !piece.isWhen())));
        if (words.size() == 0 || words.pieces().stream().allMatch(piece -> piece.is("twosome"))) {
            return Optional.of(2).filter(two -> description.has("twosome"));
        }
        Piece number = words.at(0);
        return Optional.ofNullable(
                        number.isSum() && !number.money().isMarked()
                                ? number.money().value()
                                : number.count())
                .filter(count -> words.size() == 1
                        && count.scale() == 0
                        && (description.hasAny("recent", "rearmost")
                                || description.any(piece -> piece.token().is("just_now")))
                        && (number.number() || number.money().spelled() || count.compareTo(FEW) <= 0))
                .map(count -> count.min(BigDecimal.valueOf(Integer.MAX_VALUE)).intValue());
    }
}
