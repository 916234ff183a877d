package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;

import dev.steward.kit.domain.PhraseReader.Exchange;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Numbers;
import dev.steward.kit.language.Numeral;
import dev.steward.kit.language.Sentence;
import dev.steward.policy.outcome.Receipt;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads an edit that points into the last reply: "delete the first one", 第二个改成22, "all of those were yesterday". */
record JustShown(Phrase message, EditReader edits) {
    private static final int LONGEST_PAGE = 200;

    static boolean mayBePointedAt(Sentence sentence) {
        return sentence.tokens().stream().anyMatch(word -> word.isAny("ordinal", "nth", "all_shown"));
    }

    Optional<Reading> read(Supplier<Optional<Exchange>> earlier) {
        int pointer = message.find(piece -> piece.isAny("ordinal", "nth", "all_shown"));
        // Any other word may turn it round, as in "all but the first" and 倒数第一个.
        if (pointer < 0 || !isOnly(message.slice(0, pointer), "remove", "change", "actually", "the", "object")) {
            return Optional.empty();
        }
        return message.at(pointer).is("all_shown")
                ? earlier.get()
                        .filter(last -> last.call().tool().equals("finance.log_entries")
                                && last.receipts().size() > 1)
                        .flatMap(last -> edits.ofTheLast(last.receipts().size(), without(pointer, pointer + 1)))
                : oneLine(pointer, earlier);
    }

    private Optional<Reading> oneLine(int pointer, Supplier<Optional<Exchange>> earlier) {
        boolean numbered = message.at(pointer).is("nth");
        int place = numbered
                ? Numbers.read(message.sentence(), message.at(pointer + 1).start(), 1, LONGEST_PAGE)
                        .map(Numeral::whole)
                        .orElse(0)
                : message.at(pointer).token().number("ordinal");
        int noun = pointer + (numbered ? 2 : 1);
        int end = message.at(noun).countsOne() || message.at(noun).is("line") ? noun + 1 : noun;
        Phrase after = message.slice(end, message.size());
        boolean ordered = message.hasAny("remove", "change") && !message.any(Piece::isThing);
        if (after.at(0).is("and")) {
            return declined("no_write.one_line", ordered);
        }
        // "The first coffee" and 第一天 are no line, and "the first one from yesterday" need not be this list's.
        if (!after.at(0).isAny("becomes", "to", "using") && !isOnly(after, "remove", "did")) {
            return Optional.empty();
        }
        return earlier.get()
                .map(JustShown::ids)
                .filter(ids -> ids.size() > 1 && place >= 1 && place <= ids.size())
                .map(ids -> edits.read(without(pointer, end), ids.get(place - 1)))
                .orElseGet(() -> declined("no_write.no_line", ordered));
    }

    private static boolean isOnly(Phrase words, String... tags) {
        return !words.any(piece -> !piece.isAny(tags)
                && !piece.is("aside")
                && !(piece.is("filler") && !piece.is("both"))
                && !piece.endsClause());
    }

    private static Optional<Reading> declined(String why, boolean ordered) {
        return ordered ? Optional.of(new Reading.NoWrite(FINANCE.text(why))) : Optional.empty();
    }

    private Phrase without(int start, int end) {
        return message.without(message.slice(start, end)::contains);
    }

    private static List<String> ids(Exchange last) {
        return (last.call().tool().equals(QueryReader.TOOL)
                        ? last.result().path("entries").valueStream()
                        : last.receipts().stream()
                                .filter(receipt -> last.call().tool().startsWith("finance."))
                                .map(Receipt::entry))
                .map(entry -> entry.path("id").asText())
                .toList();
    }
}
