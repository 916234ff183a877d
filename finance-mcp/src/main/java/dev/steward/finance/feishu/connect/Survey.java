package dev.steward.finance.feishu.connect;

import static dev.steward.finance.feishu.sheet.Troubles.FEISHU;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.steward.connectors.feishu.Bitable;
import dev.steward.connectors.feishu.Field;
import dev.steward.connectors.feishu.Link;
import dev.steward.connectors.feishu.Row;
import dev.steward.finance.bookkeeping.Fields;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.feishu.sheet.Connection;
import dev.steward.finance.feishu.sheet.Layout;
import dev.steward.finance.feishu.sheet.Mapping;
import dev.steward.finance.feishu.sheet.Role;
import dev.steward.finance.feishu.sheet.Sheet;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a base, and proposes which of its tables make the ledger and how they read. It changes nothing. */
final class Survey {
    /** @param sheet the table as the blueprint would read it */
    record Found(Blueprint blueprint, List<Field> fields, Sheet sheet, List<Row> rows) {}

    final Bitable base;
    final Connection connection;
    private final Blueprint hints;
    private final Map<String, List<Field>> fields = new HashMap<>();

    final List<Bitable.Table> tables;
    final List<Found> found = new ArrayList<>();
    final List<Text> skipped = new ArrayList<>();
    final List<String> leftOut = new ArrayList<>();

    /** @param connection with the tables that are connected already, whose mappings stand */
    static Survey of(Bitable base, Connection connection, Connect call, Link link) {
        var survey = new Survey(base, connection, call.hints());
        survey.run(requireNonNullElse(call.tables(), List.of()), link.table());
        return survey;
    }

    private Survey(Bitable base, Connection connection, Blueprint hints) {
        this.base = base;
        this.connection = connection;
        this.hints = hints;
        this.tables = base.tables();
    }

    /**
     * @param chosen the tables that the owner named; if none, those whose names say that they are ledgers
     * @param linked the table that the link points at
     */
    private void run(List<String> chosen, @Nullable String linked) {
        chosen.stream()
                .filter(name -> tables.stream().noneMatch(table -> table.name().equals(name)))
                .findAny()
                .ifPresent(name -> {
                    throw FEISHU.refusal(
                            "invalid_argument.table",
                            name,
                            tables.stream().map(Bitable.Table::name).collect(joining(", ")));
                });
        List<Bitable.Table> unnamed = new ArrayList<>();
        for (Bitable.Table table : tables) {
            boolean named = Tables.yearIn(table.name()) != null
                    || Tables.holds(table.name()).isPresent();
            if (chosen.contains(table.name())
                    || (chosen.isEmpty() && connected(table).isPresent())) {
                examine(table);
            } else if (!chosen.isEmpty()
                    || connection.leftOut().contains(table.id())
                    || Tables.isNoLedger(table.name())) {
                leftOut.add(table.id());
                skipped.add(FEISHU.text("skipped", table.name()));
            } else if (named || table.id().equals(linked)) {
                examine(table);
            } else {
                unnamed.add(table);
            }
        }
        for (Bitable.Table table : unnamed) {
            if (found.stream().anyMatch(one -> one.sheet().takes(Kind.EXPENSE))) {
                skipped.add(FEISHU.text("skipped", table.name()));
            } else {
                examine(table);
            }
        }
        checkHints();
        List<Found> all = List.copyOf(found);
        found.replaceAll(one -> {
            Blueprint blueprint = one.blueprint().receiving(Series.receives(one, all));
            return new Found(
                    blueprint,
                    one.fields(),
                    new Sheet(connection, blueprint.bind(one.sheet().id(), one.fields()), base),
                    one.rows());
        });
    }

    /** Whether there is nothing here that could be somebody's ledger. */
    boolean isBlank() {
        return tables.stream()
                .flatMap(table -> fields(table.id()).stream())
                .noneMatch(field -> field.type() == Field.Type.NUMBER);
    }

    private void examine(Bitable.Table table) {
        List<Field> columns = fields(table.id());
        Optional<Blueprint> own = connected(table).map(mapping -> Blueprint.of(mapping, columns));
        List<Blueprint> models = Stream.of(
                        Stream.of(hints), own.stream(), found.stream().map(Found::blueprint))
                .flatMap(blueprints -> blueprints)
                .toList();
        Layout.Holds holds = own.map(known -> known.layout().holds())
                .or(() -> Tables.holds(table.name()))
                .orElse(Layout.Holds.SPENDING);
        List<Blueprint> alike = models.stream()
                .filter(model -> model.equals(hints) || model.layout().holds() == holds)
                .toList();
        Map<Role, String> roles = ColumnGuess.of(
                columns, holds, alike.stream().map(Blueprint::columns).toList(), unused(holds));
        Optional<Role> lacking =
                Role.ESSENTIAL.stream().filter(role -> !roles.containsKey(role)).findFirst();
        if (lacking.isPresent()) {
            skipped.add(
                    FEISHU.text("skipped.lacking", table.name(), lacking.get().label(), Json.name(lacking.get())));
            return;
        }
        Integer year = Optional.ofNullable(Tables.yearIn(table.name()))
                .or(() -> own.map(known -> known.layout().year()))
                .orElse(null);
        BiFunction<Layout.Signs, Map<Role, Map<String, String>>, Blueprint> blueprint = (signs, meanings) ->
                new Blueprint(table.id(), new Layout(table.name(), year, holds, signs), roles, meanings, List.of());
        Function<Blueprint, Sheet> open = draft -> new Sheet(connection, draft.bind(table.id(), columns), base);

        Sheet bare = open.apply(blueprint.apply(Layout.Signs.PLAIN, Map.of()));
        List<Row> rows = bare.records().all().rows();
        var meanings = new MeaningGuess(bare, rows)
                .meanings(alike.stream().map(Blueprint::meanings).toList());
        // A table with few rows, as each January's is, says less about signs than the one before it.
        Optional<Layout.Signs> inherited = alike.stream()
                .filter(model -> !model.equals(hints))
                .map(model -> model.layout().signs())
                .findFirst();
        Optional<Layout.Signs> shown =
                new MeaningGuess(open.apply(blueprint.apply(Layout.Signs.PLAIN, meanings)), rows).signs();
        Layout.Signs signs = (rows.size() < 10
                        ? inherited.or(() -> shown)
                        : shown.or(() -> inherited.filter(other -> other != Layout.Signs.SIGNED)))
                .orElse(Layout.Signs.PLAIN);
        Blueprint proposed = blueprint.apply(signs, meanings);
        found.add(new Found(proposed.completed(), columns, open.apply(proposed), rows));
    }

    /** A correction that fits no table is a typing mistake, and must not pass for one that was applied. */
    private void checkHints() {
        hints.columns().forEach((role, name) -> {
            if (!name.equals(Fields.NONE)
                    && found.stream()
                            .noneMatch(
                                    one -> name.equals(one.blueprint().columns().get(role)))) {
                throw FEISHU.refusal("invalid_argument.column", name, role.label());
            }
        });
        hints.meanings()
                .forEach((role, meanings) -> meanings.keySet().forEach(option -> {
                    if (found.stream()
                            .noneMatch(one -> one.blueprint()
                                    .meanings()
                                    .getOrDefault(role, Map.of())
                                    .containsKey(option))) {
                        throw FEISHU.refusal("invalid_argument.option", option, role.label());
                    }
                }));
    }

    /** The names of the columns that were there when the owner approved a mapping without them. */
    private Set<String> unused(Layout.Holds holds) {
        return connection.tables().stream()
                .filter(mapping -> mapping.layout().holds() == holds)
                .flatMap(mapping -> mapping.fields().stream()
                        .filter(field -> !mapping.columns().containsValue(field.id())))
                .map(Field::name)
                .collect(toSet());
    }

    private Optional<Mapping> connected(Bitable.Table table) {
        return connection.tables().stream()
                .filter(mapping -> mapping.table().equals(table.id()))
                .findAny();
    }

    private List<Field> fields(String table) {
        return fields.computeIfAbsent(table, base::fields);
    }
}
