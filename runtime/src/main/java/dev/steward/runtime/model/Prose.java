package dev.steward.runtime.model;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.steward.kit.language.Lexicon;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Sum;
import dev.steward.kit.language.Sums;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Arguments;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** A reply with no write in it. Code says what the tools found and that nothing changed; the model's words follow, quoted. */
final class Prose {
    private static final int LONGEST = 2_000;
    private static final Lexicon WORDS = new Lexicon();
    private static final Pattern ID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f-]{27})?(?![0-9a-f])(?<![0-9]{8})");

    private Prose() {}

    /**
     * @param found the answers of the tools that it called
     * @param told all else that it was given
     * @param unchanged says that nothing was written
     */
    static Outcome reply(String said, List<Outcome> found, String told, Text unchanged, Locale language) {
        String prose = said.substring(0, Math.min(said.length(), LONGEST))
                .lines()
                .map(Arguments::plain)
                .filter(line -> !line.isEmpty())
                .collect(joining("\n"));
        List<String> lines =
                new ArrayList<>(found.stream().map(Outcome::text).distinct().toList());
        boolean borneOut = figures(told + "\n" + String.join("\n", lines)).containsAll(figures(prose));
        lines.add(unchanged.in(language));
        if (!borneOut) {
            lines.add(RUNTIME.text("model.invented").in(language));
        } else if (!prose.isEmpty()) {
            lines.add(RUNTIME.text("model.says").in(language));
            prose.lines().forEach(line -> lines.add("> " + line));
        }
        Object result = found.size() == 1 ? requireNonNull(found.get(0).result()) : Map.of();
        return Outcome.answered(String.join("\n", lines), result)
                .withProse(borneOut && !prose.isEmpty() ? prose : null);
    }

    /** A bare number up to ten is a word like any other: "one of these", the 2 of a list. */
    private static Set<BigDecimal> figures(String text) {
        Sentence sentence = WORDS.read(ID.matcher(text).replaceAll(" "));
        Set<BigDecimal> figures = new TreeSet<>();
        int at = 0;
        while (at < sentence.size()) {
            Optional<Sum> sum = Sums.read(sentence, at);
            sum.filter(found -> found.isMarked()
                            || found.value().scale() > 0
                            || found.value().compareTo(BigDecimal.TEN) > 0)
                    .ifPresent(found -> figures.add(found.value()));
            at = sum.map(Sum::end).orElse(at + 1);
        }
        return figures;
    }
}
