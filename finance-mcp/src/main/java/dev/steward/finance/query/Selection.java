package dev.steward.finance.query;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.steward.finance.bookkeeping.Fields;
import dev.steward.finance.category.Categories;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.entry.Kind;
import dev.steward.kit.language.Lexer;
import dev.steward.policy.json.Json;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query's filters as an SQL condition. Values only ever travel as parameters. */
final class Selection {
    static final String UNCATEGORISED = "uncategorised";

    private final StringBuilder sql = new StringBuilder("date between ? and ?");
    private final List<Object> parameters = new ArrayList<>();

    Selection(Query query, LocalDate from, LocalDate to, Categories categories) {
        if (from.isAfter(to)) {
            throw FINANCE.refusal("invalid_date.order", "from", "to");
        }
        if (from.getYear() < 1 || to.isAfter(Fields.LATEST)) {
            throw FINANCE.refusal("invalid_date.range", from.getYear() < 1 ? from : to);
        }
        parameters.addAll(List.of(from, to));
        if (UNCATEGORISED.equals(query.category())) {
            sql.append(" and category is null");
        } else {
            and(
                    "category = ?",
                    query.category() == null
                            ? null
                            : categories.require(query.category(), requireNonNullElse(query.kind(), Kind.EXPENSE)));
        }
        and("scope = ?", query.scope() == null ? null : Json.name(query.scope()));
        and("lower(trip) = lower(?)", query.trip());
        and("lower(account) = lower(?)", query.account());
        if (query.name() != null) {
            named(query.name());
        }
        and("amount >= ?", query.minAmount());
        and("amount <= ?", query.maxAmount());
    }

    /** A synonym in letters must be a whole word, or a search for taxis would find cabbage. */
    private void named(String name) {
        sql.append(" and (strpos(name_key, ?) > 0");
        parameters.add(Lexer.key(name));
        List<String> synonyms = Vocabulary.synonyms(name);
        if (!synonyms.isEmpty()) {
            sql.append(" or name_key ~ ?");
            parameters.add(synonyms.stream()
                    .map(word -> word.matches("[a-z ]+") ? "(?<![a-z])" + word + "s?(?![a-z])" : word)
                    .collect(joining("|")));
        }
        sql.append(")");
    }

    private void and(String condition, @Nullable Object value) {
        if (value != null) {
            sql.append(" and ").append(condition);
            parameters.add(value);
        }
    }

    String sql() {
        return sql.toString();
    }

    /** This selection's parameters, between those of the SQL before and after it. */
    Object[] between(List<?> before, List<?> after) {
        return Stream.of(before, parameters, after).flatMap(List::stream).toArray();
    }
}
