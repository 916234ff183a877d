package dev.steward.finance.phrase;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.steward.finance.category.Vocabulary;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;
import java.util.Currency;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Settles the words whose sense depends on where they stand: "paid Will 150" holds no plan, and nor does "Zoom plan 15". */
record Senses(Sentence sentence, Homonyms homonyms) {
    private static final int REACH = 3;
    private static final Set<String> CODES = Currency.getAvailableCurrencies().stream()
            .filter(currency -> currency.getDefaultFractionDigits() >= 0)
            .map(Currency::getCurrencyCode)
            .collect(toUnmodifiableSet());

    Senses(Sentence sentence) {
        this(sentence, new Homonyms(sentence, sentence.text().contains("《")));
    }

    Sentence settled() {
        return new Sentence(
                sentence.text(),
                IntStream.range(0, sentence.size()).mapToObj(this::sense).toList());
    }

    private Token sense(int at) {
        Token word = sentence.at(at);
        if (word.isSymbol("/")
                && !word.glued()
                && sentence.at(at + 1).is("category")
                && !sentence.at(at + 1).glued()) {
            return word.tagged(Map.of("then", ""));
        }
        // "Mr Pan" is no pan.
        if (sentence.at(at - 1).is("honorific") && sentence.isCapitalised(at) && sentence.isCapitalised(at - 1)) {
            return word.tagged(Map.of("person", "other"));
        }
        if (word.tags().isEmpty()) {
            // In small letters, "mad" and "all" are words.
            String typed = sentence.at(at - 1).isDigits() ? sentence.typed(at, at + 1) : "";
            return CODES.contains(typed) ? word.tagged(Map.of("currency", typed, "trailing", "")) : mended(word);
        }

        // "MOP 66" is no mop.
        if (word.is("category")
                && sentence.at(at + 1).isDigits()
                && at > 0
                && CODES.contains(sentence.typed(at, at + 1))
                && !sentence.isCapitalised(at - 1)) {
            return word.tagged(Map.of("currency", sentence.typed(at, at + 1)));
        }
        if (word.is("scope")
                && sentence.at(at - 1).is("genitive")
                && sentence.at(at + 1).is("paid")
                && !word.isIdeographs()) {
            return word.tagged(Map.of("person", "other"));
        }
        // Added after the amount, 家里的 says whose bill it was.
        boolean whose = (!word.glued() || sentence.at(at - 1).is("both"))
                && sentence.at(at + 1).is("genitive")
                && at + 2 == sentence.size();
        if (word.is("at_home")
                && (whose
                        || (sentence.at(at - 3).is("recipient")
                                && sentence.at(at + 1).is("paid")))) {
            return word.tagged(Map.of("scope", "family"));
        }
        // 下午3点的咖啡 was not ordered for 3.
        if (word.is("oclock_too") && sentence.at(at - 2).is("daypart")) {
            return word.tagged(Map.of("mark", "hour"));
        }
        // 两个人 are two people, and no "personal".
        if (word.is("scope")
                && word.is("measure")
                && (sentence.at(at - 1).isDigits() || sentence.at(at - 1).is("digit"))
                && word.glued()
                && !sentence.at(at + 1).isSymbol("，。")
                && at + 1 < sentence.size()) {
            return word.tagged(Map.of("measure", ""));
        }
        // 95p is a price, and 1080p is not.
        if (word.is("small_change")
                && !(word.glued() && sentence.at(at - 1).key().matches("\\d\\d?"))) {
            return word.tagged(Map.of());
        }
        // The 两 of 饺子3两 is a weight.
        if (word.is("tael")
                && sentence.at(at - 1).isDigits()
                && word.glued()
                && !sentence.at(at + 1).isAny("measure", "scale", "currency")) {
            return word.tagged(Map.of("measure", ""));
        }
        // Before an amount, 吃的 is the food itself.
        if (word.is("goods_too")
                && sentence.at(at + 1).isDigits()
                && sentence.at(at - 1).isSymbol(":，,、")) {
            return word.tagged(Map.of("category", "", "rank", "0"));
        }
        if (word.is("shop_too")
                && sentence.isCapitalised(at)
                && sentence.at(at + 1).isDigits()) {
            return word.tagged(Map.of("category", "shopping", "rank", "0"));
        }
        if (isAName(at)) {
            return word.tagged(Map.of("person", "other"));
        }
        if (scopeDeniedBy(at) >= 0) {
            return word.tagged(Map.of("aside", ""));
        }
        if (word.is("scope") && IntStream.range(at - REACH, at).anyMatch(not -> scopeDeniedBy(not) == at)) {
            // A gift that is "not for myself" is no family expense.
            return word.tagged(
                    word.is("scope", "family") ? Map.of("scope", "personal", "assigning", "") : Map.of("aside", ""));
        }
        if (homonyms.isNoCue(at)) {
            return word.tagged(Map.of());
        }
        // "Sunday Riley serum" and 退火凉茶 may be a name each, or a day and a refund. The owner is asked.
        if (word.isAny("weekday", "day") && homonyms.opensAName(at) && !word.isIdeographs()) {
            return word.tagged(Map.of("someday", ""));
        }
        return word.is("kind") && !word.isAny("received", "refunded", "to_me") && homonyms.opensAName(at)
                ? word.tagged(Map.of("doubtful_kind", ""))
                : word;
    }

    /** Left as part of the name, "tuseday" or "eruos" would have the entry written for the wrong day or currency. */
    private static Token mended(Token word) {
        return word.shape() != Token.Shape.LETTERS
                ? word
                : Vocabulary.nearly(word.key())
                        .map(word::tagged)
                        .filter(meant -> meant.isAny("day", "weekday", "month", "currency", "scope", "kind", "hedge"))
                        .findFirst()
                        .orElse(word);
    }

    private boolean isAName(int at) {
        Token previous = sentence.at(at - 1);
        Token next = sentence.at(at + 1);
        boolean payee = previous.is("lent")
                || (previous.isAny("spend", "kind") && !sentence.at(at).is("month") && !next.is("category"));
        boolean doer = next.isAny("to_me", "got", "back") || (next.is("spend") && !next.is("passive") && at == 0);
        return sentence.at(at).is("namesake")
                && sentence.isCapitalised(at)
                && (payee
                        || doer
                        || previous.isAny("kinship", "with", "giving")
                        || (previous.isIdeographs() && previous.is("and"))
                        || (next.is("genitive") && !sentence.at(at).is("month")));
    }

    /** Where the scope of 不算家庭支出 or "not a family expense" stands, or -1. */
    private int scopeDeniedBy(int at) {
        int next = at + 1;
        while (next < at + REACH
                && sentence.at(next).isAny("one", "the", "for", "becomes", "filler")
                && !sentence.at(next).is("scope")) {
            next++;
        }
        return sentence.at(at).is("negation") && sentence.at(next).is("scope") ? next : -1;
    }
}
