package dev.steward.finance.loan;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Money;
import dev.steward.kit.language.Lexer;
import dev.steward.policy.outcome.Text;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What stands between the owner and one person.
 *
 * @param owed to the owner; below zero, by them
 * @param unclear how many of the {@code entries} are not in that figure
 */
public record Debt(String person, BigDecimal owed, Currency currency, List<Entry> entries, long unclear) {
    /** @param transfers oldest first */
    public static List<Debt> among(List<Entry> transfers, Currency currency) {
        return transfers.stream()
                .filter(entry -> entry.currency().equals(currency))
                .flatMap(entry -> Dealing.of(entry.name()).map(dealing -> Map.entry(entry, dealing)).stream())
                .collect(groupingBy(read -> key(read.getValue().person()), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .filter(dealings ->
                        dealings.stream().anyMatch(read -> read.getValue().isALoan()))
                .map(dealings -> of(dealings, currency))
                .toList();
    }

    public boolean isWith(String someone) {
        return key(person).equals(key(someone));
    }

    /** "Mum" and "mother" are one person. */
    private static String key(String person) {
        return Vocabulary.commonName(person).orElseGet(() -> Lexer.key(person));
    }

    private static Debt of(List<Map.Entry<Entry, Dealing>> dealings, Currency currency) {
        BigDecimal owed = dealings.stream()
                .map(read -> switch (read.getValue().way()) {
                    case OUT -> read.getKey().amount();
                    case IN -> read.getKey().amount().negate();
                    case UNCLEAR -> BigDecimal.ZERO;
                })
                .reduce(Money.round(BigDecimal.ZERO, currency), BigDecimal::add);
        return new Debt(
                dealings.get(dealings.size() - 1).getValue().person(),
                owed,
                currency,
                dealings.stream().map(Map.Entry::getKey).toList(),
                dealings.stream()
                        .filter(read -> read.getValue().way() == Dealing.Way.UNCLEAR)
                        .count());
    }

    public boolean isSettled() {
        return owed.signum() == 0 && unclear == 0;
    }

    public Text text() {
        String key = unclear > 0 ? "unclear" : isSettled() ? "settled" : owed.signum() > 0 ? "theirs" : "yours";
        return FINANCE.text("debt." + key, person, Money.format(owed.abs(), currency));
    }
}
