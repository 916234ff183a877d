package dev.steward.life.agenda;

import static dev.steward.life.agenda.Calendars.AGENDA;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Labelled;
import dev.steward.kit.language.Lexicon;
import dev.steward.kit.language.Remainder;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;
import dev.steward.kit.schedule.Cadence;
import dev.steward.kit.schedule.TimingPhrase;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads "event: dentist Friday 3-4pm", "task: renew passport", "done: passport", "what's on tomorrow", 日程：周五下午3点看牙. */
record AgendaReader(Lexicon words) implements PhraseReader {
    private static final Pattern INVITEE =
            Pattern.compile("(?i)(?:[,，]\\s*|\\b(?:with|and|invite)\\s+|邀请)*([\\w.+'-]{1,64}@[\\w.-]{1,200}\\w)");
    private static final int MAX_LENGTH = 500;

    @Override
    public Optional<Reading> claim(String text, Context context) {
        return Labelled.read(words, text).map(message -> switch (message.label()) {
            case "done" ->
                new Reading.Call(
                        "agenda.change", Json.object().put("id", message.text()).put("done", true));
            case "move" -> move(message.text(), context).orElseThrow(() -> AGENDA.refusal("not_understood"));
            case "cancel_event", "cancel_task" ->
                new Reading.Call(
                        "agenda.remove",
                        which(message.text(), context)
                                .put("kind", message.label().replace("cancel_", "")));
            default -> add(message.label(), message.text(), context);
        });
    }

    @Override
    public Reading read(String text, Context context) {
        var message = new Remainder(words, text);
        Sentence sentence = message.sentence();
        if (!context.caller().holdsAny(Set.of(Agenda.READ, Agenda.WRITE))) {
            return new Reading.NotMine();
        }
        List<Token> listing = message.take("listing");
        if (!listing.isEmpty()) {
            ObjectNode days = Json.object()
                    .put(
                            "kind",
                            listing.stream()
                                    .map(word -> word.value("listing"))
                                    .max(Comparator.naturalOrder())
                                    .orElse(""));
            message.takeTime(context.today(), when -> when.isDay() || when.isPeriod())
                    .map(when -> when.notBefore(context.today(), sentence))
                    .ifPresent(when -> days.put("from", when.from().toString())
                            .put("to", when.to().toString()));
            message.take("filler");
            if (message.words().isEmpty()) {
                return new Reading.Call("agenda.list", days);
            }
        }
        Optional<Token> destination =
                sentence.tokens().stream().filter(word -> word.is("into")).findAny();
        if (destination.isPresent() && !message.isQuestion()) {
            String rest = sentence.text()
                            .substring(
                                    sentence.at(0).is("adding") ? sentence.at(0).end() : 0,
                                    destination.get().start())
                    + " " + sentence.text().substring(destination.get().end());
            return add(destination.get().value("into"), rest, context);
        }
        if (sentence.at(0).is("moving") && sentence.has("towards")) {
            // "Move that to yesterday" is about the ledger, which has no times and no future.
            return move(sentence.text().substring(sentence.at(0).end()), context)
                    .filter(call -> call.call().arguments().hasNonNull("at")
                            || call.call()
                                            .arguments()
                                            .path("date")
                                            .asText("")
                                            .compareTo(context.today().toString())
                                    > 0)
                    .<Reading>map(call -> call)
                    .orElseGet(Reading.NotMine::new);
        }
        return appointment(text, message, context);
    }

    /** With no label, only a coming day and time with no other number looks like an appointment, and even that is asked about. */
    private Reading appointment(String text, Remainder message, Context context) {
        if (message.isQuestion()
                || message.sentence().has("asking")
                || message.sentence().tokens().stream()
                        .noneMatch(word ->
                                word.isAny("at", "meridiem") || word.is("mark", "hour") || word.isSymbol(":"))) {
            return new Reading.NotMine();
        }
        var timing = new TimingPhrase(text, context.sentAt(), true);
        ObjectNode when = timing.arguments();
        Sentence title = words.read(timing.rest());
        boolean coming = when.has("at")
                && (timing.repeatsOutright()
                        || (timing.namesADay()
                                && LocalDate.parse(when.get("from").asText())
                                        .atTime(LocalTime.parse(when.get("at").asText()))
                                        .isAfter(context.sentAt().toLocalDateTime())));
        boolean plain = title.size() > 0
                && title.tokens().stream()
                        .noneMatch(word -> word.isDigits() || word.isAny("scale", "currency", "spent"));
        return coming && plain
                ? add("event", text, context).onceConfirmed(AGENDA.text("confirm", timing.rest()))
                : new Reading.NotMine();
    }

    private static Reading.Call add(String kind, String text, Context context) {
        if (text.length() > MAX_LENGTH) {
            throw AGENDA.refusal("invalid_argument", MAX_LENGTH);
        }
        List<String> invitees = kind.equals("event")
                ? INVITEE.matcher(text).results().map(found -> found.group(1)).toList()
                : List.of();
        var timing = new TimingPhrase(
                invitees.isEmpty() ? text : INVITEE.matcher(text).replaceAll(" "), context.sentAt(), true);
        ObjectNode arguments = timing.arguments()
                .put("kind", kind)
                .put("title", timing.rest("remind").replaceFirst("(?i)\\s+(by|due|before|for)$|\\s*(之前|前)$", ""));
        timing.minutes().ifPresent(minutes -> arguments.put("minutes", minutes));
        if (timing.sentence().has("weekday") && arguments.path("every").asText().matches("month|year")) {
            throw AGENDA.refusal("not_understood.rule");
        }
        var call = new Reading.Call(
                "agenda.add", invitees.isEmpty() ? arguments : arguments.set("invitees", Json.tree(invitees)));
        return timing.leavesATime() && arguments.has("from")
                ? call.onceConfirmed(AGENDA.text(
                        "confirm.day",
                        arguments.get("title").asText(),
                        Cadence.dated(LocalDate.parse(arguments.get("from").asText())),
                        arguments.path("at").asText()))
                : call;
    }

    /** "Dentist to Friday at 4". */
    private Optional<Reading.Call> move(String text, Context context) {
        Sentence sentence = words.read(text.length() > MAX_LENGTH ? "" : text);
        return sentence.tokens().stream()
                .filter(word -> word.is("towards"))
                .flatMap(towards -> {
                    ObjectNode arguments = which(sentence.text().substring(0, towards.start()), context);
                    String target =
                            sentence.text().substring(towards.end()).strip().replaceFirst("^\\d\\d?$", "at $0");
                    // A bare weekday is in the week of the day that it leaves.
                    LocalDate monday = LocalDate.parse(
                                    arguments.path("on").asText(context.today().toString()))
                            .with(DayOfWeek.MONDAY);
                    boolean inItsWeek = monday.isAfter(context.today())
                            && words.read(target).at(0).is("weekday");
                    var timing = new TimingPhrase(
                            target, inItsWeek ? context.sentAt().with(monday) : context.sentAt(), true);
                    arguments
                            .put(
                                    "date",
                                    timing.namesADay()
                                            ? timing.arguments().get("from").asText()
                                            : null)
                            .put("minutes", timing.minutes().orElse(null))
                            .put("twelve_hour", timing.isOnADial())
                            .set("at", timing.arguments().get("at"));
                    return Stream.of(new Reading.Call("agenda.change", arguments))
                            .filter(call -> timing.rest().isEmpty()
                                    && !timing.arguments().isEmpty());
                })
                .findFirst();
    }

    private static ObjectNode which(String text, Context context) {
        var timing = new TimingPhrase(text, context.sentAt(), true);
        return Json.object()
                .put("id", timing.rest())
                .put("on", timing.namesADay() ? timing.arguments().get("from").asText() : null);
    }

    /** The day that an event lacked, perhaps with its time. */
    @Override
    public Map<String, String> answer(String field, String text, JsonNode known, Context context) {
        if (!field.equals("from")) {
            return Map.of();
        }
        var timing = new TimingPhrase(text, context.sentAt(), true);
        ObjectNode arguments = timing.arguments();
        timing.minutes().ifPresent(minutes -> arguments.put("minutes", minutes));
        return timing.rest().isEmpty()
                ? arguments
                        .propertyStream()
                        .collect(
                                toMap(Map.Entry::getKey, each -> each.getValue().asText()))
                : Map.of();
    }
}
