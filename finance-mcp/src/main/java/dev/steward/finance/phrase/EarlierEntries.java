package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.category.NameSearch;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.When;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Text;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the entry that a message may be about, where the reader must see it to know what the message means. */
record EarlierEntries(Ledger ledger, Context context) {
    /** For this long, talk of an entry's price is more likely about that entry than about a new one. */
    private static final Duration FRESH = Duration.ofHours(1);

    Optional<Entry> fresh(ObjectNode target) {
        return fresh(target, "true");
    }

    /** @param condition SQL */
    Optional<Entry> fresh(ObjectNode target, String condition) {
        return latest(
                target,
                condition + " and written_at > ? and starts_with(written_by, ?)",
                context.sentAt().toInstant().minus(FRESH),
                context.caller().family());
    }

    /** The correction of an entry that the owner did not clearly point at. */
    Reading onceConfirmed(Entry entry, ObjectNode changes, Text shown) {
        return new Reading.Call(
                        CorrectionReader.TOOL, changes.put("id", entry.id().toString()))
                .onceConfirmed(FINANCE.text("ask.change", ledger.wording().entry(entry), shown));
    }

    /** A tool can narrow "last" to a day, but not to a period: "the taxi from December" is found here. */
    Reading within(When period, Reading edit) {
        if (!(edit instanceof Reading.Call read) || !Target.isLast(read)) {
            return edit;
        }
        ObjectNode target = read.call().arguments().deepCopy();
        List<Entry> found = newest(target, "date between ? and ?", period.from(), period.to());
        if (found.size() != 1 || target.has("count")) {
            throw FINANCE.refusal(found.isEmpty() ? "unknown_entry.last" : "unknown_entry.several");
        }
        return new Reading.Call(
                read.call().tool(),
                target.remove(List.of("named", "priced"))
                        .put("id", found.get(0).id().toString()));
    }

    Optional<Entry> latest(ObjectNode target, String condition, Object... values) {
        return newest(target, condition, values).stream().findFirst();
    }

    /** Two at most. */
    private List<Entry> newest(ObjectNode target, String condition, Object... values) {
        if (!context.caller().holdsAny(Ledger.MAY_SEE_ENTRIES)) {
            return List.of();
        }
        var name = NameSearch.of(target.path("named").asText());
        Object[] parameters = Stream.of(
                        List.of(values),
                        name.parameters(),
                        List.of(new BigDecimal(target.path("priced").asText("0"))))
                .flatMap(List::stream)
                .toArray();
        return ledger.entries()
                .where(
                        condition + " and " + name.sql()
                                + " and ? in (0, amount, original_amount) order by kind in ('refund', 'reimbursement'), written_at desc nulls last limit 2",
                        parameters);
    }
}
