package dev.steward.finance.feishu.connect;

import static java.util.Comparator.comparing;

import dev.steward.connectors.feishu.Field;
import dev.steward.finance.category.Categories;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Wording;
import dev.steward.finance.feishu.sheet.Layout;
import dev.steward.finance.feishu.sheet.Mapping;
import dev.steward.finance.feishu.sheet.Role;
import dev.steward.finance.feishu.sheet.Troubles;
import dev.steward.policy.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Currency;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table as the owner approves it: by names, since it or some of its columns may not exist yet.
 *
 * @param table null if it is to be created
 * @param meanings by the option's name
 * @param additions the columns to be created
 */
public record Blueprint(
        @Nullable String table,
        Layout layout,
        Map<Role, String> columns,
        Map<Role, Map<String, String>> meanings,
        List<Field> additions) {
    private static final Field MARKER = Field.planned("Steward ID", Field.Type.TEXT, List.of(), null);
    private static final Field MODIFIED = Field.planned("Steward modified", Field.Type.MODIFIED_TIME, List.of(), null);

    /** A connected table, under the names that its columns and options have now. */
    static Blueprint of(Mapping mapping, List<Field> fields) {
        var named = new Blueprint(
                mapping.table(), mapping.layout(), new EnumMap<>(Role.class), new EnumMap<>(Role.class), List.of());
        mapping.columns()
                .forEach((role, id) -> fields.stream()
                        .filter(field -> field.id().equals(id) && role.fits(field))
                        .forEach(field -> {
                            named.columns.put(role, field.name());
                            mapping.meanings()
                                    .getOrDefault(role, Map.of())
                                    .forEach((cell, meaning) -> named.meanings
                                            .computeIfAbsent(role, same -> new LinkedHashMap<>())
                                            .put(
                                                    field.option(cell)
                                                            .map(Field.Option::name)
                                                            .orElse(cell),
                                                    meaning));
                        }));
        return named;
    }

    /** A table with a column for everything, in the owner's language. */
    static Blueprint fresh(String name, Categories categories, Currency currency, Locale language) {
        var blueprint = new Blueprint(
                null,
                new Layout(name, Tables.yearIn(name), Layout.Holds.SPENDING, Layout.Signs.NEGATIVE_REFUNDS),
                new EnumMap<>(Role.class),
                new EnumMap<>(Role.class),
                new ArrayList<>());
        Map<String, String> kinds = new LinkedHashMap<>();
        Arrays.stream(Kind.values())
                .map(Json::name)
                .forEach(kind -> kinds.put(Troubles.FEISHU.text("kind." + kind).in(language), kind));
        Map<String, String> labels = new LinkedHashMap<>();
        Stream.concat(categories.spending().stream(), categories.income().stream())
                .forEach(id -> labels.put(Wording.category(id).in(language), id));
        blueprint.meanings.putAll(Map.of(Role.KIND, kinds, Role.CATEGORY, labels));
        for (Role role : EnumSet.complementOf(EnumSet.of(Role.INCOME, Role.CURRENCY, Role.MARKER, Role.MODIFIED))) {
            Field.Type type = switch (role) {
                case AMOUNT -> Field.Type.NUMBER;
                case DATE -> Field.Type.DATE;
                case CATEGORY, KIND -> Field.Type.SELECT;
                case FAMILY -> Field.Type.CHECKBOX;
                default -> Field.Type.TEXT;
            };
            String column = role.label().in(language);
            blueprint.columns.put(role, column);
            blueprint.additions.add(Field.planned(
                    column,
                    type,
                    List.copyOf(blueprint.meanings.getOrDefault(role, Map.of()).keySet()),
                    role == Role.AMOUNT ? currency.toString() : null));
        }
        return blueprint.completed();
    }

    /** The next table, with those of {@code fields} that Feishu lets an app create. */
    Blueprint successor(String name, @Nullable Integer year, List<Field> fields) {
        List<Field> copies = Stream.concat(
                        fields.stream().filter(field -> field.type() != Field.Type.OTHER), additions.stream())
                // Not every type can be the primary column.
                .sorted(comparing(field -> !field.name().equals(columns.get(Role.NAME))))
                .toList();
        return new Blueprint(null, new Layout(name, year, layout.holds(), layout.signs()), columns, meanings, copies);
    }

    Blueprint receiving(boolean receives) {
        var changed = new Layout(layout.name(), layout.year(), layout.holds(), layout.signs(), receives);
        return new Blueprint(table, changed, columns, meanings, additions);
    }

    /** With the two columns that Steward needs for itself. */
    Blueprint completed() {
        var whole = new Blueprint(table, layout, new EnumMap<>(columns), meanings, new ArrayList<>(additions));
        for (Role role : List.of(Role.MARKER, Role.MODIFIED)) {
            Field own = role == Role.MARKER ? MARKER : MODIFIED;
            if (whole.columns.putIfAbsent(role, own.name()) == null) {
                whole.additions.add(own);
            }
        }
        return whole;
    }

    Mapping bind(String table, List<Field> fields) {
        var mapping = new Mapping(table, layout, new EnumMap<>(Role.class), new EnumMap<>(Role.class), fields);
        columns.forEach((role, name) -> fields.stream()
                .filter(field -> field.name().equals(name) && role.fits(field))
                .forEach(field -> {
                    mapping.columns().put(role, field.id());
                    meanings.getOrDefault(role, Map.of())
                            .forEach((label, meaning) -> (field.isSelect()
                                            ? field.options().stream()
                                                    .filter(option ->
                                                            option.name().equals(label))
                                                    .map(Field.Option::id)
                                            : Stream.of(label))
                                    .forEach(cell -> mapping.meanings()
                                            .computeIfAbsent(role, same -> new LinkedHashMap<>())
                                            .put(cell, meaning)));
                }));
        return mapping;
    }
}
