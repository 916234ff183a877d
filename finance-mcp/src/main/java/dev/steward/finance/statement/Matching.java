package dev.steward.finance.statement;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.steward.finance.bulk.Link;
import dev.steward.finance.bulk.Link.Channel;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.statement.Candidate.Fate;
import dev.steward.finance.statement.read.Cue;
import dev.steward.finance.statement.read.Row;
import dev.steward.finance.statement.read.Statement;
import dev.steward.kit.language.Ranking;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the entries that already stand for rows. One entry stands for at most one row of an account, and the best pairs go first. */
final class Matching {
    /** A bank books a payment some days after it, and a zone can put it one before. */
    static final int MOST_DAYS_LATER = 5;

    static final int MOST_DAYS_EARLIER = 1;

    /** How far a card's settlement may be from the ECB's rate. */
    private static final BigDecimal RATE_SPREAD = new BigDecimal("0.05");

    /** Of entries that are all alike, a few are as good as all, and keep the work linear. */
    private static final int MOST_RIVALS = 20;

    private record Slot(LocalDate day, Currency currency, BigDecimal amount) {
        Slot {
            amount = amount.stripTrailingZeros();
        }
    }

    private record Claim(UUID entry, UUID source) {}

    private final Map<UUID, List<Link>> links;
    private final Set<UUID> recurring;
    private final Map<Slot, Set<Entry>> byAmount = new HashMap<>();
    private final Map<LocalDate, Set<Entry>> estimates = new HashMap<>();
    private final Set<Claim> claimed = new HashSet<>();

    /**
     * @param links by entry
     * @param recurring entries whose day is only the planned one, and whose name the bank will not know
     */
    Matching(List<Entry> entries, Map<UUID, List<Link>> links, Set<UUID> recurring) {
        this.recurring = recurring;
        this.links = new HashMap<>(links);
        entries.forEach(this::index);
    }

    private void index(Entry entry) {
        slots(entry)
                .forEach(slot -> byAmount.computeIfAbsent(slot, same -> new LinkedHashSet<>())
                        .add(entry));
        if (entry.original() != null && linksOf(entry).isEmpty()) {
            estimates
                    .computeIfAbsent(entry.date(), day -> new LinkedHashSet<>())
                    .add(entry);
        }
    }

    private static Stream<Slot> slots(Entry entry) {
        return Stream.concat(
                Stream.of(new Slot(entry.date(), entry.currency(), entry.amount())),
                Stream.ofNullable(entry.original())
                        .map(paid -> new Slot(entry.date(), paid.currency(), paid.amount())));
    }

    /** An entry that this import adds, which the file's next account may have too. */
    void add(Entry entry, Link link) {
        links.put(entry.id(), List.of(link));
        claimed.add(new Claim(entry.id(), link.source()));
        index(entry);
    }

    /** The entry of a row that is imported already cannot stand for another of its account. */
    void reserve(Link link) {
        claimed.add(new Claim(link.entry(), link.source()));
    }

    void match(List<Candidate> rows) {
        for (boolean sure : List.of(true, false)) {
            for (int gap : List.of(0, 1, -MOST_DAYS_EARLIER, 2, 3, 4, MOST_DAYS_LATER)) {
                rows.stream().filter(Candidate::isOpen).forEach(row -> match(row, gap, sure));
            }
        }
    }

    private void match(Candidate row, int gap, boolean sure) {
        // A bank's day is the later one, whichever statement came first.
        LocalDate day = row.date().minusDays(gap);
        Stream<Entry> earlier = row.holder == Statement.Holder.WALLET && gap > MOST_DAYS_EARLIER
                ? inSlot(row.date().plusDays(gap), row.currency, row.amount(), row)
                        .filter(entry -> !linksOf(entry).isEmpty())
                : Stream.empty();
        Stream<Entry> planned = recurring.isEmpty()
                ? Stream.empty()
                : inSlot(row.date().plusDays(gap), row.currency, row.amount(), row)
                        .filter(entry -> recurring.contains(entry.id()));
        Stream.of(inSlot(day, row.currency, row.amount(), row), earlier, planned, settled(row, day))
                .flatMap(some -> some)
                .filter(entry -> fate(row, entry)
                        .filter(fate -> !sure || fate == Fate.MATCHED)
                        .isPresent())
                .max(comparing(entry -> sharesWords(row, entry)))
                .ifPresent(entry -> {
                    row.fate = sure ? Fate.MATCHED : Fate.DOUBTFUL;
                    row.twin = entry;
                    claimed.add(new Claim(entry.id(), row.source));
                });
    }

    private Stream<Entry> inSlot(LocalDate day, Currency currency, BigDecimal amount, Candidate row) {
        return free(byAmount.get(new Slot(day, currency, amount)), row);
    }

    /** Foreign entries whose estimate this row may be the settlement of. */
    private Stream<Entry> settled(Candidate row, LocalDate day) {
        Row.Paid paid = row.row.original;
        return paid != null
                ? inSlot(day, paid.currency(), paid.amount(), row)
                : free(estimates.get(day), row)
                        .filter(entry -> entry.currency().equals(row.currency)
                                && entry.amount()
                                                .subtract(row.amount())
                                                .abs()
                                                .compareTo(entry.amount().multiply(RATE_SPREAD))
                                        <= 0);
    }

    private Stream<Entry> free(@Nullable Set<Entry> entries, Candidate row) {
        return entries == null
                ? Stream.empty()
                : entries.stream()
                        .filter(entry -> !claimed.contains(new Claim(entry.id(), row.source)))
                        .limit(MOST_RIVALS);
    }

    /** Empty if they are two payments. */
    private Optional<Fate> fate(Candidate row, Entry entry) {
        List<Link> others = linksOf(entry);
        boolean sameWay = row.kind == entry.kind() || (isIncoming(row.kind) && isIncoming(entry.kind()));
        boolean sameDay = row.date().equals(entry.date());
        if (others.stream().anyMatch(link -> link.source().equals(row.source))) {
            // The bank may have reworded the row, or a spreadsheet dropped its time.
            return Optional.of(Fate.DOUBTFUL).filter(fate -> sameDay && sameWay && sharesWords(row, entry));
        }
        boolean twoSides = others.stream().anyMatch(link -> areTwoSides(row.channel(), link.channel()));
        if (isTransfer(row, entry)) {
            boolean sure = row.kind == Kind.TRANSFER && entry.kind() == Kind.TRANSFER;
            return Optional.of(
                    sure || (twoSides && (row.kind == Kind.TRANSFER || entry.kind() == Kind.TRANSFER))
                            ? Fate.MATCHED
                            : Fate.DOUBTFUL);
        }
        if (!sameWay) {
            return Optional.empty();
        }
        if (others.isEmpty()) {
            return ofTyped(row, entry, sameDay);
        }
        if (twoSides) {
            return Optional.of(Fate.MATCHED);
        }
        // One account's statement in another format, or a card's that does not name the wallet.
        boolean possible = row.channel() != Channel.WALLET_BALANCE
                && others.stream()
                        .noneMatch(link -> link.channel() == Channel.WALLET_BALANCE
                                || (link.channel() == Channel.WALLET_BY_CARD
                                        && row.channel() == Channel.WALLET_BY_CARD));
        return Optional.of(Fate.DOUBTFUL).filter(fate -> possible && (sameDay || sharesWords(row, entry)));
    }

    private Optional<Fate> ofTyped(Candidate row, Entry entry, boolean sameDay) {
        boolean named = sharesWords(row, entry);
        boolean otherCategory =
                row.category != null && entry.category() != null && !row.category.equals(entry.category());
        boolean exact = row.row.original != null
                || slots(entry)
                        .anyMatch(slot -> slot.currency().equals(row.currency)
                                && slot.amount().compareTo(row.amount()) == 0);
        if (sameDay || recurring.contains(entry.id())) {
            return Optional.of(named || (exact && !otherCategory) ? Fate.MATCHED : Fate.DOUBTFUL);
        }
        boolean paidAbroad = row.row.original != null && entry.original() != null;
        return Optional.of(paidAbroad ? Fate.MATCHED : Fate.DOUBTFUL)
                .filter(fate -> paidAbroad || named || !otherCategory);
    }

    /** Money that left one of the owner's accounts and reached another, where at least one side says so. */
    static boolean isTransfer(Candidate row, Entry entry) {
        boolean rowMoves = Cue.TRANSFER.isInFolded(row.words) || row.channel() == Channel.BANK_VIA_WALLET;
        String told = entry.name() + " " + requireNonNullElse(entry.note(), "");
        if (row.kind == Kind.TRANSFER) {
            return entry.kind() == Kind.TRANSFER
                    || (!entry.kind().isReturn() && (Cue.TRANSFER.isIn(told) || Cue.WALLET.isIn(told)));
        }
        if (entry.kind() == Kind.TRANSFER) {
            return rowMoves && !row.kind.isReturn();
        }
        boolean opposite = EnumSet.of(row.kind, entry.kind()).equals(EnumSet.of(Kind.EXPENSE, Kind.INCOME));
        return opposite && Cue.TRANSFER.isInFolded(row.words) && Cue.TRANSFER.isIn(told);
    }

    private static boolean areTwoSides(Channel one, Channel other) {
        return EnumSet.of(one, other).equals(EnumSet.of(Channel.WALLET_BY_CARD, Channel.BANK_VIA_WALLET));
    }

    private static boolean isIncoming(Kind kind) {
        return kind == Kind.INCOME || kind.isReturn();
    }

    private static boolean sharesWords(Candidate row, Entry entry) {
        return Ranking.overlap(row.name + " " + row.row.detail, entry.name());
    }

    private List<Link> linksOf(Entry entry) {
        return links.getOrDefault(entry.id(), List.of());
    }
}
