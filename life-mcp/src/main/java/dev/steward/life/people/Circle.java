package dev.steward.life.people;

import static java.util.stream.Collectors.joining;

import dev.steward.kit.language.Lexer;
import dev.steward.kit.language.Lexicon;
import dev.steward.kit.language.Numbers;
import dev.steward.kit.language.Numeral;
import dev.steward.kit.language.Remainder;
import dev.steward.kit.language.Sentence;
import dev.steward.life.vault.Vault;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Text;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The pages in {@code people/}, as they are now. */
record Circle(Vault vault, Lexicon words) {
    static final Messages PEOPLE = new Messages("messages.people");

    private static final int DAYS_BETWEEN_NUDGES = 7;

    String folder() {
        return vault.asSpelled("people");
    }

    List<Person> all() {
        return vault.pagesIn(folder()).stream()
                .flatMap(path -> vault.skim(path).map(page -> Person.of(path, page, this::days)).stream())
                .toList();
    }

    private Optional<Integer> days(String cadence) {
        var phrase = new Remainder(words, cadence);
        return cadence.matches("[1-9]\\d{0,3}") ? Optional.of(Integer.parseInt(cadence)) : takeCadence(phrase);
    }

    /** "Every 2 weeks", "monthly", "14d", 每两周. */
    static Optional<Integer> takeCadence(Remainder phrase) {
        Sentence sentence = phrase.sentence();
        Optional<Numeral> count = IntStream.range(0, sentence.size())
                .boxed()
                .flatMap(i ->
                        Numbers.read(sentence, i, 1, 1000)
                                .filter(number -> sentence.at(number.end()).is("days"))
                                .stream()
                                .peek(number -> phrase.take(i, number.end())))
                .findFirst();
        return phrase.take("days").stream()
                .findFirst()
                .map(unit -> unit.number("days") * count.map(Numeral::whole).orElse(1));
    }

    /** By a whole name or an alias, else by another word for the same relative, else by a first name. */
    List<Person> called(String name) {
        List<Person> all = all();
        String key = Lexer.key(name);
        return Stream.<Predicate<String>>of(
                        known -> Lexer.key(known).equals(key),
                        known -> kinship(known).isPresent() && kinship(known).equals(kinship(name)),
                        known -> Lexer.key(known).startsWith(key + " "))
                .map(fits -> all.stream()
                        .filter(person -> person.names().anyMatch(fits))
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    Optional<String> kinship(String name) {
        Sentence sentence = words.read(name);
        return Optional.of(sentence.at(0))
                .filter(word -> sentence.size() == 1 && word.is("kin"))
                .map(word -> word.value("kin"));
    }

    /** One line at most. Birthdays come first. Those who are due take turns by the calendar, so nobody comes up twice in a week. */
    Optional<Text> nudge(LocalDate today) {
        List<Person> all = all();
        String celebrating = all.stream()
                .filter(person -> person.celebrates(today))
                .map(Person::name)
                .collect(joining(", "));
        if (!celebrating.isEmpty()) {
            return Optional.of(PEOPLE.text("nudge.birthday", celebrating));
        }
        List<Person> kept =
                all.stream().filter(person -> person.cadence() != null).toList();
        return kept.stream()
                .skip(today.toEpochDay() % Math.max(DAYS_BETWEEN_NUDGES, kept.size()))
                .findFirst()
                .filter(person -> person.isDue(today))
                .map(person -> person.lastContact() == null
                        ? PEOPLE.text("nudge.never", person.name())
                        : PEOPLE.text(
                                "nudge", person.name(), person.lastContact().until(today, ChronoUnit.DAYS)));
    }
}
