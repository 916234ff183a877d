package dev.steward.finance.feishu.sheet;

import static java.util.Objects.requireNonNullElse;

import dev.steward.connectors.feishu.Field;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Scope;
import dev.steward.finance.entry.Wording;
import dev.steward.kit.language.Lexer;
import dev.steward.policy.json.Json;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An entry as cells, in the table's own conventions. A value that the table has no option for is left out. */
public record RowWriter(Sheet sheet) {
    /** Together they say which way the money went, so none changes without the others. */
    private static final Set<Role> MONEY = EnumSet.of(Role.AMOUNT, Role.INCOME, Role.KIND);

    public Map<String, String> row(Entry entry, Marker marker) {
        Map<String, String> row =
                new TreeMap<>(Map.of(sheet.require(Role.MARKER).id(), marker.toString()));
        cells(entry)
                .forEach((role, cell) -> sheet.field(role)
                        .filter(field -> !cell.isEmpty())
                        .ifPresent(field -> row.put(field.id(), cell)));
        return row;
    }

    /** Only what differs, so that a time of day or a second tag that the owner entered stays. */
    public Map<String, String> patch(Entry before, Entry after) {
        Map<Role, String> old = cells(before);
        Map<Role, String> wanted = cells(after);
        Predicate<Role> differs = role -> !Objects.equals(old.get(role), wanted.get(role));
        boolean money = MONEY.stream().anyMatch(differs);
        Map<String, String> patch = new TreeMap<>();
        wanted.forEach((role, cell) -> sheet.field(role)
                .filter(field -> differs.test(role) || (money && MONEY.contains(role)))
                .ifPresent(field -> patch.put(field.id(), cell)));
        return patch;
    }

    private Map<Role, String> cells(Entry entry) {
        sheet.requireReadable();
        Map<Role, String> cells = money(entry);
        boolean tagged = entry.trip() != null && sheet.field(Role.TRIP).isEmpty();
        cells.put(
                Role.NAME,
                entry.name() + (tagged ? " #" + String.valueOf(entry.trip()).replace(' ', '_') : ""));
        cells.put(Role.DATE, String.valueOf(sheet.midnight(entry.date()).toEpochMilli()));
        cells.put(Role.CATEGORY, entry.category() == null ? "" : category(entry.category()));
        cells.put(Role.FAMILY, scope(entry.scope()));
        cells.put(Role.TRIP, labelled(Role.TRIP, entry.trip()));
        cells.put(Role.ACCOUNT, entry.movesFamilyFund() ? "" : labelled(Role.ACCOUNT, entry.account()));
        cells.put(Role.NOTE, requireNonNullElse(entry.note(), ""));
        cells.put(
                Role.CURRENCY,
                option(
                        Role.CURRENCY,
                        entry.currency().toString(),
                        label -> RowReader.currencyNamed(label)
                                .filter(entry.currency()::equals)
                                .isPresent()));
        return cells;
    }

    private Map<Role, String> money(Entry entry) {
        Layout layout = sheet.layout();
        Kind kind = !entry.movesFamilyFund()
                ? entry.kind()
                : Entry.FAMILY_FUND.equals(entry.toAccount()) ? Kind.INCOME : Kind.EXPENSE;
        Optional<String> named = sheet.cellFor(Role.KIND, Json.name(kind))
                .or(() -> sheet.cellFor(Role.KIND, Json.name(Kind.REFUND)).filter(refund -> kind.isReturn()));
        boolean twoColumns = sheet.field(Role.INCOME).isPresent();
        boolean signed = layout.signs() == Layout.Signs.SIGNED;
        boolean negative = kind == Kind.EXPENSE
                ? signed || (entry.movesFamilyFund() && named.isEmpty() && !twoColumns)
                : kind.isReturn() && !signed && (named.isEmpty() || layout.signs() == Layout.Signs.NEGATIVE_REFUNDS);
        Map<Role, String> cells = new EnumMap<>(Map.of(Role.AMOUNT, "", Role.INCOME, ""));
        cells.put(
                kind == Kind.INCOME && twoColumns ? Role.INCOME : Role.AMOUNT,
                (negative ? entry.amount().negate() : entry.amount()).toPlainString());
        cells.put(
                Role.KIND,
                named.or(() -> sheet.cellFor(Role.KIND, Json.name(Kind.EXPENSE)).filter(expense -> kind.isReturn()))
                        .orElse(""));
        return cells;
    }

    private String category(String id) {
        Optional<Field> free = sheet.field(Role.CATEGORY).filter(field -> !field.isSelect());
        return sheet.cellFor(Role.CATEGORY, id)
                .or(() -> free.map(field ->
                        Wording.category(id).in(Lexer.languageOf(field.name()).orElse(Locale.ENGLISH))))
                .orElse("");
    }

    private String scope(Scope scope) {
        return sheet.field(Role.FAMILY).filter(Field::isSelect).isPresent()
                ? sheet.cellFor(Role.FAMILY, Json.name(scope)).orElse("")
                : scope == Scope.FAMILY ? "true" : "";
    }

    private String labelled(Role role, @Nullable String text) {
        return text == null ? "" : option(role, text, label -> Lexer.key(label).equals(Lexer.key(text)));
    }

    private String option(Role role, String text, Predicate<String> matches) {
        return sheet.field(role)
                .filter(Field::isSelect)
                .map(field -> field.options().stream()
                        .filter(option -> matches.test(option.name()))
                        .map(Field.Option::id)
                        .findFirst()
                        .orElse(""))
                .orElse(text);
    }
}
