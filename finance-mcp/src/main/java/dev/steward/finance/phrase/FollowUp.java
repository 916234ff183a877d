package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.currency.Trips;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.PhraseReader.Exchange;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Sentence;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads what only changes the question before it: "and last month?", "what about taxis", "by category", 其中餐饮呢, "more". */
record FollowUp(Phrase message, LocalDate today, Ledger ledger, Trips trips) {
    /** Other ways to show the same entries. */
    private static final String[] FORMS = {"grouping", "average", "listing", "largest", "search"};

    private static final String[] OPENERS = {"and", "following", "except", "versus", "preceding"};

    /** In words: "the last 7 days". */
    private static final int LONGEST_PERIOD = 5;

    /** Most messages have no such word, and need not be scanned. */
    static boolean mayBeOne(Sentence sentence) {
        return sentence.tokens().stream()
                        .anyMatch(word -> word.isAny(OPENERS) || word.isAny(FORMS) || word.is("next_page"))
                || (sentence.size() <= LONGEST_PERIOD && sentence.has("unit"));
    }

    Optional<Reading> to(Supplier<Optional<Exchange>> earlier) {
        Phrase words = message.without(piece -> !piece.isWord() && !piece.isWhen() && !piece.isSum());
        boolean turnsThePage =
                words.has("next_page") && !words.any(piece -> !piece.isAny("next_page", "query", "aside"));
        if (!turnsThePage && !changesAQuestion(words)) {
            return Optional.empty();
        }
        return earlier.get()
                .filter(last -> last.call().tool().equals(QueryReader.TOOL))
                .flatMap(last -> turnsThePage
                        ? Optional.of(nextPage(last))
                        : changed(last.call().arguments()));
    }

    private boolean changesAQuestion(Phrase words) {
        if (words.hasAny(FORMS)
                && !words.any(piece -> (!piece.isAny(FORMS)
                                && !piece.isAny(
                                        "query", "that", "aside", "filler", "pronoun", "the", "chat", "measure"))
                        || piece.isAny("ledger_wide", "transfers"))) {
            return true;
        }
        boolean onlyAPeriod =
                words.size() == 1 && words.at(0).isWhen() && words.at(0).time().isPeriod();
        return (onlyAPeriod
                        || words.at(0).isAny(OPENERS)
                        || words.at(words.size() - 1).is("following"))
                && !words.any(piece -> piece.isSum()
                        || piece.isUnknown()
                        || piece.isAny("paid", "plan", "negation", "beyond")
                        || (piece.is("query") && !words.at(0).isAny("split", "versus")))
                && !new QueryDays(message, today).areUnclear();
    }

    private static Reading nextPage(Exchange last) {
        String cursor = last.result().path("next_cursor").asText();
        return cursor.isEmpty()
                ? new Reading.NoWrite(FINANCE.text("no_write.last_page"))
                : new Reading.Call(
                        QueryReader.TOOL, last.call().arguments().deepCopy().put("cursor", cursor));
    }

    /** The earlier question, with what this one names in place of its own. */
    private Optional<Reading> changed(ObjectNode earlier) {
        ObjectNode arguments = earlier.deepCopy().without("cursor");
        ObjectNode subject = new QuerySubject(message, today, ledger, trips).arguments();
        if (subject.has("name") || subject.has("category") || subject.has("kind")) {
            arguments.remove(List.of("name", "category", "kind", "except", "to_account"));
        }
        new QueryDays(message, today).change(arguments);
        if (message.has("versus") && !subject.isEmpty()) {
            return Optional.of(new Reading.NoWrite(FINANCE.text("no_write.beyond")));
        }
        arguments.setAll(subject);
        QueryReader.grouping(message).ifPresent(grouping -> arguments.put("group_by", grouping));
        if (message.has("average")) {
            arguments.put("average", true);
        }
        if (message.hasAny("largest", "listing", "search") && !message.has("grouping")) {
            arguments.remove(List.of("group_by", "limit", "average"));
        }
        if (message.has("largest")) {
            arguments.put("largest", true).put("limit", QueryReader.LARGEST);
        }
        return arguments.equals(earlier) && !message.hasAny(FORMS)
                ? Optional.empty()
                : Optional.of(new Reading.Call(QueryReader.TOOL, arguments));
    }
}
