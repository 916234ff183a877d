package dev.steward.finance.phrase;

import dev.steward.kit.language.Sum;
import dev.steward.kit.language.Token;
import java.util.regex.Pattern;

/** A number beside its neighbours. Some are never an amount, whatever else the message holds. */
record Figure(Phrase phrase, int at) {
    static final int SMALL = 12;

    /** 三十六计 is a name, and the 一百一十五 of 一百一十五服务区 no part of one. */
    private static final int LONGEST_IN_A_WORD = 3;

    private static final Pattern CLOCK = Pattern.compile("[012]?\\d[点點][0-5]\\d");

    /** "2 kg", "x3", "2 coffees", and the 一块 of 一块蛋糕. */
    boolean counts() {
        return sum().isMarked()
                ? isMeasuredInMoney()
                : (hasAMeasure() && !near(-1).is("nth")) || isAFactor() || (!names() && countsWhatFollows());
    }

    /** It is a part of a name, or says which one. */
    boolean names() {
        return !sum().isMarked() && (isPartOfAWord() || isLabelled() || isSetApart() || isASpecification());
    }

    /** 一块蛋糕 and "2 pounds of apples" use a unit of money as a measure, and 一块去 is "together". */
    private boolean isMeasuredInMoney() {
        Token unit = phrase.sentence().at(sum().end() - 1);
        boolean lump = unit.is("lump")
                && sum().spelled()
                && sum().isAtMost(3)
                && (near(1).isContent() || near(1).isAny("preposition", "dealing"))
                && near(1).token().glued()
                && !near(-1).isThing()
                && !near(-1).is("paid");
        return lump || (unit.is("weight") && (near(1).is("of") || near(-1).isAny("losing", "weighing")));
    }

    private boolean hasAMeasure() {
        Piece measure = near(1).isSymbol("-") && near(1).token().glued() ? near(2) : near(1);
        boolean spaced = measure.token().isIdeographs() && !measure.token().glued();
        // In "a 420 pair of headphones", the "a" is the count.
        return !(near(1).is("container")
                        && (near(-1).is("the") ? !sum().isAtMost(SMALL) : near(-1).is("one") && near(2).is("of")))
                && (measure.is("measure")
                        || (measure.is("unit") && (sum().isAtMost(366) || measure.is("unit", "hour"))))
                && (!spaced || sum().isAtMost(SMALL))
                && !isASurname();
    }

    private boolean isAFactor() {
        return sum().isAtMost(SMALL)
                && ((near(-1).is("times") && near(0).token().glued() && !near(-2).isSum())
                        || (near(1).is("times") && !near(2).isSum()));
    }

    /** 陆 and 伍 are 6 and 5 on a cheque, and surnames everywhere else. */
    private boolean isASurname() {
        return near(0).token().is("only_surname") && isOneToken();
    }

    /** 65W, 4K, "in 1995", 12点45, and the 8 of 1米8. */
    private boolean isASpecification() {
        boolean rating = !isOneToken()
                && hasCompany()
                && !near(-1).is("spend")
                && phrase.typed(near(0)).matches(near(1).is("powered") ? "\\d{1,3}[Ww]|[48]K" : "\\d{1,3}W|[48]K");
        boolean time = near(-1).is("during")
                ? phrase.year(at).isPresent()
                : CLOCK.matcher(phrase.typed(near(0))).matches();
        return rating
                || time
                || (near(-1).is("tenth_follows") && near(0).token().glued() && near(-2).number() && sum().isAtMost(9));
    }

    /** G102, 7up, 007, WD-40, and the 三 of an unknown word. */
    private boolean isPartOfAWord() {
        Token token = near(0).token();
        Piece previous = near(-1);
        Piece next = near(1);
        boolean touchesNext = next.isWord() && next.token().glued();
        if (token.isIdeographs()) {
            // Dictated, the price runs on into the next word: 玻璃水一桶十五红牛两罐十二.
            boolean priced = !sum().isAtMost(10)
                    && (previous.isAny("category", "earning", "lent", "lending", "person")
                            || (previous.isAny("measure", "unit") && (near(-2).number() || near(-3).number())));
            boolean scalesOnly = phrase.sentence().tokens().subList(sum().start(), sum().end()).stream()
                    .allMatch(part -> part.is("scale"));
            return isASurname()
                    || (touchesNext
                            && next.token().isIdeographs()
                            && !priced
                            && (isOneToken()
                                    || scalesOnly
                                    || (next.isUnknown() && sum().end() - sum().start() <= LONGEST_IN_A_WORD))
                            && !previous.is("spend")
                            && !(next.is("received") && !isOneToken())
                            && !(next.is("filler") && !isOneToken()));
        }
        boolean initial = previous.isWord()
                && !previous.is("times")
                && previous.token().key().length() == 1
                && phrase.isCapitalised(at - 1);
        boolean code = token.glued()
                && (initial
                        || isShortAndStrange(previous)
                        || (previous.is("unit", "hour")
                                && near(-2).number()
                                && previous.token().glued()
                                && !previous.token().isIdeographs()));
        boolean suffixed = touchesNext
                && (isShortAndStrange(next)
                        || next.isAny("one", "meridiem")
                        || next.token().key().equals("up"));
        boolean hyphenated = hasCompany()
                && ((previous.isSymbol("-") && previous.token().glued() && token.glued() && isShortAndStrange(near(-2)))
                        || (next.isSymbol("-")
                                && next.token().glued()
                                && near(2).isWord()
                                && near(2).token().glued()
                                && !near(2).token().isIdeographs()));
        // GP5000 and bike24, beside another number that stands apart.
        boolean branded = token.glued()
                && previous.isWord()
                && !previous.token().isIdeographs()
                && sum().value().scale() == 0
                && !phrase.at(phrase.findLast(Piece::isSum)).token().glued()
                && !next.isThing();
        return token.isDigits()
                && (code || branded || suffixed || hyphenated || token.key().matches("0\\d+"));
    }

    private static boolean isShortAndStrange(Piece word) {
        return word.isUnknown()
                && !word.token().isIdeographs()
                && word.token().key().length() <= 3;
    }

    /** "Terminal 2", 尾号6621, and an iPhone 17, which nobody bought for 17. "At the gate 22" labels nothing. */
    private boolean isLabelled() {
        Piece previous = near(-1).isSymbol(".:") ? near(-2) : near(-1);
        boolean whole = sum().value().scale() == 0;

        boolean definite = near(-2).is("the") && !previous.is("digits") && near(1).isEdge();
        return (previous.is("label") && (!previous.isPlural() || previous.is("verb")) && whole && !definite)
                || (previous.is("model") && sum().isAtMost(20))
                || (previous.is("party") && !previous.is("for") && sum().isAtMost(20))
                || (previous.is("serial") && whole && sum().value().precision() > (hasCompany() ? 2 : 4))
                || (previous.is("dwelling") && whole && near(-2).is("preposition") && !near(1).isContent())
                || (near(1).token().is("mark", "day") && whole)
                || (near(1).is("numbering") && near(1).token().glued() && whole && !previous.is("spend"))
                || (previous.is("for")
                        && sum().isAtMost(SMALL)
                        && (near(-2).is("gathering") || (near(-2).is("booked") && near(-2).isPlural()))
                        && !hasCompany()
                        && !phrase.slice(0, at).has("paid"))
                || (previous.is("setting_at") && whole && near(1).is("for") && near(3).is("unit", "hour"))
                || (previous.is("at") && near(-2).is("setting_at"))
                || (previous.is("route")
                        && whole
                        && !sum().isAtMost(SMALL)
                        && (near(-2).isAny("did", "on") || near(-2).isAction()))
                || (previous.is("building")
                        && near(-2).number()
                        && whole
                        && near(0).token().glued())
                || (previous.isContent()
                        && at == 1
                        && whole
                        && near(1).is("having")
                        && !near(1).token().isIdeographs()
                        && near(2).isAction())
                || (near(1).isSymbol("-")
                        && near(1).token().glued()
                        && near(2).token().glued()
                        && near(2).isWord()
                        && sum().spelled()
                        && sum().isAtMost(SMALL))
                || (previous.is("minus") && near(-2).isAny("former", "becomes") && hasCompany())
                || (at == 0 && near(1).is("having") && near(2).is("paying"))
                || (previous.is("during")
                        && near(-2).isContent()
                        && whole
                        && hasCompany()
                        && sum().value().precision() == 3
                        && near(1).endsClause())
                || (previous.is("nonmoney") && !previous.isThing() && near(-2).endsClause() && near(1).isEdge())
                || (near(1).is("edition") && whole && previous.isContent() && hasCompany());
    }

    /** 《1984》, 在12123上, the 24 of "Jan 22-24", and the "1." that begins a line of a list. */
    private boolean isSetApart() {
        boolean listed = (near(-1).isEdge() || near(-1).isSymbol("\n"))
                && sum().isAtMost(SMALL)
                && near(1).isSymbol(".、)")
                && near(2).isWord()
                && phrase.sums().stream().anyMatch(other -> other > at);
        boolean lastDay = near(-2).isWhen()
                && near(-1).isSymbol("-–")
                && near(-1).token().glued()
                && sum().isAtMost(31)
                && hasCompany();
        // 一瓶84消毒液.
        boolean brand = near(0).token().isDigits()
                && near(-1).is("measure")
                && near(-1).token().isIdeographs()
                && near(0).token().glued()
                && near(1).isThing()
                && near(1).isWord()
                && near(1).token().glued();
        return listed
                || brand
                || lastDay
                || near(-1).isSymbol("《")
                || near(1).isSymbol("》")
                || (near(-1).is("place") && near(0).token().glued());
    }

    /** "2 coffees", "got 43 emails"; but "19 bubble tea" and "paid 5 parking" give prices. */
    private boolean countsWhatFollows() {
        Piece previous = near(-1);
        Piece next = near(1);
        if ((near(0).token().is("pair") && isOneToken())
                || (next.is("of") && near(2).isAny("the", "possessive") && sum().isAtMost(SMALL))
                || (near(-2).is("of") && near(-3).number() && previous.is("the"))
                || (previous.is("out_of")
                        && !next.isWord()
                        && phrase.slice(0, at).any(Piece::number))
                || (previous.is("shift") && next.isPlural())
                || next.is("headcount")
                || (next.is("at") && near(2).isSum() && near(3).is("each"))
                || (((previous.is("selling") && next.isContent()) || previous.is("winning")) && sum().isAtMost(SMALL))
                || (sum().spelled() && sum().isAtMost(1))) {
            return true;
        }
        if (!next.isContent()
                || next.token().isIdeographs()
                || (previous.is("spend") && !(sum().spelled() && next.isPlural()))) {
            return false;
        }
        if (next.isPlural()
                && sum().value().scale() == 0
                && !next.isAny("earning", "kind", "names", "chat", "periodic", "towards")
                && !near(2).isSum()
                && (previous.isAny("kind", "received", "got", "losing", "owning")
                        || previous.isAction()
                        || (!next.isThing() && !next.is("account") && !previous.isThing()))) {
            return true;
        }
        if ((previous.isContent() && !(sum().spelled() && next.isPlural() && !previous.isThing()))
                || previous.is("kind")) {
            return false;
        }
        boolean plural = next.isPlural() || (near(2).isPlural() && near(2).isContent() && sum().isAtMost(6));
        return sum().isAtMost(1) || (sum().isAtMost(SMALL) && (plural || sum().spelled()));
    }

    private boolean isOneToken() {
        return sum().end() == sum().start() + 1;
    }

    private boolean hasCompany() {
        return phrase.sums().size() > 1;
    }

    private Sum sum() {
        return near(0).money();
    }

    private Piece near(int offset) {
        return phrase.at(at + offset);
    }
}
