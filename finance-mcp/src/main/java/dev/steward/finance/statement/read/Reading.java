package dev.steward.finance.statement.read;

import static dev.steward.finance.statement.read.Statement.STATEMENT;

import dev.steward.policy.outcome.Ask;
import java.util.Currency;
import java.util.List;
import java.util.Optional;

/** What every reader needs besides the file. */
public record Reading(Currency ledgerCurrency, List<Profile> profiles, Choices choices, String password) {
    public static final int MOST_ROWS = 100_000;

    /** Rows, and the lines around them. */
    private static final int MOST_LINES = MOST_ROWS + 10_000;

    static <T> void add(List<T> lines, T line) {
        if (lines.size() >= MOST_LINES) {
            throw STATEMENT.refusal("file_too_large.rows", MOST_ROWS);
        }
        lines.add(line);
    }

    Optional<Currency> currency(String unit) {
        return unit.isEmpty() ? Optional.empty() : Figures.currency(unit, ledgerCurrency);
    }

    Ask askForPassword() {
        return new Ask("password", STATEMENT.text(password.isEmpty() ? "ask.password" : "ask.password.again"));
    }
}
