package dev.steward.finance.currency;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.Objects.requireNonNullElse;

import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Money;
import dev.steward.finance.ledger.Entries;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Text;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Prices an entry in the ledger's currency. */
public record Converter(Rates rates) {
    public static final MathContext RATE_DIGITS = new MathContext(6);

    /** What a caller said about the price. */
    public record Stated(
            BigDecimal amount,
            Currency currency,
            @Nullable BigDecimal settled,
            @Nullable BigDecimal rate) {}

    /**
     * Sets the draft's amount and original. A stated settlement wins, then a stated rate, then the ECB's rate for the
     * day, then the rate that the trip last used; failing all of them, it asks.
     */
    public void price(Entry.Draft draft, Stated stated, Entries entries) {
        BigDecimal paid = Money.exact(stated.amount(), stated.currency());
        if (stated.currency().equals(draft.currency)) {
            if (stated.rate() != null
                    || (stated.settled() != null && stated.settled().compareTo(paid) != 0)) {
                throw FINANCE.refusal("invalid_argument.not_foreign", draft.currency);
            }
            draft.amount = paid;
            draft.original = null;
            return;
        }
        BigDecimal rate;
        if (stated.settled() != null) {
            draft.amount = Money.exact(stated.settled(), draft.currency);
            rate = draft.amount.divide(paid, RATE_DIGITS);
        } else {
            rate = Optional.ofNullable(stated.rate())
                    .map(typed -> rightWayRound(typed, stated.currency(), draft.currency))
                    .or(() -> rates.on(draft.date, stated.currency(), draft.currency))
                    .or(() -> tripRate(draft, stated.currency(), entries))
                    .orElseThrow(() -> new Ask("rate", FINANCE.text("ask.rate", stated.currency(), draft.currency)));
            draft.amount = Money.exact(Money.round(paid.multiply(rate), draft.currency), draft.currency);
        }
        draft.original = new Entry.Original(
                paid,
                stated.currency(),
                new BigDecimal(rate.stripTrailingZeros().toPlainString()));
    }

    private static BigDecimal rightWayRound(BigDecimal rate, Currency from, Currency to) {
        boolean inverted = Magnitudes.isInverted(rate, from, to);
        BigDecimal meant = inverted ? BigDecimal.ONE.divide(rate, RATE_DIGITS) : rate;
        if (Magnitudes.isAbsurd(meant, from, to)) {
            throw FINANCE.refusal("invalid_argument.rate", rate.toPlainString(), from, to);
        }
        if (!inverted) {
            return rate;
        }
        String inverse = meant.stripTrailingZeros().toPlainString();
        throw new Ask(
                "rate",
                FINANCE.text("ask.rate.inverted", from, to, rate.toPlainString(), inverse),
                List.of(new Ask.Choice(inverse, Text.verbatim(inverse))));
    }

    private static Optional<BigDecimal> tripRate(Entry.Draft draft, Currency paidIn, Entries entries) {
        // Cash that is drawn or lent on a trip is no part of it, but has its rate.
        boolean beside = draft.trip == null && !draft.kind.isSpending();
        return entries
                .where(
                        "trip is not null and (trip = ? or ?) and original_currency = ? and currency = ? and date between ? and ? order by seq desc limit 1",
                        requireNonNullElse(draft.trip, ""),
                        beside,
                        paidIn.toString(),
                        draft.currency.toString(),
                        beside ? draft.date.minusWeeks(1) : draft.date.minusMonths(3),
                        beside ? draft.date.plusWeeks(1) : draft.date.plusMonths(3))
                .stream()
                .findAny()
                .map(Entry::original)
                .map(Entry.Original::rate);
    }
}
