package dev.steward.finance.statement.read;

import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Text;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * The rows of one account.
 *
 * @param source tells this account's statements from any other's, as far as the file allows
 * @param title what to call the account, or nothing
 * @param notes what the owner should know of how it was read
 */
public record Statement(String source, String title, Holder holder, List<Row> rows, List<Text> notes) {
    public static final Messages STATEMENT = new Messages("messages.statement");

    public enum Holder {
        BANK,
        /** Whatever comes in is a repayment or a refund. */
        CARD,
        WALLET,
        STEWARD
    }

    static Statement ofAccount(String number, Holder holder, List<Row> rows, List<Text> notes) {
        String ending = number.substring(Math.max(0, number.length() - 4));
        return new Statement("account " + number, number.isEmpty() ? "" : "…" + ending, holder, rows, notes);
    }

    static Text balances(BigDecimal opening, List<Row> rows, BigDecimal closing) {
        BigDecimal reached = rows.stream()
                .filter(row -> row.skip == null)
                .map(row -> row.flow == Row.Flow.OUT ? row.amount.negate() : row.amount)
                .reduce(opening, BigDecimal::add);
        return balances(Optional.of(STATEMENT.text("closing", closing.toPlainString()))
                .filter(text -> reached.compareTo(closing) != 0));
    }

    /** Whether the balances that a file states follow from its rows. */
    static Text balances(Optional<?> firstBreak) {
        return firstBreak
                .map(where -> STATEMENT.text("balances.broken", where))
                .orElse(STATEMENT.text("balances.agree"));
    }
}
