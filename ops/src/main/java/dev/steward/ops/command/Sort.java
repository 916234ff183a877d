package dev.steward.ops.command;

import static java.util.stream.Collectors.joining;

import dev.steward.ops.client.Doc;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Sort uncategorised entries by merchant, the largest first.")
public final class Sort extends Subcommand {
    @Parameters(index = "0", arity = "0..1", paramLabel = "NAME")
    @Nullable
    String name;

    @Parameters(index = "1", arity = "0..1", paramLabel = "CATEGORY")
    @Nullable
    String category;

    @Override
    public Integer call() {
        if (name != null) {
            return show(sort(name, category));
        }
        Doc merchants =
                api().post("/v1/tools/finance.query_expenses", Doc.of("category", "uncategorised", "group_by", "name"));
        if (!isAttended() || merchants.list("result/groups").isEmpty()) {
            return show(merchants);
        }
        System.err.println("Give each a category, Enter to skip it, or Ctrl-D to stop: "
                + api().post("/v1/tools/finance.suggestions", Doc.of()).list("result/spending").stream()
                        .map(Doc::text)
                        .collect(joining(", ")));
        for (Doc merchant : merchants.list("result/groups")) {
            Optional<String> answer = prompt("%s (%s, %s): "
                    .formatted(
                            merchant.text("key").replaceAll("\\p{Cc}", " "),
                            merchant.text("count"),
                            merchant.text("total")));
            if (answer.isEmpty()) {
                break;
            }
            if (!answer.get().isBlank()) {
                show(sort(merchant.text("key"), answer.get()));
            }
        }
        return 0;
    }

    private Doc sort(String merchant, @Nullable String into) {
        return api().post("/v1/tools/finance.sort_entries", Doc.of("name", merchant, "category", into));
    }
}
