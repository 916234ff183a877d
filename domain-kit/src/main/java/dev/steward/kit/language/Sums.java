package dev.steward.kit.language;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Reads an amount of money: ￥18, 32块5, 50元6角三分, 12,50 €, 15 dollars and 50 cents, twelve fifty, USD 200. */
public final class Sums {
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    private final Sentence sentence;
    private final List<Token> units = new ArrayList<>();
    private int index;
    private BigDecimal value = BigDecimal.ZERO;

    private Sums(Sentence sentence, int start) {
        this.sentence = sentence;
        this.index = start;
    }

    public static Optional<Sum> read(Sentence sentence, int start) {
        return new Sums(sentence, start).read();
    }

    private Optional<Sum> read() {
        int start = index;
        while (units.size() < 2
                && sentence.at(index).is("currency")
                && !sentence.at(index).is("trailing")) {
            units.add(sentence.at(index++));
        }
        Optional<Numeral> found = Numbers.read(sentence, index).filter(numeral -> !numeral.ordinal());
        if (found.isEmpty()) {
            return Optional.empty();
        }
        Numeral numeral = found.get();
        value = numeral.value();
        index = numeral.end();
        boolean vague = takeHedge() || numeral.vague();
        List<BigDecimal> others = new ArrayList<>();
        if (sentence.at(index).is("minor") && !sentence.at(index).is("needs_major")) {
            Token minor = sentence.at(index++);
            units.add(minor);
            value = value.movePointLeft(minor.number("minor"));
            takeChange(false, minor.number("minor") + 1);
        } else if (takeUnits()) {
            takeChange(
                    sentence.at(index - 1).isIdeographs()
                            || sentence.at(index - 1).is("tenths"),
                    1);
            takeUnits();
        } else if (numeral.spelled() && !sentence.at(index).isIdeographs() && numeral.isBetween(1, 99)) {
            takeSpokenCents(others);
            takeUnits();
        }
        vague |= takeHedge();

        List<String> currencies = currencies();
        // In "Air Force 1，749" the comma ends a name. In a round sum after ideographs, it groups thousands.
        vague |= sentence.at(numeral.end() - 1).key().contains("，")
                && !currencies.contains("CNY")
                && !(sentence.at(start - 1).isIdeographs()
                        && sentence.at(numeral.end() - 1).key().endsWith("0"));
        if (numeral.foreignMarks()) {
            String digits = sentence.at(numeral.end() - 1).key();
            if (!digits.contains(",")) {
                others.add(value.movePointRight(3));
            } else {
                vague |= units.stream().noneMatch(unit -> unit.is("decimal_comma")) && !digits.matches(".*,\\d\\d");
            }
        }
        others.add(0, value);
        boolean open = currencies.size() > 1 && units.stream().allMatch(unit -> unit.is("open"));
        return Optional.of(new Sum(start, index, others, currencies, open, numeral.spelled(), vague));
    }

    private boolean takeHedge() {
        Token token = sentence.at(index);
        Token next = sentence.at(index + 1);
        // "35 and some bananas" goes on to another thing.
        boolean goesOn = token.is("and") && next.isWord() && !next.isAny("preposition", "currency");
        boolean hedge = token.is("hedge_after") && (token.glued() || !token.is("touching")) && !goesOn;
        index += hedge ? 1 : 0;
        return hedge;
    }

    /** A symbol that touches the next number belongs to that one, as in "2 $5 tickets". */
    private boolean takeUnits() {
        int before = index;
        while (index < before + 2
                && sentence.at(index).is("currency")
                && !sentence.at(index).is("minor")) {
            Token next = sentence.at(index + 1);
            if (!sentence.at(index).glued() && !sentence.at(index).is("trailing") && next.isDigits() && next.glued()) {
                break;
            }
            units.add(sentence.at(index++));
        }
        return index > before;
    }

    /** What follows the main unit. A bare last digit counts tenths in 32块5, and cents in "15 dollars 50". */
    private void takeChange(boolean countsTenths, int place) {
        while (place <= 2) {
            if (sentence.at(index).is("half") && sentence.at(index).glued()) {
                value = value.add(new BigDecimal("0.5"));
                index++;
                return;
            }
            int at =
                    index + (sentence.at(index).is("and") && !sentence.at(index).isIdeographs() ? 1 : 0);
            if (sentence.at(at).is("digit", "0") && sentence.at(at).glued()) {
                place = 2;
                at++;
            }
            Optional<Numeral> change = Numbers.read(sentence, at)
                    .filter(numeral -> !numeral.ordinal()
                            && numeral.value().scale() == 0
                            && numeral.value().compareTo(HUNDRED) < 0);
            if (change.isEmpty()) {
                return;
            }
            Token after = sentence.at(change.get().end());
            if (after.is("minor")) {
                place = after.number("minor");
                countsTenths = place == 1;
            } else if (isOwnNumber(sentence.at(at), after, at > index)
                    || (!countsTenths
                            && !sentence.at(at).glued()
                            && change.get().whole() < 10)) {
                return;
            } else if (!countsTenths
                    || sentence.at(at).key().length() == 2
                    || change.get().whole() > 9) {
                place = 2;
            }
            value = value.add(
                    digitsOf(change.get(), at).movePointLeft(change.get().vague() ? 2 : place));
            index = change.get().end() + (after.is("minor") ? 1 : 0);
            place = after.is("minor") ? place + 1 : 3;
        }
    }

    /** 九块九五 is said digit by digit, where anywhere else two digits in a row give a range. */
    private BigDecimal digitsOf(Numeral change, int at) {
        return change.vague() && sentence.at(at + 1).is("digit")
                ? BigDecimal.valueOf(change.whole() * 10L + sentence.at(at + 1).number("digit"))
                : change.value();
    }

    /** Whether a number after a unit begins something else, as in 18块一杯 or "45 yuan 2 coffees". */
    private boolean isOwnNumber(Token first, Token after, boolean linked) {
        Token unit = sentence.at(index - 1);
        if (after.is("measure") || after.is("unit") || (after.is("currency") && after.is("trailing"))) {
            return true;
        }
        if (unit.isIdeographs()) {
            return !first.glued();
        }
        boolean nounFollows = after.isWord()
                && !after.is("preposition")
                && !after.is("currency")
                && !after.is("day")
                && !after.is("and");
        return !unit.is("cents")
                || (unit.is("cents", "spoken") && first.isDigits())
                || (!unit.is("tenths") && after.isSymbol("/-:"))
                || (nounFollows && (linked || first.isDigits()));
    }

    /** "Twelve fifty" is 12.50. "Three fifty" is as often 350. */
    private void takeSpokenCents(List<BigDecimal> others) {
        Numbers.read(sentence, index, 10, 99).filter(Numeral::spelled).ifPresent(cents -> {
            boolean small = value.compareTo(BigDecimal.TEN) < 0;
            value = value.add(cents.value().movePointLeft(2));
            index = cents.end();
            if (small) {
                others.add(value.movePointRight(2));
            }
        });
    }

    /** With two units, as in "AUD $15" or 9000元日币, the more exact one counts. */
    private List<String> currencies() {
        return units.stream()
                .map(unit -> List.of(unit.value("currency").split("/")))
                .min(Comparator.comparing(List::size))
                .orElse(List.of());
    }
}
