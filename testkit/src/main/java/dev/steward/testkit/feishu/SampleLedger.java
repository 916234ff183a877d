package dev.steward.testkit.feishu;

import java.math.BigDecimal;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/** A household's spending, with a table for last year and one for this year. */
final class SampleLedger {
    private record Purchase(String name, String category, int typicalCents, boolean family) {}

    private static final List<Purchase> PURCHASES = List.of(
            new Purchase("早餐", "餐饮", 1_200, false),
            new Purchase("午饭", "餐饮", 3_500, false),
            new Purchase("咖啡", "餐饮", 2_200, false),
            new Purchase("买菜", "餐饮", 6_000, true),
            new Purchase("地铁", "交通", 500, false),
            new Purchase("打车", "交通", 3_800, false),
            new Purchase("超市", "购物", 13_000, true),
            new Purchase("衣服", "购物", 26_000, false),
            new Purchase("水电燃气", "居住", 18_000, true),
            new Purchase("电影票", "娱乐", 9_000, true),
            new Purchase("感冒药", "医疗", 4_500, true));

    private SampleLedger() {}

    /** Spreads the rows evenly from the start of last year to today. */
    static Base seed(FeishuSimulator simulator, Clock clock, int rows) {
        ZoneId zone = ZoneId.of("Asia/Shanghai");
        LocalDate today = LocalDate.now(clock.withZone(zone));
        LocalDate first = today.minusYears(1).withDayOfYear(1);
        long days = ChronoUnit.DAYS.between(first, today);
        Base base = simulator.createBase("家庭账本", zone.getId());
        createTable(base, first);
        createTable(base, today);
        Random random = new Random(0);
        for (int row = 1; row <= rows; row++) {
            LocalDate date = first.plusDays(days * row / rows);
            base.table(tableName(date)).add(cells(PURCHASES.get(random.nextInt(PURCHASES.size())), date, random));
        }
        return base;
    }

    private static void createTable(Base base, LocalDate dayOfYear) {
        String[] categories =
                PURCHASES.stream().map(Purchase::category).distinct().toArray(String[]::new);
        base.createTable(
                tableName(dayOfYear),
                Column.text("名称"),
                Column.currency("金额", "CNY"),
                Column.date("日期"),
                Column.select("分类", categories),
                Column.checkbox("家庭"),
                Column.formula(
                        "家庭支出", cells -> Objects.equals(cells.get("家庭"), true) ? cells.getOrDefault("金额", 0) : 0));
    }

    private static String tableName(LocalDate date) {
        return String.valueOf(date.getYear());
    }

    private static Map<String, Object> cells(Purchase purchase, LocalDate date, Random random) {
        BigDecimal amount = BigDecimal.valueOf(purchase.typicalCents / 2 + random.nextInt(purchase.typicalCents), 2);
        Map<String, Object> cells =
                new HashMap<>(Map.of("名称", purchase.name, "金额", amount, "日期", date, "分类", purchase.category));
        if (purchase.family) {
            cells.put("家庭", true);
        }
        return cells;
    }
}
