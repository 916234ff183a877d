package dev.steward.finance.bookkeeping;

import static dev.steward.finance.entry.Wording.FINANCE;

import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Money;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Ask;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the purchase that a refund or a reimbursement belongs to.
 *
 * @param planned entries of the same call, which are not in the ledger yet
 */
record Purchases(Ledger ledger, List<Entry> planned, Context context) {
    private static final int LOOK_BACK_DAYS = 180;
    /** Tom's share of "the pizza" may be for this week's dinner with him, but hardly for last month's. */
    private static final int DAYS_BY_PAYER_ALONE = 14;

    private static final int MOST_OPTIONS = 8;
    private static final String RECENT = "kind = 'expense' and currency = ? and date between ? and ? and ";
    private static final String NEWEST = " order by date desc, seq desc limit 200";

    /** @param stated an entry's id, {@code none}, or null to search by name */
    Optional<Entry> behind(Entry returned, @Nullable String stated) {
        if (stated != null && !stated.equals(Fields.NONE) && !returned.kind().isReturn()) {
            throw FINANCE.refusal("invalid_argument.offsets");
        }
        if (!returned.kind().isReturn() || Fields.NONE.equals(stated)) {
            return Optional.empty();
        }
        if (!context.caller().holdsAny(Ledger.MAY_SEE_ENTRIES)) {
            if (stated != null) {
                throw FINANCE.refusal("insufficient_scope.offsets");
            }
            return Optional.empty();
        }
        if (stated != null) {
            Entry purchase = new References(ledger, context).find(stated, References.Description.ANY);
            if (purchase.kind() != Kind.EXPENSE || !purchase.currency().equals(returned.currency())) {
                throw FINANCE.refusal("invalid_argument.offsets");
            }
            return Optional.of(purchase);
        }
        List<Entry> alike = alike(returned);
        List<Entry> possible = alike.stream()
                .filter(purchase -> canReturn(returned, purchase))
                .limit(MOST_OPTIONS)
                .toList();
        if (alike.isEmpty()
                || (possible.size() == 1
                        && (planned.contains(possible.get(0)) || !isInDoubt(returned, possible.get(0))))) {
            return possible.stream().findAny();
        }
        List<Ask.Choice> choices = new ArrayList<>();
        possible.stream()
                .filter(purchase -> !planned.contains(purchase))
                .forEach(purchase -> choices.add(new Ask.Choice(
                        purchase.id().toString(), ledger.wording().entry(purchase))));
        choices.add(new Ask.Choice(Fields.NONE, FINANCE.text("unlinked")));
        String amount = Money.format(returned.amount(), returned.currency());
        throw new Ask(
                "offsets",
                FINANCE.text(possible.isEmpty() ? "ask.too_much" : "ask.purchase", amount, returned.name()),
                choices);
    }

    /**
     * A return takes its purchase's category, scope and trip. Unless its own settlement is known, a foreign one also
     * takes the purchase's rate, so that a full refund comes to exactly what was paid.
     */
    static void link(Entry.Draft returned, Entry purchase, boolean estimated) {
        returned.offsets = purchase.id();
        returned.category = purchase.category();
        returned.scope = purchase.scope();
        returned.trip = purchase.trip();
        Entry.Original back = returned.original;
        Entry.Original paid = purchase.original();
        if (estimated && back != null && paid != null && back.currency().equals(paid.currency())) {
            returned.amount = atRateOf(purchase, paid, back);
            returned.original = new Entry.Original(back.amount(), back.currency(), paid.rate());
        }
    }

    private static BigDecimal atRateOf(Entry purchase, Entry.Original paid, Entry.Original back) {
        BigDecimal share = purchase.amount().multiply(back.amount()).divide(paid.amount(), MathContext.DECIMAL64);
        return Money.exact(Money.round(share, purchase.currency()), purchase.currency());
    }

    private boolean canReturn(Entry returned, Entry purchase) {
        BigDecimal amount = returned.with(draft -> link(draft, purchase, true)).amount();
        return amount.compareTo(ledger.entries().leftOf(purchase)) <= 0;
    }

    /** Newest first: those that share the most of its name, or where it names no thing, a refund's amount or a repayment's payer. */
    private List<Entry> alike(Entry returned) {
        LocalDate from = returned.date().minusDays(LOOK_BACK_DAYS);
        if (!context.preview()) {
            ledger.refresh(from, returned.date(), Set.of(Kind.EXPENSE));
        }
        List<String> words = distinctiveWords(returned.name());

        String currency = returned.currency().toString();
        if (words.isEmpty()) {
            if (returned.kind() == Kind.REFUND) {
                return ofTheSameAmount(returned, from);
            }
            return sharedWithThePayer(returned, from);
        }
        String[] patterns = words.stream()
                .flatMap(word -> Stream.concat(Stream.of(word), Vocabulary.namesOf(word).stream()))
                .map(word -> "%" + word + "%")
                .toArray(String[]::new);
        List<Entry> found = new ArrayList<>(
                planned.stream().filter(entry -> entry.kind() == Kind.EXPENSE).toList());
        // Of two dinners, Tom repays the one with Tom; but not a taxi with Tom.
        ToIntFunction<Entry> shared = purchase -> {
            long things = distinctiveWords(purchase.name()).stream()
                    .filter(words::contains)
                    .count();
            return (int)
                    (things == 0
                            ? 0
                            : things
                                    + people(purchase)
                                            .filter(people(returned).toList()::contains)
                                            .count());
        };
        if (found.stream().allMatch(purchase -> shared.applyAsInt(purchase) == 0)) {
            found.addAll(ledger.entries()
                    .where(RECENT + "name_key like any (?)" + NEWEST, currency, from, returned.date(), patterns));
        }
        int most = found.stream().mapToInt(shared).max().orElse(0);
        return most == 0 && returned.kind() == Kind.REIMBURSEMENT
                ? sharedWithThePayer(returned, returned.date().minusDays(DAYS_BY_PAYER_ALONE))
                : found.stream()
                        .filter(purchase -> most > 0 && shared.applyAsInt(purchase) == most)
                        .toList();
    }

    /** "They refunded me 50" may as well be a part of what was bought last. */
    private List<Entry> ofTheSameAmount(Entry returned, LocalDate from) {
        String currency = returned.currency().toString();
        List<Entry> same = ledger.entries()
                .where(RECENT + "amount = ?" + NEWEST, currency, from, returned.date(), returned.amount());
        if (same.isEmpty() && !Vocabulary.read(returned.name()).has("refunded")) {
            return same;
        }
        List<Entry> last = ledger.entries()
                .where(
                        RECENT + "amount >= ? order by seq desc limit 1",
                        currency,
                        returned.date(),
                        returned.date(),
                        returned.amount());
        return Stream.concat(last.stream(), same.stream()).distinct().toList();
    }

    /** 小王's 饭钱 is for 和小王吃饭, but not for a taxi with him. */
    private List<Entry> sharedWithThePayer(Entry returned, LocalDate from) {
        List<String> payers = people(returned).toList();
        if (payers.isEmpty()) {
            return List.of();
        }
        Optional<String> sort = Vocabulary.suggest(returned.name(), Kind.EXPENSE);
        return ledger
                .entries()
                .where(
                        RECENT + "category is distinct from 'gifts' and strpos(name_key, ?) > 0" + NEWEST,
                        returned.currency().toString(),
                        from,
                        returned.date(),
                        payers.get(0))
                .stream()
                .filter(purchase -> people(purchase).anyMatch(payers::contains))
                .filter(purchase -> sort.isEmpty() || sort.equals(Vocabulary.suggest(purchase.name(), Kind.EXPENSE)))
                .toList();
    }

    /** A deposit need not be a part of the bill, nor a nameless refund one of the last purchase. */
    private static boolean isInDoubt(Entry returned, Entry purchase) {
        return nameOtherPeople(returned, purchase)
                || (Vocabulary.read(returned.name()).has("deposit")
                        && !Vocabulary.read(purchase.name()).has("deposit"))
                || (returned.kind() == Kind.REFUND
                        && distinctiveWords(returned.name()).isEmpty()
                        && returned.amount().compareTo(purchase.amount()) != 0);
    }

    /** Lily may or may not have been at "dinner with Tom". */
    private static boolean nameOtherPeople(Entry returned, Entry purchase) {
        List<String> payers = people(returned).toList();
        List<String> company = people(purchase).toList();
        return returned.kind() == Kind.REIMBURSEMENT
                && !payers.isEmpty()
                && !company.isEmpty()
                && Collections.disjoint(payers, company);
    }

    private static Stream<String> people(Entry entry) {
        Sentence name = Vocabulary.read(entry.name());
        return IntStream.range(0, name.size())
                .mapToObj(i -> name.at(i).is("surname") && name.at(i - 1).is("familiar")
                        ? name.at(i - 1).key() + name.at(i).key()
                        : name.at(i).is("person") && !name.at(i).is("pronoun")
                                ? name.at(i).key()
                                : "")
                .filter(person -> !person.isEmpty());
    }

    /** Things, under one name in every language, and unknown words, without plurals. Unknown ideographs count in pairs, as one alone says little. */
    private static List<String> distinctiveWords(String name) {
        Sentence sentence = Vocabulary.read(name);
        Set<String> words = new LinkedHashSet<>();
        for (int i = 0; i < sentence.size(); i++) {
            Token token = sentence.at(i);
            Token next = sentence.at(i + 1);
            if (!token.isWord() || !(token.is("category") || token.tags().isEmpty())) {
                continue;
            }
            if (token.is("same") && !token.is("narrow")) {
                words.add(token.value("same"));
            } else if (!token.isIdeographs()) {
                // "Running shoes" are shoes, under whatever name.
                Arrays.stream(token.key().split(" "))
                        .forEach(word -> words.addAll(
                                word.equals(token.key())
                                                || !Vocabulary.read(word).has("same")
                                        ? List.of(word.length() > 3 ? word.replaceFirst("e?s$|e$", "") : word)
                                        : distinctiveWords(word)));
            } else if (token.is("category") || token.key().length() > 1) {
                // 电影票 and 停车费 are named after what they paid for.
                words.add(token.key().replaceFirst("(?<=..)[票费钱款]$", ""));
                // The lexicon gives some things a head, so that 鞋子 finds 运动鞋.
                Optional.of(token.value("head")).filter(head -> !head.isEmpty()).ifPresent(words::add);
            } else if (next.isIdeographs() && next.glued() && next.tags().isEmpty()) {
                words.add(token.key() + next.key());
            }
        }
        return List.copyOf(words);
    }
}
