package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Money;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Sum;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Text;
import java.math.BigDecimal;
import java.util.Optional;

/** A correction to an entry of the last hour that gives no new amount, but something from which one follows. The owner confirms it. */
record Adjustment(Phrase message, EarlierEntries earlier, String home) {
    Optional<Reading> read() {
        return message.any(piece -> piece.isSum() && piece.money().value().signum() == 0)
                ? Optional.empty()
                : byDifference().or(this::conversion).or(this::whatWasPaid);
    }

    /** 我只出了100, 用了优惠券，实付13: with nothing named, it is the price of the last purchase. */
    private Optional<Reading> whatWasPaid() {
        Item item = Item.at(message, message.find(Piece::isSum));
        if (message.sums().size() != 1
                || !item.money().isExact()
                || !(item.follows("final")
                        || (item.follows("spend")
                                && (message.has("merely") || message.at(0).is("that")))
                        || (item.follows("total") && message.at(0).is("the"))
                        || (message.size() == 2 && message.at(0).isSymbol("*")))
                || message.any(piece -> (piece.isContent() && !piece.is("revising"))
                        || piece.isWhen()
                        || piece.isAny("kind", "received"))) {
            return Optional.empty();
        }
        return earlier.fresh(Json.object())
                .filter(entry -> entry.kind() == Kind.EXPENSE
                        && item.money().isIn(entry.paid().currency().toString()))
                .map(entry -> priced(entry, item.money().value()));
    }

    /** "It was actually 10 more", 午饭多记了3块. */
    private Optional<Reading> byDifference() {
        int sum = message.find(Piece::isSum);
        Piece cue = message.at(message.at(sum + 1).is("off_by") ? sum + 1 : sum - 1);
        if (message.sums().size() != 1
                || !cue.is("off_by")
                || !(message.hasAny("misrecorded", "actually", "revised", "that")
                        || isAboutAKnownThing()
                        || (message.size() == 2 && cue.is("adding_on")))
                || (message.hasAny("versus", "paid") && !message.has("that"))
                || !message.at(sum).money().isExact()) {
            return Optional.empty();
        }
        Sum difference = message.at(sum).money();
        BigDecimal signed =
                difference.value().multiply(BigDecimal.valueOf(cue.token().number("off_by")));
        ObjectNode target = Target.of(
                message.without(
                        piece -> piece.isSum() || piece.isAny("off_by", "actually", "becomes", "versus", "dealing")),
                null);
        return earlier.fresh(target)
                .filter(entry -> difference.isIn(entry.paid().currency().toString())
                        && !target.has("dated")
                        && entry.paid().amount().add(signed).signum() > 0)
                .map(entry -> priced(entry, entry.paid().amount().add(signed)));
    }

    /** "The pub was charged as 190", 汇率改成0.0053: how a foreign entry was converted, and not what it cost there. */
    private Optional<Reading> conversion() {
        boolean rate = message.has("rate");
        Sum stated = message.sums().size() == 1
                ? message.at(message.find(Piece::isSum)).money()
                : null;
        if (stated == null
                || !stated.isExact()
                || !stated.isIn(home)
                || !(rate || message.has("settled") || (message.has("account") && stated.isMarked()))
                || !(message.hasAny("that", "change", "actually", "shown", "ought", "revised")
                        || isAboutAKnownThing()
                        || (message.at(0).is("account")
                                && !message.any(piece -> piece.isContent() && !piece.is("revising"))))) {
            return Optional.empty();
        }
        ObjectNode target = Target.of(message.without(piece -> !piece.isThing() && !piece.isUnknown()), null);
        return earlier.fresh(target, rate ? "original_currency is not null" : "true")
                .filter(entry -> entry.original() != null || message.has("shown"))
                .map(entry -> {
                    if (entry.original() == null) {
                        return priced(entry, stated.value());
                    }
                    Text value = rate
                            ? FINANCE.text("rate_of", stated.value().toPlainString())
                            : Text.verbatim(Money.format(stated.value(), entry.currency()));
                    return change(entry, rate ? "rate" : "settled_amount", stated.value(), value);
                });
    }

    /** "The pizza was", "off the pizza". */
    private boolean isAboutAKnownThing() {
        return message.at(0).is("the")
                || message.findAll(piece -> piece.is("off_by")).stream()
                        .anyMatch(i -> message.at(i + 1).is("the"));
    }

    private Reading priced(Entry entry, BigDecimal amount) {
        return change(
                entry,
                "amount",
                amount,
                Text.verbatim(Money.format(amount, entry.paid().currency())));
    }

    private Reading change(Entry entry, String field, BigDecimal value, Text shown) {
        return earlier.onceConfirmed(entry, Json.object().put(field, value.toPlainString()), shown);
    }
}
