package dev.steward.finance.ledger;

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

/** The fund's balance: what went in, less what was taken out and what the family has spent since the fund began. */
public final class FamilyFund {
    private FamilyFund() {}

    /** Empty if nothing was ever put in. */
    public static Optional<BigDecimal> balance(Entries entries, List<Entry> waiting, Currency currency) {
        List<Entry> family = familyEntries(entries, waiting, currency);
        return began(family).map(day -> balance(family, day));
    }

    /** The balance that a first movement on {@code today} would start from. */
    public static BigDecimal balanceFrom(LocalDate today, Entries entries, List<Entry> waiting, Currency currency) {
        List<Entry> family = familyEntries(entries, waiting, currency);
        return Money.round(balance(family, began(family).filter(today::isAfter).orElse(today)), currency);
    }

    private static List<Entry> familyEntries(Entries entries, List<Entry> waiting, Currency currency) {
        Map<UUID, Entry> family = new HashMap<>();
        Stream.concat(waiting.stream(), entries.where("scope = 'family'").stream())
                .filter(entry ->
                        entry.scope() == Scope.FAMILY && entry.currency().equals(currency))
                .forEach(entry -> family.put(entry.id(), entry));
        return List.copyOf(family.values());
    }

    /** From this day on, family spending draws on the fund. */
    public static Optional<LocalDate> began(Entries entries) {
        return began(entries.where("scope = 'family' and kind = 'transfer'"));
    }

    private static Optional<LocalDate> began(List<Entry> family) {
        return family.stream().filter(Entry::movesFamilyFund).map(Entry::date).min(Comparator.naturalOrder());
    }

    private static BigDecimal balance(List<Entry> family, LocalDate began) {
        return family.stream()
                .filter(entry -> !entry.date().isBefore(began))
                .map(entry -> !entry.movesFamilyFund()
                        ? entry.spending().negate()
                        : Entry.FAMILY_FUND.equals(entry.toAccount())
                                ? entry.amount()
                                : entry.amount().negate())
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
