package dev.steward.finance.feishu.sheet;

import dev.steward.connectors.feishu.Bitable;
import dev.steward.connectors.feishu.FeishuException;
import dev.steward.connectors.feishu.FeishuException.Reason;
import dev.steward.connectors.feishu.Field;
import dev.steward.connectors.feishu.Records;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.policy.json.Json;
import dev.steward.policy.tool.Arguments;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One connected table: its mapping, read against its columns as they are now. */
public final class Sheet {
    private final Connection connection;
    private final Mapping mapping;
    private final Records records;

    public Sheet(Connection connection, Mapping mapping, Bitable base) {
        this.connection = connection;
        this.mapping = mapping;
        this.records = base.records(
                mapping.table(),
                mapping.fields(),
                connection.madeAt(),
                Set.copyOf(mapping.columns().values()));
    }

    public String id() {
        return mapping.table();
    }

    public Layout layout() {
        return mapping.layout();
    }

    public Records records() {
        return records;
    }

    public Currency currency() {
        return field(Role.AMOUNT)
                .map(Field::currency)
                .flatMap(RowReader::currencyNamed)
                .orElse(connection.currency());
    }

    ZoneId zone() {
        return connection.zone();
    }

    public Instant midnight(LocalDate day) {
        return day.atStartOfDay(zone()).toInstant();
    }

    public String link(String record) {
        return connection.link() + "?table=" + id() + "&record=" + record;
    }

    /** Empty if the column was removed, or made into a type that cannot serve. */
    public Optional<Field> field(Role role) {
        return Optional.ofNullable(mapping.columns().get(role))
                .flatMap(records.columns()::find)
                .filter(role::fits);
    }

    public Field require(Role role) {
        return field(role).orElseThrow(() -> new FeishuException(Reason.COLUMNS_CHANGED, Json.name(role)));
    }

    /** Without one of the columns that say how much went which way, every row would read wrongly. */
    public void requireReadable() {
        Stream.of(Role.NAME, Role.AMOUNT, Role.DATE, Role.INCOME, Role.KIND, Role.CURRENCY)
                .filter(mapping.columns()::containsKey)
                .forEach(this::require);
    }

    /** Changes whenever the same cells might read as another entry. */
    public String format() {
        List<Field> fields = Arrays.stream(Role.values())
                .flatMap(role -> field(role).stream())
                .toList();
        return connection.id() + " " + Json.write(fields).hashCode();
    }

    public String cell(Map<String, String> cells, Role role) {
        return field(role).map(field -> cells.get(field.id())).orElse("");
    }

    /** As the owner sees it. */
    public String label(Role role, String cell) {
        Field field = field(role).orElse(null);
        String label = field != null && field.isSelect()
                ? field.option(cell).map(Field.Option::name).orElse("")
                : cell;
        return Arguments.plain(label);
    }

    Optional<String> meaning(Role role, String cell) {
        return Optional.ofNullable(
                        mapping.meanings().getOrDefault(role, Map.of()).get(cell))
                .or(() -> Optional.of(label(role, cell))
                        .filter(label -> !label.isEmpty())
                        .flatMap(label -> role == Role.CATEGORY ? Optional.of(label) : Terms.meaning(role, label)));
    }

    /** The cells that a column offers, with what each stands for. A text column offers those that it held. */
    public Map<String, String> choices(Role role) {
        Map<String, String> choices = new LinkedHashMap<>();
        field(role)
                .ifPresent(field -> (field.isSelect()
                                ? field.options().stream().map(Field.Option::id)
                                : mapping.meanings().getOrDefault(role, Map.of()).keySet().stream())
                        .forEach(cell -> meaning(role, cell).ifPresent(meaning -> choices.put(cell, meaning))));
        return choices;
    }

    Optional<String> cellFor(Role role, String meaning) {
        return choices(role).entrySet().stream()
                .filter(choice -> choice.getValue().equals(meaning))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** Whether a row of this table can say that it is of this kind. */
    public boolean takes(Kind kind) {
        // While a column is missing, its entries wait for it.
        boolean named = field(Role.KIND).isPresent()
                ? cellFor(Role.KIND, Json.name(kind)).isPresent()
                : mapping.meanings().getOrDefault(Role.KIND, Map.of()).containsValue(Json.name(kind));
        return switch (layout().holds()) {
            case FUND -> kind == Kind.TRANSFER;
            case INCOME -> kind == Kind.INCOME;
            case SPENDING ->
                kind.isSpending()
                        || named
                        || (kind == Kind.INCOME
                                && (mapping.columns().containsKey(Role.INCOME)
                                        || layout().signs() == Layout.Signs.SIGNED));
        };
    }

    public boolean takes(Entry entry) {
        return takes(entry.kind())
                && entry.movesFamilyFund() == (layout().holds() == Layout.Holds.FUND)
                && (entry.currency().equals(currency()) || field(Role.CURRENCY).isPresent());
    }

    /** Whether a row that is changed like this stays in this table. */
    public boolean keeps(Entry before, Entry after) {
        return (after.kind() == before.kind() || takes(after))
                && (after.date().getYear() == before.date().getYear() || layout().covers(after.date(), after.date()));
    }
}
