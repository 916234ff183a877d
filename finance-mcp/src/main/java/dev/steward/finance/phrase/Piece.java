package dev.steward.finance.phrase;

import static java.util.Objects.requireNonNull;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import dev.steward.kit.language.Sum;
import dev.steward.kit.language.Token;
import dev.steward.kit.language.When;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What the grammar works on: a word or symbol, a sum that may be money, a time, or a number that proved to be no amount.
 *
 * @param start the index of its first token
 * @param end the index of the token after its last
 * @param count for a number that counts something, how many
 */
record Piece(
        int start,
        int end,
        Token token,
        @Nullable Sum sum,
        @Nullable When when,
        boolean number,
        @Nullable BigDecimal count) {

    private static final String CLAUSE_ENDS = ",，、;。.!?\n|";

    /** Tags of words that say how money moved and not what for, so they are no part of a name. */
    private static final String[] CUES = {
        "paid",
        "request",
        "total",
        "final",
        "former",
        "scope",
        "account",
        "kind",
        "received",
        "aside",
        "hedge",
        "each",
        "split",
        "part_of_that",
        "settled",
        "forgot",
        "stating",
        "discount"
    };

    static Piece word(int index, Token token) {
        return new Piece(index, index + 1, token, null, null, false, null);
    }

    static Piece of(Sum sum, Token first) {
        return new Piece(sum.start(), sum.end(), first, sum, null, false, null);
    }

    static Piece of(When when, Token first) {
        return new Piece(when.start(), when.end(), first, null, when, false, null);
    }

    Piece asNumber(boolean counts) {
        return new Piece(start, end, token, null, null, true, counts ? money().value() : null);
    }

    Sum money() {
        return requireNonNull(sum);
    }

    When time() {
        return requireNonNull(when);
    }

    boolean countsOne() {
        return count != null && count.compareTo(BigDecimal.ONE) == 0;
    }

    boolean isSum() {
        return sum != null;
    }

    boolean isWhen() {
        return when != null;
    }

    private boolean isPlain() {
        return sum == null && when == null && !number;
    }

    boolean is(String tag) {
        return isPlain() && token.is(tag);
    }

    boolean is(String tag, String value) {
        return isPlain() && token.is(tag, value);
    }

    boolean isAny(String... tags) {
        return isPlain() && token.isAny(tags);
    }

    boolean isSymbol(String symbols) {
        return isPlain() && token.isSymbol(symbols);
    }

    boolean isWord() {
        return isPlain() && token.isWord();
    }

    boolean isAnEmoji() {
        return token.shape() == Token.Shape.SYMBOL
                && UCharacter.hasBinaryProperty(token.key().codePointAt(0), UProperty.EXTENDED_PICTOGRAPHIC);
    }

    boolean isEdge() {
        return token.shape() == Token.Shape.EDGE;
    }

    boolean endsClause() {
        return isSymbol(CLAUSE_ENDS) || is("then");
    }

    /** Something that is bought or earned, by the vocabulary. */
    boolean isThing() {
        return is("category") || is("earning");
    }

    /** Something that is only ever bought. A gift or a lesson may as well be received or given. */
    boolean isBought() {
        return is("category") && !is("category", "gifts") && !is("earning");
    }

    /** The rent and the phone bill still fall due while the owner is abroad. */
    boolean isABillFromHome() {
        return is("periodic")
                && (is("category", "housing") || is("category", "utilities") || is("category", "subscriptions"));
    }

    /** A doctor or a film, to see which is to pay. */
    boolean isAttended() {
        return is("category", "health") || is("booked");
    }

    /** A word for income, a return or a transfer, as against "sent", which may be any of them. */
    boolean isAClearKind() {
        return is("kind") && !is("kind", "unclear");
    }

    boolean isCue() {
        return !isThing() && isAny(CUES);
    }

    /** A word that can carry a name. */
    boolean isContent() {
        return isThing()
                || (isWord()
                        && !isCue()
                        && !is("filler")
                        && !is("asking")
                        && !is("preposition")
                        && !is("and")
                        && !is("then")
                        && !is("one")
                        && !is("the")
                        && !is("of"));
    }

    boolean isUnknown() {
        return isWord() && token.tags().size() == (token.is("action") ? 1 : 0);
    }

    /** A verb that has nothing to do with money. */
    boolean isAction() {
        return is("action") || isUnknownPastTense();
    }

    boolean isUnknownPastTense() {
        return isUnknown() && token.key().length() > 4 && token.key().endsWith("ed");
    }

    boolean isPlural() {
        return isWord()
                && token.key().length() > 3
                && token.key().endsWith("s")
                && !token.key().endsWith("ss")
                && !token.key().endsWith("us");
    }
}
