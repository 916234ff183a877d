package dev.steward.finance.statement.read;

import static dev.steward.finance.statement.read.Statement.STATEMENT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Arguments;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a file leaves open: settled by an answer in this call, by an earlier file of the same layout, or by asking. */
public final class Choices {
    private static final String PREFIX = "finance.layout:";

    private final Map<String, String> answers;
    private final Function<String, Optional<String>> remembered;
    private final Map<String, String> learned = new TreeMap<>();
    private final Set<String> recalled = new TreeSet<>();

    public Choices(Map<String, String> answers, Function<String, Optional<String>> remembered) {
        this.answers = answers;
        this.remembered = remembered;
    }

    public Optional<String> given(String field) {
        return Optional.ofNullable(answers.get(field));
    }

    /** An answer that holds for other questions too, whichever one it was given to. */
    public Optional<String> anyOf(String... values) {
        return Stream.of(values).filter(answers::containsValue).findFirst();
    }

    /** @param example a cell or a row that shows the doubt */
    <E extends Enum<E>> E settle(String layout, String field, List<E> options, String example) {
        Function<String, Optional<E>> named = name -> options.stream()
                .filter(option -> Json.name(option).equals(name))
                .findAny();
        Optional<E> answered = given(field).flatMap(named);
        Optional<E> earlier = remembered.apply(key(layout, field)).flatMap(named);
        E chosen = answered.or(() -> earlier)
                .orElseThrow(() -> new Ask(
                        field,
                        STATEMENT.text("ask." + field, Arguments.plain(example)),
                        options.stream()
                                .map(Json::name)
                                .map(name -> new Ask.Choice(name, STATEMENT.text("option." + name)))
                                .toList()));
        recalled.add(Json.name(chosen));
        return learn(layout, field, chosen);
    }

    /** This file has shown it, so a later one that does not need not ask. */
    <E extends Enum<E>> E learn(String layout, String field, E value) {
        learned.put(key(layout, field), Json.name(value));
        return value;
    }

    /** Preferences to store, once the import is approved. */
    public Map<String, String> learned() {
        return learned;
    }

    /** What was assumed on the owner's word, and not found in the file. */
    public List<Text> notes() {
        return recalled.stream()
                .map(name -> STATEMENT.text("assumed", STATEMENT.text("option." + name)))
                .toList();
    }

    private static String key(String layout, String field) {
        return PREFIX + UUID.nameUUIDFromBytes(layout.getBytes(UTF_8)) + ":" + field;
    }
}
