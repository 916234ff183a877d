package dev.steward.finance.feishu.sheet;

import dev.steward.connectors.feishu.Field;
import dev.steward.policy.json.Json;
import java.util.List;
import java.util.Set;
import dev.steward.policy.outcome.Text;

import dev.steward.connectors.feishu.Field.Type;

/** What a column holds, and the types of column that can hold it. */
public enum Role {
    NAME(Type.TEXT),
    AMOUNT(Type.NUMBER, Type.TEXT),
    /** Where one table has a column for money out and another for money in. */
    INCOME(Type.NUMBER),
    DATE(Type.DATE),
    CATEGORY(Type.SELECT, Type.MULTI_SELECT, Type.TEXT),
    KIND(Type.SELECT, Type.TEXT),
    FAMILY(Type.CHECKBOX, Type.SELECT),
    TRIP(Type.TEXT, Type.SELECT),
    ACCOUNT(Type.TEXT, Type.SELECT),
    NOTE(Type.TEXT),
    CURRENCY(Type.TEXT, Type.SELECT),
    /** The ids of the operation that wrote a row and of its entry. They find the row after a lost reply. */
    MARKER(Type.TEXT),
    /** Sorting by it finds the rows that changed without reading the others. */
    MODIFIED(Type.MODIFIED_TIME);

    public static final List<Role> ESSENTIAL = List.of(NAME, AMOUNT, DATE);

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<Type> types;

    Role(Type... types) {
        this.types = Set.of(types);
    }

    public boolean fits(Field field) {
        return types.contains(field.type());
    }

    public Text label() {
        return Troubles.FEISHU.text("role." + Json.name(this));
    }
}
