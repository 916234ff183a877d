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
        if (pointer < 0
                || message.slice(0, pointer)
                        .any(piece -> piece.isThing() || piece.isSum() || piece.isAny("paid", "becomes", "to"))) {
            return Optional.empty();
        }
        if (message.at(pointer).is("all_shown")) {
            return earlier.get()
                    .filter(last -> last.call().tool().equals("finance.log_entries")
                            && last.receipts().size() > 1)
                    .flatMap(last -> edits.ofTheLast(last.receipts().size(), without(pointer, pointer + 1)));
        }
        boolean numbered = message.at(pointer).is("nth");
        int place = numbered
                ? Numbers.read(message.sentence(), message.at(pointer + 1).start(), 1, LONGEST_PAGE)
                        .map(Numeral::whole)
                        .orElse(0)
                : message.at(pointer).token().number("ordinal");
        int noun = pointer + (numbered ? 2 : 1);
        boolean pronominal =
                message.at(noun).countsOne() || message.at(noun).isAny("counter", "measure", "listing", "entry");
        Phrase rest = without(pointer, pronominal ? noun + 1 : noun);
        // "The first coffee" and "first aid kit" point at no line.
        if (rest.at(pointer).isThing()
                || rest.at(pointer).isUnknown()
                || rest.at(pointer).isSum()) {
            return Optional.empty();
        }
        boolean ordered = message.hasAny("remove", "change") && !message.any(Piece::isThing);
        if (rest.hasAny("ordinal", "nth")
                || (rest.at(pointer).is("and") && rest.at(pointer + 1).number())) {
            return Optional.<Reading>of(new Reading.NoWrite(FINANCE.text("no_write.one_line")))
                    .filter(several -> ordered);
        }
        return earlier.get()
                .map(JustShown::ids)
                .filter(ids -> ids.size() > 1 && place >= 1 && place <= ids.size())
                .map(ids -> edits.read(rest, ids.get(place - 1)))
                .orElseGet(() -> Optional.<Reading>of(new Reading.NoWrite(FINANCE.text("no_write.no_line")))
                        .filter(none -> ordered));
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
