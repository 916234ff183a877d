package dev.steward.finance;

import java.util.function.Supplier;

class LocalLedgerTest extends LedgerContract {
    @Override
    protected Supplier<Integer> open() {
        return () -> home.database
                .first("select count(*) from finance.entry", row -> row.getInt(1))
                .orElseThrow();
    }
}
