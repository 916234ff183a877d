package dev.steward.finance.feishu;

import static dev.steward.finance.Household.entryOf;

import dev.steward.finance.Household;
import dev.steward.policy.outcome.Outcome;
import dev.steward.testkit.feishu.Base;
import dev.steward.testkit.feishu.Column;
import dev.steward.testkit.feishu.FeishuSimulator;
import dev.steward.testkit.feishu.Table;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** A household's Feishu: the simulator, and one base in it. */
final class Tenant implements AutoCloseable {
    static final LocalDate TODAY = LocalDate.of(2027, 1, 6);

    final Household home;
    final FeishuSimulator feishu;
    final Base base;

    Tenant(Household home) {
        this.home = home;
        feishu = FeishuSimulator.start(home.clock);
        base = feishu.createBase("Ledger", "Asia/Beijing");
        home.settings.putAll(Map.of(
                "feishu_url", feishu.url().toString(),
                "feishu_app_id", FeishuSimulator.APP_ID,
                "feishu_app_secret", FeishuSimulator.APP_SECRET));
        home.restart();
    }

    /** The usual table: refunds are negative, and nothing but spending has a place. */
    Table usual(String name) {
        return base.createTable(
                name,
                Column.text("名称"),
                Column.currency("金额", "CNY"),
                Column.date("日期"),
                Column.select("分类", "餐饮", "交通", "购物", "医疗", "人情", "宠物"),
                Column.checkbox("家庭"),
                Column.formula("翻倍", cells -> ((BigDecimal) cells.get("金额")).multiply(BigDecimal.valueOf(2))));
    }

    static Map<String, Object> row(String name, Object amount, LocalDate day) {
        return Map.of("名称", name, "金额", amount, "日期", day, "分类", "餐饮");
    }

    void fill(Table table, int rows, LocalDate last) {
        IntStream.range(0, rows).forEach(i -> table.add(row("饭 " + i, 10, last.minusDays(i % last.getDayOfYear()))));
    }

    Outcome propose(String more) {
        return home.call("connect_feishu", "'link':'%s'" + (more.isEmpty() ? "" : "," + more), base.link());
    }

    /** Returns what the owner was shown. */
    String connect(String more) {
        pass(Duration.ofSeconds(2));
        Outcome proposal = propose(more);
        entryOf(home.approve(proposal));
        pass(Duration.ofSeconds(2));
        return proposal.text();
    }

    String connect() {
        return connect("");
    }

    void pass(Duration time) {
        home.clock.advance(time);
    }

    /** Lets time pass, with the background work of a running server. */
    void run(Duration time, Duration step) {
        for (long i = time.dividedBy(step); i > 0; i--) {
            pass(step);
            home.gate.recover();
            home.finance.upkeep();
        }
    }

    /** The operation's state after an hour in the background. */
    Outcome later(Outcome outcome) {
        run(Duration.ofHours(1), Duration.ofMinutes(2));
        return home.call("operations.get", "'operation':'%s'", outcome.operation());
    }

    long callsOf(Runnable work) {
        long before = feishu.calls();
        work.run();
        return feishu.calls() - before;
    }

    List<String> notices() {
        return home.finance.notices().stream()
                .map(notice -> notice.in(Locale.ENGLISH))
                .toList();
    }

    int rows() {
        return base.tables().stream().mapToInt(table -> table.rows().size()).sum();
    }

    @Override
    public void close() {
        feishu.close();
    }
}
