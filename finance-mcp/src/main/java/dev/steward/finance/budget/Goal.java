package dev.steward.finance.budget;

import dev.steward.kit.language.Lexer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.Currency;
import org.jspecify.annotations.Nullable;

/** Something to save for. What is saved is what has been transferred to the account of its name. */
public record Goal(
        String name,
        BigDecimal target,
        Currency currency,
        @Nullable LocalDate by) {
    static final String PREFIX = "finance.goal:";

    /** @param monthly what reaches it in time, this month included */
    public record Standing(
            String name,
            BigDecimal target,
            BigDecimal saved,
            @Nullable LocalDate by,
            @Nullable BigDecimal monthly) {}

    public static String key(String name) {
        return PREFIX + Lexer.key(name);
    }

    Standing standing(LocalDate day, Totals totals) {
        BigDecimal saved = totals.movedTo(name, day);
        BigDecimal missing = target.subtract(saved);
        BigDecimal monthly = by == null || by.isBefore(day) || missing.signum() <= 0
                ? null
                : missing.divide(
                        BigDecimal.valueOf(YearMonth.from(day).until(YearMonth.from(by), ChronoUnit.MONTHS) + 1),
                        currency.getDefaultFractionDigits(),
                        RoundingMode.UP);
        return new Standing(name, target, saved, by, monthly);
    }
}
