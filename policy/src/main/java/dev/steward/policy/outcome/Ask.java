package dev.steward.policy.outcome;

import java.util.List;
import java.util.Locale;

/** A call cannot be planned until someone supplies the argument named {@code field}. */
public final class Ask extends RuntimeException {
    public record Choice(String value, Text label) {}

    private final String field;
    private final transient Text text;
    private final transient List<Choice> choices;

    public Ask(String field, Text text, List<Choice> choices) {
        super(field, null, false, false);
        this.field = field;
        this.text = text;
        this.choices = choices;
    }

    public Ask(String field, Text text) {
        this(field, text, List.of());
    }

    public String field() {
        return field;
    }

    /** The same question, about one item of a list argument. */
    public Ask about(String list, int index) {
        return new Ask(list + "/" + index + "/" + field, text, choices);
    }

    public Question in(Locale language) {
        List<Question.Option> options = choices.stream()
                .map(choice ->
                        new Question.Option(choice.value(), choice.label().in(language)))
                .toList();
        return new Question(null, field, text.in(language), options, null);
    }
}
