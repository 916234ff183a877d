package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.finance.bookkeeping.Bookkeeper;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.currency.Trips;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.domain.Proposal;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;
import dev.steward.policy.caller.Context;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A small grammar over tagged tokens. A message is cut into {@link Piece}s, {@link Amounts} accounts for every number,
 * and the first reader that recognises it has it: an edit, a trip or the fund, a query, or new entries.
 */
public record FinanceReader(Platform platform, Supplier<Ledger> ledgers, Trips trips) implements PhraseReader {
    /** The grammar looks from each amount and date to the others, so bounding both keeps its time linear in the text. */
    private static final int MAX_LENGTH = 2_000;

    private static final int MAX_NUMBERS = 2 * Bookkeeper.MAX_ENTRIES;

    @Override
    public Reading read(String text, Context context) {
        Optional<Sentence> sentence = withinLimits(text);
        if (sentence.isEmpty()) {
            return new Reading.NoWrite(FINANCE.text("no_write.too_long", MAX_LENGTH, Bookkeeper.MAX_ENTRIES));
        }
        Ledger ledger = ledgers.get();
        LocalDate today = context.today();
        Phrase message = Phrase.scan(sentence.get(), today, true);
        var entries = new EntryReader(new Whereabouts(platform, trips, context), ledger);
        Optional<Reading> command = new RecurringReader(
                        platform, context, rest -> entries.read(withAnAmount(rest, today)))
                .read(text)
                .or(() ->
                        new PlanReader(message, today, ledger, platform.region().currency(), platform).read())
                .or(() -> EditReader.mayApplyTo(sentence.get())
                        ? new EditReader(platform, ledger, context).read(sentence.get())
                        : Optional.empty())
                .or(() -> new StandingReader(
                                message, today, platform.region().currency().toString(), trips)
                        .read())
                .or(() -> new QueryReader(
                                message, today, ledger, trips, platform.region().currency())
                        .read());
        return command.orElseGet(() -> entries.read(withAnAmount(message, today)));
    }

    /** In "rent Jan 1 2000", the year was the amount after all. A month's year or a time of day never is: "rent for March 2027" and "lunch at 12" have none. */
    private static Phrase withAnAmount(Phrase greedy, LocalDate today) {
        if (greedy.any(Piece::isSum) || greedy.hasAny("tally", "query")) {
            return greedy;
        }
        Phrase modest = Phrase.scan(greedy.sentence(), today, false);
        boolean stillNone = modest.sums().stream()
                .anyMatch(i -> isATime(modest, i)
                        || modest.at(i + 1).token().is("measure")
                        || (modest.at(i - 1).isWhen()
                                && modest.at(i - 1).time().isPeriod()
                                && modest.at(i).money().value().precision() == 4));
        return stillNone ? greedy : modest;
    }

    /** "At 12" and "at 9 this morning", but not "2 coffees at 18". */
    private static boolean isATime(Phrase phrase, int sum) {
        return phrase.at(sum - 1).is("at")
                && (!Item.at(phrase, sum).isUnitPrice()
                        || phrase.at(sum + 1).token().is("daypart"));
    }

    private static Optional<Sentence> withinLimits(String text) {
        return Optional.of(text)
                .filter(typed -> typed.length() <= MAX_LENGTH)
                .map(Vocabulary::read)
                .filter(sentence -> !isCrowded(sentence));
    }

    private static boolean isCrowded(Sentence sentence) {
        long days = sentence.tokens().stream()
                .filter(token -> token.isAny("day", "weekday", "month", "someday", "holiday", "unit"))
                .count();
        long numbers = IntStream.range(0, sentence.size())
                .filter(i -> isNumeric(sentence.at(i))
                        && !(isNumeric(sentence.at(i - 1)) && sentence.at(i).glued()))
                .count();
        return days > MAX_NUMBERS || numbers > MAX_NUMBERS;
    }

    private static boolean isNumeric(Token token) {
        return token.isDigits() || token.isAny("digit", "scale");
    }

    @Override
    public Map<String, String> answer(String field, String text, JsonNode known, Context context) {
        return withinLimits(text)
                .map(sentence -> Phrase.scan(sentence, context.today(), field.equals("date")))
                .map(message ->
                        new Answers(message, known, new Whereabouts(platform, trips, context), ledgers.get()).to(field))
                .orElse(Map.of());
    }

    @Override
    public Optional<Reading> followUp(String text, Supplier<Optional<Exchange>> earlier, Context context) {
        LocalDate today = context.today();
        Optional<Sentence> words = withinLimits(text);
        return words.filter(JustShown::mayBePointedAt)
                .flatMap(sentence -> new JustShown(
                                Phrase.scan(sentence, today, false), new EditReader(platform, ledgers.get(), context))
                        .read(earlier))
                .or(() -> words.filter(EditReader::mayMeanTheLast)
                        .flatMap(sentence ->
                                new EditReader(platform, ledgers.get(), context).ofAnUnwrittenEntry(sentence, earlier)))
                .or(() -> words.filter(FollowUp::mayBeOne)
                        .flatMap(sentence -> new FollowUp(
                                        Phrase.scan(sentence, today, true), today, ledgers.get(), trips)
                                .to(earlier)));
    }

    @Override
    public Optional<Proposal.Grounded> ground(Proposal proposal, Context context) {
        if (!proposal.calls().get(0).tool().startsWith("finance.")) {
            return Optional.empty();
        }
        Function<String, Phrase> scan =
                text -> Phrase.scan(withinLimits(text).orElseGet(() -> Vocabulary.read("")), context.today(), true);
        var words = new Words(
                withAnAmount(scan.apply(proposal.words()), context.today()),
                proposal.earlier().stream().map(scan).toList());
        var whereabouts = new Whereabouts(platform, trips, context);
        return Optional.of(
                ProposedEntries.TOOLS.contains(proposal.calls().get(0).tool())
                        ? new ProposedEntries(words, whereabouts, ledgers.get()).ground(proposal)
                        : new ProposedChange(words, ledgers.get(), context)
                                .ground(proposal.calls().get(0)));
    }

    @Override
    public void answered(String field, String value, Context context) {
        if (field.equals(Whereabouts.FIELD)) {
            new Whereabouts(platform, trips, context).remember(value);
        }
    }
}
