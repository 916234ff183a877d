package dev.steward.finance.feishu.sheet;

import dev.steward.connectors.feishu.Bitable;
import dev.steward.connectors.feishu.Feishu;
import dev.steward.connectors.feishu.FeishuException;
import dev.steward.connectors.feishu.Field;
import dev.steward.finance.category.Categories;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.language.Lexer;
import dev.steward.policy.outcome.Refusal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The connected base, open: its tables, and which of them an entry belongs in. */
public record Book(Connection connection, Feishu.App app, Bitable base, List<Sheet> sheets) {
    public static Book open(Connection connection, Platform platform) {
        Feishu.App app = Credentials.appOf(connection, platform);
        Bitable base = new Feishu(app, platform.clock()).base(connection.base());
        return new Book(
                connection,
                app,
                base,
                connection.tables().stream()
                        .map(table -> new Sheet(connection, table, base))
                        .toList());
    }

    public Optional<Sheet> sheet(String id) {
        return sheets.stream().filter(sheet -> sheet.id().equals(id)).findAny();
    }

    /** If not, the entry is kept in our database. If so, it goes to a table of its year, or waits for one. */
    public boolean hasPlaceFor(Entry entry) {
        return sheets.stream().anyMatch(sheet -> sheet.layout().receives() && sheet.takes(entry));
    }

    /** A table for its purpose before a mixed one, and of equals the last, which follows a full one. */
    public Optional<Sheet> sheetFor(Entry entry) {
        Comparator<Sheet> better = Comparator.<Sheet, Layout.Holds>comparing(
                        sheet -> sheet.layout().holds())
                .thenComparing(sheets::indexOf);
        return sheets.stream()
                .filter(sheet -> sheet.layout().receives()
                        && sheet.takes(entry)
                        && sheet.layout().covers(entry.date(), entry.date()))
                .max(better);
    }

    /** The options of the category columns. With a free-text column or none, the defaults as well. */
    public Categories categories(Categories defaults) {
        Map<String, String> labels = new HashMap<>();
        Set<String> spending = new LinkedHashSet<>();
        Set<String> income = new LinkedHashSet<>();
        for (Sheet sheet : sheets) {
            sheet.choices(Role.CATEGORY).forEach((cell, id) -> {
                labels.put(Lexer.key(sheet.label(Role.CATEGORY, cell)), id);
                boolean spent = Categories.DEFAULT.spending().contains(id);
                boolean earned = Categories.DEFAULT.income().contains(id);
                if (sheet.takes(Kind.EXPENSE) && (spent || !earned)) {
                    spending.add(id);
                }
                if (sheet.takes(Kind.INCOME) && (earned || !spent)) {
                    income.add(id);
                }
            });
        }
        spending.addAll(hasOptionsFor(Kind.EXPENSE) ? List.of() : defaults.spending());
        income.addAll(hasOptionsFor(Kind.INCOME) ? List.of() : defaults.income());
        return new Categories(List.copyOf(spending), List.copyOf(income), labels);
    }

    private boolean hasOptionsFor(Kind kind) {
        return sheets.stream()
                .anyMatch(sheet -> sheet.takes(kind)
                        && sheet.field(Role.CATEGORY).filter(Field::isSelect).isPresent());
    }

    public Refusal trouble(FeishuException e, Sheet sheet) {
        return Troubles.of(e, app, sheet.layout().name());
    }
}
