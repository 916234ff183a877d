package dev.steward.finance.query;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.Objects.requireNonNullElse;

import dev.steward.finance.bookkeeping.Fields;
import dev.steward.finance.category.Categories;
import dev.steward.finance.category.NameSearch;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Scope;
import dev.steward.policy.json.Json;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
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
        and("lower(?) in (lower(account), lower(to_account))", query.account());
        and("lower(to_account) = lower(?)", query.toAccount());
        Function<String, Optional<String>> category =
                term -> categories.find(term, requireNonNullElse(query.kind(), Kind.EXPENSE));
        if (query.name() != null) {
            List<String> terms = Vocabulary.listed(query.name());
            sql.append(" and ").append(terms.size() == 1 ? named(query.name()) : anyOf(terms, category));
        }
        if (query.except() != null) {
            if (Arrays.stream(Scope.values())
                            .noneMatch(scope -> Json.name(scope).equalsIgnoreCase(query.except()))
                    && !Vocabulary.namesAnAccount(query.except())) {
                sql.append(" and not ").append(anyOf(Vocabulary.listed(query.except()), category));
            }
            and(
                    "lower(?) <> all (array[scope, lower(coalesce(trip, '')), lower(coalesce(account, ''))])",
                    query.except());
        }
        and("amount >= ?", query.minAmount());
        and("amount <= ?", query.maxAmount());
    }

    private String anyOf(List<String> terms, Function<String, Optional<String>> category) {
        var any = new StringJoiner(" or ", "(", ")");
        for (String term : terms) {
            Optional<String> found = category.apply(term);
            found.ifPresent(parameters::add);
            any.add(found.isPresent() ? "category is not distinct from ?" : named(term));
        }
        return any.toString();
    }

    private String named(String name) {
        var search = NameSearch.of(name);
        parameters.addAll(search.parameters());
        return search.sql();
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
