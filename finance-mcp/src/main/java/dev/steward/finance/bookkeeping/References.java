package dev.steward.finance.bookkeeping;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.Objects.requireNonNullElse;

import dev.steward.finance.category.NameSearch;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.language.Lexer;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Ask;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the entry that a caller points at: by its id, the start of its id, or as the last one written. */
record References(Ledger ledger, Context context) {
    static final String LAST = "last";
    private static final int MOST_AT_ONCE = 10;

    private static final Pattern ID = Pattern.compile("[0-9a-f]{8}[0-9a-f-]{0,28}");
    private static final String LOWEST = "00000000-0000-0000-0000-000000000000";

    /** Narrows "last" to an entry with this in its name, of this day, or for this amount. */
    record Description(
            @Nullable String named,
            @Nullable LocalDate dated,
            @Nullable BigDecimal priced) {
        static final Description ANY = new Description(null, null, null);
    }

    Entry find(String reference, Description description) {
        String id = reference.toLowerCase(Locale.ROOT);
        List<Entry> found = id.equals(LAST) ? last(description) : startingWith(id);
        if (found.size() > 1) {
            List<Ask.Choice> choices = found.stream()
                    .map(entry -> new Ask.Choice(
                            entry.id().toString(), ledger.wording().entry(entry)))
                    .toList();
            throw new Ask("id", FINANCE.text("ask.which"), choices);
        }
        return found.stream()
                .findAny()
                .flatMap(this::current)
                .orElseThrow(() -> FINANCE.refusal(id.equals(LAST) ? "unknown_entry.last" : "unknown_entry"));
    }

    /** So many of the last entries; or for "the coffee and the taxi", the last of each name, unless one entry has both. */
    List<Entry> findAll(String reference, Description description, @Nullable Integer count) {
        if (count != null) {
            if (count < 1
                    || count > MOST_AT_ONCE
                    || !reference.equalsIgnoreCase(LAST)
                    || !description.equals(Description.ANY)) {
                throw FINANCE.refusal("invalid_argument.count", MOST_AT_ONCE);
            }
            return newest(count);
        }

        List<String> names = Vocabulary.listed(requireNonNullElse(description.named(), ""));
        if (names.size() == 1
                || !reference.equalsIgnoreCase(LAST)
                || !last(description).isEmpty()) {
            return List.of(find(reference, description));
        }
        try {
            return names.stream()
                    .map(name -> find(reference, new Description(name, description.dated(), description.priced())))
                    .distinct()
                    .toList();
        } catch (Ask which) {
            // The answer would name one entry, and leave out the others.
            throw FINANCE.refusal("unknown_entry.several");
        }
    }

    /** The entries that the caller wrote last, whether in one call or in several. */
    private List<Entry> newest(int count) {
        requireNoneWaiting();
        List<Entry> found = ledger
                .entries()
                .where(
                        "starts_with(written_by, ?) and written_at is not null order by written_at desc, seq desc limit ?",
                        context.caller().family(),
                        count)
                .stream()
                .flatMap(entry -> current(entry).stream())
                .toList();
        if (found.size() < count) {
            throw FINANCE.refusal("unknown_entry.last");
        }
        return found;
    }

    private Optional<Entry> current(Entry entry) {
        return context.preview() ? Optional.of(entry) : ledger.reread(entry);
    }

    /** The last entry may be one that has not reached the ledger yet. */
    private void requireNoneWaiting() {
        if (!ledger.waiting().isEmpty()) {
            throw FINANCE.refusal("entry_busy");
        }
    }

    private List<Entry> startingWith(String prefix) {
        if (!ID.matcher(prefix).matches()) {
            return List.of();
        }
        String rest = LOWEST.substring(prefix.length());
        try {
            return ledger.entries()
                    .where(
                            "id between ? and ? limit 5",
                            UUID.fromString(prefix + rest),
                            UUID.fromString(prefix + rest.replace('0', 'f')));
        } catch (IllegalArgumentException notAnId) {
            return List.of();
        }
    }

    /**
     * The caller's own last write, which may hold several entries; the owner's devices count as one caller. Given a
     * day, the owner can also mean an entry that someone else wrote.
     */
    private List<Entry> last(Description description) {
        if (description.equals(Description.ANY)) {
            requireNoneWaiting();
        }
        Caller caller = context.caller();
        String name = Lexer.key(requireNonNullElse(description.named(), ""));
        BigDecimal price = requireNonNullElse(description.priced(), BigDecimal.ZERO);
        // The number in "delete 3 bananas" may be a part of the name.
        String counted = Lexer.key(price.toPlainString() + " " + name);
        var search = NameSearch.of(name);
        String described = search.sql() + " and (? in (0, amount, original_amount) or name_key = ?)";
        Function<List<?>, Object[]> and = more -> Stream.of(search.parameters(), List.of(price, counted), more)
                .flatMap(List::stream)
                .toArray();
        LocalDate day = description.dated();
        if (day != null && caller.isOwner()) {
            if (!context.preview()) {
                ledger.refresh(day, day, EnumSet.allOf(Kind.class));
            }
            return ledger.entries().where(described + " and date = ? order by seq limit 20", and.apply(List.of(day)));
        }
        Function<String, List<Entry>> newestOf = kinds -> ledger.entries()
                .where(
                        described + kinds
                                + " and date between ? and ? and starts_with(written_by, ?) and written_at is not null"
                                + " order by written_at desc fetch first row with ties",
                        and.apply(List.of(
                                requireNonNullElse(day, Fields.EARLIEST),
                                requireNonNullElse(day, Fields.LATEST),
                                caller.family())));
        Set<Entry> newest = new LinkedHashSet<>(newestOf.apply(""));
        // A refund is named after its purchase, so "the shoes" may mean either.
        if (!name.isEmpty() && newest.stream().anyMatch(entry -> entry.kind().isReturn())) {
            newest.addAll(newestOf.apply(" and kind = 'expense'"));
        }
        // So is a repayment after its loan.
        if (!name.isEmpty() && newest.stream().anyMatch(entry -> entry.kind() == Kind.TRANSFER)) {
            newest.addAll(ledger.entries()
                    .where(
                            described
                                    + " and kind = 'transfer' and starts_with(written_by, ?) order by seq desc limit 5",
                            and.apply(List.of(caller.family()))));
        }
        return newest.stream().sorted(Comparator.comparing(Entry::name)).toList();
    }
}
