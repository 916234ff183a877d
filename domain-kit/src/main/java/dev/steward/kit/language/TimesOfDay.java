package dev.steward.kit.language;

import java.time.LocalDate;
import java.util.Optional;

/** Times are found only so that their numbers are not taken for something else: 8:30, 7am, at 7, 晚上九点半. */
record TimesOfDay(Sentence sentence, LocalDate today, boolean greedy) {
    Optional<When> read(int start) {
        Token previous = sentence.at(start - 1);
        boolean introduced = sentence.at(start).is("at")
                || (previous.is("daypart") && sentence.at(start).is("hedge"));
        int end = clock(start + (introduced ? 1 : 0), introduced, previous.is("daypart"));
        if (end < 0) {
            return Optional.of(When.day(start, start + 1, When.Kind.TIME_OF_DAY, today))
                    .filter(part -> sentence.at(start).is("daypart")
                            && !sentence.at(start).is("category"));
        }
        if (sentence.at(end).isSymbol("~-")) {
            end = Math.max(end, clock(end + 1, false, true));
        }
        return Optional.of(When.day(start, end, When.Kind.TIME_OF_DAY, today));
    }

    /** The end of the time that starts here, or -1. */
    private int clock(int start, boolean introduced, boolean afterDaypart) {
        Token first = sentence.at(start);
        int past = first.is("fraction")
                ? start + 1
                : Numbers.read(sentence, start, 1, 59).map(Numeral::end).orElse(start);
        past += sentence.at(past).is("unit", "hour") ? 1 : 0;
        Optional<Numeral> pastHour = Numbers.read(sentence, past + 1, 1, 12);
        if (past > start && sentence.at(past).is("past") && pastHour.isPresent()) {
            return pastHour.get().end();
        }
        if (first.isDigits()
                && first.key().matches("[012]?\\d\\.[0-5]\\d")
                && sentence.at(start + 1).is("meridiem")) {
            return start + 2;
        }
        Optional<Numeral> hour =
                Numbers.read(sentence, start).filter(numeral -> numeral.value().intValue() <= 24 && !numeral.ordinal());
        if (hour.isEmpty()) {
            return -1;
        }
        // 九点零九 reads as one decimal number; only a part of the day before it makes it a time.
        if (!hour.get().isBetween(0, 24)) {
            boolean spoken = hour.get().spelled()
                    && first.isIdeographs()
                    && !sentence.at(hour.get().end()).is("currency");
            return spoken && (afterDaypart || sentence.at(hour.get().end()).is("minutes"))
                    ? afterMinutes(hour.get().end())
                    : pointed(start);
        }
        int at = hour.get().end();
        if (sentence.at(at).isSymbol(":")
                && sentence.at(at + 1).key().matches("[0-5]\\d")
                && sentence.at(at + 1).glued()) {
            at += sentence.at(at + 2).isSymbol(":") && sentence.at(at + 3).isDigits() ? 4 : 2;
            return at + (sentence.at(at).is("meridiem") ? 1 : 0);
        }
        if (sentence.at(at).is("mark", "hour")) {
            return minutes(at + 1);
        }
        if (sentence.at(at).isSymbol("~-") && afterDaypart) {
            return clock(at + 1, false, false);
        }
        int spokenMinutes = Numbers.read(sentence, at, 10, 59).map(Numeral::end).orElse(at);
        if (sentence.at(spokenMinutes).is("meridiem")
                && (spokenMinutes == at || hour.get().spelled())) {
            return spokenMinutes + 1;
        }
        Token next = sentence.at(at);
        boolean bare = introduced && !next.is("currency") && !next.is("each") && !next.is("measure") && !next.is("one");
        return bare && greedy ? at : -1;
    }

    /** 8点15 and 八点十五分, which also read as a number with a decimal point. */
    private int pointed(int start) {
        int at = start;
        while (at < start + 4 && !sentence.at(at).is("mark", "hour")) {
            at++;
        }
        boolean twoDigits = Numbers.read(sentence, at + 1, 10, 59)
                .filter(minutes -> !sentence.at(minutes.end()).is("currency"))
                .isPresent();
        return sentence.at(at).is("mark", "hour") && twoDigits && greedy ? minutes(at + 1) : -1;
    }

    private int minutes(int at) {
        if (sentence.at(at).is("half")) {
            return at + 1;
        }
        return Numbers.read(sentence, at, 0, 59)
                .filter(minutes ->
                        sentence.at(at).glued() && !sentence.at(minutes.end()).is("currency"))
                .filter(minutes -> greedy || sentence.at(minutes.end()).is("minutes"))
                .map(minutes -> afterMinutes(minutes.end()))
                .orElse(at);
    }

    private int afterMinutes(int at) {
        return at + (sentence.at(at).is("minutes") ? 1 : 0);
    }
}
