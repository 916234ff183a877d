package dev.steward.ops.measure;

import com.google.gson.JsonElement;
import dev.steward.ops.client.Api;
import dev.steward.ops.client.Doc;
import dev.steward.ops.command.Open;
import dev.steward.ops.command.Subcommand;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Try the app on a throw-away ledger with a sample year. Ctrl-C ends it and removes it.")
public final class Demo extends Subcommand {
    private static final int BATCH = 50;

    @Option(names = "--chinese", description = "Name the sample entries in Chinese.")
    boolean chinese = Locale.getDefault().getLanguage().equals("zh");

    /** @param perMonth how often, on average; or if negative, on that day of every month */
    private record Habit(String english, String chinese, int perMonth, int least, int most) {}

    private static final List<Habit> HABITS = List.of(
            new Habit("lunch", "午饭", 19, 24, 58),
            new Habit("coffee", "咖啡", 14, 18, 18),
            new Habit("metro", "地铁", 17, 5, 5),
            new Habit("groceries", "买菜", 8, 45, 190),
            new Habit("taxi", "打车", 4, 19, 68),
            new Habit("dinner", "晚饭", 5, 70, 280),
            new Habit("cinema", "电影", 1, 45, 110),
            new Habit("clothes", "衣服", 2, 120, 620),
            new Habit("books", "书", 1, 35, 140),
            new Habit("pharmacy", "药店", 1, 20, 120),
            new Habit("flowers", "鲜花", 1, 60, 200),
            new Habit("rent", "房租", -1, 3800, 3800),
            new Habit("music subscription", "音乐会员", -3, 15, 15),
            new Habit("electricity", "电费", -12, 90, 260));

    @Override
    public Integer call() throws IOException {
        try (var rates = new ParRates()) {
            var scratch =
                    new ScratchServer("CNY", ZoneId.systemDefault().getId(), Map.of("STEWARD_RATES_URL", rates.url()));
            Runtime.getRuntime().addShutdownHook(new Thread(scratch::discard));
            Api api = scratch.connect();
            fill(api, LocalDate.now(ZoneId.systemDefault()));
            Open.launch(Open.link(api, api.post("/v1/pairings", Doc.of())));
            System.err.println("Nothing here is kept, and foreign amounts convert at par. Press Ctrl-C to end it.");
            new CompletableFuture<Void>().join();
        }
        return 0;
    }

    private void fill(Api api, LocalDate today) {
        var random = new Random(1);
        List<Doc> entries = new ArrayList<>();
        today.minusYears(1).withDayOfMonth(1).datesUntil(today).forEach(day -> {
            for (Habit habit : HABITS) {
                if (habit.perMonth() < 0
                        ? day.getDayOfMonth() == -habit.perMonth()
                        : random.nextInt(30) < habit.perMonth()) {
                    entries.add(Doc.of(
                            "name",
                            words(habit.english(), habit.chinese()),
                            "amount",
                            random.nextInt(habit.least(), habit.most() + 1),
                            "date",
                            day));
                }
            }
            if (day.getDayOfMonth() == 1) {
                entries.add(Doc.of("name", words("salary", "工资"), "amount", 14_500, "date", day, "kind", "income"));
            }
        });
        for (int from = 0; from < entries.size(); from += BATCH) {
            List<JsonElement> batch = entries.subList(from, Math.min(from + BATCH, entries.size())).stream()
                    .map(Doc::json)
                    .toList();
            api.post("/v1/tools/finance.log_entries", Doc.of("entries", batch));
        }
        for (String text : List.of(
                words("set dining budget to 2400 a month", "餐饮预算每月2400"),
                words("set shopping budget to 800 with rollover", "购物预算800，结转"),
                words("savings goal Japan 20000", "存钱目标 日本 20000"),
                words("put 6500 towards Japan", "为日本存了6500"),
                words("how much last month by category", "上个月按分类花了多少"),
                words("metro 5, coffee 18", "地铁5，咖啡18"),
                words("lunch 45", "午饭45"))) {
            api.post("/v1/messages", Doc.of("text", text));
        }
    }

    private String words(String english, String inChinese) {
        return chinese ? inChinese : english;
    }
}
