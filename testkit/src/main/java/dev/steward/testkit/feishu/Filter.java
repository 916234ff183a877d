package dev.steward.testkit.feishu;

import static dev.steward.testkit.feishu.ApiError.BAD_FILTER;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.testkit.feishu.Modes.DateGreater;
import dev.steward.testkit.feishu.Modes.TextMatch;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Turns a search filter into a test of rows, refusing whatever Feishu documents as unsupported. */
record Filter(Table table, Modes modes, Instant now) {
    private static final int MAX_CONDITIONS = 50;
    private static final int MAX_VALUES = 10;

    Predicate<Version> parse(JsonNode filter) {
        return Json.isAbsent(filter) ? row -> true : group(filter, MAX_CONDITIONS);
    }

    private Predicate<Version> group(JsonNode group, int maxChildren) {
        Stream<Predicate<Version>> tests = Stream.concat(
                Json.elements(group.path("conditions"), MAX_CONDITIONS, BAD_FILTER).stream()
                        .map(this::condition),
                Json.elements(group.path("children"), maxChildren, BAD_FILTER).stream()
                        .map(child -> group(child, 0)));
        return switch (group.path("conjunction").asText()) {
            case "and" -> tests.reduce(Predicate::and).orElse(row -> true);
            case "or" -> tests.reduce(Predicate::or).orElse(row -> true);
            default -> throw BAD_FILTER.because("unknown conjunction");
        };
    }

    private Predicate<Version> condition(JsonNode condition) {
        Field field = table.schema.field(condition.path("field_name").asText(), BAD_FILTER);
        JsonNode value = condition.path("value");
        BAD_FILTER.unless(
                value.isArray() && value.valueStream().allMatch(JsonNode::isTextual),
                "value must be an array of strings");
        List<String> values = Json.elements(value, MAX_VALUES, BAD_FILTER).stream()
                .map(JsonNode::asText)
                .toList();
        return condition(field, condition.path("operator").asText(), values);
    }

    private Predicate<Version> condition(Field field, String operator, List<String> values) {
        return switch (field.type()) {
            case TEXT, URL -> cells(field, operator, values, positive -> text(positive, only(values)));
            case NUMBER, AUTO_NUMBER -> cells(field, operator, values, positive -> number(positive, only(values)));
            case SELECT, MULTI_SELECT, PERSON, LINK ->
                cells(field, operator, values, positive -> choice(positive, values));
            case DATE, CREATED_TIME, MODIFIED_TIME -> cells(field, operator, values, unused -> date(operator, values));
            case CHECKBOX -> checkbox(field, operator, only(values));
            case FORMULA -> throw BAD_FILTER.because("formulas cannot be filtered");
        };
    }

    /** Handles emptiness and negation for every type. An empty cell passes only the negative operators. */
    private static Predicate<Version> cells(
            Field field, String operator, List<String> values, Function<String, Predicate<Object>> comparison) {
        boolean testsEmptiness = operator.equals("isEmpty") || operator.equals("isNotEmpty");
        BAD_FILTER.unless(values.isEmpty() == testsEmptiness, "wrong number of values for " + operator);
        return switch (operator) {
            case "isEmpty" -> filled(field, cell -> true).negate();
            case "isNotEmpty" -> filled(field, cell -> true);
            case "isNot" -> filled(field, comparison.apply("is")).negate();
            case "doesNotContain" -> filled(field, comparison.apply("contains")).negate();
            default -> filled(field, comparison.apply(operator));
        };
    }

    private static Predicate<Version> filled(Field field, Predicate<Object> test) {
        return row -> {
            Object cell = field.valueIn(row);
            return cell != null && test.test(cell);
        };
    }

    private Predicate<Object> text(String operator, String wanted) {
        return switch (operator) {
            case "is" ->
                modes.textMatch == TextMatch.EXACT
                        ? wanted::equals
                        : cell -> cell.toString().strip().equalsIgnoreCase(wanted.strip());
            case "contains" -> cell -> cell.toString().contains(wanted);
            default -> throw unsupported(operator);
        };
    }

    private static Predicate<Object> number(String operator, String value) {
        BAD_FILTER.unless(value.matches("-?\\d+(\\.\\d+)?"), value + " is not a number");
        BigDecimal wanted = new BigDecimal(value);
        IntPredicate accepts = switch (operator) {
            case "is" -> order -> order == 0;
            case "isGreater" -> order -> order > 0;
            case "isGreaterEqual" -> order -> order >= 0;
            case "isLess" -> order -> order < 0;
            case "isLessEqual" -> order -> order <= 0;
            default -> throw unsupported(operator);
        };
        return cell -> accepts.test(((BigDecimal) cell).compareTo(wanted));
    }

    private static Predicate<Object> choice(String operator, List<String> wanted) {
        return switch (operator) {
            case "is" -> {
                List<String> sole = List.of(only(wanted));
                yield cell -> Cells.texts(cell).equals(sole);
            }
            case "contains" -> cell -> !Collections.disjoint(Cells.texts(cell), wanted);
            default -> throw unsupported(operator);
        };
    }

    private Predicate<Object> date(String operator, List<String> values) {
        Days days = Days.parse(values, now.atZone(table.zone).toLocalDate(), table.zone);
        BAD_FILTER.unless(operator.equals("is") || days.isOneDay(), "a range of days supports only is");
        long start = Days.midnightMillis(days.first(), table.zone);
        long end = Days.midnightMillis(days.next(), table.zone);
        LongPredicate accepts = switch (operator) {
            case "is" -> millis -> millis >= start && millis < end;
            case "isGreater" ->
                modes.dateGreater == DateGreater.AFTER_THAT_DAY ? millis -> millis >= end : millis -> millis > start;
            case "isLess" -> millis -> millis < start;
            default -> throw unsupported(operator);
        };
        return cell -> accepts.test((Long) cell);
    }

    private static Predicate<Version> checkbox(Field field, String operator, String value) {
        BAD_FILTER.unless(operator.equals("is") && value.matches("true|false"), "a checkbox is true or is false");
        Predicate<Version> checked = filled(field, Boolean.TRUE::equals);
        return value.equals("true") ? checked : checked.negate();
    }

    private static String only(List<String> values) {
        BAD_FILTER.unless(values.size() == 1, "expected one value");
        return values.get(0);
    }

    private static Refusal unsupported(String operator) {
        return BAD_FILTER.because(operator + " is not supported on this column");
    }
}
