package dev.steward.finance.bookkeeping;

import dev.steward.policy.tool.Doc;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record LogEntries(
        @Doc("Each takes any argument of finance_log_expense.")
        List<LogExpense> entries,

        @Nullable @Doc("Of a split payment.") BigDecimal total) {}
