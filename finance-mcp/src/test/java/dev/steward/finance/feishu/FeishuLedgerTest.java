package dev.steward.finance.feishu;

import dev.steward.finance.LedgerContract;
import dev.steward.testkit.feishu.Column;
import dev.steward.testkit.feishu.Modes;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Nested;

class FeishuLedgerTest {
    abstract static class OnFeishu extends LedgerContract {
        @AutoClose
        Tenant tenant;

        abstract void layOut();

        @Override
        protected Supplier<Integer> open() {
            tenant = new Tenant(home);
            layOut();
            tenant.connect();
            return tenant::rows;
        }
    }

    @Nested
    class WithATableForEachYearAndPurpose extends OnFeishu {
        @Override
        void layOut() {
            for (String year : List.of("2026", "2027")) {
                tenant.usual(year);
                tenant.base.createTable(year + " 收入", Column.text("来源"), Column.number("收入"), Column.date("日期"));
            }
            tenant.base.createTable("家庭基金", Column.text("说明"), Column.number("金额"), Column.date("日期"));
        }
    }

    @Nested
    class WithOneTableOnAFeishuThatLagsAndBlurs extends OnFeishu {
        @Override
        void layOut() {
            tenant.base.createTable(
                    "Transactions",
                    Column.text("Item"),
                    Column.number("Amount"),
                    Column.date("Date"),
                    Column.text("Category"),
                    Column.select("Type", "Expense", "Income", "Refund"),
                    Column.select("For", "Me", "Family"),
                    Column.text("Trip"),
                    Column.select("Account", "Cash"),
                    Column.text("Notes"));
            tenant.feishu
                    .modes()
                    .visibility(Modes.Visibility.SEEN_THEN_MISSING)
                    .storedValues(Modes.StoredValues.FLOAT_NOISE)
                    .batchOrder(Modes.BatchOrder.SHUFFLED)
                    .emptyResult(Modes.EmptyResult.KEY_ABSENT)
                    .paging(Modes.Paging.SHIFTING);
        }
    }
}
