package dev.steward.finance.review;

import static dev.steward.finance.entry.Wording.FINANCE;
import static dev.steward.finance.entry.Wording.PLANNING;
import static java.util.stream.Collectors.toCollection;

import dev.steward.finance.bookkeeping.Fields;
import dev.steward.finance.budget.Standings;
import dev.steward.finance.budget.Totals;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Posting;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.caller.Context;
import dev.steward.policy.operation.Operation;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Rare;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers {@code finance.review}, and takes the owner's acceptance of a day. */
public record Reviewer(Platform platform, Supplier<Ledger> ledgers) {
    private static final String ACCEPTED = "finance.accepted:";

    public record Request(
            Period period,
            @Nullable @Doc("Any day of it.") LocalDate date,

            @Rare @Nullable @Doc("Return it as one HTML page.")
            Boolean html) {}

    public record Accept(
            @Nullable LocalDate date,

            @Nullable @Doc("The review's `seen`. With it, a later entry is not accepted unseen.")
            String seen) {}

    record Ids(Set<UUID> entries) {
        static Ids of(List<Entry> entries) {
            return new Ids(entries.stream().map(Entry::id).collect(toCollection(TreeSet::new)));
        }
    }

    public Plan.Reply answer(Request call, Context context) {
        LocalDate date = Fields.date(call.date(), context);
        List<Text> warnings = context.preview() ? List.of() : refresh(call.period(), date);
        Review review = review(call.period(), date, warnings, context.language());
        ReviewText text = text(review);
        return Boolean.TRUE.equals(call.html())
                ? new Plan.Answer(text.title(), Map.of("html", new ReviewPage(text, context.language()).html()))
                : new Plan.Answer(text.text(), review);
    }

    public Plan accept(Accept call, Context context) {
        LocalDate date = Fields.date(call.date(), context);
        List<Entry> entries = entriesOf(date);
        if (call.seen() != null && !call.seen().equals(digest(entries))) {
            throw PLANNING.refusal("entry_changed.review");
        }
        return platform.preferences()
                .plan(
                        ACCEPTED + date,
                        Ids.of(entries),
                        PLANNING.text("accepted", ledgers.get().wording().day(date)),
                        context);
    }

    /** @throws Refusal if the ledger cannot be read, since the review would then pass for a quiet day */
    List<Text> refresh(Period period, LocalDate date) {
        LocalDate from = period == Period.DAY ? date : date.minusYears(1);
        Ledger.Freshness freshness = ledgers.get().refresh(from, period.end(date, 0), EnumSet.allOf(Kind.class));
        if (freshness.stale()) {
            throw new Refusal("ledger_unreachable", Text.lines(freshness.warnings()));
        }
        return freshness.warnings();
    }

    Review review(Period period, LocalDate date, List<Text> warnings, Locale language) {
        Ledger ledger = ledgers.get();
        Standings standings = ledger.standings();
        Totals totals = standings.totals();
        LocalDate from = period.start(date, 0);
        LocalDate to = period.end(date, 0);
        BigDecimal spending = totals.sum(totals.byCategory(from, to).values());
        BigDecimal income = totals.income(from, to);
        long foreign = totals.foreignEntries(from, to);
        return new Review(
                period,
                from,
                to,
                totals.currency(),
                spending,
                income,
                period == Period.DAY ? day(ledger, date) : null,
                period == Period.DAY
                        ? null
                        : new Analyst(ledger.entries(), standings, period, from, to)
                                .analyse(spending, income, platform.today()),
                Stream.concat(
                                warnings.stream(),
                                Stream.of(FINANCE.text("warning.currency", foreign, totals.currency()))
                                        .filter(warning -> foreign > 0))
                        .map(warning -> warning.in(language))
                        .toList());
    }

    ReviewText text(Review review) {
        return new ReviewText(review, ledgers.get().standings());
    }

    /** The day's entries that are not among {@code known}. An imported one was approved with its statement. */
    List<Entry> late(LocalDate day, Set<UUID> known) {
        return ledgers
                .get()
                .entries()
                .where("date = ? and not exists (select from finance.link where entry = entry.id)", day)
                .stream()
                .filter(entry -> !known.contains(entry.id()))
                .toList();
    }

    public void forget(Instant before) {
        platform.preferences().forget(ACCEPTED, ACCEPTED + LocalDate.ofInstant(before, ZoneOffset.UTC));
    }

    Optional<Ids> accepted(LocalDate day) {
        return platform.preferences().get(ACCEPTED + day, Ids.class);
    }

    private Review.Day day(Ledger ledger, LocalDate date) {
        List<Entry> entries = entriesOf(date);
        Set<UUID> recorded = Ids.of(entries).entries();
        return new Review.Day(
                entries,
                ledger.changedByHand(date),
                Posting.addedBy(Operation.actions(
                                platform.operations().unfinished(platform.database()).stream(), ledger))
                        .stream()
                        .filter(entry -> entry.date().equals(date) && !recorded.contains(entry.id()))
                        .toList(),
                entries.stream()
                        .filter(entry -> entry.kind() == Kind.EXPENSE && entry.category() == null)
                        .count(),
                accepted(date)
                        .map(ids -> late(date, ids.entries()).isEmpty() ? Review.State.ACCEPTED : Review.State.REOPENED)
                        .orElse(Review.State.OPEN),
                digest(entries));
    }

    private List<Entry> entriesOf(LocalDate day) {
        return ledgers.get().entries().where("date = ? order by seq", day);
    }

    private String digest(List<Entry> entries) {
        return platform.keys().derivedId("review", Ids.of(entries).entries()).toString();
    }
}
