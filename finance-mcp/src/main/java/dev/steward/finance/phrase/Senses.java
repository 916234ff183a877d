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
record Senses(Sentence sentence, boolean hasTitles) {
    private static final int REACH = 3;
    private static final int LONGEST_TITLE = 16;
    private static final Set<String> CODES = Currency.getAvailableCurrencies().stream()
            .filter(currency -> currency.getDefaultFractionDigits() >= 0)
            .map(Currency::getCurrencyCode)
            .collect(toUnmodifiableSet());

    Senses(Sentence sentence) {
        this(sentence, sentence.text().contains("《"));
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
        boolean whose = !word.glued() && sentence.at(at + 1).is("genitive") && at + 2 == sentence.size();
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
        if (isANoun(at)
                || (word.is("noun_too") && sentence.at(at + 1).is("income_word"))
                || isOfThePast(at)
                || isOnlyRelatives(at)
                || (word.is("placing") && isAPlace(at + 1))
                || isARoundTrip(at)
                || isInATitle(at)
                || isAPrefix(at)
                || isAVerb(at)
                || joinsAResult(at)
                || (word.is("hence") && sentence.at(at - 1).isAny("did", "action") && word.isIdeographs())
                || isASyllable(at)) {
            return word.tagged(Map.of());
        }
        // "Sunday Riley serum" and 退火凉茶 may be a name each, or a day and a refund. The owner is asked.
        if (word.isAny("weekday", "day") && opensAName(at) && !word.isIdeographs()) {
            return word.tagged(Map.of("someday", ""));
        }
        return word.is("kind") && !word.isAny("received", "refunded", "to_me") && opensAName(at)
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

    /** "Is in hospital" and "is in March", as against "my salary is in today". */
    private boolean isAPlace(int at) {
        Token word = sentence.at(at);
        return word.isAny("month", "category") || (word.isWord() && word.tags().isEmpty());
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

    private boolean isANoun(int at) {
        Token previous = sentence.at(at - 1);
        Token next = sentence.at(at + 1);
        return sentence.at(at).is("noun_too")
                && previous.isWord()
                && (previous.tags().isEmpty() || previous.is("category"))
                && (next.isDigits() || next.isAny("currency", "former"));
    }

    /** "When I came off duty" and "I'd given up" hold no plan, and nor does "used my wages to get a razor". */
    private boolean isOfThePast(int at) {
        Token word = sentence.at(at);
        if (word.is("past_too")) {
            return at > 0 && isPast(sentence.at(at + 1));
        }
        return word.is("intent")
                && !word.isIdeographs()
                && sentence.at(at - 1).is("to")
                && IntStream.range(Math.max(0, at - LONGEST_TITLE), at)
                        .mapToObj(sentence::at)
                        .anyMatch(Senses::isPast);
    }

    private static boolean isPast(Token verb) {
        return !verb.isIdeographs()
                && (verb.isAny("did", "paid", "former", "irregular")
                        || (verb.key().matches(".{2,}[^e]ed") && !verb.is("category")));
    }

    /** "I sat on my glasses", "I may have bought it". */
    private boolean isAVerb(int at) {
        return sentence.at(at).isAny("weekday", "month")
                && ((sentence.at(at - 1).is("subject") && !sentence.at(at - 1).is("that"))
                        || (sentence.at(at).is("irregular")
                                && sentence.at(at + 1).isAny("during", "at", "on", "with")));
    }

    /** "My family is visiting" and "missing my family," say nothing of whose money it was. */
    private boolean isOnlyRelatives(int at) {
        Token next = sentence.at(at + 1);
        return sentence.at(at).is("scope")
                && !sentence.at(at).isIdeographs()
                && sentence.at(at - 1).is("possessive")
                && !sentence.at(at - 2).is("preposition")
                && (next.isSymbol(",.!") || next.isAny("then", "and", "inverting", "former"));
    }

    /** "A return train ticket" is no refund. */
    private boolean isARoundTrip(int at) {
        return sentence.at(at).is("both_ways")
                && sentence.tokens().stream().anyMatch(word -> word.is("booked") || word.is("category", "transport"));
    }

    /** 《被动收入》, "Modern Family", "Family Guy", "Happy Mondays". */
    private boolean isInATitle(int at) {
        Token word = sentence.at(at);
        boolean marked = hasTitles
                && IntStream.rangeClosed(1, LONGEST_TITLE)
                        .mapToObj(back -> sentence.at(at - back))
                        .filter(sign -> sign.isSymbol("《》"))
                        .limit(1)
                        .anyMatch(sign -> sign.isSymbol("《"));
        boolean second = word.isAny("scope", "kind")
                && sentence.isCapitalised(at)
                && sentence.isCapitalised(at - 1)
                && sentence.at(at - 1).tags().isEmpty()
                && sentence.at(at + 1).isWord();
        return marked
                || second
                || (word.is("scope") && !word.isIdeographs() && opensAName(at))
                || (word.is("weekday")
                        && word.key().endsWith("days")
                        && (!sentence.at(at + 1).is("category") || sentence.isCapitalised(at - 1)));
    }

    /** "No-iron", "Monday.com", and the 无 of 无锡. */
    private boolean isAPrefix(int at) {
        Token word = sentence.at(at);
        Token next = sentence.at(at + 1);
        Token after = sentence.at(at + 2);
        boolean joined = next.glued() && after.glued() && after.isWord() && !word.isIdeographs();
        return (word.is("negation") && joined && next.isSymbol("-") && !after.is("spending"))
                || (word.is("weekday")
                        && joined
                        && next.isSymbol(".")
                        && after.tags().isEmpty())
                || (word.is("negation") && word.is("prefix") && opensAName(at));
    }

    /** The 会 of 学会 is no plan, and the 卖 of 贩卖机 no offer. */
    private boolean isASyllable(int at) {
        Token word = sentence.at(at);
        return word.isIdeographs()
                && word.key().length() == 1
                && word.isAny(
                        "plan",
                        "quote",
                        "holding",
                        "asking",
                        "hedge",
                        "kind",
                        "discount",
                        "settled",
                        "each",
                        "total",
                        "occasion")
                && ((isAnUnknownIdeograph(at - 1) && sentence.continuesAWord(at))
                        || (isAnUnknownIdeograph(at + 1) && sentence.continuesAWord(at + 1)));
    }

    /** 得 is "must" where a verb may begin. In 疼得坐不住 it only joins two. */
    private boolean joinsAResult(int at) {
        Token previous = sentence.at(at - 1);
        return sentence.at(at).is("resulting")
                && previous.isIdeographs()
                && sentence.at(at).glued()
                && sentence.at(at + 1).isIdeographs()
                && !sentence.at(at + 1).isAny("digit", "outlay")
                && (previous.tags().isEmpty() || previous.isAny("action", "measure", "consuming"));
    }

    private boolean isAnUnknownIdeograph(int at) {
        return sentence.at(at).isIdeographs() && sentence.at(at).tags().isEmpty();
    }

    /** An unknown word follows that is of a piece with it: capitalised as it is, or an ideograph that touches it. */
    private boolean opensAName(int at) {
        Token next = sentence.at(at + 1);
        return next.tags().isEmpty()
                && (sentence.at(at).isIdeographs()
                        ? next.isIdeographs() && next.glued() && sentence.at(at).is("prefix")
                        : sentence.isCapitalised(at)
                                && sentence.isCapitalised(at + 1)
                                && !sentence.at(at).key().matches(".*(ed|t)"));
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
