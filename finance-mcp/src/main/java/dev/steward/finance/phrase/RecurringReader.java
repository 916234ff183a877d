package dev.steward.finance.phrase;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.category.Vocabulary;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Lexer;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.schedule.Schedule;
import dev.steward.kit.schedule.TimingPhrase;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.ToolCall;
import java.util.Optional;
import java.util.function.Function;

/**
 * Reads "rent 3000 on the 1st of every month", 每月15号工资12000 and "stop recurring rent".
 *
 * @param entries reads what is left once the timing is taken out
 */
record RecurringReader(Platform platform, Context context, Function<Phrase, Reading> entries) {
    Optional<Reading> read(String text) {
        var timing = new TimingPhrase(text, context.sentAt());
        Sentence words = timing.sentence();
        boolean ordered = words.has("recurring");
        if (words.has("stop")) {
            String name = Lexer.key(timing.rest("stop", "recurring", "the", "possessive", "payment"));
            return platform.schedules().all().stream()
                    .filter(schedule -> schedule.kind() == Schedule.Kind.ENTRY
                            && Lexer.key(schedule.name()).equals(name))
                    .filter(schedule -> ordered || words.has("halt"))
                    .<Reading>map(schedule -> new Reading.Call(
                            "finance.set_recurring",
                            Json.object().put("name", schedule.name()).put("amount", "0")))
                    .findAny();
        }
        if (words.has("remind") || !(timing.repeatsOutright() || (ordered && timing.repeats()))) {
            return Optional.empty();
        }
        Phrase rest = Phrase.scan(Vocabulary.read(timing.rest("recurring", "arranging")), context.today(), true);
        // "Paid 45 for the yoga that I go to every Tuesday" tells of one payment, and "I spend 20 every day" of none.
        boolean telling = rest.hasAny("did", "chat", "spend")
                || Vocabulary.read(text).has("third_person")
                || rest.any(Piece::isWhen)
                || (rest.has("paid") && !rest.at(0).token().isIdeographs());
        if ((telling && !ordered)
                || !(entries.apply(rest) instanceof Reading.Call read)
                || read.call().tool().equals("finance.log_entries")
                || read.open().stream().anyMatch(ask -> !ordered || !ask.field().equals("amount"))) {
            return Optional.empty();
        }
        ObjectNode arguments = read.call()
                .arguments()
                .deepCopy()
                .retain("name", "amount", "currency", "category", "scope", "kind", "account", "to_account");
        if (read.call().tool().equals("finance.log_income")) {
            arguments.put("kind", "income");
        }
        return Optional.of(new Reading.Call(
                new ToolCall("finance.set_recurring", arguments.setAll(timing.arguments())), read.open()));
    }
}
