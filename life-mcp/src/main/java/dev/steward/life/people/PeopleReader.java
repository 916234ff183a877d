package dev.steward.life.people;

import static dev.steward.life.people.Circle.PEOPLE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Remainder;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.When;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.ToolCall;
import java.time.LocalDate;
import java.time.MonthDay;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads "called Mum", "Wen's birthday is 3 March", "keep in touch with Dad every 2 weeks", 给妈妈打了电话. All that is left of a message must be one name. */
record PeopleReader(Circle circle) implements PhraseReader {
    private static final Pattern CAPITALISED = Pattern.compile("\\p{Lu}\\p{Ll}+( \\p{Lu}\\p{Ll}+){0,2}");
    private static final Pattern NICKNAME = Pattern.compile("[小老阿]\\p{IsHan}");
    private static final Pattern SHORT_CHINESE = Pattern.compile("\\p{IsHan}{2,3}");
    private static final int LONGEST_NAME = 4;

    @Override
    public Reading read(String text, Context context) {
        var message = new Remainder(circle.words(), text);
        Sentence sentence = message.sentence();
        Optional<Reading> reading;
        if (!context.caller().holdsAny(Set.of(People.READ, People.WRITE))) {
            reading = Optional.empty();
        } else if (sentence.has("everyone")) {
            message.take("everyone");
            reading = Optional.<Reading>of(new Reading.Call("people.list", Json.object()))
                    .filter(call -> message.words().isEmpty());
        } else if (sentence.has("enquiry")) {
            message.take("enquiry", "contact", "touch", "birthday", "link", "filler");
            reading = message.name()
                    .filter(this::isKnown)
                    .map(name -> new Reading.Call("people.list", Json.object().put("name", name)));
        } else if (message.isQuestion() || sentence.has("unreal")) {
            reading = Optional.empty();
        } else if (sentence.has("birthday")) {
            reading = birthday(message, context);
        } else if (sentence.has("touch") && sentence.has("days")) {
            reading = Circle.takeCadence(message)
                    .flatMap(days -> about(
                            message,
                            "people.describe",
                            Json.object().put("cadence", days),
                            true,
                            "touch",
                            "each_time"));
        } else {
            reading = contact(message, text, context);
        }
        return reading.orElseGet(Reading.NotMine::new);
    }

    private Optional<Reading> birthday(Remainder message, Context context) {
        return message.takeTime(context.today(), When::isDay)
                .flatMap(when -> about(
                        message,
                        "people.describe",
                        Json.object()
                                .put(
                                        "birthday",
                                        MonthDay.from(when.from()).toString().substring(2)),
                        true,
                        "birthday"));
    }

    /** "Lunch with Wen" may be an expense that lacks its amount, so it is a contact only with someone known. */
    private Optional<Reading> contact(Remainder message, String text, Context context) {
        Sentence sentence = message.sentence();
        if (!sentence.has("contact") && !(sentence.has("outing") && sentence.has("link"))) {
            return Optional.empty();
        }
        LocalDate day =
                message.takeTime(context.today(), When::isDay).map(When::from).orElse(context.today());
        message.take("daypart");
        ObjectNode arguments = Json.object().put("date", day.toString()).put("note", text);
        return day.isAfter(context.today())
                ? Optional.empty()
                : about(message, "people.log_contact", arguments, sentence.has("contact"), "contact", "outing");
    }

    /** @param strangers whether to ask about starting a page for what looks like a name */
    private Optional<Reading> about(
            Remainder message, String tool, ObjectNode arguments, boolean strangers, String... known) {
        message.take(known);
        message.take("link", "filler");
        return message.name().flatMap(name -> {
            var call = new Reading.Call(tool, arguments.put("name", name));
            boolean plausible = strangers
                    && (isName(name) || SHORT_CHINESE.matcher(name).matches())
                    && !circle.words().read(name).has("nobody");
            return isKnown(name)
                    ? Optional.of(call)
                    : Optional.of(call)
                            .filter(any -> plausible)
                            .map(any -> call.onceConfirmed(PEOPLE.text("stranger", name)));
        });
    }

    @Override
    public Optional<Reading.Call> clause(String text, Context context) {
        return circle.words().read(text).has("contact")
                        && read(text, context) instanceof Reading.Call call
                        && call.open().isEmpty()
                        && call.call().tool().equals("people.log_contact")
                ? Optional.of(call)
                : Optional.empty();
    }

    /** "Coffee with Wen and Tom 38", 和小王吃饭80. */
    @Override
    public List<ToolCall> beside(String text, Receipt recorded, Context context) {
        JsonNode entry = recorded.entry();
        if (recorded.change() != Receipt.Change.CREATED
                || !entry.path("kind").asText().equals("expense")
                || !context.caller().holdsAny(Set.of(People.WRITE))) {
            return List.of();
        }
        String what = entry.path("name").asText();
        Sentence sentence = circle.words().read(text);
        // Every word of a title is capitalised, so there a capital says nothing.
        Predicate<String> isPerson = who -> isKnown(who)
                || (!text.contains("With")
                        && isName(who)
                        && (what.contains(who) || NICKNAME.matcher(who).matches()));
        Set<String> names = new LinkedHashSet<>();
        for (int i = 0, lastEnd = -1; i < sentence.size() && sentence.has("outing"); i++) {
            if (sentence.at(i).is("with")
                    || (i == lastEnd
                            && (sentence.at(i).is("and") || sentence.at(i).isSymbol("、,")))) {
                int start = i + (sentence.at(i + 1).is("filler") ? 2 : 1);
                lastEnd = IntStream.rangeClosed(start + 1, Math.min(start + LONGEST_NAME, sentence.size()))
                        .filter(end -> isPerson.test(sentence.typed(start, end)))
                        .max()
                        .orElse(-1);
                if (lastEnd > 0) {
                    names.add(sentence.typed(start, lastEnd));
                }
            }
        }
        return names.stream()
                .filter(who -> circle.called(who).size() < 2)
                .map(who -> new ToolCall(
                        "people.log_contact",
                        Json.object()
                                .put("name", who)
                                .put("date", entry.path("date").asText())
                                .put("note", what)))
                .toList();
    }

    private boolean isKnown(String name) {
        return circle.kinship(name).isPresent() || !circle.called(name).isEmpty();
    }

    private boolean isName(String name) {
        return (CAPITALISED.matcher(name).matches() || NICKNAME.matcher(name).matches())
                && circle.words().read(name).tokens().stream()
                        .noneMatch(word -> word.isAny("nobody", "outing", "weekday", "day", "currency"));
    }
}
