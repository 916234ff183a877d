package dev.steward.runtime.memory;

import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Lexicon;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import java.util.function.Predicate;

/**
 * Reads "remember that I am vegetarian", "from now on, answer in Chinese", "forget my old address" and 你记得什么.
 *
 * @param known whether any memory has all these words, since "forget it" is no order
 */
record MemoryReader(Predicate<String> known) implements PhraseReader {
    private static final Lexicon WORDS = new Lexicon("memory");

    @Override
    public Reading read(String text, Context context) {
        Sentence sentence = WORDS.read(
                text.length() > 2 * Memory.MAX_LENGTH || !context.caller().isOwner() ? "" : text);
        int start = sentence.at(0).is("polite") ? 1 : 0;
        Token order = sentence.at(start++);
        while (sentence.at(start).isSymbol(":,，")) {
            start++;
        }
        String rest = start < sentence.size() ? sentence.typed(start, sentence.size()) : "";
        boolean asks = sentence.has("question")
                || sentence.tokens().stream()
                        .anyMatch(token -> token.isSymbol("?")
                                && !sentence.at(sentence.tokens().indexOf(token) + 1)
                                        .glued());
        if (order.is("recall")) {
            return new Reading.Call("memory.search", Json.object().put("query", rest.replaceAll("[?。]", "")));
        }
        if (rest.isEmpty() || asks) {
            return new Reading.NotMine();
        }
        if (order.isAny("remember", "rule")) {
            return new Reading.Call(
                    "memory.remember", Json.object().put("text", rest).put("rule", order.is("rule")));
        }
        return order.is("forget") && known.test(rest)
                ? new Reading.Call("memory.forget", Json.object().put("id", rest))
                : new Reading.NotMine();
    }
}
