package dev.steward.finance.feishu.connect;

import static java.util.stream.Collectors.groupingBy;

import dev.steward.connectors.feishu.Field;
import dev.steward.connectors.feishu.Row;
import dev.steward.finance.category.Categories;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.feishu.sheet.Layout;
import dev.steward.finance.feishu.sheet.Role;
import dev.steward.finance.feishu.sheet.RowReader;
import dev.steward.finance.feishu.sheet.Sheet;
import dev.steward.finance.feishu.sheet.Terms;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Proposes what a table's options stand for and how it uses signs, from their names and from its rows. */
record MeaningGuess(Sheet sheet, List<Row> rows) {
    private static final int FEWEST_ROWS = 3;

    /** @param hints what is settled already, the surest first */
    Map<Role, Map<String, String>> meanings(List<Map<Role, Map<String, String>>> hints) {
        Map<Role, Map<String, String>> all = new EnumMap<>(Role.class);
        for (Role role : List.of(Role.CATEGORY, Role.KIND, Role.FAMILY)) {
            List<String> labels = labels(role);
            Map<String, String> meanings = new LinkedHashMap<>();
            hints.forEach(hint -> hint.getOrDefault(role, Map.of()).forEach((label, meaning) -> {
                if (labels.contains(label)) {
                    meanings.putIfAbsent(label, meaning);
                }
            }));
            if (role == Role.CATEGORY) {
                guessCategories(labels, meanings);
            } else {
                labels.forEach(
                        label -> Terms.meaning(role, label).ifPresent(meaning -> meanings.putIfAbsent(label, meaning)));
            }
            all.put(role, meanings);
        }
        return all;
    }

    /** Empty where the rows do not say. The sheet must have its kinds mapped. */
    Optional<Layout.Signs> signs() {
        var reader = new RowReader(sheet);
        ToIntFunction<Predicate<Kind>> balance = kinds -> rows.stream()
                .filter(row -> kinds.test(reader.statedKind(row.cells()).orElse(Kind.EXPENSE)))
                .mapToInt(row ->
                        reader.figure(row.cells()).map(BigDecimal::signum).orElse(0))
                .sum();
        int expenses = balance.applyAsInt(Kind.EXPENSE::equals);
        int returns = balance.applyAsInt(Kind::isReturn);
        if (expenses < 0 && sheet.layout().holds() == Layout.Holds.SPENDING) {
            return Optional.of(Layout.Signs.SIGNED);
        }
        return returns == 0
                ? Optional.empty()
                : Optional.of(returns < 0 ? Layout.Signs.NEGATIVE_REFUNDS : Layout.Signs.PLAIN);
    }

    /**
     * An option stands for a default category if it is a name for it, or else if it is the only one that its name or
     * its rows point to. Any other stays the owner's own, so no two are ever merged.
     */
    private void guessCategories(List<String> labels, Map<String, String> meanings) {
        Kind kind = sheet.layout().holds() == Layout.Holds.INCOME ? Kind.INCOME : Kind.EXPENSE;
        List<String> defaults = Stream.concat(
                        Categories.DEFAULT.spending().stream(), Categories.DEFAULT.income().stream())
                .toList();
        for (String label : labels) {
            Categories.among(defaults, label.replaceAll("[^\\p{L}\\p{N}& ]", "").strip())
                    .filter(id -> !meanings.containsValue(id))
                    .ifPresent(id -> meanings.putIfAbsent(label, id));
        }
        labels.stream()
                .filter(label -> !meanings.containsKey(label))
                .collect(groupingBy(label -> byRows(label, kind).or(() -> byParts(label))))
                .forEach((found, alike) -> found.filter(id -> alike.size() == 1 && !meanings.containsValue(id))
                        .ifPresent(id -> meanings.put(alike.get(0), id)));
        if (sheet.field(Role.CATEGORY).filter(field -> !field.isSelect()).isPresent()) {
            labels.forEach(label -> meanings.putIfAbsent(label, label));
        }
    }

    /** Only for a name that says nothing: 宠物 is not shopping, whatever was bought for it. */
    private Optional<String> byRows(String label, Kind kind) {
        if (Vocabulary.suggest(label, kind).isPresent()) {
            return Optional.empty();
        }
        List<Optional<String>> suggested = rows.stream()
                .filter(row -> label(row, Role.CATEGORY).equals(label))
                .limit(200)
                .map(row -> Vocabulary.suggest(label(row, Role.NAME), kind))
                .toList();
        return suggested.stream()
                .distinct()
                .filter(id -> id.isPresent()
                        && suggested.size() >= FEWEST_ROWS
                        && Collections.frequency(suggested, id) >= suggested.size() * 0.7)
                .findAny()
                .flatMap(id -> id);
    }

    /** As in "Transport & car", or 医疗教育 if it names one alone. */
    private static Optional<String> byParts(String label) {
        List<String> named = Vocabulary.read(label).tokens().stream()
                .map(token -> token.value("names"))
                .filter(id -> !id.isEmpty())
                .distinct()
                .toList();
        return named.size() == 1 ? Optional.of(named.get(0)) : Optional.empty();
    }

    private List<String> labels(Role role) {
        return sheet.field(role).stream()
                .flatMap(field -> field.isSelect()
                        ? field.options().stream().map(Field.Option::name)
                        : rows.stream()
                                .map(row -> sheet.cell(row.cells(), role))
                                .filter(text -> !text.isBlank())
                                .distinct()
                                .limit(100))
                .toList();
    }

    private String label(Row row, Role role) {
        return sheet.label(role, sheet.cell(row.cells(), role));
    }
}
