package dev.steward.finance.statement.read;

import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.entry.Kind;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides, for a whole column, which way its signs point. A bank's minus is spending, and a card's is mostly a credit. */
public final class Signs {
    /** What an amount with no minus is. */
    public enum Positive {
        RECEIVED,
        SPENT
    }

    /** @param balance after it, if the file says */
    record Movement(
            Line line,
            Row row,
            Figures.Figure figure,
            @Nullable BigDecimal balance) {}

    private static final int SAMPLE = 500;

    private Signs() {}

    static Positive of(List<Movement> all, String layout, Choices choices) {
        List<Movement> movements = all.stream()
                .filter(each -> each.figure.value().signum() != 0)
                .limit(SAMPLE)
                .toList();
        long negative = movements.stream()
                .filter(each -> each.figure.value().signum() < 0)
                .count();
        long marked = movements.stream().filter(each -> each.figure.marked()).count();
        if (movements.isEmpty() || marked == movements.size()) {
            return Positive.RECEIVED;
        }
        if (marked > 0) {
            // Only one side is marked, so the bare amounts are the other.
            return negative == 0 ? Positive.SPENT : Positive.RECEIVED;
        }
        int votes = movements.stream()
                .mapToInt(each -> spends(each.row) * each.figure.value().signum())
                .sum();
        boolean mostlyNegative = 2 * negative >= movements.size();
        if (votes < 0 || (mostlyNegative && votes <= 1)) {
            return choices.learn(layout, "positive", Positive.RECEIVED);
        }
        // With no minus anywhere, a salary among purchases would pass for one.
        boolean contradicted = negative == 0 && movements.stream().anyMatch(each -> spends(each.row) < 0);
        if (votes > 1 && !contradicted) {
            return choices.learn(layout, "positive", Positive.SPENT);
        }
        Movement example = movements.stream()
                .filter(each -> each.figure.value().signum() > 0)
                .findFirst()
                .orElse(movements.get(0));
        return choices.settle(
                layout,
                "positive",
                List.of(Positive.values()),
                (example.row.party + " " + example.row.detail).strip() + " " + example.figure.value());
    }

    /** Above zero if its words tell of spending, and below if of money coming in. */
    private static int spends(Row row) {
        String words = Cue.fold(row.words());
        if (Cue.EARNING.isInFolded(words) || Cue.REFUND.isInFolded(words) || Cue.REPAID.isInFolded(words)) {
            return -2;
        }
        if (Cue.PURCHASE.isInFolded(words)) {
            return 2;
        }
        return Vocabulary.suggest(row.party + " " + row.detail, Kind.EXPENSE).isPresent() ? 1 : 0;
    }
}
