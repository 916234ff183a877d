package dev.steward.finance.phrase;

import dev.steward.finance.entry.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The accounts that an entry names. */
final class Accounts {
    private Accounts() {}

    /** A transfer's last account is where the money went, unless it is the only one and the money came from it. */
    static Map<String, String> in(Phrase phrase, boolean transfer) {
        List<Phrase> accounts = new ArrayList<>();
        for (int i : phrase.findAll(piece -> piece.is("account"))) {
            boolean continues = phrase.at(i - 1).is("account");
            Phrase previous = continues ? accounts.remove(accounts.size() - 1) : phrase.slice(i, i);
            accounts.add(phrase.slice(i - previous.size(), i + 1));
        }
        boolean fromTheFund = transfer
                && phrase.at(phrase.find(piece -> piece.is("fund")) - 1).is("from");
        if (accounts.isEmpty()) {
            return fromTheFund ? Map.of("account", Entry.FAMILY_FUND) : Map.of();
        }
        Phrase last = accounts.get(accounts.size() - 1);
        if (fromTheFund) {
            return Map.of("account", Entry.FAMILY_FUND, "to_account", accountName(last));
        }
        boolean source = phrase.before(phrase.indexOf(last.at(0))).isAny("from", "returning");
        if (transfer && source && accounts.size() > 1) {
            return Map.of("account", accountName(last), "to_account", accountName(accounts.get(0)));
        }
        boolean destination =
                transfer && !source && !(accounts.size() == 1 && phrase.has("withdrawal") && !last.has("banknotes"));
        Map<String, String> arguments = new HashMap<>();
        if (destination) {
            arguments.put("to_account", accountName(last));
        }
        if (!destination || accounts.size() > 1) {
            arguments.put("account", accountName(destination ? accounts.get(0) : last));
        }
        return arguments;
    }

    /** Where one phrase holds the verb too, as 还信用卡 does, the lexicon names the account. */
    private static String accountName(Phrase words) {
        String named = words.at(words.size() - 1).token().value("account");
        return named.isEmpty()
                ? words.typed()
                : (words.slice(0, words.size() - 1).typed() + " " + named).strip();
    }
}
