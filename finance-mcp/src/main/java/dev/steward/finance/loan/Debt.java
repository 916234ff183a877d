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
import java.util.ArrayList;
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
                .map(dealings -> of(dealings, currency))
                .filter(debt -> !debt.entries.isEmpty())
                .toList();
    }

    public boolean isWith(String someone) {
        return key(person).equals(key(someone));
    }

    /** "Mum" and "mother" are one person. */
    private static String key(String person) {
        return Vocabulary.commonName(person).orElseGet(() -> Lexer.key(person));
    }

    /** A transfer that does not speak of a loan counts only as a repayment: what is sent to a debtor may be a present. */
    private static Debt of(List<Map.Entry<Entry, Dealing>> dealings, Currency currency) {
        BigDecimal owed = Money.round(BigDecimal.ZERO, currency);
        List<Entry> entries = new ArrayList<>();
        long unclear = 0;
        for (var read : dealings) {
            Dealing dealing = read.getValue();
            int sign = switch (dealing.way()) {
                case OUT -> 1;
                case IN -> -1;
                case UNCLEAR -> 0;
            };
            if (dealing.isALoan() || (owed.signum() != 0 && sign != owed.signum())) {
                owed = owed.add(read.getKey().amount().multiply(BigDecimal.valueOf(sign)));
                entries.add(read.getKey());
                unclear += sign == 0 ? 1 : 0;
            }
        }
        return new Debt(dealings.get(dealings.size() - 1).getValue().person(), owed, currency, entries, unclear);
    }

    public boolean isSettled() {
        return owed.signum() == 0 && unclear == 0;
    }

    public Text text() {
        String key = unclear > 0 ? "unclear" : isSettled() ? "settled" : owed.signum() > 0 ? "theirs" : "yours";
        return FINANCE.text("debt." + key, person, Money.format(owed.abs(), currency));
    }
}
