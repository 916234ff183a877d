package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.PhraseReader.Exchange;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.When;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Receipt;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells a removal from a correction, and settles which entry "that" is. */
record EditReader(Platform platform, Ledger ledger, Context context) {

    /** An entry's or an operation's id, or the start of one. */
    private static final Pattern ID = Pattern.compile("(?i)(?<![0-9a-z])[0-9a-f]{8}(-[0-9a-f-]{27})?(?![0-9a-z])");

    /** Tags of words with which an edit needs no name. */
    private static final String[] POINTING = {"actually", "erring", "ought", "change", "remove", "that", "using"};

    private static final String[] OTHER_CUES = {
        "final",
        "merely",
        "total",
        "regretting",
        "amending",
        "discard",
        "redoing",
        "off_trip",
        "restore",
        "undo",
        "becomes",
        "revising",
        "misrecorded",
        "off_by",
        "twosome",
        "rearmost",
        "settled",
        "assigning",
        "that_one"
    };

    /** Most messages have no such word, and need not be scanned again. */
    static boolean mayApplyTo(Sentence sentence) {
        return sentence.at(0).isSymbol("*")
                || sentence.at(0).isAny("paying", "filing")
                || sentence.tokens().stream().anyMatch(word -> word.isAny(POINTING) || word.isAny(OTHER_CUES));
    }

    static boolean mayMeanTheLast(Sentence sentence) {
        return sentence.tokens().stream().anyMatch(word -> word.isAny(POINTING));
    }

    /** While an entry waits for an answer or for approval, "sorry, 2500" is about that one, and must change no other. */
    Optional<Reading> ofAnUnwrittenEntry(Sentence sentence, Supplier<Optional<Exchange>> earlier) {
        return earlier.get()
                .filter(last -> ProposedEntries.TOOLS.contains(last.call().tool())
                        && last.receipts().isEmpty())
                .flatMap(last -> read(sentence))
                .filter(edit -> edit instanceof Reading.Call read && read.open().isEmpty() && isOfTheLast(read))
                .map(edit -> {
                    throw FINANCE.refusal("unknown_entry.unwritten");
                });
    }

    Optional<Reading> read(Sentence sentence) {
        Matcher found = ID.matcher(sentence.text());
        String id = found.find() ? found.group().toLowerCase(Locale.ROOT) : null;
        Phrase message =
                Phrase.scan(id == null ? sentence : Vocabulary.read(found.replaceFirst(" ")), context.today(), false);
        return read(message, id);
    }

    /** The same edit, of so many entries. The message names none. */
    Optional<Reading> ofTheLast(int count, Phrase message) {
        ObjectNode target = Json.object().put("id", "last").put("count", count);
        return message.has("remove")
                ? Optional.<Reading>of(new Reading.Call(Removals.TOOL, target))
                        .filter(all ->
                                !message.any(piece -> !piece.isAny("remove", "aside", "filler") && !piece.endsClause()))
                : new CorrectionReader(platform, ledger, context)
                        .ofSeveral(target, message.without(piece -> piece.isAny("change", "to")));
    }

    Optional<Reading> read(Phrase message, @Nullable String id) {
        boolean undoesAnUndo = message.findAll(piece -> piece.is("undo")).size() > 1;
        if ((message.has("restore") || undoesAnUndo)
                && !message.without(piece -> piece.isAny("restore", "actually", "that", "undo", "remove"))
                        .any(piece -> piece.isContent() || piece.isSum())) {
            return Optional.of(removals().restoration(undoesAnUndo));
        }
        if (message.has("that") && message.at(message.size() - 1).is("discard") && !message.has("paid")) {
            return removals().removal(message.slice(0, message.size() - 1), message.at(message.size() - 1), id);
        }
        Optional<Reading> regret = removals().regret(message);
        if (regret.isPresent()) {
            return regret;
        }

        // "The family fund actually has 1800" is about no entry.
        boolean ofTheFund = message.has("fund")
                && message.any(Piece::isSum)
                && !message.hasAny("that", "change", "top_up")
                && !message.any(Piece::isThing);
        if (ofTheFund
                || message.any(piece -> piece.isAny("asking", "plan", "reminder", "unpaid") && !piece.is("amending"))
                || (message.has("request")
                        && message.any(Piece::isThing)
                        && !message.hasAny("change", "undo", "remove", "actually")
                        && !message.at(0).is("filing"))
                || message.any(piece -> piece.isSymbol("?"))) {
            return Optional.empty();
        }
        int verb = message.find(piece -> piece.isAny("undo", "remove"));
        boolean commanding = verb >= 0
                && !message.has("negation")
                && (message.at(verb).token().isIdeographs()
                        || !message.slice(0, verb).any(piece -> piece.isContent() && !piece.is("no")));
        Optional<Reading> edit = commanding
                ? removals().removal(message, message.at(verb), id)
                : new CorrectionReader(platform, ledger, context).read(message, id);
        Optional<When> period = message.pieces().stream()
                .filter(piece -> piece.isWhen() && piece.time().isPeriod())
                .map(Piece::time)
                .findFirst();
        if (period.isPresent()) {
            return edit.map(read -> new EarlierEntries(ledger, context).within(period.get(), read));
        }
        return message.has("newest") ? edit : edit.map(this::ofWhatWasJustChanged);
    }

    /** After "change lunch to 54", "that" is the lunch, whatever was recorded since. */
    private Reading ofWhatWasJustChanged(Reading edit) {
        if (edit instanceof Reading.Call few && few.call().arguments().has("count")) {
            // "Both" may as well be two that were just listed or changed.
            return few.onceConfirmed(FINANCE.text(
                    "ask.last_few", few.call().arguments().get("count").asInt()));
        }
        if (!(edit instanceof Reading.Call read) || !isOfTheLast(read)) {
            return edit;
        }
        return platform.operations()
                .latest(context.caller())
                .filter(last -> last.order().request().tool().equals(CorrectionReader.TOOL))
                .flatMap(last -> theOneOf(last.progress().receipts()))
                .<Reading>map(receipt -> new Reading.Call(
                        read.call().with("id", receipt.entry().path("id").asText()), read.open()))
                .orElse(edit);
    }

    private static boolean isOfTheLast(Reading.Call edit) {
        return Target.isLast(edit)
                && Stream.of("named", "dated", "priced").noneMatch(edit.call().arguments()::has);
    }

    /** The refunds of a purchase change along with it, and are not what "that" means. */
    private static Optional<Receipt> theOneOf(List<Receipt> changed) {
        if (changed.stream().skip(1).anyMatch(receipt -> !receipt.entry().has("offsets"))) {
            throw FINANCE.refusal("unknown_entry.several");
        }
        return changed.stream().findFirst();
    }

    private Removals removals() {
        return new Removals(platform, ledger, context);
    }
}
