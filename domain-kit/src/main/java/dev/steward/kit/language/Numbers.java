package dev.steward.kit.language;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a number in digits, words or both: 1,280.50, 1.2万, 2k, 一百二, 25万6千, two hundred and five, twenty-first. */
public final class Numbers {
    private static final int MAX_TOKENS = 24;
    private static final int MAX_DIGITS = 24;
    private static final Pattern DECIMAL_COMMA = Pattern.compile(".*,\\d{1,2}");
    private static final Pattern MAYBE_GROUPED = Pattern.compile("[1-9]\\d{0,2}\\.\\d\\d0");

    private record Group(BigDecimal value, long scale) {}

    private final Sentence sentence;
    private final int start;
    private final Deque<Group> groups = new ArrayDeque<>();
    private @Nullable BigDecimal pending;
    private int index;
    private boolean afterZero;
    private boolean ordinal;
    private boolean vague;
    private boolean foreignMarks;

    private Numbers(Sentence sentence, int start) {
        this.sentence = sentence;
        this.start = start;
        this.index = start;
    }

    public static Optional<Numeral> read(Sentence sentence, int start) {
        Token first = sentence.at(start);
        return first.isDigits() || isNumberWord(first) || first.is("one") || first.is("several")
                ? new Numbers(sentence, start).read()
                : Optional.empty();
    }

    /** A whole number in a range, such as a day of the month. */
    public static Optional<Numeral> read(Sentence sentence, int start, int least, int most) {
        return read(sentence, start).filter(numeral -> numeral.isBetween(least, most));
    }

    private Optional<Numeral> read() {
        while (index - start < MAX_TOKENS && !ordinal && continues() && take(sentence.at(index))) {
            index++;
        }
        boolean onlyAQuantifier =
                groups.isEmpty() && index == start + 1 && sentence.at(start).is("several");
        if (index == start || onlyAQuantifier) {
            return Optional.empty();
        }
        BigDecimal value = groups.stream().map(Group::value).reduce(rest(), BigDecimal::add);
        if (!groups.isEmpty()) {
            value = value.stripTrailingZeros();
        }
        return Optional.of(new Numeral(
                value.setScale(Math.max(0, value.scale())),
                index,
                !sentence.at(start).isDigits(),
                ordinal,
                vague,
                foreignMarks));
    }

    /** Words may stand apart, and a scale apart from its digits. Ideographs and digits must touch. */
    private boolean continues() {
        Token token = sentence.at(index);
        Token previous = sentence.at(index - 1);
        if (index == start || (token.is("scale") && previous.isDigits())) {
            // The w of 2w is a scale; that of "39 w/ card" is not.
            return index == start
                    || !token.is("touching")
                    || (token.glued() && !sentence.at(index + 1).isSymbol("/"));
        }
        boolean compact = token.isIdeographs() || token.isDigits() || previous.isIdeographs() || previous.isDigits();
        return !compact || (token.glued() && !(previous.isDigits() && token.is("digit")));
    }

    private boolean take(Token token) {
        Token next = sentence.at(index + 1);
        if (token.isDigits()) {
            return pending == null && takeDigits(token.key());
        }
        if (token.is("scale")) {
            return takeScale(token);
        }
        if (token.is("digit") || token.is("ordinal")) {
            return takeWord(token);
        }
        if (token.is("several")) {
            vague = true;
            pending = requireNonNullElse(pending, BigDecimal.valueOf(3));
            return true;
        }
        if (token.is("and_a_half") && pending != null && next.is("scale")) {
            pending = pending.add(new BigDecimal("0.5"));
            return true;
        }
        if (token.is("suffix") && token.glued() && sentence.at(index - 1).isDigits()) {
            ordinal = true;
            return true;
        }
        if (token.is("point") && (next.is("digit") || (next.isDigits() && next.glued()))) {
            return takeFraction();
        }
        if (index == start) {
            return token.is("one") && next.is("scale") && next.key().length() > 1;
        }
        boolean link = token.is("and") ? pending == null : token.isSymbol("-") && token.glued() && isTens(pending);
        return link && next.shape() == Token.Shape.LETTERS && (next.is("digit") || next.is("ordinal"));
    }

    private boolean takeDigits(String digits) {
        if (digits.length() > MAX_DIGITS) {
            pending = BigDecimal.TEN.pow(MAX_DIGITS / 2);
            return true;
        }
        boolean decimalComma = DECIMAL_COMMA.matcher(digits).matches();
        String plain = decimalComma
                ? digits.replace(".", "").replace(',', '.')
                : digits.replace(",", "").replace("，", "");
        if (plain.indexOf('.') != plain.lastIndexOf('.')) {
            vague = true;
            plain = plain.replace(".", "");
        }
        foreignMarks = decimalComma || MAYBE_GROUPED.matcher(digits).matches();
        pending = new BigDecimal(plain);
        return true;
    }

    private boolean takeWord(Token word) {
        int digit = word.number(word.is("digit") ? "digit" : "ordinal");
        if (digit == 0 && word.isIdeographs() && !groups.isEmpty()) {
            afterZero = pending == null;
            return afterZero;
        }
        if (pending == null) {
            pending = BigDecimal.valueOf(digit);
        } else if (word.isIdeographs() && digit == 1 && sentence.at(index + 1).is("measure")) {
            // 五块八一斤 goes on with "one pound".
            return false;
        } else if (isTens(pending) && digit > 0 && digit < 10) {
            pending = pending.add(BigDecimal.valueOf(digit));
        } else if (word.isIdeographs()) {
            vague = true;
        } else {
            return false;
        }
        ordinal = word.is("ordinal");
        return true;
    }

    private boolean takeScale(Token word) {
        long scale = Long.parseLong(word.value("scale"));
        if ((word.is("abbreviation")
                        && pending == null
                        && !sentence.at(index - 1).is("one"))
                || (!groups.isEmpty() && groups.element().scale() == scale)) {
            return false;
        }
        BigDecimal count = requireNonNullElse(pending, BigDecimal.ZERO);
        while (!groups.isEmpty() && groups.element().scale() < scale) {
            count = count.add(groups.pop().value());
        }
        // 七点四十 is a time, where 七点四万 is a number.
        vague |= word.isIdeographs() && scale == 10 && count.scale() > 0;
        boolean bare = pending == null && count.signum() == 0;
        // 百八十, 百十 and 千八百 are "a hundred or so".
        Token following = sentence.at(index + (sentence.at(index + 1).is("digit", "8") ? 2 : 1));
        vague |= bare
                && word.isIdeographs()
                && following.is("scale")
                && Long.parseLong(following.value("scale")) < scale;
        groups.push(new Group((bare ? BigDecimal.ONE : count).multiply(BigDecimal.valueOf(scale)), scale));
        pending = null;
        afterZero = false;
        foreignMarks = foreignMarks && sentence.at(start).key().contains(",");
        return true;
    }

    /** The digits after "point", said one by one or as one number. */
    private boolean takeFraction() {
        var digits = new StringBuilder();
        int last = index;
        if (sentence.at(index + 1).isDigits()) {
            digits.append(sentence.at(++last).key());
        }
        while (!sentence.at(index + 1).isDigits() && digits.length() < MAX_DIGITS) {
            int next = last + (sentence.at(last + 1).isSymbol("-") ? 2 : 1);
            if (!sentence.at(next).is("digit")) {
                break;
            }
            int digit = sentence.at(next).number("digit");
            if (last > index && digit < 10 && sentence.at(last).number("digit") >= 20) {
                digits.setLength(digits.length() - 1);
            }
            digits.append(digit);
            last = next;
        }
        if (!digits.toString().matches("\\d{1," + MAX_DIGITS + "}") || (pending != null && pending.scale() > 0)) {
            return false;
        }
        pending = requireNonNullElse(pending, BigDecimal.ZERO).add(new BigDecimal("0." + digits));
        afterZero = true;
        index = last;
        return true;
    }

    /** In 一百二 and 2k5 the last digit counts in the next scale down; in 一百零二 and "a hundred two" it does not. */
    private BigDecimal rest() {
        if (pending == null) {
            return BigDecimal.ZERO;
        }
        Token last = sentence.at(index - 1);
        if (groups.isEmpty() || afterZero || !last.glued() || last.shape() == Token.Shape.LETTERS) {
            return pending;
        }
        long scale = groups.element().scale();
        if (pending.compareTo(BigDecimal.TEN) < 0) {
            return pending.multiply(BigDecimal.valueOf(scale / 10));
        }
        vague |= pending.compareTo(BigDecimal.valueOf(scale / 10)) < 0;
        return pending;
    }

    private static boolean isNumberWord(Token token) {
        return token.is("digit") || token.is("ordinal") || (token.is("scale") && !token.is("abbreviation"));
    }

    private static boolean isTens(@Nullable BigDecimal number) {
        return number != null && number.scale() == 0 && number.intValue() >= 20 && number.intValue() % 10 == 0;
    }
}
