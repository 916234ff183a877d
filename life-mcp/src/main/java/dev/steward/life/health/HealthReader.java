package dev.steward.life.health;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Labelled;
import dev.steward.kit.language.Lexer;
import dev.steward.kit.language.Lexicon;
import dev.steward.kit.language.Numbers;
import dev.steward.kit.language.Numeral;
import dev.steward.kit.language.Remainder;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;
import dev.steward.kit.language.When;
import dev.steward.kit.schedule.TimingPhrase;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Reads "weight 72", "slept 7h30", "run 5k in 28 min", "lunch 600 kcal", 体重 72, 跑步5公里. Every word and number must be
 * accounted for, so "running shoes 500" and "yoga 80" are left to the ledger.
 */
record HealthReader(Lexicon words, boolean shared) implements PhraseReader {
    private record Quantity(double value, String unit) {}

    @Override
    public Optional<Reading> claim(String text, Context context) {
        return Labelled.read(words, text)
                .filter(label -> Lexer.split(text).tokens().stream().anyMatch(token -> token.isSymbol(":")))
                .map(label -> {
                    Reading reading = read(label.text(), context);
                    return reading instanceof Reading.Call
                            ? reading
                            : call("health.log", Json.object().put("note", label.text()));
                });
    }

    @Override
    public Reading read(String text, Context context) {
        var message = new Remainder(words, text);
        Sentence sentence = message.sentence();
        if (!sentence.tokens().stream()
                .anyMatch(word -> word.isAny("metric", "sport", "health") || word.is("gauge", "kcal"))) {
            return new Reading.NotMine();
        }
        boolean looksBack = sentence.has("trend")
                || (sentence.has("metric")
                        && new Remainder(words, text)
                                .takeTime(context.today(), When::isPeriod)
                                .isPresent());
        return (looksBack
                        ? trend(message, context)
                        : night(text, sentence, context).or(() -> figures(message, context)))
                .orElseGet(Reading.NotMine::new);
    }

    @Override
    public Optional<Reading.Call> clause(String text, Context context) {
        return read(text, context) instanceof Reading.Call call
                        && call.call().tool().equals("health.log")
                ? Optional.of(call)
                : Optional.empty();
    }

    /** "Slept 11pm to 7am last night" says how long, and ends today. */
    private Optional<Reading> night(String text, Sentence sentence, Context context) {
        if (!sentence.tokens().stream().anyMatch(word -> word.is("metric", "sleep"))) {
            return Optional.empty();
        }
        String undated = sentence.tokens().stream()
                .filter(word -> word.is("day", "-1") && word.is("daypart"))
                .findAny()
                .map(word -> sentence.text().substring(0, word.start()) + " "
                        + sentence.text().substring(word.end()))
                .orElse(text);
        var timing = new TimingPhrase(undated, context.sentAt(), true);
        return timing.minutes()
                .filter(minutes -> timing.arguments().has("at") && !timing.namesADay())
                .flatMap(minutes -> figures(new Remainder(words, timing.rest() + " " + minutes + " min"), context));
    }

    private Optional<Reading> trend(Remainder message, Context context) {
        ObjectNode arguments = Json.object();
        message.take("metric", "sport").stream()
                .findFirst()
                .ifPresent(word -> arguments.put("metric", word.is("sport") ? "exercise" : word.value("metric")));
        message.takeTime(context.today(), When::isPeriod)
                .ifPresent(when -> arguments
                        .put("by", when.from().plusWeeks(2).isAfter(when.to()) ? "week" : "month")
                        .put(
                                "to",
                                Collections.min(List.of(when.to(), context.today()))
                                        .toString()));
        message.take("gauge").stream()
                .filter(unit -> Metric.DISTANCE.factor(unit.value("gauge")).isPresent())
                .forEach(unit -> arguments.put("metric", "distance"));
        message.take("by").forEach(word -> arguments.put("by", word.value("by")));
        message.take("trend", "health", "filler");
        return Optional.of(call("health.trends", arguments))
                .filter(call -> message.words().isEmpty());
    }

    private Optional<Reading> figures(Remainder message, Context context) {
        Sentence sentence = message.sentence();
        Optional<When> when = message.takeTime(
                context.today(),
                found -> found.isDay() && !sentence.at(found.start()).key().contains("."));
        List<Quantity> quantities = quantities(message);
        List<Token> subjects = message.take("metric", "sport");
        message.take("filler", "daypart");
        if (quantities.isEmpty() && when.isEmpty() && subjects.stream().allMatch(word -> word.is("metric"))) {

            return trend(new Remainder(words, sentence.text()), context);
        }
        Set<String> kinds = subjects.stream()
                .map(word -> word.is("sport") ? "exercise" : word.value("metric"))
                .collect(toSet());
        ObjectNode arguments = Json.object();
        boolean understood =
                !quantities.isEmpty() && quantities.stream().allMatch(quantity -> place(quantity, kinds, arguments));
        boolean meal = arguments.has("food_kcal");
        LocalDate day = when.map(When::from).orElse(context.today());
        if (!understood
                || message.isQuestion()
                || day.isAfter(context.today())
                || (meal ? sentence.has("unreal") : !message.words().isEmpty())) {
            return Optional.empty();
        }
        // Sleep counts for the morning that it ends on.
        boolean lastNight = arguments.has("sleep_hours")
                && when.filter(found -> sentence.at(found.start()).is("daypart") && day.isBefore(context.today()))
                        .isPresent();
        arguments
                .put("date", day.plusDays(lastNight ? 1 : 0).toString())
                .put("whole_day", arguments.has("steps") && !kinds.contains("exercise"));
        Optional<String> note = meal
                ? message.name()
                : subjects.stream()
                        .filter(word -> word.is("sport"))
                        .findFirst()
                        .map(word -> sentence.text().substring(word.start(), word.end()));
        return Optional.of(call("health.log", arguments.put("note", note.orElse(null))));
    }

    /** Each number, with the unit after it. Minutes that follow hours are part of them. */
    private static List<Quantity> quantities(Remainder message) {
        Sentence sentence = message.sentence();
        List<Quantity> found = new ArrayList<>();
        int afterHours = -1;
        for (int i = 0; i < sentence.size(); i++) {
            boolean half = sentence.at(i).is("half_hour");
            Numeral number = half
                    ? new Numeral(BigDecimal.valueOf(30), i, true, false, false, false)
                    : sentence.at(i).is("one") && sentence.at(i + 1).is("gauge")
                            ? new Numeral(BigDecimal.ONE, i + 1, true, false, false, false)
                            : Numbers.read(sentence, i).orElse(null);
            if (message.isTaken(i)
                    || number == null
                    || number.vague()
                    || (number.spelled()
                            && !half
                            && !sentence.at(number.end()).isAny("gauge", "counter")
                            && number.end() < sentence.size())) {
                continue;
            }
            int end = number.end() + (sentence.at(number.end()).is("counter") ? 1 : 0);
            double value =
                    number.value().doubleValue() + (!half && sentence.at(end).is("and_a_half") ? 0.5 : 0);
            // Nobody swims 30 metres, or for 1,500 minutes.
            boolean minutes = half || (sentence.at(end).key().equals("m") && value < 100);
            String unit = minutes ? "min" : sentence.at(end).value("gauge");
            end += unit.isEmpty() ? 0 : 1;
            // "5k" has been read as 5,000.
            Quantity quantity = new Quantity(
                    value,
                    unit.isEmpty() && sentence.at(end - 1).key().equals("k") && sentence.has("covers_ground")
                            ? "k"
                            : unit);
            if (i == afterHours
                    && (unit.equals("min") || (unit.isEmpty() && (sentence.at(i).glued() || !sentence.has("sport"))))
                    && value < 60) {
                quantity = new Quantity(found.remove(found.size() - 1).value() + value / 60, "h");
            }
            found.add(quantity);
            message.take(i, sentence.at(end - 1).is("metric") ? end - 1 : end);
            afterHours = unit.equals("h") ? end : -1;
            i = end - 1;
        }
        return found;
    }

    /** A bare number is a figure only beside a word that nobody buys. */
    private static boolean place(Quantity quantity, Set<String> kinds, ObjectNode arguments) {
        String unit = quantity.unit();
        boolean alone = kinds.size() == 1 && (unit.isEmpty() || unit.equals("k"));
        boolean exercise = kinds.contains("exercise");
        String field;
        double factor = 1;
        if (kinds.contains("weight")
                && ((alone && unit.isEmpty()) || Metric.WEIGHT.factor(unit).isPresent())) {
            field = "weight";
            arguments.put("weight_unit", unit);
        } else if (kinds.contains("sleep")
                && !exercise
                && ((alone && quantity.value() <= 24)
                        || Metric.SLEEP.factor(unit).isPresent())) {
            field = "sleep_hours";
            factor = Metric.SLEEP.factor(unit).orElse(1.0);
        } else if (kinds.contains("steps") && (alone || unit.equals("count"))) {
            field = "steps";
        } else if (kinds.contains("resting_heart_rate") && (alone || unit.equals("count/min"))) {
            field = "resting_heart_rate";
        } else if (unit.equals("kcal")) {
            field = exercise ? "active_kcal" : "food_kcal";
        } else if (exercise
                && !kinds.contains("sleep")
                && Metric.EXERCISE.factor(unit).isPresent()) {
            field = "exercise_minutes";
            factor = Metric.EXERCISE.factor(unit).orElseThrow();
        } else if (exercise && (unit.equals("k") || Metric.DISTANCE.factor(unit).isPresent())) {
            field = "distance_km";
            factor = Metric.DISTANCE.factor(unit).orElse(0.001);
        } else {
            return false;
        }
        return arguments.putIfAbsent(
                        field,
                        Json.tree(BigDecimal.valueOf(quantity.value() * factor).setScale(4, RoundingMode.HALF_UP)))
                == null;
    }

    private Reading call(String tool, ObjectNode arguments) {
        return new Reading.Call(tool, arguments).keptLocal(!shared);
    }
}
