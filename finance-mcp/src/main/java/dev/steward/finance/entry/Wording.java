package dev.steward.finance.entry;

import static java.util.stream.Collectors.joining;

import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Text;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Entries and changes in plain words. */
public record Wording(Supplier<LocalDate> today) {
    public static final Messages FINANCE = new Messages("messages.finance");

    public static final Messages PLANNING = new Messages("messages.planning");

    /** A longer posting is summed up, so that what the owner approves fits a screen. */
    private static final int MOST_LINES = 50;

    /** "lunch, ¥45.00, Dining, 2 January" */
    public Text entry(Entry entry) {
        List<Text> parts = new ArrayList<>(details(entry).values());
        return language ->
                Text.join(FINANCE.text("separator").in(language), parts).in(language);
    }

    /** An entry that is to repeat: without its day, and in the currency that it is paid in. */
    public Text template(Entry entry) {
        Map<String, Text> details = details(entry);
        details.remove("date");
        Entry.Original paid = entry.original();
        if (paid != null) {
            details.put("amount", Text.verbatim(Money.formatForeign(paid.amount(), paid.currency())));
        }
        return language -> FINANCE.text(
                        "template", Text.join(FINANCE.text("separator").in(language), List.copyOf(details.values())))
                .in(language);
    }

    public Text byHand(Change change) {
        return change(change.before() == null ? "by_hand" : "done", change);
    }

    /** What is about to happen. */
    public Text intent(Posting posting) {
        return changes("intent", posting.changes());
    }

    /** What was read back. */
    public Text done(List<Change> changes) {
        return changes("done", changes);
    }

    /** An entry that an undo brings back is no new one. */
    public Text undone(List<Change> changes) {
        return changes("undone", changes);
    }

    public Text day(LocalDate day) {
        return formatted(day, day.getYear() == today.get().getYear() ? "pattern.day" : "pattern.day_of_year");
    }

    public Text period(LocalDate from, LocalDate to) {
        if (from.equals(to)) {
            return day(from);
        }
        if (from.getDayOfMonth() == 1 && to.equals(YearMonth.from(from).atEndOfMonth())) {
            return formatted(from, "pattern.month");
        }
        if (from.getDayOfYear() == 1 && to.equals(from.plusYears(1).minusDays(1))) {
            return formatted(from, "pattern.year");
        }
        return FINANCE.text("period", day(from), day(to));
    }

    /** A default category has a label in each language. The owner's own is its own label. */
    public static Text category(@Nullable String id) {
        return id == null
                ? FINANCE.text("uncategorised")
                : FINANCE.has("category." + id) ? FINANCE.text("category." + id) : Text.verbatim(id);
    }

    public static String shortId(UUID id) {
        return id.toString().substring(0, 8);
    }

    private Text changes(String tense, List<Change> changes) {
        if (changes.size() > MOST_LINES) {
            Entry first = changes.get(0).entry();
            BigDecimal spending =
                    changes.stream().map(change -> change.entry().spending()).reduce(BigDecimal.ZERO, BigDecimal::add);
            return FINANCE.text(tense + ".many", changes.size(), Money.format(spending, first.currency()));
        }
        return Text.lines(changes.stream().map(change -> change(tense, change)).toList());
    }

    private Text change(String tense, Change change) {
        Entry before = change.before();
        Entry after = change.after();
        if (before == null || after == null) {
            return FINANCE.text(tense + (before == null ? ".add" : ".remove"), entry(change.entry()));
        }
        return language -> {
            Map<String, Text> now = details(after);
            String was = details(before).entrySet().stream()
                    .filter(detail -> !now.containsKey(detail.getKey())
                            || !now.get(detail.getKey())
                                    .in(language)
                                    .equals(detail.getValue().in(language)))
                    .map(detail -> detail.getValue().in(language))
                    .collect(joining(FINANCE.text("separator").in(language)));
            return FINANCE.text(tense + (was.isEmpty() ? ".extend" : ".change"), entry(after), was)
                    .in(language);
        };
    }

    private Map<String, Text> details(Entry entry) {
        Map<String, Text> details = new LinkedHashMap<>();
        Text name = Text.verbatim(entry.name());
        boolean obvious = entry.kind() == Kind.EXPENSE || entry.movesFamilyFund();
        details.put("name", obvious ? name : FINANCE.text("kind." + Json.name(entry.kind()), name));
        String amount = Money.format(entry.amount(), entry.currency());
        Entry.Original original = entry.original();
        details.put(
                "amount",
                original == null
                        ? Text.verbatim(amount)
                        : FINANCE.text(
                                "converted",
                                amount,
                                Money.formatForeign(original.amount(), original.currency()),
                                original.rate().toPlainString()));
        if (entry.category() != null || entry.kind() == Kind.EXPENSE) {
            details.put("category", category(entry.category()));
        }
        details.put("date", day(entry.date()));
        if (entry.scope() == Scope.FAMILY && !entry.movesFamilyFund()) {
            details.put("scope", FINANCE.text("scope.family"));
        }
        BiConsumer<String, @Nullable Object> optional = (field, value) -> {
            if (value != null) {
                details.put(
                        field,
                        FINANCE.text(
                                "detail." + field, Entry.FAMILY_FUND.equals(value) ? FINANCE.text("fund") : value));
            }
        };
        optional.accept("trip", entry.trip());
        optional.accept(entry.kind() == Kind.TRANSFER ? "from_account" : "account", entry.account());
        optional.accept("to_account", entry.toAccount());
        optional.accept("note", entry.note());
        optional.accept("offsets", entry.offsets() == null ? null : shortId(entry.offsets()));
        if (entry.kind() == Kind.REFUND && entry.offsets() == null) {
            details.put("offsets", FINANCE.text("detail.unlinked"));
        }
        return details;
    }

    private static Text formatted(LocalDate day, String pattern) {
        return language -> DateTimeFormatter.ofPattern(FINANCE.text(pattern).in(language), language)
                .format(day);
    }
}
