package dev.steward.finance.ledger;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.finance.entry.Change;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Money;
import dev.steward.finance.entry.Posting;
import dev.steward.finance.entry.Wording;
import dev.steward.kit.settings.Preferences;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Doubt;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Holds a posting against the ledger as it is at the moment of recording, and against the writes on their way to it. */
record PostingCheck(
        Entries entries, List<Posting> underWay, List<Posting> awaitingOwner, Wording wording, Instant now) {
    /** Even a payment that is known to repeat does not do so within moments. */
    private static final Duration DOUBLE_TAP = Duration.ofMinutes(2);

    private static final int BOOKING_DAYS = 5;

    /** @throws Refusal if the posting was planned from a state that no longer holds, or returns more than was paid */
    Optional<Doubt> run(Posting posting) {
        Set<UUID> busy = underWay.stream()
                .flatMap(other -> other.changes().stream())
                .map(change -> change.entry().id())
                .collect(toSet());
        Map<UUID, Entry> stored = entries.findAll(
                posting.changes().stream().map(change -> change.entry().id()).toList());
        for (Change change : posting.changes()) {
            Entry earlier = stored.get(change.entry().id());
            if (busy.contains(change.entry().id())) {
                throw FINANCE.refusal("entry_busy");
            }
            boolean known = change.before() != null || posting.purpose() != Posting.Purpose.BOOKKEEPING;
            if (known && !Objects.equals(earlier, change.before())) {
                throw FINANCE.refusal("entry_changed");
            }
            // Its operation is gone, by a restore or with age, and only an outside ledger's row can be taken up again.
            if (!known
                    && earlier != null
                    && (entries.ledger().equals(LocalLedger.ID) || !earlier.isTwinOf(change.entry()))) {
                throw Messages.GATE.refusal("key_reused");
            }
        }
        if (posting.purpose() == Posting.Purpose.MOVE) {
            return Optional.empty();
        }
        checkReturns(posting);
        checkFund(posting);
        if (posting.purpose() == Posting.Purpose.UNDO || posting.fundBalance() != null) {
            return Optional.empty();
        }
        List<Text> twins = posting.added().stream()
                .map(entry -> twin(entry)
                        .or(() -> posting.author().startsWith(Caller.JOBS) ? imported(entry) : Optional.empty()))
                .flatMap(Optional::stream)
                .toList();
        return twins.isEmpty() ? Optional.empty() : Optional.of(new Doubt("duplicate", Text.join(" ", twins)));
    }

    /** The text names only what the caller itself sent, so a token that may not read learns nothing else. */
    private Optional<Text> twin(Entry entry) {
        List<Entry> recorded = entries.twinsOf(entry).stream()
                .filter(other -> !other.id().equals(entry.id()))
                .toList();
        Set<UUID> twins = Stream.concat(
                        recorded.stream(), Posting.addedBy(underWay).stream().filter(entry::isTwinOf))
                .map(Entry::id)
                .collect(toSet());
        boolean waits = Posting.addedBy(awaitingOwner).stream().anyMatch(entry::isTwinOf);
        if (twins.isEmpty() && !waits) {
            return Optional.empty();
        }
        boolean settled =
                !waits && twins.size() == recorded.size() && recorded.stream().noneMatch(this::wasJustWritten);
        if (settled
                && Preferences.get(entries.sql(), Ledger.repeatKey(entry.name()), JsonNode.class)
                        .isPresent()) {
            return Optional.empty();
        }
        String key = twins.isEmpty() ? "twin.waiting" : twins.size() == 1 ? "twin.one" : "twin.many";
        return Optional.of(FINANCE.text(
                key,
                entry.name(),
                Money.format(entry.amount(), entry.currency()),
                wording.day(entry.date()),
                twins.size()));
    }

    /** A bank may take a recurring payment some days early, and its statement may be imported first. */
    private Optional<Text> imported(Entry entry) {
        return entries
                .where(
                        "date between ? and ? and kind = ? and amount = ? and coalesce(written_by, '') not like ? and exists (select from finance.link where entry = entry.id)",
                        entry.date().minusDays(BOOKING_DAYS),
                        entry.date().plusDays(BOOKING_DAYS),
                        Json.name(entry.kind()),
                        entry.amount(),
                        Caller.JOBS + "%")
                .stream()
                .findAny()
                .map(found -> FINANCE.text("twin.imported", Money.format(entry.amount(), entry.currency())));
    }

    private boolean wasJustWritten(Entry entry) {
        return entries.authorship(entry.id())
                .filter(written -> written.at().plus(DOUBLE_TAP).isAfter(now))
                .isPresent();
    }

    /** For every purchase that the posting touches, what comes back must not exceed what it will have cost. */
    private void checkReturns(Posting posting) {
        List<Change> pending = Stream.concat(underWay.stream(), Stream.of(posting))
                .flatMap(each -> each.changes().stream())
                .toList();
        for (Change change : posting.changes()) {
            Entry entry = change.entry();
            UUID purchase =
                    change.before() != null && change.before().kind() == Kind.EXPENSE ? entry.id() : entry.offsets();
            if (purchase == null || (change.after() == null && entry.kind().isReturn())) {
                continue;
            }
            Map<UUID, Entry> after = new HashMap<>();
            Stream.concat(entries.find(purchase).stream(), entries.returnsOf(purchase).stream())
                    .forEach(known -> after.put(known.id(), known));
            pending.forEach(next -> after.compute(next.entry().id(), (id, old) -> next.after()));
            BigDecimal returned = after.values().stream()
                    .filter(other -> purchase.equals(other.offsets()))
                    .map(Entry::amount)
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
            Entry bought = after.get(purchase);
            if (returned.signum() > 0 && (bought == null || bought.kind() != Kind.EXPENSE)) {
                throw FINANCE.refusal(entry.id().equals(purchase) ? "has_refunds" : "entry_changed");
            }
            if (bought != null && returned.compareTo(bought.amount()) > 0) {
                throw FINANCE.refusal("exceeds_purchase");
            }
        }
    }

    private void checkFund(Posting posting) {
        Entry movement = posting.changes().get(0).entry();
        BigDecimal assumed = posting.fundBalance();
        if (assumed != null
                && assumed.compareTo(FamilyFund.of(entries, Posting.addedBy(underWay))
                                .balanceFrom(movement.date(), movement.currency()))
                        != 0) {
            throw FINANCE.refusal("entry_changed.fund");
        }
    }
}
