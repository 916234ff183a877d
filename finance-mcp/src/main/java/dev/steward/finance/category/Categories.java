package dev.steward.finance.category;

import static dev.steward.finance.entry.Wording.FINANCE;

import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Wording;
import dev.steward.kit.language.Lexer;
import dev.steward.kit.language.Lexicon;
import dev.steward.kit.settings.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The categories that a ledger has. Nothing outside them is ever written.
 *
 * @param labels the category behind each of the ledger's own names for one
 */
public record Categories(List<String> spending, List<String> income, Map<String, String> labels) {
    public static final Categories DEFAULT = new Categories(
            List.of(
                    "dining",
                    "groceries",
                    "transport",
                    "housing",
                    "utilities",
                    "shopping",
                    "health",
                    "entertainment",
                    "travel",
                    "education",
                    "subscriptions",
                    "gifts",
                    "other"),
            List.of("salary", "bonus", "investment", "freelance", "sales", "gifts", "other"),
            Map.of());

    /** The owner's own list. A name for a default category stands for it, and so keeps its vocabulary. */
    public static Categories from(Settings settings) {
        return new Categories(
                listed(settings, "categories", DEFAULT.spending),
                listed(settings, "income_categories", DEFAULT.income),
                Map.of());
    }

    private static List<String> listed(Settings settings, String key, List<String> defaults) {
        return settings.get(key)
                .map(list -> Arrays.stream(list.split("[,，、]"))
                        .map(String::strip)
                        .filter(name -> !name.isEmpty())
                        .map(name -> among(defaults, name).orElse(name))
                        .distinct()
                        .toList())
                .orElse(defaults);
    }

    public List<String> of(Kind kind) {
        return kind.isSpending() ? spending : kind == Kind.INCOME ? income : List.of();
    }

    /** By its id, its label in any language, or a common name for it. */
    public Optional<String> find(String stated, Kind kind) {
        return Optional.ofNullable(labels.get(Lexer.key(stated)))
                .filter(of(kind)::contains)
                .or(() -> among(of(kind), stated));
    }

    public String require(String stated, Kind kind) {
        return find(stated, kind)
                .orElseThrow(() -> of(kind).isEmpty()
                        ? FINANCE.refusal("unknown_category.none")
                        : FINANCE.refusal("unknown_category", stated, String.join(", ", of(kind))));
    }

    /** One of the owner's own that the name mentions, or else the one that the vocabulary suggests. */
    public Optional<String> suggest(String name, Kind kind) {
        String key = " " + Lexer.key(name) + " ";
        return of(kind).stream()
                .filter(own -> !DEFAULT.of(kind).contains(own))
                .filter(own -> key.contains(
                        Character.isIdeographic(own.codePointAt(0)) ? Lexer.key(own) : " " + Lexer.key(own) + " "))
                .findFirst()
                .or(() -> Vocabulary.suggest(name, kind).filter(of(kind)::contains));
    }

    public static Optional<String> among(List<String> ids, String stated) {
        String key = Lexer.key(stated);
        return ids.stream()
                .filter(id -> Lexer.key(id).equals(key)
                        || Lexicon.LANGUAGES.stream()
                                .anyMatch(language ->
                                        Wording.category(id).in(language).equalsIgnoreCase(key)))
                .findFirst()
                .or(() -> Vocabulary.categoryNamed(stated).filter(ids::contains));
    }
}
