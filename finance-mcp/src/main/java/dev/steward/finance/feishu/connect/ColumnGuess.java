package dev.steward.finance.feishu.connect;

import static java.util.Comparator.comparingInt;

import dev.steward.connectors.feishu.Field;
import dev.steward.finance.bookkeeping.Fields;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.feishu.sheet.Layout;
import dev.steward.finance.feishu.sheet.Role;
import dev.steward.finance.feishu.sheet.Terms;
import dev.steward.policy.json.Json;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Proposes a column for each role, from the columns' names, types and options. */
final class ColumnGuess {
    private final List<Field> free;
    private final Map<Role, String> columns = new EnumMap<>(Role.class);
    private final Set<Role> open = EnumSet.allOf(Role.class);

    private ColumnGuess(List<Field> fields) {
        this.free = new ArrayList<>(fields);
    }

    /**
     * @param hints columns by name, the surest first; {@code none} leaves a role without one
     * @param unused columns that only a hint can bring in
     */
    static Map<Role, String> of(
            List<Field> fields, Layout.Holds holds, List<Map<Role, String>> hints, Set<String> unused) {
        var guess = new ColumnGuess(fields);
        hints.forEach(hint -> hint.forEach((role, name) -> {
            guess.give(role, field -> field.name().equals(name));
            if (name.equals(Fields.NONE)) {
                guess.open.remove(role);
            }
        }));
        guess.free.removeIf(field -> unused.contains(field.name()));
        guess.give(Role.KIND, field -> offers(field, Role.KIND, "expense") && isEvidently(field, Role.KIND));
        guess.give(
                Role.FAMILY,
                field -> isEvidently(field, Role.FAMILY)
                        && !Terms.mentions(
                                "option.plain", field.options().get(0).name()));
        guess.byName(holds);
        guess.give(
                Role.CATEGORY,
                field -> field.options().stream()
                                .filter(option ->
                                        Vocabulary.categoryNamed(option.name()).isPresent())
                                .count()
                        >= 2);
        guess.give(Role.NAME, field -> field.equals(fields.get(0)));
        guess.byDefault(Role.DATE, Field.Type.DATE);
        guess.byDefault(Role.AMOUNT, Field.Type.NUMBER);
        guess.lend(Role.NOTE, Role.NAME);
        guess.lend(Role.INCOME, Role.AMOUNT);
        return guess.columns;
    }

    private void byName(Layout.Holds holds) {
        record Match(Role role, Field field, int score) {}
        List<Match> matches = new ArrayList<>();
        for (Role role : open) {
            for (Field field : free) {
                String list = Json.name(role);
                int score = Terms.mentions("not." + list, field.name()) ? 0 : Terms.score("role." + list, field.name());
                // A kind that is known by its name alone would make every row with another option unreadable.
                boolean sound = role != Role.KIND || !field.isSelect() || mostlyMeans(field, role);
                boolean ours = role != Role.MARKER || field.name().equals("Steward ID");
                if (score > 0
                        && sound
                        && ours
                        && (role != Role.INCOME
                                || holds != Layout.Holds.INCOME
                                || free.stream().noneMatch(other -> Terms.mentions("role.amount", other.name())))) {
                    matches.add(new Match(role, field, score));
                }
            }
        }
        matches.sort(comparingInt(Match::score).reversed());
        matches.forEach(match -> give(match.role(), match.field()::equals));
        give(Role.MODIFIED, field -> true);
    }

    /** The only one of its type. */
    private void byDefault(Role role, Field.Type type) {
        List<Field> candidates = free.stream()
                .filter(field -> field.type() == type && !Terms.mentions("not." + Json.name(role), field.name()))
                .toList();
        give(role, field -> candidates.equals(List.of(field)));
    }

    private void lend(Role from, Role to) {
        if (!columns.containsKey(to) && columns.containsKey(from)) {
            columns.put(to, columns.remove(from));
        }
    }

    private void give(Role role, Predicate<Field> wanted) {
        free.stream()
                .filter(field -> open.contains(role) && role.fits(field) && wanted.test(field))
                .findFirst()
                .ifPresent(field -> {
                    columns.put(role, field.name());
                    open.remove(role);
                    free.remove(field);
                });
    }

    private static boolean offers(Field field, Role role, String meaning) {
        return meanings(field, role).anyMatch(meaning::equals);
    }

    /** By its options alone, whatever it is called. */
    private static boolean isEvidently(Field field, Role role) {
        return mostlyMeans(field, role)
                && meanings(field, role).distinct().count() > 1
                && !Terms.mentions("role.account", field.name());
    }

    private static boolean mostlyMeans(Field field, Role role) {
        return meanings(field, role).count() * 2 > field.options().size();
    }

    private static Stream<String> meanings(Field field, Role role) {
        return field.options().stream().flatMap(option -> Terms.meaning(role, option.name()).stream());
    }
}
