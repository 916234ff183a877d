package dev.steward.finance.feishu.sheet;

import dev.steward.connectors.feishu.Field;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Text;
import java.util.List;
import java.util.Set;

/** What a column holds, and the types of column that can hold it. */
public enum Role {
    NAME(Field.Type.TEXT),
    AMOUNT(Field.Type.NUMBER, Field.Type.TEXT),
    /** Where one table has a column for money out and another for money in. */
    INCOME(Field.Type.NUMBER),
    DATE(Field.Type.DATE),
    CATEGORY(Field.Type.SELECT, Field.Type.MULTI_SELECT, Field.Type.TEXT),
    KIND(Field.Type.SELECT, Field.Type.TEXT),
    FAMILY(Field.Type.CHECKBOX, Field.Type.SELECT),
    TRIP(Field.Type.TEXT, Field.Type.SELECT),
    ACCOUNT(Field.Type.TEXT, Field.Type.SELECT),
    NOTE(Field.Type.TEXT),
    CURRENCY(Field.Type.TEXT, Field.Type.SELECT),
    /** The ids of the operation that wrote a row and of its entry. They find the row after a lost reply. */
    MARKER(Field.Type.TEXT),
    /** Sorting by it finds the rows that changed without reading the others. */
    MODIFIED(Field.Type.MODIFIED_TIME);

    public static final List<Role> ESSENTIAL = List.of(NAME, AMOUNT, DATE);

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<Field.Type> types;

    Role(Field.Type... types) {
        this.types = Set.of(types);
    }

    public boolean fits(Field field) {
        return types.contains(field.type());
    }

    public Text label() {
        return Troubles.FEISHU.text("role." + Json.name(this));
    }
}
