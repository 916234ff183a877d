package dev.steward.finance.feishu.connect;

import static java.util.Objects.requireNonNullElse;

import dev.steward.finance.category.Categories;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Scope;
import dev.steward.finance.feishu.sheet.Layout;
import dev.steward.finance.feishu.sheet.Role;
import dev.steward.finance.feishu.sheet.Troubles;
import dev.steward.policy.json.Json;
import dev.steward.policy.tool.Doc;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public record Connect(
        @Nullable @Doc("The base's address. Leave it out to look at the connected base again.")
        String link,

        @Nullable String appId,
        @Nullable String appSecret,

        @Nullable @Doc("Feishu's API, if not the one that the link implies.")
        String url,

        @Nullable @Doc("Names of the tables to connect, in place of those that are proposed.")
        List<String> tables,

        @Nullable @Doc("Each like amount=实付, or note=none.") List<String> columns,

        @Nullable @Doc("Each like 吃吃喝喝=dining, or 退回=refund. With `own`, a category stays as it is named.")
        List<String> options,

        @Nullable @Doc("Make a new table for the ledger.") Boolean create) {

    /** The owner's corrections of the proposal. */
    Blueprint hints() {
        var hints = new Blueprint(
                null,
                new Layout("", null, Layout.Holds.SPENDING, Layout.Signs.PLAIN),
                new EnumMap<>(Role.class),
                new EnumMap<>(Role.class),
                List.of());
        List<String> roles =
                EnumSet.range(Role.NAME, Role.CURRENCY).stream().map(Json::name).toList();
        pairs(columns).forEach((role, column) -> {
            if (!roles.contains(role)) {
                throw Troubles.FEISHU.refusal("invalid_argument.role", role, String.join(", ", roles));
            }
            hints.columns().put(Json.constant(Role.class, role), column);
        });
        pairs(options).forEach((option, meaning) -> {
            Role role = names(Kind.values()).contains(meaning)
                    ? Role.KIND
                    : names(Scope.values()).contains(meaning) ? Role.FAMILY : Role.CATEGORY;
            List<String> categories = Stream.concat(
                            Categories.DEFAULT.spending().stream(), Categories.DEFAULT.income().stream())
                    .distinct()
                    .toList();
            if (role == Role.CATEGORY && !meaning.equals("own") && !categories.contains(meaning)) {
                throw Troubles.FEISHU.refusal("invalid_argument.meaning", meaning, String.join(", ", categories));
            }
            hints.meanings()
                    .computeIfAbsent(role, same -> new LinkedHashMap<>())
                    .put(option, meaning.equals("own") ? option : meaning);
        });
        return hints;
    }

    private static List<String> names(Enum<?>[] constants) {
        return Arrays.stream(constants).map(Json::name).toList();
    }

    private static Map<String, String> pairs(@Nullable List<String> given) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String pair : requireNonNullElse(given, List.<String>of())) {
            String[] sides = pair.split("=", 2);
            if (sides.length < 2) {
                throw Troubles.FEISHU.refusal("invalid_argument.pair", pair);
            }
            pairs.put(sides[0].strip(), sides[1].strip());
        }
        return pairs;
    }

    @Override
    public String toString() {
        return "Connect";
    }
}
