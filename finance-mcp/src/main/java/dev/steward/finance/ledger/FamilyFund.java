package dev.steward.finance.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Money;
import dev.steward.finance.entry.Scope;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What went into the fund, less what was taken out and what the family has spent since it began.
 *
 * @param family the entries of that scope, by id
 * @param began the day of its first movement, or {@link LocalDate#MAX}
 */
public record FamilyFund(Map<UUID, Entry> family, LocalDate began) {
    public static FamilyFund of(Entries entries, List<Entry> waiting) {
        Map<UUID, Entry> family = new HashMap<>();
        Stream.concat(waiting.stream(), entries.where("scope = 'family'").stream())
                .filter(entry -> entry.scope() == Scope.FAMILY)
                .forEach(entry -> family.put(entry.id(), entry));
        Stream<LocalDate> movements =
                family.values().stream().filter(Entry::movesFamilyFund).map(Entry::date);
        return new FamilyFund(family, movements.min(Comparator.naturalOrder()).orElse(LocalDate.MAX));
    }

    /** Empty if nothing was ever put in. */
    public Optional<BigDecimal> balance(Currency currency) {
        return began.equals(LocalDate.MAX) ? Optional.empty() : Optional.of(sum(currency));
    }

    /** The balance that a movement on {@code today} starts from, even if it is the first. */
    public BigDecimal balanceFrom(LocalDate today, Currency currency) {
        return new FamilyFund(family, began.isBefore(today) ? began : today).sum(currency);
    }

    /** A refund goes back to where its purchase was paid from. */
    public boolean bears(Entry entry) {
        Entry purchase = entry.offsets() == null ? entry : requireNonNullElse(family.get(entry.offsets()), entry);
        return entry.scope() == Scope.FAMILY
                && entry.kind().isSpending()
                && !purchase.date().isBefore(began);
    }

    private BigDecimal sum(Currency currency) {
        BigDecimal sum = family.values().stream()
                .filter(entry -> entry.currency().equals(currency))
                .map(this::effect)
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        return Money.round(sum, currency);
    }

    private BigDecimal effect(Entry entry) {
        if (entry.movesFamilyFund()) {
            return Entry.FAMILY_FUND.equals(entry.toAccount())
                    ? entry.amount()
                    : entry.amount().negate();
        }
        return bears(entry) ? entry.spending().negate() : BigDecimal.ZERO;
    }
}
