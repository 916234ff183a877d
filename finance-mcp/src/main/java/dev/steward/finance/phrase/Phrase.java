package dev.steward.finance.phrase;

import dev.steward.kit.language.Dates;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Sums;
import dev.steward.kit.language.Token;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A run of pieces: a whole message, a clause, or the part that makes one entry. A slice shares its {@code source}. */
record Phrase(Sentence sentence, List<Piece> source, int from, int size) {
    private static final Comparator<Piece> IN_TEXT = Comparator.comparingInt(Piece::start);

    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
    private static final Pattern TIME = Pattern.compile("[012]?\\d\\.[0-5][05]");
    private static final Piece EDGE = Piece.word(-1, Token.EDGE);

    Phrase(Sentence sentence, List<Piece> pieces) {
        this(sentence, pieces, 0, pieces.size());
    }

    /** Dates come first, since a number in a date is never an amount. */
    static Phrase scan(Sentence words, LocalDate today, boolean greedy) {
        Sentence sentence = new Senses(words).settled();
        var dates = new Dates(sentence, today, greedy);
        List<Piece> pieces = new ArrayList<>();
        for (int index = 0;
                index < sentence.size();
                index = pieces.get(pieces.size() - 1).end()) {
            Token token = sentence.at(index);
            int at = index;
            pieces.add(dates.read(index)
                    .map(when -> Piece.of(when, token))
                    .or(() -> Sums.read(sentence, at).map(sum -> Piece.of(sum, token)))
                    .orElseGet(() -> Piece.word(at, token)));
        }
        return Amounts.sift(new Phrase(sentence, pieces), today);
    }

    List<Piece> pieces() {
        return source.subList(from, from + size);
    }

    Piece at(int index) {
        return index >= 0 && index < size ? source.get(from + index) : EDGE;
    }

    Phrase slice(int start, int end) {
        int first = Math.max(0, Math.min(size, start));
        return new Phrase(sentence, source, from + first, Math.max(first, Math.min(size, end)) - first);
    }

    Phrase without(Predicate<Piece> unwanted) {
        List<Piece> kept = new ArrayList<>(pieces());
        return kept.removeIf(unwanted) ? new Phrase(sentence, kept) : this;
    }

    /** Or -1. Pieces stand in the order of the text, so a rule may ask this of each without taking quadratic time. */
    int indexOf(Piece piece) {
        int index = Collections.binarySearch(pieces(), piece, IN_TEXT);
        return index >= 0 && at(index).equals(piece) ? index : -1;
    }

    boolean contains(Piece piece) {
        return indexOf(piece) >= 0;
    }

    boolean has(String tag) {
        // The grammar's commonest question, where a predicate costs more than the answer.
        for (int i = 0; i < size; i++) {
            if (at(i).is(tag)) {
                return true;
            }
        }
        return false;
    }

    boolean hasAny(String... tags) {
        return any(piece -> piece.isAny(tags));
    }

    boolean any(Predicate<Piece> test) {
        return find(test) >= 0;
    }

    /** The index of the first piece that passes, or -1. */
    int find(Predicate<Piece> test) {
        for (int i = 0; i < size; i++) {
            if (test.test(at(i))) {
                return i;
            }
        }
        return -1;
    }

    /** The index of the last piece that passes, or -1. */
    int findLast(Predicate<Piece> test) {
        int last = size - 1;
        while (last >= 0 && !test.test(at(last))) {
            last--;
        }
        return last;
    }

    List<Integer> findAll(Predicate<Piece> test) {
        List<Integer> found = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            if (test.test(at(i))) {
                found.add(i);
            }
        }
        return found;
    }

    List<Integer> sums() {
        return findAll(Piece::isSum);
    }

    /** The values of a tag, each once, in order. */
    List<String> values(String tag) {
        return !has(tag)
                ? List.of()
                : pieces().stream()
                        .filter(piece -> piece.is(tag))
                        .map(piece -> piece.token().value(tag))
                        .distinct()
                        .toList();
    }

    /** The nearest piece before {@code index} that is not a filler, a time or a colon. */
    Piece before(int index) {
        int at = index - 1;
        while (at > index - 5 && (at(at).isWhen() || at(at).isSymbol(":=") || isOnlyFiller(at(at)))) {
            at--;
        }
        return at(at);
    }

    private static boolean isOnlyFiller(Piece piece) {
        return piece.is("filler") && !piece.isCue() && !piece.is("person");
    }

    int clauseStart(int index) {
        int start = index;
        while (start > 0 && !at(start - 1).endsClause()) {
            start--;
        }
        return start;
    }

    int clauseEnd(int index) {
        int end = index;
        while (end < size && !at(end).endsClause()) {
            end++;
        }
        return end;
    }

    /** Chinese is also punctuated with spaces. An amount that stands alone belongs with the words before it. */
    int thoughtStart(int index) {
        int start = Math.min(
                index, Math.max(0, slice(0, thoughtEnd(index)).findLast(piece -> piece.isContent() || piece.isCue())));
        while (start > 0 && !beginsAThought(start)) {
            start--;
        }
        return start;
    }

    int thoughtEnd(int index) {
        int end = index + 1;
        while (end < size && !at(end).endsClause() && !beginsAThought(end)) {
            end++;
        }
        return end;
    }

    private boolean beginsAThought(int index) {
        Piece previous = at(index - 1);
        Token token = at(index).token();
        return previous.endsClause()
                || (slice(index - 2, index).any(Piece::isAnEmoji)
                        && !previous.isWord()
                        && !previous.isSum()
                        && token.isWord()
                        && slice(index - 6, index).any(Piece::isSum))
                || (previous.isSum()
                        && (at(index).is("subject")
                                || (at(index - 2).isThing()
                                        && (token.isIdeographs()
                                                ? at(index).is("exclaiming")
                                                : at(index).isAny("possessive", "the")
                                                        && !at(index + 1).isCue()))))
                || (previous.is("and")
                        && !token.isIdeographs()
                        && at(index).isAny("paid", "speaker", "possessive")
                        && slice(0, index).any(Piece::isSum))
                || (token.isIdeographs()
                        && !token.glued()
                        && !at(index).isSum()
                        && !previous.isWhen()
                        && !previous.is("negation")
                        && !previous.is("plan"));
    }

    /** Without what it denies: the "cash" of "cash, not card" and of "not card, cash", the 是周五 of 不是今天，是周五. */
    Phrase affirmed() {
        int denial = find(piece -> piece.isAny("erring", "negation"));
        if (denial < 0) {
            return this;
        }
        Phrase rest = slice(denial + 1, size);
        int turn = rest.find(piece -> piece.endsClause() || piece.is("becomes"));
        return turn >= 0 && rest.slice(turn, rest.size).any(piece -> !piece.endsClause())
                ? rest.slice(turn, rest.size)
                : slice(0, denial);
    }

    /** A verb of paying, or of being paid. */
    boolean showsPayment() {
        return any(piece -> piece.isAny("paid", "received", "refunded") || (piece.is("final") && !piece.is("reduced")));
    }

    Phrase thoughtAround(int index) {
        return slice(thoughtStart(index), thoughtEnd(index));
    }

    Phrase clauseBefore(int index) {
        return slice(clauseStart(index), index);
    }

    Phrase clauseAround(int index) {
        return slice(clauseStart(index), clauseEnd(index));
    }

    /** The value of the sum at {@code index}, below zero if a minus stands before it. */
    BigDecimal signed(int index, BigDecimal value) {
        return at(index - 1).isSymbol("-") ? value.negate() : value;
    }

    boolean isCapitalised(int index) {
        return at(index).isWord() && sentence.isCapitalised(at(index).start());
    }

    /** The number at {@code index}, if it is written as a year would be. */
    Optional<Integer> year(int index) {
        return Optional.of(at(index))
                .filter(piece -> piece.isSum() || piece.number())
                .map(this::typed)
                .filter(YEAR.asMatchPredicate())
                .map(Integer::valueOf);
    }

    /** Whether that number could be a time of day, as in "at 9.30". */
    boolean mayBeATime(int index) {
        return TIME.matcher(typed(at(index))).matches();
    }

    /** As it was typed. Where pieces were taken out, a space stands for them. */
    String typed() {
        var text = new StringBuilder();
        for (int i = 0; i < size; i++) {
            Piece piece = at(i);
            boolean touches = i == 0 || (piece.token().glued() && at(i - 1).end() == piece.start());
            text.append(touches ? "" : " ").append(sentence.typed(piece.start(), piece.end()));
        }
        return text.toString();
    }

    String typed(Piece piece) {
        return sentence.typed(piece.start(), piece.end());
    }
}
